package lists

import (
	"context"
	"slices"
	"strconv"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

type takeArgs struct {
	Items string `json:"items" kind:"piece" help:"the items' words or numbers, or: all"`
	List  string `json:"list,omitempty" kind:"name" help:"the list's name, if the user gives it"`
	// Chosen are the items that were picked where several fit.
	Chosen []string `json:"chosen,omitempty" kind:"id"`
}

// taking is the items that are to leave their lists.
type taking struct {
	Items []item `json:"items"`
	// Unknown are the words and numbers that name no item.
	Unknown []string `json:"unknown,omitempty"`
}

var ticked = lazy.Compile(`(?i)^(?:all )?(?:the |my )?(?:done|completed|finished|ticked|checked)(?: off)?(?: items| ones| tasks)?$|^(?:已经?完成|做完|划掉)的?(?:事项|任务)?$`)

// takeTool is tick_off or remove_from_list, which differ only in their words.
func (k keeper) takeTool(tool, description string) tools.Tool {
	return tools.New(tools.Definition[takeArgs, taking]{
		Spec:     k.specOf(tool, description, tools.Local, "items"),
		Examples: examplesOf(tool),
		Prepare: func(ctx context.Context, call tools.Call, args takeArgs) (taking, error) {
			s, err := k.load(ctx, call.Owner)
			if err != nil {
				return taking{}, err
			}
			list := s.meant(args.List, call.Message)
			args.List = list.arg() // a button's call has no message to read it by
			return picker{shelf: s, tool: tool, args: args, list: list, lang: call.Lang}.pick()
		},
		Preview: func(c tools.Caller, t taking) string { return describe(c.Lang, tool+".preview", t.Items) },
		Run: func(ctx context.Context, call tools.Call, t taking) (tools.Result, error) {
			s, err := k.load(ctx, call.Owner)
			lines := []string{describe(call.Lang, tool+".done", t.Items)}
			if len(t.Unknown) > 0 {
				lines = append(lines, call.Lang.T("lists.not_found", "Items", series(call.Lang, t.Unknown)))
			}
			if lists := listsOf(t.Items); len(lists) == 1 {
				lines = append(lines, call.Lang.T("lists.left", "Count", len(s.without(t.Items).on(lists[0]))))
			}
			result := about(t.Items, paragraph(lines))
			result.Writes = deletions(call.Owner, t.Items)
			return result, err
		},
	})
}

// picker finds the items that one request means.
type picker struct {
	shelf
	tool string
	args takeArgs
	list name
	lang locales.Lang
}

func (p picker) pick() (taking, error) {
	among := p.on(p.list)
	switch {
	case len(among) == 0 && p.list.Key == "":
		return taking{}, refuse(p.lang.T("lists.none"), "there are no lists")
	case len(among) == 0:
		return taking{}, refuse(p.lang.T("lists.empty", "List", p.list.in(p.lang)), "that list is empty")
	case ticked.MatchString(p.args.Items):
		return taking{}, refuse(p.lang.T("lists.ticked_are_gone"), "ticked items leave the list by themselves")
	case everything.MatchString(p.args.Items):
		return taking{Items: among}, p.oneList(among)
	}
	parts := partsOf(words.Clip(p.args.Items, maxRequest), among)
	if len(parts) > maxAtOnce {
		return taking{}, refuse(p.lang.T("lists.too_many", "Limit", maxAtOnce), "too many items at once")
	}
	var t taking
	for _, part := range parts {
		if err := p.pickPart(&t, part, among); err != nil {
			return t, err
		}
	}
	if len(t.Items) == 0 && p.list.Key != "" && words.HasAny(p.args.Items, []string{p.list.in(p.lang)}) {
		return t, p.wholeList(among)
	}
	if len(t.Items) == 0 {
		return t, refuse(p.lang.T("lists.not_found", "Items", series(p.lang, t.Unknown)), "no such item")
	}
	return t, nil
}

func (p picker) pickPart(t *taking, part string, among []item) error {
	if numbers := numbersIn(part); numbers != nil && (len(numbers) > 1 || numbers[0] <= maxItems) {
		return p.pickNumbers(t, numbers, among)
	}
	part = words.Clip(part, maxItemLength)
	found, how := closest(part, among)
	if chosen := filtered(found, func(i item) bool { return slices.Contains(p.args.Chosen, i.ID) }); len(chosen) > 0 {
		found, how = chosen[:1], same
	}
	switch named := mentioned(part, among); {
	case how < within && len(named) > 0:
		for _, i := range named {
			t.take(i)
		}
	case how == unrelated:
		t.Unknown = append(t.Unknown, part)
	case how == near, len(found) > 1:
		return p.whichItem(part, found)
	default:
		t.take(found[0])
	}
	return nil
}

// pickNumbers counts in the list as it was last shown, or else as it stands.
func (p picker) pickNumbers(t *taking, numbers []int, among []item) error {
	order := p.shown.IDs
	if len(order) == 0 || p.list.Key != "" && p.list.Key != p.shown.List.Key {
		if err := p.oneList(among); err != nil {
			return err
		}
		order = mapped(among, func(i item) string { return i.ID })
	} else { // what was added since follows it
		added := filtered(p.on(p.shown.List), func(i item) bool { return !slices.Contains(order, i.ID) })
		order = append(order, mapped(added, func(i item) string { return i.ID })...)
	}
	for _, n := range numbers {
		if n < 0 {
			n = len(order)
		}
		id := ""
		if n >= 1 && n <= len(order) {
			id = order[n-1]
		}
		if i, ok := p.find(id); ok {
			t.take(i)
		} else {
			t.Unknown = append(t.Unknown, "#"+strconv.Itoa(n))
		}
	}
	return nil
}

func (t *taking) take(i item) {
	if _, twice := (shelf{items: t.Items}).find(i.ID); !twice {
		t.Items = append(t.Items, i)
	}
}

// oneList asks which list is meant, if some items are on several.
func (p picker) oneList(items []item) error {
	lists := listsOf(items)
	if len(lists) == 1 {
		return nil
	}
	question := &tools.Error{Code: tools.Missing, Param: "list", Text: p.lang.T("lists.which_list"), Hint: "which list?"}
	for _, list := range lists[:min(len(lists), pageItems)] {
		args := p.args
		args.List = list.arg()
		question.Choices = append(question.Choices, tools.Button{Label: words.Clip(list.heading(p.lang), labelLength), Request: tools.Ask(p.tool, args)})
	}
	return question
}

// wholeList offers all of a list, for words that name it and none of its items.
func (p picker) wholeList(items []item) error {
	all := tools.Button{Label: p.lang.T("lists.all", "Count", len(items)), Request: tools.Ask(p.tool, takeArgs{Items: "all", List: p.args.List})}
	return &tools.Error{Code: tools.Missing, Param: "items", Hint: "which items, or all?", Choices: []tools.Button{all}}
}

func (p picker) whichItem(part string, found []item) error {
	question := &tools.Error{Code: tools.Missing, Param: "items", Text: p.lang.T("lists.which_item", "Text", part), Hint: "which item?"}
	for _, i := range found[:min(len(found), maxChoices)] {
		args, label := p.args, words.Clip(i.Text, 2*labelLength)
		args.Chosen = append(slices.Clone(args.Chosen), i.ID)
		if len(listsOf(found)) > 1 {
			label = words.Clip(i.Text, labelLength) + " · " + words.Clip(i.List.in(p.lang), labelLength)
		}
		question.Choices = append(question.Choices, tools.Button{Label: label, Request: tools.Ask(p.tool, args)})
	}
	return question
}
