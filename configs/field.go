package configs

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// field is one key of Settings.
type field struct {
	key   string // dotted: model.keep_alive
	value reflect.Value
	tag   reflect.StructTag
}

func (f field) secret() bool { return f.tag.Get("secret") == "true" }

// text returns the value as it could be typed.
func (f field) text() string {
	if list, ok := f.value.Interface().([]string); ok {
		return strings.Join(list, ", ")
	}
	return fmt.Sprint(f.value.Interface())
}

// node returns the value for a YAML file, or nil where the entry that set it is blank.
func (f field) node(typed entry) *yaml.Node {
	list, isList := f.value.Interface().([]string)
	switch {
	case typed.text == "":
		return nil
	case isList:
		node := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
		for _, item := range list {
			node.Content = append(node.Content, &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: item})
		}
		return node
	case f.value.Kind() == reflect.String:
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: f.text()}
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Value: strings.TrimSpace(typed.text)}
}

// sameAs reports whether an entry gives the value that the field has.
func (f field) sameAs(e entry) bool {
	other := field{f.key, reflect.New(f.value.Type()).Elem(), f.tag}
	return e.text != "" && other.set(e, machine{}) == nil && reflect.DeepEqual(other.value.Interface(), f.value.Interface())
}

func fieldNamed(s *Settings, key string) (field, bool) {
	all := fields(s)
	if i := slices.IndexFunc(all, func(f field) bool { return f.key == key }); i >= 0 {
		return all[i], true
	}
	return field{}, false
}

func variable(key string) string { return "NOD_" + strings.ToUpper(strings.ReplaceAll(key, ".", "_")) }

func fields(s *Settings) []field {
	all := fieldsUnder("", reflect.ValueOf(s).Elem())
	for i := range s.Accounts {
		all = append(all, s.Accounts[i].fields()...)
	}
	for i := range s.Databases {
		all = append(all, s.Databases[i].field())
	}
	return all
}

func fieldsUnder(prefix string, section reflect.Value) []field {
	var all []field
	for declared, value := range section.Fields() {
		switch name := declared.Tag.Get("yaml"); {
		case name == "-":
		case value.Kind() == reflect.Struct:
			all = append(all, fieldsUnder(prefix+name+".", value)...)
		default:
			all = append(all, field{key: prefix + name, value: value, tag: declared.Tag})
		}
	}
	return all
}
