package lists

import (
	"context"
	"strconv"
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

type showArgs struct {
	List string `json:"list,omitempty" kind:"name" help:"the list's name; none shows which lists there are"`
	Item string `json:"item,omitempty" kind:"piece" help:"an item, only if the user asks whether it is on the list"`
	From string `json:"from,omitempty" kind:"id"`
}

var anyItem = lazy.Compile(`(?i)^(?:(?:anything|something|much)(?: else| left)?|东西|事情?)$`)

func (k keeper) showTool() tools.Tool {
	return tools.New(tools.Definition[showArgs, showArgs]{
		Spec:     k.specOf(showName, "Show the to-do, shopping or another list.", tools.Read, "item"),
		Examples: examplesOf(showName),
		Prepare:  tools.AsGiven[showArgs],
		Run:      k.show,
	})
}

func (k keeper) show(ctx context.Context, call tools.Call, a showArgs) (tools.Result, error) {
	s, err := k.load(ctx, call.Owner)
	if err != nil {
		return tools.Result{}, err
	}
	list, lists := s.meant(a.List, call.Message), listsOf(s.items)
	if list.Key == "" && len(lists) == 1 {
		list = lists[0]
	}
	items := s.on(list)
	switch {
	case a.Item != "" && !anyItem.MatchString(a.Item):
		return s.answer(call.Lang, list, words.Clip(a.Item, maxItemLength)), nil
	case len(items) == 0:
		result := about(nil, call.Lang.T("lists.none"))
		if list.Key != "" {
			result.Card, result.Buttons = call.Lang.T("lists.empty", "List", list.in(call.Lang)), showButtons(call.Lang, lists)
			err = k.noteShown(ctx, call.Caller, list, nil)
		}
		return result, err
	case list.Key == "":
		result := about(items, call.Lang.T("lists.overview", "Count", len(lists)))
		for _, each := range lists {
			result.Card += "\n• " + call.Lang.T("lists.heading", "List", each.heading(call.Lang), "Count", len(s.on(each)))
		}
		result.Buttons = showButtons(call.Lang, lists)
		return result, nil
	}
	from, _ := strconv.Atoi(a.From)
	return k.page(ctx, call.Caller, list, items, from)
}

// answer says whether each of some items is on a list, or for the zero name on any.
func (s shelf) answer(lang locales.Lang, list name, text string) tools.Result {
	var lines []string
	var all []item
	among := s.on(list)
	for _, part := range partsOf(text, among) {
		found, how := closest(part, among)
		switch {
		case how >= within:
			for _, on := range listsOf(found) {
				lines = append(lines, lang.T("lists.is_on", "List", on.in(lang), "Items", series(lang, textsOf(shelf{items: found}.on(on)))))
			}
			all = append(all, found...)
		case how == near:
			lines = append(lines, lang.T("lists.is_near", "Text", part, "Items", series(lang, textsOf(found))))
		case list.Key == "":
			lines = append(lines, lang.T("lists.is_nowhere", "Text", part))
		default:
			lines = append(lines, lang.T("lists.is_not_on", "Text", part, "List", list.in(lang)))
		}
	}
	result := about(all, strings.Join(lines, "\n"))
	result.Outside, result.Buttons = anyOutside(among), showButtons(lang, listsOf(among))
	return result
}

// partsOf cuts a text into the items that it names. Words that name one item together stay together.
func partsOf(text string, among []item) []string {
	parts := splitItems(text, name{Key: shopping})
	if _, how := closest(text, among); len(parts) == 0 || len(parts) > 1 && how >= within && numbersIn(parts[0]) == nil {
		return []string{text}
	}
	return parts
}
