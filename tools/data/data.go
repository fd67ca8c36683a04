// Package data answers questions about tables and databases, and runs code. Every figure is computed, never guessed.
package data

import (
	"context"
	"embed"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/table"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/internal/workspace"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/gist"
)

const maxButtons = 6

//go:embed examples
var examples embed.FS

// Options say where the data is.
type Options struct {
	Spaces    workspace.Spaces
	Databases []configs.Database
}

// New returns analyze_table, query_database and run_code.
func New(o Options) []tools.Tool { return []tools.Tool{o.analyzeTool(), o.queryTool(), o.codeTool()} }

var examplesOf = gist.Examples(examples)

// failure words an error for the person, where locales can.
func failure(lang locales.Lang, err error) error {
	if text, ok := lang.Explain(err); ok {
		return &tools.Error{Code: tools.Failed, Text: text, Hint: err.Error(), Err: err}
	}
	return err
}

// inWords reports a call that comes from a person's request, not from a script.
func inWords(c tools.Caller) bool { return c.Message != "" || !c.Due.IsZero() }

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// filesMeant returns the file that a request is about or, where it does not say, those that it could be about.
// A planner gives the latest attachment whatever the request says, so a name in the request goes first.
func (o Options) filesMeant(ctx context.Context, c tools.Caller, given, request string, fits func(string) bool) []string {
	attached := slices.ContainsFunc(c.Files, func(f tools.File) bool { return f.Name == given })
	if given != "" && (!attached || !c.FilesAreOld) {
		return []string{given}
	}
	var stored, sent []string
	all, _ := o.Spaces.List(ctx, c)
	for _, file := range all {
		if !fits(file.Name) {
			continue
		}
		if stored = append(stored, file.Name); words.HasAny(request, []string{path.Base(file.Name)}) {
			return []string{file.Name}
		}
	}
	if fits(given) {
		return []string{given}
	}
	for _, file := range c.Files {
		if fits(file.Name) {
			sent = append(sent, file.Name)
		}
	}
	if len(sent) > 0 {
		return sent
	}
	named := slices.DeleteFunc(slices.Clone(stored), func(name string) bool { return !words.HasAny(request, []string{stem(name)}) })
	if len(named) > 0 {
		return named
	}
	return stored
}

// choice asks for an argument, with a button for each of the first options.
func choice(param, text string, options []string, request func(option string) tools.Request) error {
	question := &tools.Error{Code: tools.Missing, Param: param, Text: text, Hint: "ask the user for " + param}
	for _, option := range options[:min(len(options), maxButtons)] {
		question.Choices = append(question.Choices, tools.Button{Label: clip(option, 30), Request: request(option)})
	}
	return question
}

// tables reads a file, in the spellings that the request states.
func (o Options) tables(ctx context.Context, c tools.Caller, name, request string) ([]*table.Table, error) {
	file, content, err := o.Spaces.Read(ctx, c, name)
	if err != nil {
		return nil, err
	}
	stated := slices.DeleteFunc([]table.Spelling{table.DayFirst, table.MonthFirst, table.DecimalPoint, table.DecimalComma},
		func(s table.Spelling) bool { return !words.HasAny(request, vocabulary(string(s))) })
	tables, err := table.Read(ctx, file.Name, content, stated...)
	return tables, failure(c.Lang, err)
}

// caveats says what reading the tables left out or left open.
func caveats(lang locales.Lang, tables ...*table.Table) []string {
	var lines []string
	for _, t := range tables {
		for _, note := range t.Notes {
			lines = append(lines, lang.T(note.Key, note.Pairs...))
		}
		for _, doubt := range t.Doubts {
			lines = append(lines, lang.T("table.left_as_text", "Doubt", lang.T(doubt.Cause.Key, doubt.Cause.Pairs...)))
		}
	}
	return lines[:min(len(lines), 4)]
}

func hasKey(err error, key string) bool {
	known, ok := errors.AsType[*locales.Error](err)
	return ok && known.Key == key
}
