package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nod/nod/internal/app"
)

func (c *cli) restoreCommand() *cobra.Command {
	var check bool
	cmd := &cobra.Command{
		Use: "restore FILE", Short: c.lang.T("restore.help"), Example: "  nod restore nod.zip", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return interrupted(cmd.Context(), c.restore(cmd.Context(), args[0], check))
		},
	}
	cmd.Flags().BoolVar(&check, "check", false, c.lang.T("restore.flag"))
	return cmd
}

func (c *cli) restore(ctx context.Context, path string, onlyCheck bool) error {
	archive, err := app.OpenBackup(ctx, c.settings, path)
	if err != nil {
		return err
	}
	about := []any{"Made", archive.Made.In(c.settings.Zone()).Format("2006-01-02 15:04"), "Contents", c.contents(archive.Summary), "Path", c.settings.DataDir}
	if onlyCheck {
		fmt.Println(c.lang.T("restore.whole", about...))
		return archive.Close()
	}
	done, err := app.Restore(ctx, c.settings, c.clock, archive)
	if err != nil {
		return err
	}
	fmt.Println(c.lang.T("restore.done", about...))
	if done.Aside != "" {
		fmt.Println(c.lang.T("restore.aside", "Path", done.Aside))
	}
	if len(done.Kept) > 0 {
		fmt.Println(c.lang.T("restore.kept", "Names", strings.Join(done.Kept, ", ")))
	}
	if c.settings.Store.PostgresURL != "" {
		fmt.Println(c.lang.T("scale.restored"))
	}
	return nil
}
