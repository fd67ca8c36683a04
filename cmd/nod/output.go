package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/nod/nod/internal/logs"
)

// explain returns an error's text for the person, in their language where it has one.
func (c *cli) explain(err error) string {
	if text, ok := c.lang.Explain(err); ok {
		return text
	}
	return err.Error()
}

// redact blanks out the secrets.
func (c *cli) redact(text string) string { return logs.Redactor(c.settings)(text) }

// stderr is standard error with the secrets blanked out.
func (c *cli) stderr() io.Writer { return redacting(logs.Redactor(c.settings)) }

type redacting func(string) string

func (redact redacting) Write(p []byte) (int, error) {
	_, err := os.Stderr.WriteString(redact(string(p)))
	return len(p), err
}

// complain tells the person of a fault, as a line of the log where a program reads that.
func (c *cli) complain(level slog.Level, text string) {
	if c.started && c.settings.LogFormat == "json" {
		slog.Log(context.Background(), level, text)
		return
	}
	fmt.Fprintln(c.stderr(), text)
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// wordHelp puts the parser's own texts in the person's language.
func (c *cli) wordHelp(root *cobra.Command) {
	root.SetUsageTemplate(strings.NewReplacer(
		"Usage:", c.lang.T("cli.help.usage"),
		"Available Commands:", c.lang.T("cli.help.commands"),
		"Global Flags:", c.lang.T("cli.help.global_flags"),
		"Flags:", c.lang.T("cli.help.flags"),
		`Use "{{.CommandPath}} [command] --help" for more information about a command.`, c.lang.T("cli.help.more"),
	).Replace(root.UsageTemplate()))
	root.PersistentFlags().BoolP("help", "h", false, c.lang.T("cli.help.help"))
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		if name := cmd.Name(); name == "help" || name == "completion" {
			// Like version, they work whatever the settings are.
			cmd.Short, cmd.PersistentPreRun = c.lang.T("cli.help."+name), func(*cobra.Command, []string) {}
		}
	}
}
