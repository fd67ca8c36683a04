package app

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/model/ollama"
)

// models are the servers behind the bot's model.
type models struct{ ollama *ollama.Client }

func (a *App) openModels(o Options) (err error) {
	if a.ollama, err = newOllama(o.Settings); err != nil {
		return err
	}
	if a.model = model.NewQueue(a.ollama); o.Recorded != "" {
		a.model = model.Recorded(a.model, o.Recorded)
	}
	if o.WrapModel != nil {
		a.model = o.WrapModel(a.model)
	}
	return nil
}

func newOllama(s configs.Settings) (*ollama.Client, error) {
	return ollama.New(ollama.Options{URL: s.Model.URL, Chat: s.Model.Chat, Embed: s.Model.Embed, Window: s.Model.Context, KeepAlive: s.Model.KeepAlive})
}

// keepReady does the slow first-time work before anybody waits for it, and again when a model is changed or comes back.
func (a *App) keepReady(ctx context.Context) {
	const every = 30 * time.Second
	for warmed, told := false, false; ; {
		err := a.Router.Prepare(ctx, nil)
		if !warmed {
			warmErr := a.ollama.Warm(ctx)
			warmed, err = warmErr == nil, errors.Join(err, warmErr)
		}
		if err == nil && plan.Mode(a.settings.Model.Planner) == plan.Auto {
			_, err = a.planner.Probe(ctx)
		}
		if err != nil && !told && ctx.Err() == nil {
			slog.Warn("the models are not ready; commands and plain requests still work", "error", err)
		}
		if told = err != nil; !told {
			slog.Debug("the models are ready")
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(every):
		}
	}
}

// WarmModels loads the settings' two models, or says why it cannot.
func WarmModels(ctx context.Context, s configs.Settings) error {
	client, err := newOllama(s)
	if err != nil {
		return err
	}
	return client.Warm(ctx)
}
