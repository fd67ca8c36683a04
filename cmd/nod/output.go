package main

import (
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// explain returns an error's text for the person, in their language where it has one.
func (c *cli) explain(err error) string {
	if text, ok := c.lang.Explain(err); ok {
		return text
	}
	return err.Error()
}

// redact blanks out the secrets.
func (c *cli) redact(text string) string { return c.secrets().Replace(text) }

// stderr is standard error with the secrets blanked out.
func (c *cli) stderr() io.Writer { return redacting{c.secrets()} }

func (c *cli) secrets() *strings.Replacer {
	var pairs []string
	for _, secret := range c.settings.Secrets() {
		pairs = append(pairs, secret, "***")
	}
	return strings.NewReplacer(pairs...)
}

type redacting struct{ secrets *strings.Replacer }

func (r redacting) Write(p []byte) (int, error) {
	_, err := os.Stderr.WriteString(r.secrets.Replace(string(p)))
	return len(p), err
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
