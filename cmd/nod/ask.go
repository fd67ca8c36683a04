package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/nod/nod/locales"
)

func (c *cli) askCommand() *cobra.Command {
	m := &oneMessage{cli: c}
	return m.withFlags(&cobra.Command{
		Use: "ask TEXT", Short: c.lang.T("cli.ask"),
		RunE: func(cmd *cobra.Command, args []string) error {
			text := strings.TrimSpace(strings.Join(args, " "))
			if text == "" && len(m.files) == 0 {
				return usageError{locales.Fail(nil, "cli.no_text")}
			}
			return m.run(cmd.Context(), text)
		},
	})
}
