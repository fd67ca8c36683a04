package custom

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const (
	maxArgs  = 40
	maxDepth = 4
	maxHelp  = 160
)

// Arg is a flat argument, and how its value is sent.
type Arg struct {
	tools.Param
	// Layout is how a time is written, if it is one.
	Layout string

	path []string
	// sendsNull marks an argument that must be there, but may be null.
	sendsNull bool
	// members are the values of the Choices.
	members []any
}

func (a Arg) resolveTime(c tools.Caller, args Values) error {
	phrase, given := args[a.Name].(string)
	if a.Layout == "" || !given {
		return nil
	}
	reading, err := when.Parse(phrase, c.Now)
	if err != nil || reading.Repeat != "" {
		return &tools.Error{Code: tools.Missing, Param: a.Name, Text: c.Lang.T("gate.unclear_time"), Hint: a.Name + " must be one date or time", Err: err}
	}
	args[a.Name] = reading.Time.Format(a.Layout)
	return nil
}

// Nest returns flat values in the shape of the schema that the arguments came from.
func Nest(args []Arg, values Values) Values {
	root := Values{}
	for _, arg := range args {
		value, given := values[arg.Name]
		if !given && !arg.sendsNull {
			continue
		}
		object := root
		for _, key := range arg.path[:len(arg.path)-1] {
			inner, _ := object[key].(Values)
			if inner == nil {
				inner = Values{}
			}
			object[key], object = inner, inner
		}
		object[arg.path[len(arg.path)-1]] = arg.member(value)
	}
	return root
}

func (a Arg) member(value any) any {
	if list, isList := value.([]any); isList {
		members := make([]any, len(list))
		for i, item := range list {
			members[i] = a.member(item)
		}
		return members
	}
	if i := slices.Index(a.Choices, fmt.Sprint(value)); i >= 0 && value != nil {
		return a.members[i]
	}
	return value
}

var (
	titleName = lazy.Compile(`(?i)(?:^|\b)(?:title|subject|summary)$`)
	proseName = lazy.Compile(`(?i)(?:^|\b)(?:body|text|description|message|content|comment|details|notes?)$`)
	kinds     = map[string]tools.Kind{
		"string": tools.Piece, "text": tools.Text, "date": tools.Piece, "datetime": tools.Piece,
		"number": tools.Number, "integer": tools.Integer, "boolean": tools.Boolean,
	}
	layouts = map[string]string{"date": time.DateOnly, "datetime": time.RFC3339, "date-time": time.RFC3339}
)

// ArgsOf flattens a JSON Schema into what a small model can fill. An optional argument that has no flat form
// is left out; a required one is an error.
func ArgsOf(schema json.RawMessage) ([]Arg, error) {
	f := flattener{budget: 50 * maxArgs}
	if json.Unmarshal(schema, &f.root) != nil {
		return nil, locales.Fail(nil, "own.unusable.schema")
	}
	root, _ := f.simple(f.root, 0)
	if typ := typeOf(root); typ != "object" && root["type"] != nil {
		return nil, locales.Fail(nil, "own.unusable.schema")
	}
	args, err := f.object(root, nil)
	if err == nil && (len(args) > maxArgs || f.budget < 0) {
		return nil, locales.Fail(nil, "own.unusable.too_many", "Limit", maxArgs)
	}
	// A title comes before its text, and both after the rest.
	rank := func(a Arg) int {
		return slices.Index([]bool{a.Kind != tools.Text, titleName.MatchString(words.Spaced(a.Name)), true}, true)
	}
	slices.SortStableFunc(args, func(a, b Arg) int { return rank(a) - rank(b) })
	return args, err
}

type flattener struct {
	root Values
	// budget bounds the work on a schema whose references multiply.
	budget int
}

// simple follows references and picks one member of a union. It reports whether null is allowed.
func (f *flattener) simple(node any, depth int) (schema Values, nullable bool) {
	given, _ := node.(Values)
	if f.budget--; depth > 2*maxDepth || f.budget < 0 {
		return Values{"type": "object"}, false
	}
	var members []any
	if ref, ok := given["$ref"].(string); ok {
		members = append(members, lookUp(f.root, strings.Split(ref, "/")[1:]))
	}
	for _, key := range []string{"anyOf", "oneOf", "allOf"} {
		members = append(members, listOf(given[key])...)
	}
	for _, typ := range listOf(given["type"]) {
		members = append(members, Values{"type": typ})
	}
	schema = Values{}
	var choices []any
	preference := []string{"string", "number", "integer", "boolean", "array", "object"}
	for _, member := range members {
		option, null := f.simple(member, depth+1)
		if nullable = nullable || null || option["type"] == "null"; option["type"] == "null" {
			continue
		}
		if len(schema) == 0 || slices.Index(preference, typeOf(option)) < slices.Index(preference, typeOf(schema)) {
			schema = option
		}
		choices = append(choices, listOf(option["enum"])...)
	}
	if schema["enum"] != nil {
		schema["enum"] = choices
	}
	for key, value := range given {
		if key != "type" || listOf(value) == nil {
			schema[key] = value
		}
	}
	if constant, ok := given["const"]; ok {
		schema["enum"] = []any{constant}
	}
	return schema, nullable
}

func listOf(value any) []any {
	list, _ := value.([]any)
	return list
}

func typeOf(schema Values) string {
	if typ, ok := schema["type"].(string); ok {
		return typ
	}
	if schema["properties"] != nil {
		return "object"
	}
	return "string"
}

func (f *flattener) object(schema Values, path []string) (args []Arg, _ error) {
	properties, _ := schema["properties"].(Values)
	required := listOf(schema["required"])
	place := func(name string) int { return cmp.Or(slices.Index(required, any(name))+1, len(required)+1) }
	names := slices.Sorted(maps.Keys(properties))
	slices.SortStableFunc(names, func(a, b string) int { return place(a) - place(b) })
	for _, name := range names {
		own, nullable := f.simple(properties[name], 0)
		needed := place(name) <= len(required)
		found, err := f.property(own, append(slices.Clip(path), name))
		if err != nil && needed {
			return nil, err
		}
		for _, arg := range found {
			arg.sendsNull = needed && (arg.sendsNull || nullable && len(arg.path) == len(path)+1)
			arg.Optional = arg.Optional || !needed || nullable
			args = append(args, arg)
		}
	}
	return args, nil
}

func (f *flattener) property(schema Values, path []string) ([]Arg, error) {
	name := strings.Join(path, "_")
	help, _ := schema["description"].(string)
	arg := Arg{path: path, Param: tools.Param{Name: name, Help: words.Clip(words.OneLine(help), maxHelp), List: typeOf(schema) == "array"}}
	if arg.List {
		schema, _ = f.simple(schema["items"], 0)
	} else if schema["properties"] != nil && len(path) < maxDepth {
		return f.object(schema, path)
	}
	if arg.Kind = kinds[typeOf(schema)]; arg.Kind == "" {
		return nil, locales.Fail(nil, "own.unusable.argument", "Name", name)
	}
	for _, member := range listOf(schema["enum"]) {
		if member != nil && member != "" {
			arg.Kind, arg.Choices, arg.members = tools.Choice, append(arg.Choices, plain(member)), append(arg.members, member)
		}
	}
	if spaced := words.Spaced(name); arg.Kind == tools.Piece && !arg.List {
		if arg.Layout = layouts[fmt.Sprint(schema["format"])]; titleName.MatchString(spaced) || proseName.MatchString(spaced) {
			arg.Kind = tools.Text
		}
	}
	return []Arg{arg}, nil
}
