// Package reminder sets, lists, moves, pauses and cancels reminders and scheduled tasks. None needs the model to fire.
package reminder

import (
	"context"
	"embed"

	"github.com/nod/nod/internal/geo"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/gist"
)

//go:embed examples
var examples embed.FS

var examplesOf = gist.Examples(examples)

// Options are what the tools work with.
type Options struct {
	Store store.Store
	// Tools holds the tools that a task may call.
	Tools        *tools.Registry
	GeocodingURL string
	// ForecastURL tells the time zone of a shared location.
	ForecastURL string
	// IsEvent, if set, reports whether some words name an event in the calendar.
	IsEvent func(ctx context.Context, c tools.Caller, which string) bool
}

// New returns the reminder tools.
func New(o Options) []tools.Tool {
	s := o.Store
	return []tools.Tool{
		setTool(), severalTool(), fireTool(), doneTool(), listTool(s), changeTool(o), cancelTool(o), pauseTool(s), resumeTool(s),
		taskTool(o.Store, o.Tools), tryTool(s), tripTool(s, geo.New(o.GeocodingURL).WithZones(o.ForecastURL)),
	}
}
