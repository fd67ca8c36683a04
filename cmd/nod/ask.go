package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nod/nod/adapters/terminal"
	"github.com/nod/nod/agent"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/locales"
)

// oneMessage is what ask and tool share: one input as the owner, and its report.
type oneMessage struct {
	*cli
	files     []string
	yes, json bool
	app       *app.App
}

func (c *cli) oneMessageCommand(cmd *cobra.Command, text func(args []string) (string, error)) *cobra.Command {
	m := &oneMessage{cli: c}
	cmd.Flags().StringArrayVar(&m.files, "file", nil, c.lang.T("cli.flag.file"))
	cmd.Flags().BoolVar(&m.yes, "yes", false, c.lang.T("cli.flag.yes"))
	cmd.Flags().BoolVar(&m.json, "json", false, c.lang.T("cli.flag.json"))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		line, err := text(args)
		if err != nil {
			return usageError{err}
		}
		return m.send(cmd.Context(), line)
	}
	return cmd
}

func (c *cli) askCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "ask TEXT", Short: c.lang.T("cli.ask"), Args: cobra.MinimumNArgs(1)}
	return c.oneMessageCommand(cmd, func(args []string) (string, error) {
		if text := strings.TrimSpace(strings.Join(args, " ")); text != "" {
			return text, nil
		}
		return "", locales.Fail(nil, "cli.no_text")
	})
}

func (m *oneMessage) send(ctx context.Context, text string) (err error) {
	for _, path := range m.files {
		if info, err := os.Stat(path); err != nil || info.IsDir() {
			return usageError{locales.Fail(err, "cli.no_file", "Path", path)}
		}
	}
	// The reply is printed from the report, so the adapter's own output only shows what else was due.
	var printed bytes.Buffer
	adapter := terminal.New(terminal.Options{Out: &printed})
	if m.app, err = m.open(app.Options{Adapters: []bot.Adapter{adapter}, NoSchedules: true}); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, m.app.Close()) }()
	if err := m.checkTool(text); err != nil {
		return err
	}
	if !strings.HasPrefix(text, "/") {
		m.prepareRouter(ctx, m.app)
	}
	working, stop := context.WithCancel(ctx)
	stopped := make(chan error, 1)
	go func() { stopped <- m.app.Bot.Run(working) }()
	err = m.app.Bot.Settle(ctx, terminal.Platform, terminal.Message("").From)
	var report agent.Report
	if err == nil {
		fmt.Fprint(os.Stderr, printed.String())
		report, err = m.converse(ctx, terminal.Message(text, m.files...))
	}
	stop()
	if err = errors.Join(err, <-stopped); err != nil {
		return err
	}
	return m.print(report)
}

// converse sends an input, and taps on while there is an answer to a card.
func (m *oneMessage) converse(ctx context.Context, in bot.Incoming) (agent.Report, error) {
	for {
		receipt, err := m.app.Bot.Accept(ctx, terminal.Platform, in)
		if err == nil && receipt.Run == "" {
			err = errors.New(receipt.Notice)
		}
		if err = errors.Join(err, m.app.Bot.Settle(ctx, terminal.Platform, in.From)); err != nil {
			return agent.Report{}, err
		}
		report, err := m.app.Bot.Report(ctx, receipt.Run)
		if err != nil || report.Status != agent.Waiting {
			return report, err
		}
		in = terminal.Message("")
		if in.Button = m.pick(report); in.Button == "" {
			return report, nil
		}
	}
}

// pick returns the button to tap: a card's first under --yes, or the one that the person at the terminal names.
func (m *oneMessage) pick(report agent.Report) string {
	isCard := func(message agent.Message) bool { return len(message.Buttons) > 0 && message.Buttons[0].Primary }
	i := slices.IndexFunc(report.Messages, isCard)
	if i >= 0 && m.yes {
		return report.Messages[i].Buttons[0].ID
	}
	if i < 0 {
		i = len(report.Messages) - 1
	}
	if i < 0 || len(report.Messages[i].Buttons) == 0 || !isTerminal(os.Stdin) {
		return ""
	}
	card := report.Messages[i]
	fmt.Fprint(os.Stderr, render(card)+"\n> ")
	line, _ := bufio.NewReader(os.Stdin).ReadString('\n')
	if n, _ := strconv.Atoi(strings.TrimSpace(line)); n >= 1 && n <= len(card.Buttons) {
		return card.Buttons[n-1].ID
	}
	return ""
}

func render(message agent.Message) string {
	out := bot.Outgoing{Text: message.Text}
	for _, button := range message.Buttons {
		out.Buttons = append(out.Buttons, bot.Button(button))
	}
	return terminal.Render(out, 1)
}

func (m *oneMessage) print(report agent.Report) error {
	if m.json {
		encoder := json.NewEncoder(os.Stdout)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(report); err != nil {
			return err
		}
	} else {
		fmt.Println(terminal.Render(bot.Outgoing{Text: report.Reply}, 1))
		m.explainWait(report)
	}
	if report.Status == agent.Failed || report.Status == agent.Unknown {
		return errReported
	}
	return nil
}

func (m *oneMessage) explainWait(report agent.Report) {
	for _, message := range report.Messages {
		if report.Status != agent.Waiting || len(message.Buttons) == 0 {
			continue
		}
		if message.Buttons[0].Primary {
			fmt.Fprintln(os.Stderr, m.lang.T("cli.needs_yes"))
			return
		}
		for _, button := range message.Buttons {
			fmt.Println(terminal.Render(bot.Outgoing{Text: "  • " + button.Label}, 1))
		}
	}
}
