package main

import (
	"encoding/json"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nod/nod/locales"
)

const toolLine = "/tool "

func (c *cli) toolCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "tool NAME [JSON]", Short: c.lang.T("cli.tool"), Args: cobra.RangeArgs(1, 2)}
	return c.oneMessageCommand(cmd, func(args []string) (string, error) {
		if len(args) == 2 && !json.Valid([]byte(args[1])) {
			return "", locales.Fail(nil, "cli.bad_json")
		}
		return toolLine + strings.Join(args, " "), nil
	})
}

// checkTool refuses a call of a tool that does not exist, and names those that do.
func (m *oneMessage) checkTool(text string) error {
	line, isCall := strings.CutPrefix(text, toolLine)
	name, _, _ := strings.Cut(line, " ")
	if _, ok := m.app.Tools.Find(name); ok || !isCall {
		return nil
	}
	var names []string
	for _, spec := range m.app.Tools.Specs() {
		names = append(names, spec.Name)
	}
	return usageError{locales.Fail(nil, "cli.no_tool", "Name", name, "Known", strings.Join(names, ", "))}
}
