package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nod/nod/internal/account"
	"github.com/nod/nod/locales"
)

func (c *cli) loginCommand() *cobra.Command {
	return &cobra.Command{
		Use: "login [ACCOUNT]", Short: c.lang.T("account.login.help"), Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			entry, err := c.accountNamed(strings.Join(args, ""))
			if err != nil {
				return err
			}
			err = entry.Login(cmd.Context(), func(address, page, code string) {
				fmt.Println(c.lang.T("account.login.open", "Page", page, "Code", code, "Address", address))
			})
			if err == nil {
				fmt.Println(c.lang.T("account.login.done"))
			}
			return err
		},
	}
}

func (c *cli) accountNamed(name string) (*account.Entry, error) {
	var names []string
	for _, entry := range account.New(c.settings).All() {
		if strings.EqualFold(entry.Name(), strings.ReplaceAll(name, "-", "_")) {
			return entry, nil
		}
		names = append(names, entry.Name())
	}
	return nil, usageError{locales.Fail(nil, "account.login.unknown", "Name", name, "Names", strings.Join(names[1:], ", "))}
}
