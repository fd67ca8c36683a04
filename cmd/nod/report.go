package main

import (
	"encoding/json"
	"fmt"
	"os"

	"github.com/nod/nod/adapters/terminal"
	"github.com/nod/nod/agent"
	"github.com/nod/nod/bot"
)

func (m *oneMessage) print(report agent.Report) error {
	var files []string
	for _, message := range report.Messages {
		for _, file := range message.Files {
			files = append(files, m.app.Bot.Locate(file))
		}
	}
	if m.json {
		if err := printJSON(report, files...); err != nil {
			return err
		}
	} else {
		m.printText(report, files)
	}
	if report.Status == agent.Failed || report.Status == agent.Unknown {
		return errReported
	}
	return nil
}

func printJSON(report agent.Report, files ...string) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(struct {
		agent.Report
		Files []string `json:"files,omitempty"`
	}{report, files})
}

func (m *oneMessage) printText(report agent.Report, files []string) {
	fmt.Println(render(agent.Message{Text: report.Reply}))
	for _, path := range files {
		fmt.Println(render(agent.Message{Text: path}))
	}
	question := awaited(report)
	if isCard(question) {
		fmt.Fprintln(os.Stderr, m.lang.T("cli.needs_yes"))
		return
	}
	for _, button := range question.Buttons {
		fmt.Println(render(agent.Message{Text: "  • " + button.Label}))
	}
}

func render(message agent.Message) string { return terminal.Render(outgoing(message), 1) }

func outgoing(message agent.Message) bot.Outgoing {
	out := bot.Outgoing{Text: message.Text}
	for _, button := range message.Buttons {
		out.Buttons = append(out.Buttons, bot.Button(button))
	}
	return out
}
