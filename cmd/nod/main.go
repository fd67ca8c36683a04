// Nod is a private assistant for Telegram, Slack and the terminal, on a local model.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/locales"
)

const (
	exitFailed = 1
	exitUsage  = 2
)

// errReported fails a command whose output has said why already.
var errReported = errors.New("reported")

// usageError is a mistake in the command line or the settings.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// cli is what every command shares.
type cli struct {
	configPath, now string
	lang            locales.Lang
	settings        configs.Settings
	clock           *clock.Clock
	// started is set once the command line has been accepted.
	started bool
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	os.Exit(run(ctx))
}

func run(ctx context.Context) int {
	// Help is worded before the flags are parsed, so it follows the default settings.
	early, _ := configs.Load("", os.Environ())
	c := &cli{lang: early.Language, clock: &clock.Clock{}}
	err := c.root().ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		text, ok := c.lang.Explain(err)
		if !ok {
			text = err.Error()
		}
		fmt.Fprintln(c.stderr(), text)
	}
	if _, wrong := errors.AsType[usageError](err); wrong || !c.started {
		return exitUsage
	}
	return exitFailed
}

func (c *cli) root() *cobra.Command {
	root := &cobra.Command{
		Use: "nod", Short: c.lang.T("cli.nod"), Args: cobra.NoArgs, SilenceErrors: true, SilenceUsage: true,
		PersistentPreRunE: func(*cobra.Command, []string) error { return c.load() },
		RunE: func(cmd *cobra.Command, _ []string) error {
			if app.HasPlatform(c.settings) {
				return c.serve(cmd.Context())
			}
			return c.chat(cmd.Context())
		},
	}
	root.PersistentFlags().StringVar(&c.configPath, "config", "", c.lang.T("cli.flag.config"))
	root.PersistentFlags().StringVar(&c.now, "now", "", c.lang.T("cli.flag.now"))
	root.AddCommand(c.serveCommand(), c.chatCommand(), c.askCommand(), c.toolCommand(), c.doctorCommand(), c.evalCommand(), c.versionCommand())
	return root
}

func (c *cli) load() (err error) {
	c.settings, err = configs.Load(c.configPath, os.Environ())
	if c.lang = c.settings.Language; err != nil {
		return err
	}
	if c.now != "" {
		now, err := time.Parse(time.RFC3339, c.now)
		if err != nil {
			return locales.Fail(err, "cli.bad_now", "Value", c.now)
		}
		c.clock = clock.At(now)
	}
	slog.SetDefault(slog.New(slog.NewTextHandler(c.stderr(), &slog.HandlerOptions{Level: c.settings.LogLevel})))
	c.started = true
	return nil
}

// open builds the bot for a command.
func (c *cli) open(o app.Options) (*app.App, error) {
	for _, warning := range c.settings.Warnings {
		text, _ := c.lang.Explain(warning)
		fmt.Fprintln(c.stderr(), text)
	}
	o.Settings, o.Clock = c.settings, c.clock
	return app.Open(o)
}

// stderr is standard error with the secrets blanked out.
func (c *cli) stderr() io.Writer {
	var pairs []string
	for _, secret := range c.settings.Secrets() {
		pairs = append(pairs, secret, "***")
	}
	return redacting{strings.NewReplacer(pairs...)}
}

type redacting struct{ secrets *strings.Replacer }

func (r redacting) Write(p []byte) (int, error) {
	_, err := os.Stderr.WriteString(r.secrets.Replace(string(p)))
	return len(p), err
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }
