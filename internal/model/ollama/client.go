// Package ollama is the model contract on an Ollama server, from version 0.24 on.
package ollama

import (
	"cmp"
	"context"
	"net/url"
	"sync"
	"time"

	"github.com/ollama/ollama/api"

	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/locales"
)

const (
	defaultWindow = 8192
	// embedWindow is fixed because Ollama's default grows with the graphics memory.
	embedWindow = 2048
)

// Options name the server and its two models.
type Options struct {
	URL, Chat, Embed string
	// Window is the context length to ask for; zero means 8192.
	Window int
	// KeepAlive is how long idle models stay loaded: negative for ever, zero for the server's default.
	KeepAlive time.Duration
}

// Client is a model.Model. Its failures are *locales.Error, except that a call
// whose context has ended returns the context's error.
type Client struct {
	api         *api.Client
	address     string // without credentials
	keepAlive   *api.Duration
	chat, embed *described
	// others holds a *described for each chat model that a context has named.
	others sync.Map
}

var _ model.Model = (*Client)(nil)

// New returns a client without contacting the server.
func New(options Options) (*Client, error) {
	base, err := url.Parse(options.URL)
	if err != nil || base.Hostname() == "" || (base.Scheme != "http" && base.Scheme != "https") {
		return nil, locales.Fail(nil, "model.bad_url")
	}
	c := &Client{
		api:     api.NewClient(base, model.HTTPClient()),
		address: (&url.URL{Scheme: base.Scheme, Host: base.Host, Path: base.Path}).String(),
		chat:    &described{name: options.Chat, needs: "completion", window: cmp.Or(options.Window, defaultWindow)},
		embed:   &described{name: options.Embed, needs: "embedding", window: embedWindow},
	}
	if options.KeepAlive != 0 {
		c.keepAlive = &api.Duration{Duration: options.KeepAlive}
	}
	return c, nil
}

// Version returns the server's version.
func (c *Client) Version(ctx context.Context) (string, error) {
	quick, cancel := context.WithTimeout(ctx, model.QuickWait)
	defer cancel()
	version, err := c.api.Version(quick)
	if err == nil && version == "" {
		err = errNotOllama
	}
	return version, c.explain(ctx, "", err)
}

// Warm loads the models that the Options name, as later calls will use them, so that none has to wait for it.
func (c *Client) Warm(ctx context.Context) error {
	var embedErr error
	if c.embed.name != "" {
		_, embedErr = c.Embed(ctx, []string{"warm"})
	}
	if c.chat.name == "" {
		return embedErr
	}
	info, err := c.Chatter(ctx)
	if err == nil {
		_, err = c.stream(ctx, c.fixedRequest(info), nil)
		err = c.explain(ctx, info.Name, err)
	}
	return cmp.Or(err, embedErr)
}
