package app_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/eval"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// minExamples is the fewest that a tool may have in a language.
const minExamples = 20

func TestEveryToolHasItsTexts(t *testing.T) {
	specs := app.OwnSpecs(t)
	require.NotEmpty(t, specs)
	var keys []string
	for _, command := range bot.Commands(&tools.Registry{}) {
		keys = append(keys, "command."+command)
	}
	commands := map[string]bool{}
	for _, spec := range specs {
		assert.Regexp(t, `^[a-z]+(_[a-z]+)*$`, spec.Name)
		keys = append(keys, spec.Name+".label")
		if spec.Command != "" {
			assert.False(t, commands[spec.Command], "two tools have /%s", spec.Command)
			commands[spec.Command], keys = true, append(keys, "command."+spec.Command)
		}
		if spec.Hidden && spec.Command == "" {
			continue // only code calls it, with every argument
		}
		assert.NotEmpty(t, spec.Description, spec.Name)
		for _, param := range spec.Params {
			if !param.Optional {
				keys = append(keys, spec.Name+".ask."+param.Name)
			}
			assert.True(t, param.Help != "" || param.Kind == tools.ID, "%s: %s has no help", spec.Name, param.Name)
			assert.Equal(t, param.Kind == tools.Choice, len(param.Choices) > 0, "%s: %s", spec.Name, param.Name)
		}
	}
	for _, lang := range locales.All() {
		for _, key := range keys {
			_, ok := lang.Lookup(key)
			assert.True(t, ok, "%s lacks %s", lang, key)
		}
	}
}

func TestEveryToolHasEnoughExamples(t *testing.T) {
	for _, spec := range app.OwnSpecs(t) {
		if spec.Hidden {
			continue
		}
		counts := map[locales.Lang]int{}
		for _, example := range spec.Examples {
			counts[example.Lang]++
		}
		for _, lang := range locales.All() {
			assert.GreaterOrEqual(t, counts[lang], minExamples, "%s in %s", spec.Name, lang)
		}
	}
}

var mark = regexp.MustCompile(`\[([^\]]+)\]\(\w+\)`)

// bare makes texts equal that differ only in case, spaces and marks.
func bare(text string) string { return strings.Join(words.Terms(text), " ") }

// labels returns the label of each of the router's examples, by its bare text: the tools' and the router's own.
func labels(t *testing.T) map[string]string {
	specs := app.OwnSpecs(t)
	paths, err := filepath.Glob("../../agent/route/examples/*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		examples, err := tools.ParseExamples(mark.ReplaceAllString(string(text), "$1"), nil)
		require.NoError(t, err)
		specs = append(specs, tools.Spec{Name: filepath.Base(path), Examples: examples})
	}
	all := map[string]string{}
	for _, spec := range specs {
		for _, example := range spec.Examples {
			if text := bare(example.Text); text != "" {
				if other, ok := all[text]; ok && other != spec.Name {
					t.Errorf("%q is an example of both %s and %s", example.Text, other, spec.Name)
				}
				all[text] = spec.Name
			}
		}
	}
	return all
}

func TestNoExampleIsAnEvalCase(t *testing.T) {
	known := labels(t)
	cases, err := eval.BuiltIn()
	require.NoError(t, err)
	require.NotEmpty(t, cases)
	for _, c := range cases {
		for _, turn := range c.Turns {
			if label, ok := known[bare(turn.Say)]; ok {
				t.Errorf("%q of %s/%s is an example of %s", turn.Say, c.Suite, c.Name, label)
			}
		}
	}
}

func TestNoExampleIsInThePublicRoutingSet(t *testing.T) {
	dir := os.Getenv("NOD_TEST_DATA")
	if dir == "" {
		t.Skip("set NOD_TEST_DATA to the folder of public test files")
	}
	known := labels(t)
	lines, err := os.ReadFile(filepath.Join(dir, "routing", "cases.jsonl"))
	require.NoError(t, err)
	require.NotEmpty(t, lines)
	for line := range strings.Lines(string(lines)) {
		var c struct{ ID, Text string }
		require.NoError(t, json.Unmarshal([]byte(line), &c))
		if label, ok := known[bare(c.Text)]; ok {
			t.Errorf("%q (%s) is an example of %s", c.Text, c.ID, label)
		}
	}
}
