package main

import (
	"encoding/json"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

func (c *cli) toolCommand() *cobra.Command {
	m := &oneMessage{cli: c}
	return m.withFlags(&cobra.Command{
		Use: "tool NAME [JSON]", Short: c.lang.T("cli.tool"), Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 2 && !json.Valid([]byte(args[1])) {
				return usageError{locales.Fail(nil, "cli.bad_json")}
			}
			m.check = func(registry *tools.Registry) error { return checkTool(registry, args[0]) }
			return m.run(cmd.Context(), "/tool "+strings.Join(args, " "))
		},
	})
}

// checkTool refuses the name of a tool that does not exist, and names those that do.
func checkTool(registry *tools.Registry, name string) error {
	if _, ok := registry.Find(name); ok {
		return nil
	}
	var names []string
	for _, spec := range registry.Specs() {
		names = append(names, spec.Name)
	}
	return usageError{locales.Fail(nil, "cli.no_tool", "Name", name, "Known", strings.Join(names, ", "))}
}
