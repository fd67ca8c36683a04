package app

import (
	"github.com/nod/nod/bot"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/filter"
)

func newFilter(s configs.Settings) (*filter.Filter, error) {
	return filter.New(filter.Rules{Words: s.Filter.Words, Patterns: s.Filter.Patterns, Secrets: s.Secrets()})
}

// wireFilter comes after the last tool is added. The model has had the filter since openModels.
func (a *App) wireFilter(_ Options, parts *bot.Options) error {
	a.Tools.Wrap(a.filter.Tool)
	parts.Filter = a.filter
	return nil
}

// filter checks the owner's rules, where there are any.
func (e examiner) filter() []Finding {
	if len(e.Filter.Words)+len(e.Filter.Patterns) == 0 {
		return nil
	}
	_, err := newFilter(e.Settings)
	return []Finding{e.verdict("filter", e.lang.T("filter.rules", "Words", len(e.Filter.Words), "Patterns", len(e.Filter.Patterns)), err)}
}
