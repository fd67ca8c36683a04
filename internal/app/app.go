// Package app puts a bot together from settings.
package app

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/nod/nod/adapters/terminal"
	"github.com/nod/nod/agent"
	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/agent/route"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/egress"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/model/ollama"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/store/bolt"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/custom"
	"github.com/nod/nod/tools/mcp"
	"github.com/nod/nod/tools/routines"
)

// Options say how a process uses the bot.
type Options struct {
	Settings configs.Settings
	Clock    *clock.Clock
	// Adapters are served in the place of the platforms that the settings name.
	Adapters []bot.Adapter
	// Allow, if set, takes the place of the settings' allow lists.
	Allow map[string][]string
	// Pairing, if set, is where a platform that has no owner has its pairing codes printed.
	Pairing io.Writer
	// NoSchedules leaves due reminders to a process that stays up.
	NoSchedules bool
	// Tools are installed beside Nod's own.
	Tools []tools.Tool
	// Functions are installed with the settings that the owner gives them.
	Functions []custom.Function
	// Egress, if set, takes the place of the machine's own way to the web.
	Egress *egress.Options
	// Recorded, if set, is a folder in which the model's answers are kept, and from which they are given again.
	Recorded string
	// WrapModel, if set, stands between the bot and its models.
	WrapModel func(model.Model) model.Model
	// WrapStore, if set, stands between the bot and its store.
	WrapStore func(store.Store) store.Store
}

// App is a bot with its parts.
type App struct {
	Bot    *bot.Bot
	Store  store.Store
	Tools  *tools.Registry
	Router *route.Router

	settings configs.Settings
	ollama   *ollama.Client
	model    model.Model
	memory   *memory.Memory
	planner  *plan.Planner
	adapters []bot.Adapter
	servers  []*mcp.Server
	routines *routines.Set
}

// Open opens the store and builds the bot. It needs no network.
func Open(o Options) (_ *App, err error) {
	s := o.Settings
	a := &App{settings: s, Tools: &tools.Registry{}, adapters: o.Adapters}
	if a.ollama, err = newOllama(s); err != nil {
		return nil, err
	}
	if a.Store, err = openStore(s.DataDir, o.Clock); err != nil {
		return nil, err
	}
	if o.WrapStore != nil {
		a.Store = o.WrapStore(a.Store)
	}
	if a.model = model.NewQueue(a.ollama); o.Recorded != "" {
		a.model = model.Recorded(a.model, o.Recorded)
	}
	if o.WrapModel != nil {
		a.model = o.WrapModel(a.model)
	}
	a.memory = memory.New(a.Store, a.model)
	a.memory.Now = o.Clock.Now
	for _, family := range append(a.ownTools(o), o.Tools) {
		if err := a.Tools.Add(family...); err != nil {
			return nil, errors.Join(err, a.Close())
		}
	}
	if err := a.addTools(o.Functions); err != nil {
		return nil, errors.Join(err, a.Close())
	}
	a.addRoutines()
	roles, err := rolesOf(s.Roles, a.Tools)
	if err != nil {
		return nil, errors.Join(err, a.Close())
	}
	prompts, err := plan.ReadPrompts(s.Model.Prompts)
	if err != nil {
		return nil, errors.Join(err, a.Close())
	}
	a.Router = route.New(a.Tools.Specs(), a.model, s.CacheDir)
	a.planner = plan.New(plan.Options{Mode: plan.Mode(s.Model.Planner), Model: a.model, Tools: a.Tools, Router: a.Router, CacheDir: s.CacheDir, Flat: !s.Run.Plans, Roles: roles, Small: s.Model.Small, Prompts: prompts})
	if a.adapters == nil {
		for _, p := range platforms(s, bot.Commands(a.Tools)) {
			a.adapters = append(a.adapters, p)
		}
	}
	if o.Allow == nil {
		o.Allow = allowed(s)
	}
	a.Bot = bot.New(bot.Options{
		Agent: agent.Options{
			Store: a.Store, Clock: o.Clock, Tools: a.Tools, Planner: a.planner, Memory: a.memory, DataDir: s.DataDir,
			MaxSteps: s.Run.MaxSteps, Timeout: s.Run.Timeout, Expiry: s.Confirm.Expiry, ConfirmLocal: s.Confirm.Local, Flat: !s.Run.Plans,
		},
		Adapters: a.adapters, Allow: o.Allow, Language: s.Language, Zone: s.Timezone, DataDir: s.DataDir, NoSchedules: o.NoSchedules,
		Speech:  newSpeech(s),
		Console: terminal.Platform, Pairing: a.showPairing(o.Pairing), Rate: s.People.Rate,
	})
	return a, nil
}

func allowed(s configs.Settings) map[string][]string {
	return map[string][]string{"telegram": s.Telegram.Allow, "slack": s.Slack.Allow, terminal.Platform: {terminal.User}}
}

func newOllama(s configs.Settings) (*ollama.Client, error) {
	return ollama.New(ollama.Options{URL: s.Model.URL, Chat: s.Model.Chat, Embed: s.Model.Embed, Window: s.Model.Context, KeepAlive: s.Model.KeepAlive})
}

func openStore(dir string, clk *clock.Clock) (store.Store, error) {
	path := filepath.Join(dir, "nod.db")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, locales.Fail(err, "store.no_folder", "Path", dir)
	}
	opened, err := bolt.Open(path, clk)
	switch {
	case errors.Is(err, store.ErrLocked):
		return nil, locales.Fail(err, "store.locked", "Path", path)
	case errors.Is(err, store.ErrNewer):
		return nil, locales.Fail(err, "store.newer", "Path", path)
	case err != nil:
		return nil, locales.Fail(err, "store.unreadable", "Path", path, "Cause", err.Error())
	}
	return opened, nil
}

// Close closes the store and the MCP servers. The bot must have stopped.
func (a *App) Close() error {
	a.closeServers()
	return a.Store.Close()
}

// Serve runs the bot until ctx ends, and gets the models ready beside it.
func (a *App) Serve(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	warm := make(chan struct{})
	go func() {
		defer close(warm)
		a.keepReady(ctx)
	}()
	err := a.Bot.Run(ctx)
	stop()
	<-warm
	return err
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
