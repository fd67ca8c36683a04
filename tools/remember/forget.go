package remember

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
)

const (
	forgetName    = "forget"
	forgetOneName = "forget_fact"
)

var everything = lazy.Compile(`(?i)^(?:(?:it )?all|everything|all (?:of )?(?:my|your|the) memor\w+|(?:my|your) (?:whole |entire )?memor\w+)` +
	`(?: (?:that )?(?:you|u) (?:know|remember|have)\w*| I(?:['’]ve)? (?:ever )?told you)?(?: (?:about|of|on) (?:me|us))?$|` +
	`^(?:关于)?(?:我的|你的)?(?:所有|全部|一切|记忆)的?(?:记忆|事情?|信息|内容|东西)?(?:都|全都?|统统)?$`)

// forgetVerb is what surrounds the object in a Chinese order to forget.
var forgetVerb = lazy.Compile(`^请?把|(?:忘掉|忘记|忘了|删掉|删除|清空|清除)吧?[。！]?`)

type forgetArgs struct {
	What string `json:"what,omitempty" kind:"piece" help:"the fact to forget, or: everything"`
}

type forgetting struct {
	What string `json:"what,omitempty"`
	All  bool   `json:"all,omitempty"`
	// Fact is the one that is surely meant. Otherwise the person picks among Choices.
	Fact    *memory.Fact  `json:"fact,omitempty"`
	Choices []memory.Fact `json:"choices,omitempty"`
}

// careful makes forgetting everything ask first, and keep no copy for an undo.
type careful struct{ tools.Tool }

func (t careful) Prepare(ctx context.Context, call tools.Call, args json.RawMessage) (tools.Action, error) {
	action, err := t.Tool.Prepare(ctx, call, args)
	var f forgetting
	if err == nil && json.Unmarshal(action.Args, &f) == nil && f.All {
		action.Effect = tools.Outward
	}
	return action, err
}

func forgetTool(m *memory.Memory) tools.Tool {
	return careful{tools.New(tools.Definition[forgetArgs, forgetting]{
		Spec:     tools.Spec{Name: forgetName, Description: "Forget something that you remember about the user.", Effect: tools.Local, Command: "forget"},
		Examples: examplesOf(forgetName),
		Prepare: func(ctx context.Context, call tools.Call, a forgetArgs) (forgetting, error) {
			if everything.MatchString(a.What) || everything.MatchString(forgetVerb.ReplaceAllString(call.Message, "")) {
				return forgetting{All: true}, nil
			}
			found, sure, err := m.Meant(ctx, call.Owner, a.What, screenful)
			if sure {
				return forgetting{What: a.What, Fact: &found[0]}, err
			}
			return forgetting{What: a.What, Choices: found}, err
		},
		Reads: func(f forgetting) bool { return !f.All && f.Fact == nil },
		Preview: func(c tools.Caller, f forgetting) string {
			switch {
			case f.Fact != nil:
				return c.Lang.T("forget.preview", "Text", f.Fact.Text)
			case !f.All:
				return ""
			case c.Private:
				return c.Lang.T("forget.preview_all")
			}
			return c.Lang.T("forget.preview_all_shared")
		},
		Run: func(ctx context.Context, call tools.Call, f forgetting) (tools.Result, error) {
			switch {
			case f.All:
				writes, err := m.ForgetAll(ctx, call)
				return tools.Result{Card: call.Lang.T("forget.done_all"), Writes: writes}, err
			case f.Fact != nil:
				return forget(ctx, m, call, f.Fact.ID)
			case len(f.Choices) > 0:
				return list(call, call.Lang.T("forget.which"), f.Choices), nil
			}
			result, err := overview(ctx, m, call)
			if f.What != "" && len(result.Buttons) > 0 {
				result.Card = call.Lang.T("show_memory.no_match", "About", f.What) + "\n\n" + result.Card
			}
			return result, err
		},
	})}
}

type oneArgs struct {
	ID string `json:"id" kind:"id" help:"the fact's id"`
}

func forgetOneTool(m *memory.Memory) tools.Tool {
	return tools.New(tools.Definition[oneArgs, oneArgs]{
		Spec:    tools.Spec{Name: forgetOneName, Description: "Forget one listed fact.", Effect: tools.Local, Hidden: true, PartOf: forgetName},
		Prepare: tools.AsGiven[oneArgs],
		Preview: func(c tools.Caller, _ oneArgs) string { return c.Lang.T("forget_fact.label") },
		Run: func(ctx context.Context, call tools.Call, a oneArgs) (tools.Result, error) {
			return forget(ctx, m, call, a.ID)
		},
	})
}

func forget(ctx context.Context, m *memory.Memory, call tools.Call, id string) (tools.Result, error) {
	facts, err := m.Facts(ctx, call.Owner)
	i := slices.IndexFunc(facts, func(f memory.Fact) bool { return f.ID == id })
	if i < 0 {
		return tools.Result{Card: call.Lang.T("forget.gone")}, err
	}
	writes, err := m.Forget(ctx, call, facts[i])
	return tools.Result{Card: call.Lang.T("forget.done", "Text", facts[i].Text), Writes: writes}, err
}
