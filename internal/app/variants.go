package app

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"strings"
	"time"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/locales"
)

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
