package tools

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
)

// validate returns the arguments with near misses of names and types repaired.
// Unknown keys are refused: Ollama can turn one tool's call into another's.
func (s Spec) validate(lang locales.Lang, raw json.RawMessage) (json.RawMessage, error) {
	given, err := decodeObject(raw)
	if err != nil {
		return nil, &Error{Code: Invalid, Text: lang.T("args.not_object"), Hint: "the arguments must be one JSON object", Err: err}
	}
	names := make([]string, len(s.Params))
	for i, p := range s.Params {
		names[i] = p.Name
	}
	valid := map[string]any{}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if isBlank(given[key]) {
			continue
		}
		name, ok := words.Nearest(key, names)
		if !ok || name != key && (!isBlank(given[name]) || valid[name] != nil) {
			known := strings.Join(names, ", ")
			return nil, &Error{
				Code: Invalid, Text: lang.T("args.unknown", "Tool", s.Name, "Name", key, "Known", known),
				Hint: fmt.Sprintf("%s has no argument %q; it takes: %s", s.Name, key, known),
			}
		}
		param, _ := s.Param(name)
		if valid[name], ok = param.coerce(given[key]); !ok {
			want := param.jsonType()
			if len(param.Choices) > 0 {
				want = strings.Join(param.Choices, " / ")
			}
			return nil, &Error{
				Code: Invalid, Param: name, Text: lang.T("args.wrong_type", "Name", name, "Want", want),
				Hint: fmt.Sprintf("%s must be: %s", name, want),
			}
		}
	}
	for _, p := range s.Params {
		if _, ok := valid[p.Name]; !ok && !p.Optional {
			return nil, &Error{Code: Missing, Param: p.Name, Hint: p.Name + " is required"}
		}
	}
	return json.Marshal(valid)
}

func decodeObject(raw json.RawMessage) (map[string]any, error) {
	var inner string
	if json.Unmarshal(raw, &inner) == nil { // models often encode the object twice
		raw = json.RawMessage(inner)
	}
	if len(bytes.TrimSpace(raw)) == 0 {
		return map[string]any{}, nil
	}
	var object map[string]any
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	if err := decoder.Decode(&object); err != nil {
		return nil, err
	}
	if decoder.More() {
		return nil, errors.New("there is more after the object")
	}
	return object, nil
}

func isBlank(value any) bool {
	switch v := value.(type) {
	case string:
		return strings.TrimSpace(v) == ""
	case []any:
		return !slices.ContainsFunc(v, func(item any) bool { return !isBlank(item) })
	}
	return value == nil
}

func (p Param) coerce(value any) (any, bool) {
	list, isList := value.([]any)
	if !isList {
		list = []any{value}
	}
	list = slices.DeleteFunc(list, isBlank)
	if _, isText := value.(string); !isText && (p.Kind == Lookup || p.Kind == Task) { // a script gives the calls themselves
		_, ok := Requests(string(JSON(list)))
		return string(JSON(list)), ok
	}
	items := make([]any, len(list))
	for i, item := range list {
		var ok bool
		if items[i], ok = p.coerceOne(item); !ok {
			return nil, false
		}
	}
	switch {
	case p.List:
		return items, true
	case p.Kind == Address:
		addresses := make([]string, len(items))
		for i, item := range items {
			addresses[i] = fmt.Sprint(item)
		}
		return strings.Join(addresses, ", "), true
	}
	return items[0], len(items) == 1
}

func (p Param) coerceOne(value any) (any, bool) {
	switch value.(type) {
	case string, json.Number, bool:
	default:
		return nil, false
	}
	text := strings.TrimSpace(fmt.Sprint(value))
	switch p.Kind {
	case Boolean:
		truth, err := strconv.ParseBool(strings.ToLower(text))
		return truth, err == nil
	case Number, Integer:
		number, err := strconv.ParseFloat(text, 64)
		return number, err == nil && math.Abs(number) < 1<<53 && (p.Kind == Number || number == math.Trunc(number))
	case Choice:
		return words.Nearest(text, p.Choices)
	case Text:
		return fmt.Sprint(value), true
	default:
		return text, true
	}
}
