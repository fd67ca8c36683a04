package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/nod/nod/adapters/terminal"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/store"
)

func (c *cli) chatCommand() *cobra.Command {
	return &cobra.Command{
		Use: "chat", Short: c.lang.T("cli.chat"), Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return c.chat(cmd.Context()) },
	}
}

func (c *cli) chat(ctx context.Context) (err error) {
	var a *app.App
	var endTurn func()
	beside := app.Served(ctx, c.settings)
	caughtUp := sync.OnceValue(func() error {
		if endTurn(); beside {
			return nil
		}
		return c.awaitOverdue(ctx, a)
	})
	options := terminal.Options{In: os.Stdin, Out: os.Stdout, Settle: func(ctx context.Context) error {
		if err := caughtUp(); err != nil {
			return err
		}
		return a.Bot.Settle(ctx, terminal.Platform, terminal.Message("").From)
	}}
	if isTerminal(os.Stdin) && isTerminal(os.Stderr) {
		options.Progress = os.Stderr
	}
	if a, err = c.await(ctx, app.Options{Resident: !beside, NoSchedules: beside, Adapters: []bot.Adapter{terminal.New(options)}}); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, a.Close()) }()
	leave, err := a.OpenChat(ctx)
	if err != nil {
		return interrupted(ctx, err)
	}
	defer leave()
	// A `nod ask` that is under way would take this chat's first answers.
	if endTurn, err = a.TakeTurn(ctx); err != nil {
		return interrupted(ctx, err)
	}
	defer endTurn()
	if options.Progress != nil {
		fmt.Println(c.lang.T("cli.welcome") + "\n")
	} else {
		c.prepareRouter(ctx, a, "")
	}
	if options.Progress != nil && !beside { // the person is alerted, and can mend the trouble meanwhile
		return a.Serve(ctx)
	}
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	defer a.OnStoreTrouble(giveUp)()
	if err = a.Serve(ctx); app.IsStoreFailure(context.Cause(ctx)) {
		return context.Cause(ctx)
	}
	return err
}

// awaitOverdue waits until what fell due while the chat was closed has started, so that even the shortest chat shows it.
func (c *cli) awaitOverdue(ctx context.Context, a *app.App) error {
	opened := c.clock.Now()
	overdue := func(e schedule.Entry) bool {
		return schedule.Job(e.Destination) == schedule.Job(terminal.Platform) && e.Next.Before(opened)
	}
	for deadline := time.Now().Add(10 * time.Second); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		entries, err := store.Read(ctx, a.Store, func(tx store.Tx) ([]schedule.Entry, error) {
			return store.List[schedule.Entry](tx, schedule.Prefix)
		})
		if err != nil || !slices.ContainsFunc(entries, overdue) {
			return err
		}
	}
	return nil
}

// prepareRouter is for a process too short-lived to do that in the background. It is slow only once for each model,
// and a message whose words alone leave no doubt does not wait for that.
func (c *cli) prepareRouter(ctx context.Context, a *app.App, message string) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	shown := false
	err := a.Router.Prepare(ctx, func(done, total int) {
		if !shown && done < total && message != "" && a.Router.Plain(message) {
			cancel()
			return
		}
		text := c.lang.T("cli.preparing", "Percent", 100*done/total)
		if isTerminal(os.Stderr) {
			fmt.Fprint(os.Stderr, "\r"+text)
		} else if !shown {
			fmt.Fprint(os.Stderr, text+"\n")
		}
		shown = true
	})
	if shown && isTerminal(os.Stderr) {
		fmt.Fprintln(os.Stderr)
	}
	if err != nil && ctx.Err() == nil {
		slog.Warn("routing by words alone", "error", err)
	}
}
