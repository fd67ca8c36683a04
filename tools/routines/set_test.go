package routines

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const good = `name: greet
title: 问候
description: Greet somebody.
params:
  - name: who
    ask: Whom?
  - name: tone
    ask: How?
    choices: {warm: Warmly, cool: Coolly}
  - {name: times, kind: integer, default: 2}
steps:
  - id: first
    tool: say
    args:
      text: 你好 ${who}
  - tool: say
    if: first.ok
    args:
      text: ${first.text} ${tone}
`

func install(t *testing.T, files map[string]string) (*Set, []error) {
	dir := t.TempDir()
	for name, text := range files {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	s := New(Options{Tools: &tools.Registry{}, Folder: dir, Roles: []string{"writer"}, Mail: func(tools.Caller) (string, bool) { return "", false }})
	return s, s.Install()
}

func run(t *testing.T, s *Set, call tools.Call, request tools.Request) (tools.Result, error) {
	tool, ok := s.o.Tools.Find(request.Tool)
	require.True(t, ok, request.Tool)
	action, err := tool.Prepare(t.Context(), call, request.Args)
	if err != nil {
		return tools.Result{}, err
	}
	return tool.Run(t.Context(), call, action)
}

func TestAWrongFileIsRefusedWithItsLineAndTheOthersLoad(t *testing.T) {
	other := strings.Replace(good, "greet", "other", 1)
	for _, c := range []struct{ from, to, line, cause string }{
		{"    ask: Whom?", "    ask: Whom: then", ":6", "yaml"},
		{"    if: first.ok", "    when: first.ok", ":17", "key"},
		{"    if: first.ok", "    tool: say", ":17", "twice"},
		{"    if: first.ok", "    if: !first.ok", ":17", "not_value"},
		{"    if: first.ok", "    quiet: perhaps", ":17", "not_flag"},
		{"    if: first.ok", "    if: first.ok &&", ":17", "expression"},
		{"    if: first.ok", "    after: who", ":17", "unknown"},
		{"    if: first.ok", "    id: first", ":17", "taken"},
		{"    if: first.ok", "    role: writer", ":17", "tool_or_role"},
		{"    tool: say", "    tool: shout", ":13", "tool"},
		{"    tool: say", "    tool: other", ":13", "tool"},
		{"    tool: say", "    role: cook", ":13", "role"},
		{"text: 你好", "words: 你好", ":15", "argument"},
		{"${who}", "${whom}", ":15", "unknown"},
		{"${who}", "${item}", ":15", "unknown"},
		{"${who}", "${who", ":15", "expression"},
		{"${who}", "${first.text}", ":15", "later"},
		{"你好 ${who}", strings.Repeat("[", 20) + strings.Repeat("]", 20), ":15", "deep"},
		{"name: other", "name: say", ":1", "taken"},
		{"name: other", "name: My routine", ":1", "bad_name"},
		{"name: who", "name: me", ":5", "taken"},
		{"kind: integer", "kind: float", ":10", "kind"},
		{"default: 2", "default: two", ":10", "unsuited"},
		{"description: Greet somebody.\n", "", ":1", "lacks"},
		{"params:", "examples: ['hi [Al](whom)']\nparams:", ":4", "example"},
		{"steps:\n", "steps:\n" + strings.Repeat("  - tool: say\n", 41), ":52", "too_many"},
		{"steps:\n", "---\nsteps:\n", ":11", "second"},
		{"steps:\n", "steps:\n#" + strings.Repeat("x", maxFileSize) + "\n", "", "large"},
		{other, "", ":1", "lacks"},
	} {
		s, faults := install(t, map[string]string{"good.yaml": good, "wrong.yaml": strings.Replace(other, c.from, c.to, 1)})
		require.Len(t, faults, 1, c.cause)
		fault, _ := errors.AsType[*locales.Error](faults[0])
		assert.Equal(t, "routines.wrong."+c.cause, fault.Key, fault.Error())
		for _, lang := range locales.All() {
			text, _ := lang.Explain(fault)
			assert.Regexp(t, `wrong\.yaml`+c.line+`(: |：)`, text)
		}
		assert.Equal(t, 1, s.Added())
	}
}

func TestFilesAsPeopleSaveThemAreTheSameRoutine(t *testing.T) {
	clean, _ := install(t, map[string]string{"a.yaml": good})
	for name, text := range map[string]string{
		"bom.yaml": "\ufeff" + good, "crlf.yml": strings.ReplaceAll(good, "\n", "\r\n"), "UPPER.YAML": good, "marks.yaml": "# mine\n---\n" + good + "\n---\n",
		"keys.yaml": strings.NewReplacer("steps:", "Steps:", "if: first.ok", "If: ${first.ok}").Replace(good),
	} {
		s, faults := install(t, map[string]string{name: text, "._" + name: "\x00\x05", "notes.txt": "no routine"})
		require.Empty(t, faults, name)
		assert.Equal(t, clean.installed[0].Routine, s.installed[0].Routine, name)
	}
}

func TestARoutineMayCallAnotherButNotInACircle(t *testing.T) {
	calls := func(name, other string) string {
		return "name: " + name + "\ndescription: Call.\nsteps: [{tool: " + other + "}]"
	}
	s, faults := install(t, map[string]string{"a.yaml": calls("first", "greet"), "b.yaml": good, "c.yaml": calls("ping", "pong"), "d.yaml": calls("pong", "ping")})
	assert.Len(t, faults, 2)
	assert.Equal(t, 2, s.Added())
}

func TestMissingParametersAreAskedForOneAtATime(t *testing.T) {
	s, _ := install(t, map[string]string{"a.yaml": good})
	ask := func(args map[string]any) *tools.Error {
		_, err := run(t, s, tools.Call{}, tools.Ask("greet", args))
		question, ok := errors.AsType[*tools.Error](err)
		require.True(t, ok)
		return question
	}
	assert.Equal(t, "Whom?", ask(nil).Text)
	second := ask(map[string]any{"who": "${me.name}"})
	assert.Equal(t, "How?", second.Text)
	assert.Equal(t, "Coolly", second.Choices[1].Label)

	result, err := run(t, s, tools.Call{}, second.Choices[1].Request)
	require.NoError(t, err)
	delete(result.Flow.Values, me)
	assert.Equal(t, map[string]any{"who": "${me.name}", "tone": "cool", "times": 2.0}, result.Flow.Values)
}

func TestTheList(t *testing.T) {
	s, _ := install(t, map[string]string{
		"a.yaml": good, "b.yaml": "nonsense", "c.yaml": "name: post\ndescription: Post.\noffered: me.mailbox\nsteps: [{tool: say}]",
	})
	s.Include(func(context.Context, tools.Caller) (own []Entry, _ error) {
		for i := range perPage {
			own = append(own, Entry{Title: "Mine " + string(rune('A'+i)), Request: tools.Ask("say", map[string]int{"text": i})})
		}
		return own, nil
	})
	owner := tools.Call{Caller: tools.Caller{Admin: true, Private: true}}
	first, err := run(t, s, owner, tools.Request{Tool: listName})
	require.NoError(t, err)
	assert.Contains(t, first.Card, "b.yaml:1")
	assert.Contains(t, first.Card, "1 more needs")
	require.Len(t, first.Buttons, perPage+1)

	second, _ := run(t, s, tools.Call{}, first.Buttons[perPage].Request)
	assert.NotContains(t, second.Card, "b.yaml")
	assert.Equal(t, []tools.Button{{Label: "问候", Request: tools.Request{Tool: "greet"}, Stay: true}}, second.Buttons)

	for name, want := range map[string]string{"GREET": "greet", "问候": "greet", "mine c": "say", "post": "post"} {
		result, _ := run(t, s, owner, tools.Ask(listName, map[string]string{"request": name}))
		require.NotNil(t, result.Then, name)
		assert.Equal(t, want, result.Then.Tool)
	}
	unclear, _ := run(t, s, owner, tools.Ask(listName, map[string]string{"request": "mine"}))
	assert.Nil(t, unclear.Then)
}

func FuzzAnyFileIsInstalledOrExplained(f *testing.F) {
	f.Add(good)
	f.Fuzz(func(t *testing.T, text string) {
		s := New(Options{Tools: &tools.Registry{}})
		require.Empty(t, s.Install())
		file, err := parse("a.yaml", text)
		if err == nil {
			err = s.install(file)
		}
		if _, explained := locales.English.Explain(err); err != nil {
			assert.True(t, explained, err)
		}
	})
}
