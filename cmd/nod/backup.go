package main

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/backup"
)

func (c *cli) backupCommand() *cobra.Command {
	var noSecrets bool
	cmd := &cobra.Command{
		Use: "backup FILE", Short: c.lang.T("backup.help"), Example: "  nod backup nod.zip", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			written, err := app.Backup(cmd.Context(), c.settings, c.clock, args[0], !noSecrets)
			if err != nil {
				return interrupted(cmd.Context(), err)
			}
			fmt.Println(c.lang.T("backup.done", "Path", args[0], "Size", humanize.Bytes(uint64(written.Size)), "Contents", c.contents(written.Summary)))
			if len(written.Secrets) > 0 {
				fmt.Println(c.lang.T("backup.secrets", "Names", strings.Join(written.Secrets, ", ")))
			}
			for _, name := range written.Skipped {
				fmt.Fprintln(c.stderr(), c.lang.T("backup.skipped", "Name", fmt.Sprintf("%q", name)))
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&noSecrets, "no-secrets", false, c.lang.T("backup.flag"))
	return cmd
}

func (c *cli) contents(s backup.Summary) string {
	return c.lang.T("backup.contents", "Records", s.Records, "Jobs", s.Jobs, "Files", s.Files)
}
