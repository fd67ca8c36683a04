package custom

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
)

// maxItems is how many entries of a list a card shows.
const maxItems = 10

// tree returns an answer as maps, lists and plain values. Text that is JSON counts as that.
func tree(answer any) any {
	text, isText := answer.(string)
	encoded := []byte(text)
	if !isText {
		var err error
		if encoded, err = json.Marshal(answer); err != nil {
			return fmt.Sprint(answer)
		}
	}
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.UseNumber()
	var values []any
	for decoder.More() {
		var value any
		if decoder.Decode(&value) != nil {
			return strings.TrimSpace(text)
		}
		values = append(values, value)
	}
	switch {
	case len(values) == 1 && json.Valid(encoded):
		return values[0]
	case len(values) > 1 && !slices.ContainsFunc(values, func(v any) bool { return !isNested(v) }):
		return values
	}
	return strings.TrimSpace(text)
}

func isNested(value any) bool {
	switch v := value.(type) {
	case Values:
		return true
	case []any:
		return slices.ContainsFunc(v, isNested)
	}
	return false
}

// blank hides the secrets in a tree, and opens JSON that is packed in its texts.
func blank(value any, secrets *strings.Replacer) any {
	switch v := value.(type) {
	case string:
		if inner := tree(v); isNested(inner) {
			return blank(inner, secrets)
		}
		return secrets.Replace(v)
	case json.Number:
		if hidden := secrets.Replace(string(v)); hidden != string(v) {
			return hidden
		}
	case []any:
		for i, item := range v {
			v[i] = blank(item, secrets)
		}
	case Values:
		object := Values{}
		for key, item := range v {
			object[secrets.Replace(key)] = blank(item, secrets)
		}
		return object
	}
	return value
}

// Heading turns due_date into "Due date".
func Heading(name string) string {
	letters := []rune(strings.ToLower(words.Spaced(name)))
	switch string(letters) {
	case "":
		return name
	case "id", "url":
		return strings.ToUpper(name)
	}
	letters[0] = unicode.ToUpper(letters[0])
	return string(letters)
}

// plain writes a single value as it is sent.
func plain(value any) string {
	if number, ok := value.(float64); ok {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}

var leading = lazy.Compile(`(?i)^(?:name|title|subject|summary|message)$`)

// keysOf returns an object's keys: what names it, its plain values, then the nested ones.
func keysOf(object Values) []string {
	rank := func(key string) int {
		return slices.Index([]bool{leading.MatchString(key), !isNested(object[key]), true}, true)
	}
	keys := slices.Sorted(maps.Keys(object))
	slices.SortStableFunc(keys, func(a, b string) int { return rank(a) - rank(b) })
	return keys
}

// inline words a value within a line, whole.
func inline(lang locales.Lang, value any) string {
	var parts []string
	switch v := value.(type) {
	case nil:
		return ""
	case bool:
		if v {
			return lang.T("own.is_true")
		}
		return lang.T("own.is_false")
	case []any:
		for _, item := range v {
			parts = append(parts, inline(lang, item))
		}
	case Values:
		for _, key := range keysOf(v) {
			text := inline(lang, v[key])
			if isNested(v[key]) && text != "" {
				text = "(" + text + ")"
			}
			if text != "" && !leading.MatchString(key) {
				text = lang.T("own.field", "Name", Heading(key), "Value", text)
			}
			parts = append(parts, text)
		}
	default:
		return plain(value)
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), lang.T("own.joint"))
}

// describe words a result: a line for each field, or for each entry of a list.
func describe(lang locales.Lang, value any) string {
	switch v := value.(type) {
	case []any:
		return listed(lang, v, func(item any) string { return "• " + inline(lang, item) })
	case Values:
		var lines []string
		for _, key := range keysOf(v) {
			switch list := listOf(v[key]); {
			case len(v) == 1 && (isNested(v[key]) || list != nil): // a mere wrapper
				return describe(lang, v[key])
			case isNested(list):
				lines = append(lines, strings.TrimSpace(lang.T("own.field", "Name", Heading(key), "Value", "")), describe(lang, list))
			case inline(lang, v[key]) != "":
				lines = append(lines, lang.T("own.field", "Name", Heading(key), "Value", inline(lang, v[key])))
			}
		}
		return strings.Join(lines, "\n")
	}
	return inline(lang, value)
}

func listed(lang locales.Lang, items []any, line func(any) string) string {
	var lines []string
	for _, item := range items[:min(len(items), maxItems)] {
		lines = append(lines, line(item))
	}
	if len(items) > maxItems {
		lines = append(lines, lang.T("own.more", "Number", len(items)-maxItems))
	}
	return strings.Join(lines, "\n")
}

// fillCard fills the owner's template from a result, or from each of its entries, and from the arguments.
// It reports false if a field is missing.
func fillCard(lang locales.Lang, template string, data any, args Values) (string, bool) {
	complete := template != ""
	fill := func(item any) string {
		return configs.Slot.ReplaceAllStringFunc(strings.TrimSpace(template), func(slot string) string {
			m := configs.Slot.FindStringSubmatch(slot)
			value := lookUp(item, strings.Split(m[2], "."))
			if value == nil {
				value = args[m[2]]
			}
			complete = complete && value != nil
			if isNested(value) {
				return m[1] + describe(lang, value)
			}
			return m[1] + inline(lang, value)
		})
	}
	items, isList := data.([]any)
	if !isList {
		items = []any{data}
	}
	text := listed(lang, items, fill)
	return text, complete && text != ""
}

func lookUp(value any, path []string) any {
	for _, key := range path {
		object, _ := value.(Values)
		list := listOf(value)
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(list) {
			value = list[i]
		} else {
			value = object[key]
		}
	}
	return value
}

// Describe words the parts of an answer, of which each is text or JSON.
func Describe(lang locales.Lang, parts []string) string {
	texts := make([]string, len(parts))
	for i, part := range parts {
		texts[i] = describe(lang, tree(part))
	}
	return strings.Join(texts, "\n")
}
