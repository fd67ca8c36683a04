package lists

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// quoted is the Origin of a text that is one item, in somebody else's words.
const quoted = "quoted"

// shortName is the most words, or Chinese characters, that are taken for a thing and not for a task.
const shortName = 3

type addArgs struct {
	Items  string `json:"items" kind:"piece" help:"what to add, in the user's words; commas between several"`
	List   string `json:"list,omitempty" kind:"name" help:"the list's name, such as to-do or shopping"`
	Origin string `json:"origin,omitempty" kind:"id"`
	// Instead is the item that these take the place of.
	Instead string `json:"instead,omitempty" kind:"id"`
}

type addition struct {
	List    name     `json:"list"`
	Items   []string `json:"items"`
	Outside bool     `json:"outside,omitempty"`
	// Replaces are the items of an addition that this one corrects.
	Replaces []item `json:"replaces,omitempty"`
}

var (
	buying     = lazy.Compile(`(?i)^(?:(?:to )?buy\s+(?:(?:some|more)\s+)*|要?买(?:一?[点些])?)`)
	needing    = lazy.Compile(`(?i)\bbuy\b|\b(?:out of|low on|last of|no more|shop|store|supermarket)\b|买|[用吃喝][完光]了|没有?了|不多了|见底了`)
	likewise   = lazy.Compile(`(?i)\b(?:too|also|as well|(?:on|to) (?:it|there|that))\b|^(?:oh,? )?and\b|[再也]|还有`)
	correcting = lazy.Compile(`(?i)^(?:no|nope|sorry|oops|i meant?|make (?:it|that))\b|\binstead\b|^不[是对]|错了|[改换][成为到]`)
	listOnly   = lazy.Compile(`(?i)^(?:(?:to|on|in) )?(` + `(?:(?:my|our|the) )?(?:\S+ ){1,2}list|\p{Han}{0,6}(?:清单|待办))$`)
)

func (k keeper) addTool() tools.Tool {
	return tools.New(tools.Definition[addArgs, addition]{
		Spec:     k.specOf(addName, "Add items to the to-do, shopping or another list.", tools.Local, "items"),
		Examples: examplesOf(addName),
		Prepare:  k.prepareAdd,
		Preview:  previewAdd,
		Run:      k.add,
	})
}

func previewAdd(c tools.Caller, a addition) string {
	preview := c.Lang.T("add_to_list.preview", "List", a.List.in(c.Lang), "Items", strings.Join(a.Items, c.Lang.T("lists.joint")))
	if len(a.Replaces) > 0 {
		preview += "\n" + describe(c.Lang, "remove_from_list.preview", a.Replaces)
	}
	return preview
}

func (k keeper) prepareAdd(ctx context.Context, call tools.Call, args addArgs) (addition, error) {
	s, err := k.load(ctx, call.Owner)
	if err != nil {
		return addition{}, err
	}
	pointed := call.Quote != "" && strings.HasPrefix(words.OneLine(call.Quote), strings.TrimSuffix(args.Items, "…"))
	a := addition{List: s.meant(args.List, call.Message), Outside: args.Origin == quoted || pointed}
	var earlier addition
	if json.Unmarshal(call.Earlier, &earlier) == nil && len(earlier.Items) > 0 {
		if a.List.Key == "" {
			a.List = earlier.List
		}
		if m := listOnly.FindStringSubmatch(args.Items); m != nil { // "no, the shopping list"
			a.List, args.Items = s.named(m[1]), strings.Join(earlier.Items, "\n")
		}
		if correcting.MatchString(call.Message) {
			a.Replaces = s.justAdded(earlier)
		}
	}
	if old, ok := s.find(args.Instead); ok {
		a.Replaces = []item{old}
	}
	if a.List.Key == "" {
		a.List = s.suggested(call.Caller, args.Items)
	}
	a.Items = []string{words.OneLine(args.Items)}
	if !a.Outside {
		a.Items = splitItems(args.Items, a.List)
	}
	if a.List.Key == shopping {
		a.Items = filtered(mapped(a.Items, func(text string) string { return buying.ReplaceAllString(text, "") }), func(text string) bool { return text != "" })
	}
	return a, a.check(call)
}

// justAdded returns those of an addition's items that it was the last to add.
func (s shelf) justAdded(a addition) []item {
	var added []item
	for _, text := range a.Items {
		if i, ok := s.find(idOf(a.List, text)); ok && i.At.Equal(s.items[len(s.items)-1].At) {
			added = append(added, i)
		}
	}
	return added
}

// suggested returns the list for items that came without one.
func (s shelf) suggested(c tools.Caller, items string) name {
	if buying.MatchString(items) || needing.MatchString(strings.Replace(c.Message, items, "", 1)) {
		return name{Key: shopping}
	}
	latest, parts := s.atHand(c.Now), splitItems(items, name{Key: shopping})
	switch {
	case latest.Key != "" && likewise.MatchString(c.Message):
		return latest
	case areGoods(parts) && latest.Title == "":
		return name{Key: shopping}
	case latest.Key != "" && !slices.ContainsFunc(parts, isTask) && len(words.Terms(items)) <= shortName*len(parts):
		return latest
	}
	return name{Key: todo}
}

func (a addition) check(call tools.Call) error {
	switch {
	case len(a.Items) == 0:
		return &tools.Error{Code: tools.Missing, Param: "items", Hint: "items is required"}
	case len(a.Items) > maxAtOnce:
		return refuse(call.Lang.T("lists.too_many", "Limit", maxAtOnce), "too many items at once")
	case utf8.RuneCountInString(a.List.Title) > maxNameLength:
		return refuse(call.Lang.T("lists.name_too_long", "Limit", maxNameLength), "the list's name is too long")
	}
	for _, text := range a.Items {
		if utf8.RuneCountInString(text) > maxItemLength {
			return refuse(call.Lang.T("lists.too_long", "Limit", maxItemLength), "an item is too long")
		}
	}
	return nil
}

func (k keeper) add(ctx context.Context, call tools.Call, a addition) (tools.Result, error) {
	s, err := k.load(ctx, call.Owner)
	if err != nil {
		return tools.Result{}, err
	}
	var added, known []item
	replaced := filtered(a.Replaces, func(old item) bool {
		return len(filtered(a.Items, func(text string) bool { return idOf(a.List, text) == old.ID })) == 0
	})
	s = s.without(replaced)
	for _, text := range a.Items {
		i := item{ID: idOf(a.List, text), List: a.List, Text: text, At: call.Now, Outside: a.Outside}
		if twin, ok := s.find(i.ID); ok {
			if _, fresh := (shelf{items: added}).find(i.ID); !fresh {
				known = append(known, twin)
			}
			continue
		}
		if n := len(s.items); n > 0 {
			i.Order = s.items[n-1].Order + 1
		}
		added, s.items = append(added, i), append(s.items, i)
	}
	switch {
	case len(s.on(a.List)) > maxItems:
		return tools.Result{}, refuse(call.Lang.T("lists.full", "List", a.List.in(call.Lang), "Limit", maxItems), "the list is full")
	case len(listsOf(s.items)) > maxLists:
		return tools.Result{}, refuse(call.Lang.T("lists.too_many_lists", "Limit", maxLists), "there are too many lists")
	}
	lines := []string{
		describe(call.Lang, "add_to_list.done", added), describe(call.Lang, "add_to_list.known", known), describe(call.Lang, "remove_from_list.done", replaced),
	}
	result := about(added, paragraph(lines))
	result.Buttons = []tools.Button{{Label: call.Lang.T("lists.show"), Request: tools.Ask(showName, showArgs{List: a.List.arg()}), Stay: true}}
	result.Writes = append(deletions(call.Owner, replaced), mapped(added, func(i item) tools.Write {
		return tools.Write{Key: itemKey(call.Owner, i.ID), Value: tools.JSON(i)}
	})...)
	return result, nil
}
