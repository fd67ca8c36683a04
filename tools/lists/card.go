package lists

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// What fits a phone's screen. Lengths are in characters.
const (
	pageItems   = 12
	pageLength  = 700
	labelLength = 24
	maxChoices  = 6
)

// entry is an item as scripts see it.
type entry struct {
	List string `json:"list"`
	Text string `json:"text"`
}

// about returns a result whose data are some items.
func about(items []item, card string) tools.Result {
	entries := mapped(items, func(i item) entry {
		if i.List.Title != "" {
			return entry{i.List.Title, i.Text}
		}
		return entry{i.List.Key, i.Text}
	})
	return tools.Result{Card: card, Data: tools.JSON(map[string][]entry{"items": entries})}
}

// anyOutside reports words among some items that the person did not write.
func anyOutside(items []item) bool {
	return slices.ContainsFunc(items, func(i item) bool { return i.Outside })
}

func textsOf(items []item) []string { return mapped(items, func(i item) string { return i.Text }) }

// fitting returns how many of some texts fit one screen.
func fitting(texts []string) int {
	length := 0
	for n, text := range texts {
		if length += utf8.RuneCountInString(text); n == pageItems || n > 0 && length > pageLength {
			return n
		}
	}
	return len(texts)
}

// series words some texts for a sentence.
func series(lang locales.Lang, texts []string) string {
	n := fitting(texts)
	joined := strings.Join(texts[:n], lang.T("lists.joint"))
	if n < len(texts) {
		return lang.T("lists.and_more", "Items", joined, "Count", len(texts)-n)
	}
	return joined
}

// page shows a list from an offset on, with a button to tick each item.
func (k keeper) page(ctx context.Context, c tools.Caller, list name, items []item, from int) (tools.Result, error) {
	if from < 0 || from >= len(items) {
		from = 0
	}
	result := about(items, c.Lang.T("lists.heading", "List", list.heading(c.Lang), "Count", len(items)))
	result.Outside = anyOutside(items)
	end := from + fitting(textsOf(items[from:]))
	for n, i := range items[from:end] {
		line := fmt.Sprintf("%d. %s", from+n+1, i.Text)
		result.Card += "\n" + line
		result.Buttons = append(result.Buttons, tools.Button{
			Label: words.Clip("✓ "+line, labelLength), Request: tools.Ask(tickShownName, tickShownArgs{ID: i.ID, List: list.arg(), From: from}),
		})
	}
	turn := func(label string, to int) {
		result.Buttons = append(result.Buttons, tools.Button{Label: label, Request: tools.Ask(showName, showArgs{List: list.arg(), From: fmt.Sprint(to)})})
	}
	if end < len(items) {
		turn(c.Lang.T("lists.more", "Count", len(items)-end), end)
	}
	if from > 0 {
		turn(c.Lang.T("lists.top"), 0)
	}
	return result, k.noteShown(ctx, c, list, items)
}

// showButtons offers to show some lists.
func showButtons(lang locales.Lang, lists []name) []tools.Button {
	return mapped(lists[:min(len(lists), pageItems)], func(list name) tools.Button {
		return tools.Button{Label: words.Clip(list.heading(lang), labelLength), Request: tools.Ask(showName, showArgs{List: list.arg()}), Stay: true}
	})
}

// describe words some items with a text of the locales, in a line for each list.
func describe(lang locales.Lang, key string, items []item) string {
	return paragraph(mapped(listsOf(items), func(list name) string {
		return lang.T(key, "List", list.in(lang), "Items", series(lang, textsOf(shelf{items: items}.on(list))))
	}))
}

func paragraph(lines []string) string {
	return strings.Join(filtered(lines, func(line string) bool { return line != "" }), "\n")
}
