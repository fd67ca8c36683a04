package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/login"
)

func (c *cli) dashboardCommand() *cobra.Command {
	var logOut bool
	cmd := &cobra.Command{
		Use: "dashboard", Short: c.lang.T("dash.help"), Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if logOut {
				err := app.LogOut(cmd.Context(), c.settings)
				if err == nil {
					fmt.Println(c.lang.T("dash.logged_out"))
				}
				return err
			}
			link, err := app.Invite(cmd.Context(), c.settings)
			if err == nil {
				fmt.Fprintln(os.Stderr, c.lang.T("dash.invite.open", "Minutes", int(login.LinkLasts.Minutes())))
				fmt.Println(link)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&logOut, "logout", false, c.lang.T("dash.flag_logout"))
	return cmd
}
