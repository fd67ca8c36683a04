package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/nod/nod/adapters/terminal"
	"github.com/nod/nod/agent"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// stopWait is how long an interrupted command waits for its run to wind up.
const stopWait = 5 * time.Second

// oneMessage is what ask and tool share: one input as the owner, and its report.
type oneMessage struct {
	*cli
	files     []string
	yes, json bool
	// check, if set, may refuse the input once the tools are known.
	check func(*tools.Registry) error

	app   *app.App
	typed <-chan string
}

func (m *oneMessage) withFlags(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().StringArrayVar(&m.files, "file", nil, m.lang.T("cli.flag.file"))
	cmd.Flags().BoolVar(&m.yes, "yes", false, m.lang.T("cli.flag.yes"))
	cmd.Flags().BoolVar(&m.json, "json", false, m.lang.T("cli.flag.json"))
	return cmd
}

func (m *oneMessage) run(ctx context.Context, text string) error {
	report, err := m.send(ctx, text)
	err = interrupted(ctx, err)
	if _, wrong := errors.AsType[usageError](err); err != nil && m.json && !wrong {
		failure := agent.Report{Status: agent.Failed, Reply: m.redact(m.explain(err)), Steps: []agent.StepReport{}}
		return errors.Join(err, printJSON(failure))
	}
	if err != nil {
		return err
	}
	return m.print(report)
}

// leftovers passes on what earlier messages left unsaid, until it is muted: the reply itself is printed from the report.
type leftovers struct {
	to    io.Writer
	muted atomic.Bool
}

func (l *leftovers) Write(p []byte) (int, error) {
	if l.muted.Load() {
		return len(p), nil
	}
	return l.to.Write(p)
}

func (m *oneMessage) send(ctx context.Context, text string) (report agent.Report, err error) {
	for _, path := range m.files {
		if info, err := os.Stat(path); err != nil || info.IsDir() {
			return report, usageError{locales.Fail(err, "cli.no_file", "Path", path)}
		}
	}
	earlier := &leftovers{to: m.stderr()}
	options := terminal.Options{Out: earlier}
	if isTerminal(os.Stderr) {
		options.Progress = os.Stderr
	}
	if m.app, err = m.await(ctx, app.Options{Adapters: []bot.Adapter{terminal.New(options)}, NoSchedules: true}); err != nil {
		return report, err
	}
	defer func() { err = errors.Join(err, m.app.Close()) }()
	if m.check != nil {
		if err := m.check(m.app.Tools); err != nil {
			return report, err
		}
	}
	if !strings.HasPrefix(text, "/") {
		m.prepareRouter(ctx, m.app, text)
	}

	release, err := m.app.TakeTurn(ctx)
	if err != nil {
		return report, err
	}
	defer release()

	// The bot outlives an interrupt, to take the message back.
	working, stop := context.WithCancel(context.WithoutCancel(ctx))
	waiting, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	defer m.app.OnStoreTrouble(giveUp)() // the run would be tried again for ever
	stopped := make(chan error, 1)
	go func() {
		stopped <- m.app.Bot.Run(working)
		giveUp(nil)
	}()
	in := terminal.Message(text, m.files...)
	if err = m.app.Bot.Settle(waiting, terminal.Platform, in.From); err == nil {
		earlier.muted.Store(true)
		report, err = m.converse(waiting, in)
	}
	if err != nil && ctx.Err() != nil {
		err = errors.Join(err, m.takeBack(working))
	}
	if cause := context.Cause(waiting); err != nil && app.IsStoreFailure(cause) {
		err = cause
	}
	stop()
	return report, errors.Join(<-stopped, err)
}

// takeBack stops what is under way. The next command would otherwise take it up, and wait for it.
func (m *oneMessage) takeBack(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, stopWait)
	defer cancel()
	_, err := m.exchange(ctx, terminal.Message("/stop"))
	return err
}

// converse sends an input, and taps on while there is an answer to a card.
func (m *oneMessage) converse(ctx context.Context, in bot.Incoming) (agent.Report, error) {
	for {
		report, err := m.exchange(ctx, in)
		if err != nil || report.Status != agent.Waiting {
			return report, err
		}
		in = terminal.Message("")
		if in.Button = m.pick(ctx, report); in.Button == "" {
			return report, ctx.Err()
		}
	}
}

func (m *oneMessage) exchange(ctx context.Context, in bot.Incoming) (agent.Report, error) {
	receipt, err := m.app.Bot.Accept(ctx, terminal.Platform, in)
	if err == nil && receipt.Run == "" {
		err = errors.New(receipt.Notice)
	}
	if err = errors.Join(err, m.app.Bot.Settle(ctx, terminal.Platform, in.From)); err != nil {
		return agent.Report{}, err
	}
	return m.app.Bot.Report(ctx, receipt.Run)
}

// pick returns the button to tap: a card's first under --yes, or the one that the person at the terminal names.
func (m *oneMessage) pick(ctx context.Context, report agent.Report) string {
	question := awaited(report)
	if isCard(question) && m.yes {
		return question.Buttons[0].ID
	}
	// With standard error sent elsewhere, nobody would see the question.
	if len(question.Buttons) == 0 || !isTerminal(os.Stdin) || !isTerminal(os.Stderr) {
		return ""
	}
	if m.typed == nil {
		m.typed = terminal.ReadLines(ctx, os.Stdin)
	}
	fmt.Fprint(os.Stderr, render(question)+"\n> ")
	select {
	case line := <-m.typed:
		return terminal.Pick(outgoing(question), line)
	case <-ctx.Done():
	}
	return ""
}

func isCard(message agent.Message) bool {
	return len(message.Buttons) > 0 && message.Buttons[0].Primary
}

// awaited returns the message that a waiting run needs an answer to: its first card, or else its last words.
func awaited(report agent.Report) agent.Message {
	if report.Status != agent.Waiting || len(report.Messages) == 0 {
		return agent.Message{}
	}
	if i := slices.IndexFunc(report.Messages, isCard); i >= 0 {
		return report.Messages[i]
	}
	return report.Messages[len(report.Messages)-1]
}
