package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/app"
)

func (c *cli) eraseCommand() *cobra.Command {
	return &cobra.Command{
		Use: "erase", Short: c.lang.T("erase.help"), Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var erased agent.Erased
			err := app.Patiently(cmd.Context(), c.settings, func() (err error) {
				erased, err = app.Erase(cmd.Context(), c.settings, c.clock)
				return err
			})
			if err == nil {
				fmt.Println(c.lang.T("erase.done", "Runs", erased.Runs, "Files", len(erased.Files)))
			}
			return interrupted(cmd.Context(), err)
		},
	}
}
