package plan

import (
	"cmp"
	"maps"
	"os"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/nod/nod/locales"
)

// Prompts replace system prompts, by a name such as "talk", or "talk.zh" for one language.
type Prompts map[string]string

var promptNames = []string{"talk", "open", "copy", "write"}

// ReadPrompts reads a YAML file of Prompts. An empty path gives none.
func ReadPrompts(path string) (Prompts, error) {
	if path == "" {
		return nil, nil
	}
	var prompts Prompts
	data, err := os.ReadFile(path)
	if err == nil {
		err = yaml.Unmarshal(data, &prompts)
	}
	if err != nil {
		return nil, locales.Fail(err, "variant.unreadable", "Path", path, "Cause", err.Error())
	}
	for _, key := range slices.Sorted(maps.Keys(prompts)) {
		name, lang, ofOne := strings.Cut(key, ".")
		if !slices.Contains(promptNames, name) || ofOne && !slices.Contains(locales.All(), locales.Lang(lang)) {
			return nil, locales.Fail(nil, "variant.unknown", "Path", path, "Name", key, "Known", strings.Join(promptNames, ", "))
		}
		if prompts[key] = strings.TrimSpace(prompts[key]); prompts[key] == "" {
			return nil, locales.Fail(nil, "variant.empty", "Path", path, "Name", key)
		}
	}
	return prompts, nil
}

// system returns the owner's wording of a system prompt, or else the usual one.
func (j *job) system(name, usual string) string {
	return cmp.Or(j.prompts[name+"."+string(j.Lang)], j.prompts[name], usual)
}
