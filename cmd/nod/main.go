// Nod is a private assistant for Telegram, Slack and the terminal, on a local model.
package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/logs"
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
	for _, lang := range locales.All() {
		go lang.T("cli.nod") // a start needs both languages' texts, and reading them is much of its time
	}
	// Help is worded before the flags are parsed, so it follows the default settings.
	early, _ := configs.Load("", os.Environ())
	c := &cli{lang: early.Language, clock: &clock.Clock{}}
	cmd, err := c.root().ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		text := c.explain(err)
		if _, worded := c.lang.Explain(err); !worded && !c.started { // the parser's own complaint
			text = c.lang.T("cli.usage", "Cause", text, "Command", cmd.CommandPath())
		}
		c.complain(slog.LevelError, text)
	}
	if _, wrong := errors.AsType[usageError](err); wrong || !c.started || errors.Is(err, app.ErrSettings) {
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
			if !isTerminal(os.Stdin) { // a service that was meant to serve would otherwise end in silence
				fmt.Fprintln(c.stderr(), c.lang.T("doctor.no_platform"))
			}
			return c.chat(cmd.Context())
		},
	}
	root.PersistentFlags().StringVar(&c.configPath, "config", "", c.lang.T("cli.flag.config"))
	root.PersistentFlags().StringVar(&c.now, "now", "", c.lang.T("cli.flag.now"))
	root.AddCommand(c.serveCommand(), c.chatCommand(), c.askCommand(), c.toolCommand(), c.whenCommand(), c.doctorCommand(), c.loginCommand(), c.eraseCommand(), c.evalCommand(), c.versionCommand())
	root.AddCommand(c.initCommand(), c.dashboardCommand(), c.auditCommand(), c.backupCommand(), c.restoreCommand(), c.moveCommand())
	c.wordHelp(root)
	return root
}

func (c *cli) load() (err error) {
	c.settings, err = configs.Load(c.configPath, os.Environ())
	if c.lang = c.settings.Language; err != nil {
		return err
	}
	if c.now != "" {
		now, err := time.Parse(time.RFC3339, c.now)
		// A clock cannot be set centuries away.
		if c.clock = clock.At(now); err != nil || c.clock.Now().Sub(now).Abs() > time.Hour {
			return locales.Fail(err, "cli.bad_now", "Value", c.now)
		}
	}
	slog.SetDefault(logs.New(os.Stderr, c.settings))
	c.started = true
	return app.UseProxy(c.settings)
}

// open builds the bot for a command.
func (c *cli) open(o app.Options) (*app.App, error) {
	for _, warning := range c.settings.Warnings {
		c.complain(slog.LevelWarn, c.explain(warning))
	}
	o.Settings, o.Clock = c.settings, c.clock
	return app.Open(o)
}
