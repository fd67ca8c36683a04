package main

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/setup"
	"github.com/nod/nod/locales"
)

// The keys that have a flag of their own. A secret's has a twin that names a file.
var (
	plainKeys = strings.Fields(`language timezone model.url model.chat model.embed telegram.allow slack.allow
		mail.address mail.user mail.imap mail.smtp calendar.url calendar.user`)
	secretKeys = strings.Fields("telegram.token slack.bot_token slack.app_token mail.password calendar.password")
)

func flagOf(key string) string { return strings.NewReplacer(".", "-", "_", "-").Replace(key) }

func (c *cli) initCommand() *cobra.Command {
	var script setup.Script
	var yes bool
	cmd := &cobra.Command{
		Use: "init", Short: c.lang.T("setup.help"), Long: c.lang.T("setup.long"), Args: cobra.NoArgs,
		// It must be able to mend settings that do not load.
		PersistentPreRun: func(*cobra.Command, []string) { c.started = true },
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if script.Answers, err = answersIn(cmd); err != nil {
				return usageError{err}
			}
			return c.setUp(cmd.Context(), script, !yes && !script.Pull && !script.Unchecked && len(script.Answers) == 0)
		},
	}
	flags := cmd.Flags()
	for _, key := range append(plainKeys, secretKeys...) {
		flags.String(flagOf(key), "", c.lang.T("setup.flag.value", "Key", key))
	}
	for _, key := range secretKeys {
		flags.String(flagOf(key)+"-file", "", c.lang.T("setup.flag.file", "Key", key))
		cmd.MarkFlagsMutuallyExclusive(flagOf(key), flagOf(key)+"-file")
	}
	flags.StringArray("set", nil, c.lang.T("setup.flag.set"))
	flags.BoolVar(&yes, "yes", false, c.lang.T("setup.flag.yes"))
	flags.BoolVar(&script.Pull, "pull", false, c.lang.T("setup.flag.pull"))
	flags.BoolVar(&script.Unchecked, "no-check", false, c.lang.T("setup.flag.no_check"))
	return cmd
}

func (c *cli) setUp(ctx context.Context, script setup.Script, asks bool) error {
	draft, err := configs.NewDraft(c.configPath, os.Environ())
	if err != nil {
		return usageError{err}
	}
	u := &setup.Setup{Draft: draft, Out: os.Stdout, Live: isTerminal(os.Stdout)}
	if c.configPath != "" {
		u.ConfigFlag = "--config " + c.configPath
	}
	defer func() {
		c.settings, _ = u.Draft.Settings() // so that a complaint is in the chosen language, and without the new secrets
		c.lang = c.settings.Language
	}()
	switch {
	case asks && (!u.Live || !isTerminal(os.Stdin)):
		return usageError{locales.Fail(nil, "setup.no_terminal")}
	case asks:
		err = u.Ask(ctx, setup.Terminal)
	default:
		if err := u.Take(script.Answers); err != nil {
			return usageError{err}
		}
		err = u.Run(ctx, script)
	}
	if errors.Is(err, context.Canceled) {
		return locales.Fail(err, "setup.stopped")
	}
	return err
}

func answersIn(cmd *cobra.Command) (answers []setup.Answer, _ error) {
	flags, piped := cmd.Flags(), false
	for _, key := range append(plainKeys, secretKeys...) {
		if flag := flags.Lookup(flagOf(key)); flag.Changed {
			answers = append(answers, setup.Answer{Key: key, Text: flag.Value.String(), Flag: "--" + flag.Name})
		}
		flag := flags.Lookup(flagOf(key) + "-file")
		if flag == nil || !flag.Changed {
			continue
		}
		path := flag.Value.String()
		if path == "-" && piped {
			return nil, locales.Fail(nil, "setup.stdin_twice")
		}
		secret, ok := readSecret(path)
		if !ok {
			return nil, locales.Fail(nil, "setup.bad_secret", "Flag", "--"+flag.Name, "Path", path)
		}
		piped, answers = piped || path == "-", append(answers, setup.Answer{Key: key, Text: secret, Flag: "--" + flag.Name})
	}
	pairs, _ := flags.GetStringArray("set")
	for _, pair := range pairs {
		key, text, ok := strings.Cut(pair, "=")
		if !ok {
			return nil, locales.Fail(nil, "setup.bad_set")
		}
		answers = append(answers, setup.Answer{Key: key, Text: text, Flag: "--set"})
	}
	return answers, nil
}

func readSecret(path string) (string, bool) {
	const limit = 16 << 10
	file := os.Stdin
	if path != "-" {
		var err error
		if file, err = os.Open(path); err != nil {
			return "", false
		}
		defer file.Close()
	}
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	secret := strings.TrimRight(strings.TrimPrefix(string(data), "\ufeff"), "\r\n")
	return secret, err == nil && len(data) <= limit && secret != "" && !strings.ContainsAny(secret, "\r\n")
}
