// Package app puts a bot together from settings.
package app

import (
	"context"
	"errors"
	"io"

	"golang.org/x/sync/errgroup"

	"github.com/nod/nod/adapters/terminal"
	"github.com/nod/nod/adapters/web"
	"github.com/nod/nod/agent"
	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/agent/route"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/egress"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/store"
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
	// Resident marks the process that stays up. Only that one serves the dashboard and the local socket, and tidies the record.
	Resident bool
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
	models
	monitor   monitor
	dashboard *web.Dashboard
	model     model.Model
	memory    *memory.Memory
	planner   *plan.Planner
	adapters  []bot.Adapter
	servers   []*mcp.Server
	routines  *routines.Set
	// services run beside a serving bot until their context ends. One that fails stops the bot.
	services []func(context.Context) error
}

// Open opens the store and builds the bot. It needs no network.
func Open(o Options) (_ *App, err error) {
	s := o.Settings
	a := &App{settings: s, Tools: &tools.Registry{}, adapters: o.Adapters}
	if err = a.openModels(o); err != nil {
		return nil, err
	}
	if a.Store, err = OpenStore(s, o.Clock); err != nil {
		return nil, err
	}
	if a.warnIfUnmoved(); o.WrapStore != nil {
		a.Store = o.WrapStore(a.Store)
	}
	a.model = a.traced()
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
	planning := plan.Options{
		Mode: plan.Mode(s.Model.Planner), Model: a.model, Tools: a.Tools, Router: a.Router, CacheDir: s.CacheDir,
		Flat: !s.Run.Plans, Roles: roles, Small: s.Model.Small, Prompts: prompts,
	}
	if err := a.wireVariants(&planning); err != nil {
		return nil, errors.Join(err, a.Close())
	}
	a.planner = plan.New(planning)
	if a.adapters == nil {
		for _, p := range platforms(s, bot.Commands(a.Tools), mirrorOf(s, a.Store)) {
			a.adapters = append(a.adapters, p)
		}
	}
	if o.Allow == nil {
		o.Allow = allowed(s)
	}
	parts := bot.Options{
		Agent: agent.Options{
			Store: a.Store, Clock: o.Clock, Tools: a.Tools, Planner: a.planner, Memory: a.memory,
			DataDir: filesDir(s), Shared: isShared(s), Mirror: mirrorOf(s, a.Store),
			MaxSteps: s.Run.MaxSteps, Timeout: s.Run.Timeout, Expiry: s.Confirm.Expiry, ConfirmLocal: s.Confirm.Local, Flat: !s.Run.Plans,
		},
		Adapters: a.adapters, Allow: o.Allow, Language: s.Language, Zone: s.Timezone, DataDir: filesDir(s), NoSchedules: o.NoSchedules,
		Speech:  newSpeech(s),
		Console: terminal.Platform, Pairing: a.showPairing(o.Pairing), Rate: s.People.Rate,
	}
	for _, wire := range []func(Options, *bot.Options) error{a.wireJournal, a.wireFilter, a.wireMonitor, a.wireDashboard, a.wireSocket} {
		if err := wire(o, &parts); err != nil {
			return nil, errors.Join(err, a.Close())
		}
	}
	if a.Bot = bot.New(parts); o.Resident {
		a.services = append(a.services, func(ctx context.Context) error {
			lazy.Trim(ctx)
			return nil
		})
	}
	return a, nil
}

func allowed(s configs.Settings) map[string][]string {
	return map[string][]string{"telegram": s.Telegram.Allow, "slack": s.Slack.Allow, terminal.Platform: {terminal.User}}
}

// Close closes the store and the MCP servers. The bot must have stopped.
func (a *App) Close() error {
	a.closeServers()
	return a.Store.Close()
}

// Serve runs the bot until ctx ends, and gets the models ready beside it.
func (a *App) Serve(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	beside, ctx := errgroup.WithContext(ctx)
	beside.Go(func() error {
		a.keepReady(ctx)
		return nil
	})
	for _, service := range a.services {
		beside.Go(func() error { return service(ctx) })
	}
	err := a.Bot.Run(ctx)
	stop()
	return errors.Join(err, beside.Wait())
}
