package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nod/nod/internal/app"
)

func (c *cli) doctorCommand() *cobra.Command {
	var modelSettings, quick, health bool
	cmd := &cobra.Command{
		Use: "doctor", Short: c.lang.T("cli.doctor"), Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if s := c.settings; modelSettings {
				fmt.Println(strings.Join([]string{s.Model.Hosts()[0], s.Model.Chat, s.Model.Embed, s.DataDir, s.CacheDir}, "\n"))
				return nil
			}
			if health {
				if err = app.Healthy(cmd.Context(), c.settings); err == nil {
					fmt.Println(c.lang.T("doctor.healthy"))
				}
				return err
			}
			show := func(finding app.Finding) { fmt.Println(c.redact(strings.ReplaceAll(finding.String(), "\n", "\n  "))) }
			for _, finding := range app.Examine(cmd.Context(), c.settings) {
				show(finding)
				if finding.Level == app.Trouble {
					err = errReported
				}
			}
			if err == nil && !quick {
				fmt.Fprintln(os.Stderr, "\n"+c.lang.T("measure.begin"))
				app.Measure(cmd.Context(), c.settings, func(step string) { fmt.Fprintln(os.Stderr, step) }, show)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&modelSettings, "model-settings", false, c.lang.T("cli.flag.model_settings"))
	cmd.Flags().BoolVar(&quick, "quick", false, c.lang.T("cli.flag.quick"))
	cmd.Flags().BoolVar(&health, "health", false, c.lang.T("doctor.flag_health"))
	return cmd
}
