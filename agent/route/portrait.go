package route

import (
	"slices"
	"strings"

	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// sayings holds the verbs that programs name their actions with, and how people ask for the same.
var sayings = []struct{ verbs, wordings string }{
	{"create add new insert", "make a new *|open a *|add a *|file a *|新建一个 *"},
	{"list find search query", "show the *|which * are there|search for *|有哪些 *"},
	{"get read fetch retrieve", "what is the *|look up the *|查一下 *"},
	{"update edit set modify", "change the *|修改 *"},
	{"delete remove", "get rid of the *|删除 *"},
}

// portraits returns the texts that stand for a tool in the place of examples.
func portraits(spec tools.Spec) []string {
	name := strings.ToLower(words.Spaced(spec.Name))
	whole := spec.Description
	for _, param := range spec.Params {
		whole += " " + words.Spaced(param.Name) + " " + strings.Join(param.Choices, " ")
	}
	var all []string
	for _, text := range append(reworded(name), name, name+": "+spec.Description, spec.Description, whole, spec.Label) {
		if text = words.Clip(text, maxText); text != "" && !slices.Contains(all, text) {
			all = append(all, text)
		}
	}
	return all
}

// reworded returns requests for what a name says after its verb.
func reworded(name string) []string {
	parts := strings.Fields(name)
	for i := range len(parts) - 1 {
		for _, saying := range sayings {
			if slices.Contains(strings.Fields(saying.verbs), parts[i]) {
				return strings.Split(strings.ReplaceAll(saying.wordings, "*", strings.Join(parts[i+1:], " ")), "|")
			}
		}
	}
	return nil
}
