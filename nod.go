// Package nod runs Nod from a Go program that has tools of its own. See docs/own-tools.md.
package nod

import (
	"context"
	"errors"
	"log/slog"
	"os"

	"github.com/nod/nod/adapters/terminal"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/logs"
	"github.com/nod/nod/tools/custom"
)

// Tool is a function that Nod can call.
type Tool struct{ function custom.Function }

// Func makes a tool of a function. Its arguments are the fields of the struct A: a json tag names one
// (omitempty makes it optional), and a jsonschema tag describes it. The result is put into plain words,
// and an error's text is shown to the person: return one only where nothing was done.
func Func[A, R any](name, description string, run func(context.Context, A) (R, error)) Tool {
	return Tool{custom.Func(name, description, run)}
}

// Run runs Nod with more tools until ctx ends: on Telegram and Slack where a token is set, else in the terminal.
// An empty path means nod.yaml in the data folder. It replaces slog's default logger with one that hides secrets.
func Run(ctx context.Context, path string, tools ...Tool) error {
	settings, err := configs.Load(path, os.Environ())
	if err == nil {
		err = app.UseProxy(settings)
	}
	if err != nil {
		return err
	}
	slog.SetDefault(logs.New(os.Stderr, settings))
	for _, warning := range settings.Warnings {
		slog.Warn(warning.Error())
	}
	var a *app.App
	options := app.Options{Settings: settings, Clock: &clock.Clock{}, Resident: true}
	for _, tool := range tools {
		options.Functions = append(options.Functions, tool.function)
	}
	if !app.HasPlatform(settings) {
		options.Adapters = []bot.Adapter{terminal.New(terminal.Options{In: os.Stdin, Out: os.Stdout, Settle: func(ctx context.Context) error {
			return a.Bot.Settle(ctx, terminal.Platform, terminal.Message("").From)
		}})}
	}
	if a, err = app.Open(options); err != nil {
		return err
	}
	return errors.Join(a.Serve(ctx), a.Close())
}
