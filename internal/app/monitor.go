package app

import (
	"context"
	"log/slog"
	"net/http"
	"time"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/record"
)

// monitor serves /healthz and /metrics. They need no login, so they hold no content, names or addresses.
type monitor struct {
	routes http.Handler
	health *health
}

func (a *App) wireMonitor(o Options, parts *bot.Options) error {
	a.monitor.health = &health{app: a}
	figures := newFigures(a)
	routes := http.NewServeMux()
	routes.Handle("GET /healthz", a.monitor.health)
	routes.Handle("GET /metrics", figures)
	a.monitor.routes = routes

	// In a terminal, a line for each run would stand among the replies.
	level := slog.LevelInfo
	if o.Adapters != nil && o.Settings.LogFormat != "json" {
		level = slog.LevelDebug
	}
	earlier := parts.Agent.Observe
	parts.Agent.Observe = func(outcome record.Outcome) {
		if figures.observe(outcome); !outcome.Step {
			logRun(level, outcome)
		}
		if earlier != nil {
			earlier(outcome)
		}
	}
	if o.Resident {
		a.services = append(a.services, a.monitor.health.keepFresh)
	}
	return nil
}

func logRun(level slog.Level, o record.Outcome) {
	attrs := []any{
		"status", string(o.Status), "seconds", o.Took.Round(time.Millisecond).Seconds(),
		"model_calls", o.ModelCalls, "prompt_tokens", o.PromptTokens, "output_tokens", o.OutputTokens,
	}
	if o.Variant != "" {
		attrs = append(attrs, "variant", o.Variant)
	}
	slog.Log(context.Background(), level, "run finished", attrs...)
}
