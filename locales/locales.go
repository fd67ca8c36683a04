// Package locales holds every text that a person reads, in English and Chinese.
//
// Texts live in en/*.yaml and zh/*.yaml. Nested keys are joined with dots, and a
// text is a Go template. A key with "one" and "other" forms is chosen by Count.
package locales

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/language"

	"github.com/nod/nod/internal/lazy"
)

// Lang is a language that Nod speaks. The zero value reads as English.
type Lang string

// The languages.
const (
	English Lang = "en"
	Chinese Lang = "zh"
)

//go:embed en zh
var files embed.FS

// A bundle for each language, so that a missing text never falls back in silence.
var localizers = map[Lang]func() *i18n.Localizer{English: lazy.Func(English.load), Chinese: lazy.Func(Chinese.load)}

func (l Lang) load() *i18n.Localizer {
	bundle := i18n.NewBundle(language.Make(string(l)))
	bundle.RegisterUnmarshalFunc("yaml", yaml.Unmarshal)
	entries, _ := fs.ReadDir(files, string(l))
	for _, entry := range entries {
		data, _ := files.ReadFile(path.Join(string(l), entry.Name()))
		if _, err := bundle.ParseMessageFileBytes(data, string(l)+".yaml"); err != nil {
			panic(fmt.Sprintf("locales: %s/%s: %v", l, entry.Name(), err))
		}
	}
	return i18n.NewLocalizer(bundle, string(l))
}

// All lists the languages.
func All() []Lang { return []Lang{English, Chinese} }

// Parse reads a tag such as "zh-hans" or "en_GB.UTF-8".
func Parse(tag string) (Lang, bool) {
	for _, lang := range All() {
		if strings.HasPrefix(strings.ToLower(tag), string(lang)) {
			return lang, true
		}
	}
	return "", false
}

// T returns the text for key, filled from alternating names and values.
// An unknown key is returned as it is.
func (l Lang) T(key string, pairs ...any) string {
	if text, ok := l.Lookup(key, pairs...); ok {
		return text
	}
	return key
}

// Lookup is T for a key that may not exist.
func (l Lang) Lookup(key string, pairs ...any) (string, bool) {
	values := make(map[string]any, len(pairs)/2)
	for i := 0; i+1 < len(pairs); i += 2 {
		values[fmt.Sprint(pairs[i])] = pairs[i+1]
	}
	if l != Chinese {
		l = English
	}
	config := &i18n.LocalizeConfig{MessageID: key, TemplateData: values, PluralCount: values["Count"]}
	text, _ := localizers[l]().Localize(config)
	return strings.TrimRight(text, "\n"), text != ""
}

// Words returns the entries of a "|"-separated list under key, from every language.
func Words(key string) []string {
	var words []string
	for _, lang := range All() {
		text, _ := lang.Lookup(key)
		for word := range strings.SplitSeq(text, "|") {
			if word = strings.TrimSpace(word); word != "" {
				words = append(words, word)
			}
		}
	}
	return words
}
