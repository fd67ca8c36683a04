package app

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"strings"
	"sync"
	"time"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools/custom"
)

// traced returns the model that follows a run's variant, and keeps its calls with the run.
func (a *App) traced() model.Model { return plan.Varied(agent.Traced(a.model, Redactor(a.settings))) }

// Redactor returns what takes the secrets out of a text that goes on record.
func Redactor(s configs.Settings) func(string) string {
	secrets := sync.OnceValue(func() *strings.Replacer { return custom.Blanker(s.Secrets()) })
	return func(text string) string { return secrets().Replace(text) }
}

func (a *App) wireVariants(o *plan.Options) (err error) {
	o.Split, err = splitOf(a.settings, o.Prompts)
	return err
}

// splitOf returns the split that the settings ask for, or nil. Two variants that are alike apply without a name.
func splitOf(s configs.Settings, usual plan.Prompts) (*plan.Split, error) {
	a, err := variantOf("a", s.Variants.A, s.Model.Chat, usual)
	if err != nil {
		return nil, err
	}
	b, err := variantOf("b", s.Variants.B, s.Model.Chat, usual)
	switch {
	case err != nil:
		return nil, err
	case strings.EqualFold(a.Name, b.Name):
		return nil, locales.Fail(nil, "split.same_name", "Name", a.Name)
	case s.Variants.Share < 0 || s.Variants.Share > 100:
		return nil, locales.Fail(nil, "split.share", "Share", s.Variants.Share)
	case a.Chat != b.Chat || !maps.Equal(a.Prompts, b.Prompts):
		return &plan.Split{A: a, B: b, Share: s.Variants.Share}, nil
	case a.Chat != "" || !maps.Equal(a.Prompts, usual):
		a.Name = ""
		return &plan.Split{A: a, B: a}, nil
	}
	return nil, nil
}

func variantOf(side string, set configs.Variant, chat string, usual plan.Prompts) (v plan.Variant, err error) {
	v = plan.Variant{Name: cmp.Or(strings.TrimSpace(set.Name), side), Prompts: usual}
	if set.Chat != chat {
		v.Chat = set.Chat
	}
	if set.Prompts != "" {
		v.Prompts, err = plan.ReadVariantPrompts(set.Prompts, "variants."+side+".prompts")
	}
	return v, err
}

func (a *App) wireJournal(o Options, parts *bot.Options) error {
	parts.Agent.Zone, parts.Agent.KeepPrompts = a.settings.Zone(), a.settings.Audit.Prompts
	if o.Resident {
		upkeep := agent.Upkeep{Options: parts.Agent, Retention: a.settings.Audit.Retention, Unpost: bot.Unpost}
		a.services = append(a.services, upkeep.Run, a.probeVariants)
	}
	return nil
}

// probeVariants has the variants' models probed before anybody waits for that.
func (a *App) probeVariants(ctx context.Context) error {
	const every = 30 * time.Second
	for told := false; plan.Mode(a.settings.Model.Planner) == plan.Auto; told = true {
		err := a.planner.ProbeVariants(ctx)
		if err == nil || ctx.Err() != nil {
			break
		}
		if !told {
			slog.Warn("a variant's model is not ready", "error", err)
		}
		select {
		case <-ctx.Done():
		case <-time.After(every):
		}
	}
	return nil
}
