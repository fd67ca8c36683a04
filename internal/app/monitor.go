package app

import (
	"net/http"

	"github.com/nod/nod/bot"
)

// monitor serves /healthz and /metrics.
type monitor struct{ routes http.Handler }

func (a *App) wireMonitor(Options, *bot.Options) error {
	a.monitor.routes = http.NotFoundHandler()
	return nil
}

func (a *App) wireFilter(Options, *bot.Options) error { return nil }
