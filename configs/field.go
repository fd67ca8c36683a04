package configs

import (
	"reflect"
	"strings"
)

// field is one key of Settings.
type field struct {
	key   string // dotted: model.keep_alive
	value reflect.Value
	tag   reflect.StructTag
}

func (f field) secret() bool { return f.tag.Get("secret") == "true" }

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
