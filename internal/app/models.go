package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/filter"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/model/ollama"
	"github.com/nod/nod/internal/model/openai"
)

// ErrSettings marks a failure of Open that only a change of the settings mends.
var ErrSettings = errors.New("wrong settings")

// models are the layers behind the bot's model.
type models struct {
	backends *modelServers
	// fallback is nil where none is set.
	fallback *model.Fallback
	filter   *filter.Filter
}

// modelServers are Ollama and the OpenAI-compatible server, as one model with no fallback.
type modelServers struct {
	model.Servers
	// load has Ollama load the models of the two names that are its own.
	load  func(context.Context) error
	meter meter
}

func (a *App) openModels(o Options) (err error) {
	s := o.Settings
	if a.filter, err = newFilter(s); err == nil {
		a.backends, err = newServers(s)
	}
	if err = cmp.Or(err, unserved(s)); err != nil {
		return fmt.Errorf("%w: %w", ErrSettings, err)
	}
	if a.model = a.backends; s.Model.Fallback != "" && s.Model.Fallback != s.Model.Chat {
		a.fallback = model.NewFallback(a.model, s.Model.Fallback, append(otherChatModels(s), s.Model.Chat)...)
		a.model = a.fallback
	}
	if o.Recorded != "" {
		a.model = model.Recorded(a.model, o.Recorded)
	}
	if o.WrapModel != nil {
		a.model = o.WrapModel(a.model)
	}
	a.model = a.filter.Model(a.model)
	return nil
}

func newServers(s configs.Settings) (*modelServers, error) {
	m := &modelServers{Servers: model.Servers{ChatName: s.Model.Chat, EmbedName: s.Model.Embed}, meter: meter{chat: s.Model.Chat}}
	var err error
	if m.Ollama, m.load, err = ollamaSide(s, &m.meter); err != nil {
		return nil, err
	}
	client, err := newOpenAI(s)
	if err != nil {
		return nil, err
	}
	// A server on this machine shares its processor among calls. Any other is left to order them itself.
	if m.OpenAI = m.meter.running(client); model.IsHere(s.OpenAI.URL) {
		m.OpenAI = model.NewPool(model.Host{Model: m.OpenAI})
	}
	m.Ollama, m.OpenAI = m.meter.asked(m.Ollama), m.meter.asked(m.OpenAI)
	return m, nil
}

// ollamaSide builds all that stands for model.url: the pool, and what loads its models. That fails only if it does on every host.
func ollamaSide(s configs.Settings, meter *meter) (model.Model, func(context.Context) error, error) {
	var clients []*ollama.Client
	var hosts []model.Host
	for _, s.Model.URL = range s.Model.Hosts() {
		client, err := newOllama(s)
		if err != nil {
			return nil, nil, err
		}
		clients, hosts = append(clients, client), append(hosts, model.Host{Model: meter.running(client), Name: withoutLogin(s.Model.URL)})
	}
	return model.NewPool(hosts...), func(ctx context.Context) (err error) {
		outcomes := make(chan error, len(clients))
		for _, client := range clients {
			go func() { outcomes <- client.Warm(ctx) }()
		}
		for range clients {
			if err = <-outcomes; err == nil {
				break
			}
		}
		return err
	}, nil
}

// newOllama takes settings with one host. It gives the client only those of the two models that are Ollama's.
func newOllama(s configs.Settings) (*ollama.Client, error) {
	own := func(name string) string {
		if isOpenAI(name) {
			return ""
		}
		return name
	}
	return ollama.New(ollama.Options{URL: s.Model.URL, Chat: own(s.Model.Chat), Embed: own(s.Model.Embed), Window: s.Model.Context, KeepAlive: s.Model.KeepAlive})
}

func newOpenAI(s configs.Settings) (*openai.Client, error) {
	return openai.New(openai.Options{URL: s.OpenAI.URL, Key: s.OpenAI.Key, Chat: s.Model.Chat, Embed: s.Model.Embed, Window: s.Model.Context})
}

func isOpenAI(name string) bool {
	_, ok := model.OpenAIName(name)
	return ok
}

// otherChatModels lists the variants' and the roles' models, which do the chat model's work.
func otherChatModels(s configs.Settings) []string {
	r := s.Roles
	return distinct(s.Variants.A.Chat, s.Variants.B.Chat, r.Collector.Model, r.Analyst.Model, r.Programmer.Model, r.Writer.Model)
}

// modelNames lists every model that the settings name.
func modelNames(s configs.Settings) []string {
	return distinct(append([]string{s.Model.Chat, s.Model.Embed, s.Model.Small, s.Model.Vision, s.Model.Fallback}, otherChatModels(s)...)...)
}

func distinct(names ...string) (all []string) {
	for _, name := range names {
		if name != "" && !slices.Contains(all, name) {
			all = append(all, name)
		}
	}
	return all
}

// unserved names a model that needs openai.url while that is not set.
func unserved(s configs.Settings) error {
	names := modelNames(s)
	if at := slices.IndexFunc(names, isOpenAI); at >= 0 && s.OpenAI.URL == "" {
		return openai.Unset(names[at])
	}
	return nil
}

// warm loads the chat and embedding models, or says why it cannot. An OpenAI-compatible server is only asked whether it has them.
func (m *modelServers) warm(ctx context.Context) error {
	loadErr := m.load(ctx)
	var chatErr, embedErr error
	if isOpenAI(m.ChatName) {
		_, chatErr = m.Chatter(ctx)
	}
	if isOpenAI(m.EmbedName) {
		_, embedErr = m.Embedder(ctx)
	}
	return cmp.Or(chatErr, loadErr, embedErr)
}

// keepReady does the slow first-time work before anybody waits for it, and again when a model is changed or comes back.
func (a *App) keepReady(ctx context.Context) {
	const every = 30 * time.Second
	for warmed, told := false, false; ; {
		err := a.Router.Prepare(ctx, nil)
		if !warmed {
			warmErr := a.backends.warm(ctx)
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

// NewModel returns the settings' models on their servers, with no fallback and no filter.
func NewModel(s configs.Settings) (model.Model, error) {
	servers, err := newServers(s)
	if err != nil {
		return nil, err
	}
	return servers, nil
}

// WarmModels loads the settings' two models, or says why it cannot.
func WarmModels(ctx context.Context, s configs.Settings) error {
	servers, err := newServers(s)
	if err != nil {
		return err
	}
	return servers.warm(ctx)
}
