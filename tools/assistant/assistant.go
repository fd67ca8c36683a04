// Package assistant holds the tools that are about Nod itself: help, status, settings, the time, and where a person lives.
package assistant

import (
	"context"
	"embed"
	"slices"
	"strings"

	"github.com/nod/nod/internal/geo"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/gist"
)

//go:embed examples
var examples embed.FS

var examplesOf = gist.Examples(examples)

// Options are what the tools need to know of the installation.
type Options struct {
	Store store.Store
	Tools *tools.Registry
	// Commands returns the chat commands.
	Commands func() []string
	// Status returns a line for each part of the installation, with cures if detailed.
	Status       func(ctx context.Context, lang locales.Lang, detailed bool) []string
	GeocodingURL string
	// ForecastURL tells the time zone of a shared location.
	ForecastURL string
	// People returns the name of everybody who has written to Nod, by their id.
	People func(store.Tx) (map[string]string, error)
}

// New returns the tools.
func New(o Options) []tools.Tool {
	places := geo.New(o.GeocodingURL).WithZones(o.ForecastURL)
	return []tools.Tool{
		helpTool(o), statusTool(o), homeTool(o.Store, places), settingsTool(o), clockTool(places),
		o.permissionsTool(), revokeTool(o.Store),
	}
}

type none struct{}

func helpTool(o Options) tools.Tool {
	const shown = 3
	return tools.New(tools.Definition[none, none]{
		Spec:     tools.Spec{Name: "show_help", Description: "Show what the assistant can do.", Effect: tools.Read, Command: "help"},
		Examples: examplesOf("show_help"),
		Prepare:  tools.AsGiven[none],
		Run: func(_ context.Context, call tools.Call, _ none) (tools.Result, error) {
			var tries []string
			for _, spec := range o.Tools.Specs() {
				if example, ok := call.Lang.Lookup(spec.Name + ".example"); ok && !spec.Unconfigured && len(tries) < shown {
					tries = append(tries, "• "+example)
				}
			}
			commands := slices.DeleteFunc(o.Commands(), func(name string) bool {
				return name == "start" || !call.Admin && slices.Contains([]string{"tool", "people", "dashboard"}, name)
			})
			result := tools.Result{Card: call.Lang.T("show_help.card", "Examples", strings.Join(tries, "\n"), "Commands", "/"+strings.Join(commands, " /"))}
			if call.Private && call.City == "" {
				result.Then = new(tools.Ask(homeName, none{}))
			}
			return result, nil
		},
	})
}

func statusTool(o Options) tools.Tool {
	return tools.New(tools.Definition[none, none]{
		Spec:    tools.Spec{Name: "show_status", Description: "Check that the assistant works.", Effect: tools.Read, Command: "status", Hidden: true},
		Prepare: tools.AsGiven[none],
		Run: func(ctx context.Context, call tools.Call, _ none) (tools.Result, error) {
			lines := o.Status(ctx, call.Lang, call.Admin)
			lines = append(lines, call.Lang.T("show_status.clock", "Time", call.Now.Format("2006-01-02 15:04"), "Zone", call.Now.Location().String()))
			return tools.Result{Card: strings.Join(lines, "\n")}, nil
		},
	})
}
