package flow

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"

	"github.com/nod/nod/locales"
)

// Scope is what a step's expressions can name.
type Scope map[string]any

// NewScope returns a scope of some values. It also has "lang", and t(key, name, value, …) for a text in locales.
func NewScope(lang locales.Lang, values map[string]any) Scope {
	s := Scope{"lang": string(lang), "t": lang.T}
	maps.Copy(s, values)
	return s
}

// With returns the scope with one more name.
func (s Scope) With(name string, value any) Scope {
	more := maps.Clone(s)
	more[name] = value
	return more
}

// Eval returns an expression's value.
func (s Scope) Eval(code string) (any, error) {
	// The names are declared, so that one such as "count" is the scope's and not the language's function.
	program, err := expr.Compile(code, expr.Env(map[string]any(s)), expr.AllowUndefinedVariables(), expr.DisableBuiltin("now"))
	if err != nil {
		return nil, err
	}
	return expr.Run(program, map[string]any(s))
}

// Holds reports whether a condition is met. An empty one is.
func (s Scope) Holds(code string) (bool, error) {
	if code == "" {
		return true, nil
	}
	value, err := s.Eval(code)
	if err != nil || value == nil {
		return false, err
	}
	if step, isStep := value.(Value); isStep {
		return step.OK, nil
	}
	if v := reflect.ValueOf(value); v.Kind() == reflect.Slice || v.Kind() == reflect.Map {
		return v.Len() > 0, nil
	}
	return !reflect.ValueOf(value).IsZero(), nil
}

// List returns the items that an expression yields. Nil has none, and a step stands for the list in its result.
func (s Scope) List(code string) ([]any, error) {
	value, err := s.Eval(code)
	if step, isStep := value.(Value); isStep {
		value = step.rows()
	}
	if err != nil || value == nil {
		return nil, err
	}
	v := reflect.ValueOf(value)
	if v.Kind() != reflect.Slice {
		return nil, fmt.Errorf("%s is not a list", code)
	}
	items := make([]any, v.Len())
	for i := range items {
		items[i] = v.Index(i).Interface()
	}
	return items, nil
}

// rows returns the runs of a step with Each, or else the longest list at the top of its data.
func (v Value) rows() any {
	if v.Items != nil {
		return v.Items
	}
	longest, _ := v.Data.([]any)
	fields, _ := v.Data.(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if list, _ := fields[name].([]any); len(list) > len(longest) {
			longest = list
		}
	}
	return longest
}

// Args lays a step's With, worked out, over its literal arguments. Those named in texts are put in words, whatever their type.
func (s Scope) Args(literal json.RawMessage, with map[string]any, texts ...string) (json.RawMessage, error) {
	args := map[string]any{}
	if len(literal) > 0 {
		if err := json.Unmarshal(literal, &args); err != nil {
			return nil, err
		}
	}
	for name, template := range with {
		value, err := mapStrings(template, s.expand)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if slices.Contains(texts, name) {
			value = wording(value)
		}
		if value != nil && value != "" {
			args[name] = value
		}
	}
	return json.Marshal(args)
}

func (s Scope) expand(template string) (any, error) {
	parts, err := partsOf(template)
	var text strings.Builder
	for _, p := range parts {
		if text.WriteString(p.text); p.code == "" {
			continue
		}
		value, err := s.Eval(p.code)
		if step, isStep := value.(Value); isStep {
			value = step.Text
		}
		if err != nil || len(parts) == 1 && p.text == "" {
			return value, err
		}
		text.WriteString(wording(value))
	}
	return strings.TrimSpace(text.String()), err
}

// wording puts a value in a text. A list has an item to a line.
func wording(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case Value:
		return v.Text
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case map[string]any:
		var fields []string
		for _, name := range slices.Sorted(maps.Keys(v)) {
			fields = append(fields, name+": "+wording(v[name]))
		}
		return strings.Join(fields, ", ")
	}
	list := reflect.ValueOf(value)
	if list.Kind() != reflect.Slice {
		return fmt.Sprint(value)
	}
	lines := make([]string, list.Len())
	for i := range lines {
		lines[i] = wording(list.Index(i).Interface())
	}
	return strings.Join(lines, "\n")
}

// Literal returns a template that yields a text as it is.
func Literal(text string) string { return strings.ReplaceAll(text, "${", "${'$'}{") }

// part is some text, and the expression that follows it, if any.
type part struct{ text, code string }

func partsOf(template string) ([]part, error) {
	var parts []part
	for template != "" {
		text, rest, found := strings.Cut(template, "${")
		if !found {
			return append(parts, part{text: text}), nil
		}
		end, err := closingBrace(rest)
		if err != nil {
			return nil, err
		}
		parts, template = append(parts, part{text, rest[:end]}), rest[end+1:]
	}
	return parts, nil
}

// closingBrace finds the first brace before which there is a whole expression, since one may hold braces itself.
func closingBrace(text string) (int, error) {
	first := errors.New("a ${ is not closed")
	for i, tried := 0, false; i < len(text); i++ {
		if text[i] != '}' {
			continue
		}
		_, err := parser.Parse(text[:i])
		if err == nil {
			return i, nil
		}
		if !tried {
			first, tried = err, true
		}
	}
	return 0, first
}

func mapStrings(value any, change func(string) (any, error)) (_ any, err error) {
	switch v := value.(type) {
	case string:
		return change(v)
	case []any:
		list := make([]any, len(v))
		for i := 0; i < len(v) && err == nil; i++ {
			list[i], err = mapStrings(v[i], change)
		}
		return list, err
	case map[string]any:
		fields := map[string]any{}
		for name, field := range v {
			if fields[name], err = mapStrings(field, change); err != nil {
				return nil, err
			}
		}
		return fields, nil
	}
	return value, nil
}

type nameCollector struct{ used, declared []string }

func (c *nameCollector) Visit(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.IdentifierNode:
		c.used = append(c.used, n.Value)
	case *ast.VariableDeclaratorNode:
		c.declared = append(c.declared, n.Name)
	}
}

func namesIn(code string) ([]string, error) {
	if code == "" {
		return nil, nil
	}
	tree, err := parser.Parse(code)
	if err != nil {
		return nil, err
	}
	var c nameCollector
	ast.Walk(&tree.Node, &c)
	return slices.DeleteFunc(c.used, func(name string) bool { return slices.Contains(c.declared, name) }), nil
}

// isFree reports a word that the language reads as a name, and not as an operator or a constant.
func isFree(name string) bool {
	names, _ := namesIn(name)
	return len(names) == 1
}
