package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nod/nod/internal/app"
)

func (c *cli) doctorCommand() *cobra.Command {
	var modelSettings bool
	cmd := &cobra.Command{
		Use: "doctor", Short: c.lang.T("cli.doctor"), Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if s := c.settings; modelSettings {
				fmt.Println(strings.Join([]string{s.Model.URL, s.Model.Chat, s.Model.Embed, s.DataDir, s.CacheDir}, "\n"))
				return nil
			}
			for _, finding := range app.Examine(cmd.Context(), c.settings) {
				fmt.Println(c.redact(strings.ReplaceAll(finding.String(), "\n", "\n  ")))
				if finding.Level == app.Trouble {
					err = errReported
				}
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&modelSettings, "model-settings", false, c.lang.T("cli.flag.model_settings"))
	return cmd
}
