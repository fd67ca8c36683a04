// Package openai is the model contract on an OpenAI-compatible server, such as llama.cpp's, vLLM or a hosted one.
package openai

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	api "github.com/sashabaranov/go-openai"

	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/locales"
)

const (
	defaultWindow = 8192
	// freshFor is how long a description is used before the server is asked again.
	freshFor = 10 * time.Second
)

// Options name the server and its two models. The names keep their "openai:" prefix.
type Options struct {
	URL, Key, Chat, Embed string
	// Window is the context length that prompts are fitted to; zero means 8192. The API does not tell it.
	Window int
}

// Client is a model.Model. Its failures are *locales.Error, except that a call
// whose context has ended returns the context's error.
type Client struct {
	api     *api.Client
	options Options
	address string // without credentials
	// known holds a *served for each name that has been asked for.
	known sync.Map
}

var _ model.Model = (*Client)(nil)

// served is one model, and what its answers have shown of it.
type served struct {
	name, remote string
	last         atomic.Pointer[description]
	// tried reports that the model has answered, although the server does not list it.
	tried atomic.Bool
	// plain reports that its last answer had no reasoning mixed in.
	plain atomic.Bool
	// reasons reports that it needs room for reasoning. fixed reports that it takes no temperature and no max_tokens,
	// and objects that it takes only an object as the root of a format.
	reasons, fixed, objects atomic.Bool
	speed                   speed
}

type description struct {
	id string
	at time.Time
}

// New returns a client without contacting the server. With no URL, every call fails and names the setting.
func New(o Options) (*Client, error) {
	c := &Client{options: o}
	if o.URL == "" {
		return c, nil
	}
	base, err := url.Parse(o.URL)
	if err != nil || base.Hostname() == "" || (base.Scheme != "http" && base.Scheme != "https") {
		return nil, locales.Fail(nil, "model.openai.bad_url")
	}
	// People paste a bare host, or the whole address of the chat route.
	base.Path = cmp.Or(strings.TrimSuffix(strings.TrimRight(base.Path, "/"), "/chat/completions"), "/v1")
	base.RawQuery, base.Fragment = "", ""
	config := api.DefaultConfig(o.Key)
	config.BaseURL, config.HTTPClient = base.String(), model.HTTPClient()
	config.EmptyMessagesLimit = 10_000 // some send a comment every second while the model thinks
	base.User = nil
	c.api, c.address = api.NewClientWithConfig(config), base.String()
	return c, nil
}

// Address returns the server's address, without credentials.
func (c *Client) Address() string { return c.address }

// Unset is the failure of a model that is named with the prefix while there is no server.
func Unset(name string) error {
	return locales.Fail(model.ErrUnreachable, "model.openai.unset", "Name", name)
}

func (c *Client) model(name string) *served {
	remote, _ := model.OpenAIName(name)
	m, _ := c.known.LoadOrStore(name, &served{name: name, remote: remote})
	return m.(*served)
}

func (c *Client) chatIn(ctx context.Context) *served {
	return c.model(cmp.Or(model.NameIn(ctx), c.options.Chat))
}

// Chatter implements model.Model. The API does not say what a model can do, so tools and images
// count as possible, and a call that the server refuses fails with model.ErrUnsupported.
func (c *Client) Chatter(ctx context.Context) (model.Info, error) {
	m := c.chatIn(ctx)
	id, err := c.identify(ctx, m, func() error {
		_, err := c.Chat(ctx, model.Request{Messages: []model.Message{{Role: model.User, Content: "."}}, MaxTokens: 1})
		return err
	})
	if err != nil {
		return model.Info{}, err
	}
	return model.Info{Name: m.name, ID: id, Window: cmp.Or(c.options.Window, defaultWindow), Tools: true, Vision: true, ReadRate: m.speed.rate()}, nil
}

// Embedder implements model.Model.
func (c *Client) Embedder(ctx context.Context) (model.Info, error) {
	m := c.model(c.options.Embed)
	id, err := c.identify(ctx, m, func() error {
		_, err := c.Embed(ctx, []string{"warm"})
		return err
	})
	if err != nil {
		return model.Info{}, err
	}
	return model.Info{Name: m.name, ID: id}, nil
}

// identify finds a model in the server's list. One that is not there is tried once:
// llama.cpp answers to any name, and hosted servers have aliases, or no list.
func (c *Client) identify(ctx context.Context, m *served, try func() error) (string, error) {
	if c.api == nil {
		return "", Unset(m.name)
	}
	if last := m.last.Load(); last != nil && time.Since(last.at) < freshFor {
		return last.id, nil
	}
	quick, cancel := context.WithTimeout(ctx, model.QuickWait)
	defer cancel()
	list, err := c.api.ListModels(quick)
	if err != nil && !withoutList(err) {
		return "", c.explain(ctx, m, err)
	}
	// A listed model's "created" cannot serve: llama.cpp and vLLM give the time of the request.
	id := c.address + " " + m.remote
	at := slices.IndexFunc(list.Models, func(l api.Model) bool { return l.ID == m.remote || l.ID == m.remote+":latest" })
	switch {
	case at >= 0:
		id += " " + list.Models[at].Root
	case len(list.Models) == 1:
		id += " " + list.Models[0].ID
	}
	if at < 0 && !m.tried.Load() {
		if err := try(); err != nil {
			return "", err
		}
		m.tried.Store(true)
	}
	m.last.Store(&description{id, time.Now()})
	return id, nil
}
