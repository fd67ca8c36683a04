package lists

import (
	"context"

	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

type tickShownArgs struct {
	ID   string `json:"id" kind:"id"`
	List string `json:"list" kind:"id"`
	From int    `json:"from,omitempty"`
}

type tapped struct {
	// Items holds the item, unless it has gone since its button was shown.
	Items []item `json:"items"`
	List  name   `json:"list"`
	From  int    `json:"from"`
}

// tickShownTool serves a shown list's buttons: it ticks an item off, and shows what is left.
func (k keeper) tickShownTool() tools.Tool {
	heading := func(lang locales.Lang, key string, t tapped) string {
		if len(t.Items) == 0 {
			return lang.T("lists.gone")
		}
		return describe(lang, key, t.Items)
	}
	return tools.New(tools.Definition[tickShownArgs, tapped]{
		Spec: tools.Spec{Name: tickShownName, Description: "Tick off an item of a shown list.", Effect: tools.Local, Hidden: true, PartOf: tickName},
		Prepare: func(ctx context.Context, call tools.Call, a tickShownArgs) (tapped, error) {
			s, err := k.load(ctx, call.Owner)
			return tapped{Items: filtered(s.items, func(i item) bool { return i.ID == a.ID }), List: s.named(a.List), From: a.From}, err
		},
		Preview: func(c tools.Caller, t tapped) string { return heading(c.Lang, "tick_off.preview", t) },
		Run: func(ctx context.Context, call tools.Call, t tapped) (tools.Result, error) {
			s, err := k.load(ctx, call.Owner)
			result := about(nil, call.Lang.T("lists.left", "Count", 0))
			if left := s.without(t.Items).on(t.List); len(left) > 0 {
				result, err = k.page(ctx, call.Caller, t.List, left, t.From)
			}
			result.Card = heading(call.Lang, "tick_off.done", t) + "\n\n" + result.Card
			result.Writes = deletions(call.Owner, t.Items)
			return result, err
		},
	})
}
