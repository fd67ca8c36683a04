package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"

	"github.com/spf13/cobra"

	"github.com/nod/nod/adapters/terminal"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/app"
)

func (c *cli) chatCommand() *cobra.Command {
	return &cobra.Command{
		Use: "chat", Short: c.lang.T("cli.chat"), Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return c.chat(cmd.Context()) },
	}
}

func (c *cli) chat(ctx context.Context) (err error) {
	var a *app.App
	options := terminal.Options{In: os.Stdin, Out: os.Stdout, Settle: func(ctx context.Context) error {
		return a.Bot.Settle(ctx, terminal.Platform, terminal.Message("").From)
	}}
	if isTerminal(os.Stdin) && isTerminal(os.Stderr) {
		options.Progress = os.Stderr
	}
	if a, err = c.open(app.Options{Adapters: []bot.Adapter{terminal.New(options)}}); err != nil {
		return err
	}
	if options.Progress != nil {
		fmt.Println(c.lang.T("cli.welcome") + "\n")
	} else {
		c.prepareRouter(ctx, a)
	}
	return errors.Join(a.Serve(ctx), a.Close())
}

// prepareRouter is for a process too short-lived to do that in the background. It is slow only once for each model.
func (c *cli) prepareRouter(ctx context.Context, a *app.App) {
	shown := false
	err := a.Router.Prepare(ctx, func(done, total int) {
		if isTerminal(os.Stderr) {
			fmt.Fprint(os.Stderr, "\r"+c.lang.T("cli.preparing", "Percent", 100*done/total))
			shown = true
		}
	})
	if shown {
		fmt.Fprintln(os.Stderr)
	}
	if err != nil {
		slog.Warn("routing by words alone", "error", err)
	}
}
