package filter

import (
	"context"
	"encoding/json"

	"github.com/nod/nod/tools"
)

// Tool returns t, refusing to pass on what is filtered. Masking a card would hide what approving it sends,
// so such an action never gets one, and no grant covers it.
func (f *Filter) Tool(t tools.Tool) tools.Tool { return screenedTool{t, f} }

type screenedTool struct {
	tools.Tool
	filter *Filter
}

func (s screenedTool) Prepare(ctx context.Context, call tools.Call, args json.RawMessage) (tools.Action, error) {
	action, err := s.Tool.Prepare(ctx, call, args)
	if err != nil {
		return action, err
	}
	f, sends := s.filter, action.Effect == tools.Outward || action.Permits
	// A read's arguments leave too, in a search or an address. A hidden read only works on what earlier steps found.
	leaves := sends || action.Effect == tools.Read && !s.Spec().Hidden
	switch {
	case leaves && InJSON(args, f.HasSecret), sends && f.HasSecret(action.Question+"\n"+action.Preview):
		return tools.Action{}, &tools.Error{Code: tools.Failed, Text: call.Lang.T("filter.sends_secret"), Hint: "refused: it would pass on a secret"}
	case sends && InJSON(args, f.Blocks):
		return tools.Action{}, &tools.Error{Code: tools.Failed, Text: call.Lang.T("filter.sends_blocked"), Hint: "refused: it has words that the owner has banned"}
	}
	return action, nil
}
