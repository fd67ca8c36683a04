package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nod/nod/internal/app"
)

func (c *cli) eraseCommand() *cobra.Command {
	return &cobra.Command{
		Use: "erase", Short: c.lang.T("erase.help"), Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			erased, err := app.Erase(cmd.Context(), c.settings, c.clock)
			if err == nil {
				fmt.Println(c.lang.T("erase.done", "Runs", erased.Runs, "Files", len(erased.Files)))
			}
			return err
		},
	}
}
