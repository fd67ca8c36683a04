package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nod/nod/internal/app"
)

func (c *cli) moveCommand() *cobra.Command {
	var replace bool
	cmd := &cobra.Command{
		Use: "move postgres|file", Short: c.lang.T("move.help"), ValidArgs: []string{"postgres", "file"},
		Args: cobra.MatchAll(cobra.ExactArgs(1), cobra.OnlyValidArgs),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			var moved app.Moved
			if args[0] == "postgres" {
				moved, err = app.MoveToPostgres(cmd.Context(), c.settings, c.clock, replace)
			} else {
				moved, err = app.MoveToFile(cmd.Context(), c.settings, c.clock)
			}
			if err != nil {
				return interrupted(cmd.Context(), err)
			}
			contents := c.lang.T("backup.contents", "Records", moved.Records, "Jobs", moved.Jobs, "Files", moved.Files)
			if fmt.Println(c.lang.T("move.done."+args[0], "Contents", contents, "Path", c.settings.DataDir)); moved.Aside != "" {
				fmt.Println(c.lang.T("restore.aside", "Path", moved.Aside))
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&replace, "replace", false, c.lang.T("move.flag"))
	return cmd
}
