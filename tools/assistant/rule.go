package assistant

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/nod/nod/internal/permit"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// byDefault is the word for no mode.
const byDefault = "default"

// ruleChange is a tool's new mode for somebody.
type ruleChange struct {
	permit.Rule
	// Name is that of the person, where it is somebody else.
	Name string `json:"name,omitempty"`
	// Loosens reports that an outward tool will act with no card.
	Loosens bool `json:"loosens,omitempty"`
}

func refusal(text string) error {
	return &tools.Error{Code: tools.Failed, Text: text, Hint: "the setting was not changed"}
}

// cutWords returns what follows one of some phrases at the start of a text.
func cutWords(text string, phrases []string) (string, bool) {
	for _, phrase := range phrases {
		if span, ok := words.Locate(text, phrase); ok && span.Start == 0 {
			return strings.Trim(text[span.End:], " :：="), true
		}
	}
	return text, false
}

// modeWord is a mode as a text names it, with what stands before and after it.
type modeWord struct{ mode, before, after string }

// modesIn returns the modes that a text names, the longest wording first. A tool's label may hold such a word too.
func modesIn(text string) []modeWord {
	var found []modeWord
	for _, mode := range []string{string(permit.Allow), string(permit.Ask), string(permit.Off), byDefault} {
		for _, phrase := range locales.Words("rule.words." + mode) {
			for from := 0; ; {
				span, ok := words.Locate(text[from:], phrase)
				if !ok {
					break
				}
				found = append(found, modeWord{mode, text[:from+span.Start], text[from+span.End:]})
				from += span.End
			}
		}
	}
	slices.SortStableFunc(found, func(a, b modeWord) int {
		return cmp.Or(len(a.before+a.after)-len(b.before+b.after), len(b.before)-len(a.before))
	})
	return found
}

func labelOf(lang locales.Lang, spec tools.Spec) string {
	return cmp.Or(spec.Label, permit.Label(lang, spec.Name))
}

// toolsNamed returns the tool with this name or label, in any language, or else those whose names have all the words.
func (o Options) toolsNamed(text string) []tools.Spec {
	stems := func(text string) []string {
		terms := words.Terms(strings.ReplaceAll(text, "_", " "))
		for i, term := range terms {
			terms[i] = strings.TrimSuffix(strings.TrimSuffix(term, "s"), "ing")
		}
		return terms
	}
	whole, want := stems(text), stems(words.Remove(text, locales.Words("rule.words.filler")))
	var exact, near []tools.Spec
	for _, spec := range o.Tools.Specs() {
		names := [][]string{stems(spec.Name)}
		for _, lang := range locales.All() {
			names = append(names, stems(labelOf(lang, spec)))
		}
		all := slices.Concat(names...)
		switch {
		case len(whole) > 0 && slices.Equal(names[0], whole):
			return []tools.Spec{spec}
		case len(want) == 0:
		case slices.ContainsFunc(names, func(name []string) bool { return slices.Equal(name, whole) || slices.Equal(name, want) }):
			exact = append(exact, spec)
		case !slices.ContainsFunc(want, func(term string) bool { return !slices.Contains(all, term) }):
			near = append(near, spec)
		}
	}
	if len(exact) > 0 {
		return exact
	}
	return near
}

func toolLines(lang locales.Lang, specs []tools.Spec) string {
	var lines []string
	for _, spec := range specs {
		lines = append(lines, "• "+spec.Name+" · "+labelOf(lang, spec))
	}
	return strings.Join(lines, "\n")
}

// readRule reads "NAME MODE", and then perhaps "for PERSON".
func (o Options) readRule(ctx context.Context, c tools.Caller, text string) (*ruleChange, error) {
	modes := modesIn(text)
	for _, said := range modes {
		switch specs := o.toolsNamed(said.before); len(specs) {
		case 0:
		case 1:
			whom, _ := cutWords(strings.Trim(said.after, " ,，.。"), locales.Words("rule.words.for"))
			return store.Read(ctx, o.Store, func(tx store.Tx) (*ruleChange, error) { return o.ruleFor(tx, c, specs[0], said.mode, whom) })
		default:
			return nil, refusal(c.Lang.T("rule.which_tool", "Name", strings.TrimSpace(said.before), "Lines", toolLines(c.Lang, specs)))
		}
	}
	if len(modes) == 0 || strings.TrimSpace(modes[0].before) == "" {
		return nil, refusal(c.Lang.T("rule.usage"))
	}
	return nil, refusal(c.Lang.T("rule.no_tool", "Name", words.Clip(strings.TrimSpace(modes[0].before), 60)))
}

func (o Options) ruleFor(tx store.Tx, c tools.Caller, spec tools.Spec, mode, whom string) (*ruleChange, error) {
	change := &ruleChange{Rule: permit.Rule{Person: c.Person, Tool: spec.Name}}
	if mode != byDefault {
		change.Mode = permit.Mode(mode)
	}
	change.Loosens = change.Mode == permit.Allow && spec.Effect == tools.Outward
	if whom != "" && !strings.EqualFold(whom, c.Name) && !slices.Contains([]string{"me", "我"}, strings.ToLower(whom)) {
		if !c.Admin {
			return nil, refusal(c.Lang.T("rule.owner_only"))
		}
		var err error
		change.Person, change.Name, err = o.personNamed(tx, c.Lang, whom)
		change.Imposed = change.Person != c.Person
		return change, err
	}
	imposed, _, err := store.Get[permit.Rule](tx, permit.Rule{Person: c.Person, Tool: spec.Name, Imposed: true}.Key())
	if imposed.Mode.Stricter(change.Mode) && imposed.Mode != permit.Allow {
		return nil, refusal(c.Lang.T("rule.locked", "Tool", labelOf(c.Lang, spec), "Mode", modeName(c.Lang, imposed.Mode)))
	}
	return change, err
}

// personNamed finds somebody who has written to Nod, by their id or their name.
func (o Options) personNamed(tx store.Tx, lang locales.Lang, text string) (id, name string, err error) {
	people, err := o.People(tx)
	if err != nil {
		return "", "", err
	}
	var found, lines []string
	for _, id := range slices.Sorted(maps.Keys(people)) {
		if id == text || strings.HasSuffix(id, ":"+text) {
			return id, people[id], nil
		}
		if lines = append(lines, "• "+id+" · "+people[id]); words.HasAny(people[id], []string{text}) {
			found = append(found, id)
		}
	}
	if len(found) != 1 {
		return "", "", refusal(lang.T("rule.no_person", "Name", words.Clip(text, 60), "Lines", strings.Join(lines, "\n")))
	}
	return found[0], people[found[0]], nil
}

func modeName(lang locales.Lang, mode permit.Mode) string {
	return lang.T("rule.mode." + cmp.Or(string(mode), byDefault))
}

func (r ruleChange) line(c tools.Caller) string {
	tool, mode := permit.Label(c.Lang, r.Tool), modeName(c.Lang, r.Mode)
	switch {
	case r.Person != c.Person:
		return c.Lang.T("rule.line_for", "Tool", tool, "Mode", mode, "Name", r.Name)
	case r.Imposed:
		return c.Lang.T("rule.line_imposed", "Tool", tool, "Mode", mode)
	}
	return c.Lang.T("rule.line", "Tool", tool, "Mode", mode)
}

func (r ruleChange) preview(c tools.Caller) string {
	if r.Loosens {
		return r.line(c) + "\n" + c.Lang.T("rule.loosens")
	}
	return r.line(c)
}

func (r ruleChange) apply(c tools.Caller) tools.Result {
	write := tools.Write{Key: r.Key()}
	if r.Mode != "" {
		write.Value = tools.JSON(r.Rule)
	}
	return tools.Result{Card: c.Lang.T("rule.done", "Rule", r.line(c)), Data: tools.JSON(r.Rule), Writes: []tools.Write{write}}
}
