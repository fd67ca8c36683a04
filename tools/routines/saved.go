package routines

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
	recordtool "github.com/nod/nod/tools/record"
)

const (
	saveName   = "save_routine"
	replayName = "run_saved_routine"
	deleteName = "delete_routine"

	maxSaved = 50
	// maxSavedName is in characters.
	maxSavedName = 40
)

//go:embed saved_examples.txt
var saveExamples string

// Saved is the routines that people make of their own runs.
type Saved struct {
	Store  store.Store
	Record record.Reader
	Tools  *tools.Registry
}

// All returns the tools that save, run and delete them.
func (s Saved) All() []tools.Tool { return []tools.Tool{s.saveTool(), s.replayTool(), s.deleteTool()} }

// Entries is the Source of a caller's saved routines.
func (s Saved) Entries(ctx context.Context, c tools.Caller) ([]Entry, error) {
	all, err := s.of(ctx, c)
	var entries []Entry
	for _, r := range all {
		entries = append(entries, Entry{Title: r.Name, Request: tools.Ask(replayName, replayArgs{Name: r.Name})})
	}
	return entries, err
}

func (s Saved) of(ctx context.Context, c tools.Caller) ([]record.Routine, error) {
	return store.Read(ctx, s.Store, func(tx store.Tx) ([]record.Routine, error) { return record.Routines(tx, c.Owner) })
}

func (s Saved) find(ctx context.Context, c tools.Caller, name string) (record.Routine, error) {
	all, err := s.of(ctx, c)
	key := record.Routine{Owner: c.Owner, Name: name}.Key()
	if i := slices.IndexFunc(all, func(r record.Routine) bool { return r.Key() == key }); i >= 0 || err != nil {
		return append(all, record.Routine{})[max(i, 0)], err
	}
	return record.Routine{}, refusal(c.Lang, "gone", "Name", name)
}

func refusal(lang locales.Lang, cause string, pairs ...any) error {
	return &tools.Error{Code: tools.Failed, Text: lang.T("saved."+cause, pairs...), Hint: locales.English.T("saved."+cause, pairs...)}
}

func savedWords(key string) []string { return locales.Words("saved.words." + key) }

type saveArgs struct {
	Name string `json:"name,omitempty" kind:"piece" help:"what the user calls the routine, only if they said so"`
}

func (s Saved) saveTool() tools.Tool {
	return tools.New(tools.Definition[saveArgs, record.Routine]{
		Spec: tools.Spec{
			Name: saveName, Description: "Save what was just done as a routine that can be run again.", Effect: tools.Local,
			Extract: func(message string) json.RawMessage { return tools.JSON(saveArgs{givenName(message)}) },
			Claims:  func(message string, _ tools.Spec) bool { return savingForm.MatchString(message) },
		},
		Examples: saveExamples,
		Prepare:  s.prepareSave,
		Preview: func(c tools.Caller, r record.Routine) string {
			return c.Lang.T("saved.preview", "Name", r.Name) + "\n" + s.outline(c.Lang, r)
		},
		Run: func(ctx context.Context, call tools.Call, r record.Routine) (tools.Result, error) {
			head := "saved.done"
			if _, err := s.find(ctx, call.Caller, r.Name); err == nil {
				head = "saved.replaced"
			}
			return tools.Result{
				Card:   call.Lang.T(head, "Name", r.Name) + "\n" + s.outline(call.Lang, r) + "\n\n" + call.Lang.T("saved.how", "Name", r.Name),
				Data:   tools.JSON(r),
				Writes: []tools.Write{{Key: r.Key(), Value: tools.JSON(r)}},
			}, nil
		},
	})
}

func (s Saved) prepareSave(ctx context.Context, call tools.Call, a saveArgs) (r record.Routine, err error) {
	run, ok, err := record.Meant(ctx, s.Record, call, s.isWork)
	if err != nil {
		return r, err
	} else if !ok {
		return r, refusal(call.Lang, "no_run")
	}
	if r, err = s.routineOf(call.Lang, run); err != nil {
		return r, err
	}
	r.Name = strings.Trim(words.OneLine(a.Name), nameMarks)
	switch {
	case len(words.Terms(r.Name)) == 0:
		return r, &tools.Error{Code: tools.Missing, Param: "name", Hint: "ask the user for a name"}
	case utf8.RuneCountInString(r.Name) > maxSavedName:
		return r, &tools.Error{Code: tools.Missing, Param: "name", Text: call.Lang.T("saved.long_name", "Limit", maxSavedName), Hint: "the name is too long"}
	}
	all, err := s.of(ctx, call.Caller)
	if len(slices.DeleteFunc(all, func(other record.Routine) bool { return other.Key() == r.Key() })) >= maxSaved {
		return r, refusal(call.Lang, "full", "Limit", maxSaved)
	}
	return r, err
}

// isWork reports a run that "this" can mean: one that did more than talk, tidy up after a button, or look at routines.
func (s Saved) isWork(run record.Run) bool {
	return slices.ContainsFunc(run.Steps, func(st record.Step) bool {
		tool := st.Planned.Tool
		return !slices.Contains([]string{saveName, listName, recordtool.Name}, tool) && (st.Planned.Role != "" || !s.spec(tool).Hidden)
	})
}

func (s Saved) spec(name string) tools.Spec {
	if tool, ok := s.Tools.Find(name); ok {
		return tool.Spec()
	}
	return tools.Spec{}
}

// outline words a routine's steps and parameters.
func (s Saved) outline(lang locales.Lang, r record.Routine) string {
	var labels []string
	for _, step := range r.Steps {
		label, _ := lang.Lookup(step.Tool + ".label")
		labels = append(labels, cmp.Or(label, s.spec(step.Tool).Label, step.Role, words.Spaced(step.Tool)))
	}
	return strings.TrimSpace(strings.Join(labels, " → ") + "\n" + parameters(lang, r))
}

func parameters(lang locales.Lang, r record.Routine) string {
	const width = 80
	if len(r.Params) == 0 {
		return lang.T("saved.fixed")
	}
	lines := []string{lang.T("saved.parameters")}
	for _, p := range r.Params {
		lines = append(lines, "• "+paramName(lang, p)+" = "+words.Clip(strings.TrimSuffix(strings.Join(p.Default, ", "), "的"), width))
	}
	return strings.Join(lines, "\n")
}

// paramName words a parameter's name, which is its kind's and perhaps a number.
func paramName(lang locales.Lang, p record.Param) string {
	return lang.T("saved.param."+paramNames[p.Kind]) + strings.TrimPrefix(p.Name, paramNames[p.Kind])
}

func (s Saved) deleteTool() tools.Tool {
	type args struct {
		Name string `json:"name" kind:"id"`
	}
	return tools.New(tools.Definition[args, args]{
		Spec: tools.Spec{
			Name: deleteName, Description: "Delete a saved routine.", Effect: tools.Local, Hidden: true,
			Recognizes: func(ctx context.Context, c tools.Caller, message string) json.RawMessage {
				r, before, after, ok := s.mentioned(ctx, c, message)
				rest := before + " " + after
				// Without the word, "delete groceries" may be about a list.
				if !ok || !words.HasAny(rest, savedWords("delete")) || !words.HasAny(message, savedWords("routine")) ||
					len(words.Terms(words.Remove(rest, slices.Concat(savedWords("delete"), savedWords("routine"), savedWords("filler"))))) > 0 {
					return nil
				}
				return tools.JSON(args{r.Name})
			},
		},
		Prepare: func(ctx context.Context, call tools.Call, a args) (args, error) {
			r, err := s.find(ctx, call.Caller, a.Name)
			return args{r.Name}, err
		},
		Preview: func(c tools.Caller, a args) string { return c.Lang.T("saved.delete", "Name", a.Name) },
		Run: func(_ context.Context, call tools.Call, a args) (tools.Result, error) {
			key := record.Routine{Owner: call.Owner, Name: a.Name}.Key()
			return tools.Result{Card: call.Lang.T("saved.deleted", "Name", a.Name), Writes: []tools.Write{{Key: key}}}, nil
		},
	})
}
