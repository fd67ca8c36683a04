package ollama

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"github.com/ollama/ollama/api"
	ollamamodel "github.com/ollama/ollama/types/model"

	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/locales"
)

// freshFor is how long a description is used before asking whether the model has changed.
const freshFor = 5 * time.Second

// described is a model that was asked for, and what the server last said of it.
type described struct {
	name   string
	needs  ollamamodel.Capability
	window int
	speed  speed
	last   atomic.Pointer[description]
	// plain reports that its last answer had no reasoning mixed in or, before the first, that it cannot reason.
	plain atomic.Pointer[bool]
}

// listener returns what hears a growing answer. Reasoning may come with no opening tag, so only a plain model is heard.
func (d *described) listener(r model.Request) func(string) {
	if plain := d.plain.Load(); plain == nil || !*plain {
		return nil
	}
	return r.OnText
}

type description struct {
	info model.Info
	at   time.Time
}

// Chatter implements model.Model.
func (c *Client) Chatter(ctx context.Context) (model.Info, error) {
	info, err := c.describe(ctx, c.chatIn(ctx))
	info.ReadRate = c.chatIn(ctx).speed.rate()
	return info, err
}

func (c *Client) chatIn(ctx context.Context) *described {
	name := model.NameIn(ctx)
	if name == "" {
		return c.chat
	}
	other, _ := c.others.LoadOrStore(name, &described{name: name, needs: c.chat.needs, window: c.chat.window})
	return other.(*described)
}

// Embedder implements model.Model.
func (c *Client) Embedder(ctx context.Context) (model.Info, error) { return c.describe(ctx, c.embed) }

// describe asks for the details, which makes the server read the model's file, only
// when the list of models shows another digest.
func (c *Client) describe(ctx context.Context, d *described) (model.Info, error) {
	last := d.last.Load()
	if last != nil && time.Since(last.at) < freshFor {
		return last.info, nil
	}
	quick, cancel := context.WithTimeout(ctx, model.QuickWait)
	defer cancel()
	digest, err := c.digest(quick, d.name)
	if err != nil {
		return model.Info{}, c.explain(ctx, d.name, err)
	}
	if last != nil && last.info.ID == digest {
		d.last.Store(&description{last.info, time.Now()})
		return last.info, nil
	}
	shown, err := c.api.Show(quick, &api.ShowRequest{Model: d.name})
	if err != nil {
		return model.Info{}, c.explain(ctx, d.name, err)
	}
	info, err := d.read(shown, digest)
	if err == nil {
		d.last.Store(&description{info, time.Now()})
	}
	return info, err
}

// digest returns nothing for a model that is not listed.
func (c *Client) digest(ctx context.Context, name string) (string, error) {
	list, err := c.api.List(ctx)
	if err != nil {
		return "", err
	}
	for _, listed := range list.Models {
		if ollamamodel.ParseName(listed.Name).EqualFold(ollamamodel.ParseName(name)) {
			return listed.Digest, nil
		}
	}
	return "", nil
}

func (d *described) read(shown *api.ShowResponse, digest string) (model.Info, error) {
	// Older servers embed with a chat model without complaint, and badly.
	if !slices.Contains(shown.Capabilities, d.needs) {
		return model.Info{}, locales.Fail(model.ErrUnsupported, "model.lacks."+string(d.needs), "Name", d.name)
	}
	if shown.RemoteHost != "" {
		slog.Warn("this model runs in a cloud, so messages leave the machine", "model", d.name, "host", shown.RemoteHost)
	}
	d.plain.Store(new(!slices.Contains(shown.Capabilities, ollamamodel.CapabilityThinking)))
	info := model.Info{
		Name:   d.name,
		ID:     cmp.Or(digest, d.name+"@"+shown.ModifiedAt.UTC().Format(time.RFC3339)),
		Window: d.window,
		Tools:  slices.Contains(shown.Capabilities, ollamamodel.CapabilityTools),
		Vision: slices.Contains(shown.Capabilities, ollamamodel.CapabilityVision),
	}
	info.Parameters, _ = shown.ModelInfo["general.parameter_count"].(float64)
	if trained, _ := shown.ModelInfo[fmt.Sprint(shown.ModelInfo["general.architecture"], ".context_length")].(float64); trained > 0 {
		info.Window = min(info.Window, int(trained))
	}
	return info, nil
}

func (d *described) expire() {
	if last := d.last.Load(); last != nil {
		d.last.Store(&description{info: last.info})
	}
}
