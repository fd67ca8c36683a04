// Package record answers questions about what Nod did, from the record and with no model.
package record

import (
	"cmp"
	"context"
	_ "embed" // the examples
	"encoding/json"
	"slices"
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// Name is the tool's name.
const Name = "check_record"

//go:embed examples.txt
var examples string

// Options are what the tool reads.
type Options struct {
	Reader record.Reader
	Tools  *tools.Registry
	// DataDir is the folder that runs' files are stored under.
	DataDir string
}

type arguments struct {
	Question string `json:"question,omitempty" kind:"message" help:"the user's question, as they put it"`
}

// New returns the tool.
func New(o Options) tools.Tool {
	return tools.New(tools.Definition[arguments, arguments]{
		Spec: tools.Spec{
			Name: Name, Description: "Tell what you just did, or whether an earlier mail or scheduled task went through.",
			Effect: tools.Read, Command: "why",
			Claims:  func(message string, _ tools.Spec) bool { return wentOut.MatchString(message) },
			Extract: func(message string) json.RawMessage { return tools.JSON(arguments{message}) },
		},
		Examples: examples,
		Prepare:  tools.AsGiven[arguments],
		Run: func(ctx context.Context, call tools.Call, a arguments) (result tools.Result, err error) {
			if has(a.Question, "outcome") && !has(a.Question, "account") {
				result, err = o.confirm(ctx, call, a.Question)
			} else {
				result, err = o.explain(ctx, call)
			}
			result.Card = strings.ReplaceAll(result.Card, "。 ", "。") // Chinese has no space between sentences
			return result, err
		},
	})
}

func list(key string) []string { return locales.Words(Name + ".words." + key) }

func has(text, key string) bool { return words.HasAny(text, list(key)) }

func (o Options) spec(st record.Step) tools.Spec {
	if tool, ok := o.Tools.Find(st.Planned.Tool); ok {
		return tool.Spec()
	}
	return tools.Spec{}
}

func (o Options) label(lang locales.Lang, st record.Step) string {
	for _, key := range []string{st.Planned.Label, st.Planned.Tool + ".label"} {
		if text, ok := lang.Lookup(key); ok && key != "" {
			return text
		}
	}
	if st.Planned.Role != "" {
		return cmp.Or(st.Planned.Label, lang.T(Name+".role", "Role", st.Planned.Role))
	}
	return cmp.Or(st.Planned.Label, o.spec(st).Label, words.Spaced(st.Planned.Tool))
}

// values returns the words in some arguments of a call, in the order in which its tool declares them.
func values(spec tools.Spec, raw json.RawMessage, kinds ...tools.Kind) []string {
	var args map[string]any
	if json.Unmarshal(raw, &args) != nil {
		return nil
	}
	var all []string
	for _, param := range spec.Params {
		items, isList := args[param.Name].([]any)
		if !isList {
			items = []any{args[param.Name]}
		}
		for _, item := range items {
			if text, _ := item.(string); text != "" && slices.Contains(kinds, param.Kind) {
				all = append(all, text)
			}
		}
	}
	return all
}

// title names a step by its label and by whom and what it is about.
func (o Options) title(lang locales.Lang, st record.Step) string {
	const width = 60
	spec := o.spec(st)
	details := values(spec, st.Resolved, tools.Address)
	if len(details) == 0 {
		details = values(spec, st.Args, tools.Address)
	}
	details = append(details, values(spec, st.Args, tools.Name, tools.Link, tools.Attachment, tools.Time, tools.Piece)...)
	if st.Effect != tools.Read {
		written := append(values(spec, st.Resolved, tools.Text), values(spec, st.Args, tools.Text)...)
		details = append(details, written[:min(len(written), 1)]...)
	}
	if len(details) == 0 {
		return o.label(lang, st)
	}
	return lang.T(Name+".title", "Label", o.label(lang, st), "Details", words.Clip(words.OneLine(strings.Join(details, " · ")), width))
}

// wentOut asks after the person's own mail, in words that are also those of looking in the inbox.
var wentOut = lazy.Compile(`(?i)^(?:did|has) (?:my|the|that) (?:e-?mail|mail|reply)(?: to(?: [\w.@]+){1,3})? (?:go(?:ne)? (?:through|out)|(?:get|been) sent|send)(?: yet| ok)?\W*$`)
