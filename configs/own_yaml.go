package configs

import (
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/nod/nod/locales"
)

var (
	ownKeys = []string{"tools", "mcp", "functions"}
	ownName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_.-]{0,63}$`)
)

// ownSection reads a section of Own. An unknown key is refused: a slip there would change what a tool sends.
func (y *yamlFile) ownSection(key string, node *yaml.Node) error {
	section := keysOf(reflect.ValueOf(&y.own).Elem())
	return y.decode(section[slices.IndexFunc(section, func(f field) bool { return f.key == key })], key, node)
}

func keysOf(section reflect.Value) (all []field) {
	for declared, value := range section.Fields() {
		if declared.Anonymous {
			all = append(all, keysOf(value)...)
		} else if name := declared.Tag.Get("yaml"); name != "" {
			all = append(all, field{key: name, value: value, tag: declared.Tag})
		}
	}
	return all
}

func (y *yamlFile) refuse(cause, key string, node *yaml.Node, pairs ...any) error {
	return locales.Fail(nil, cause, append(pairs, "Key", key, "Where", place(y.path, node.Line))...)
}

func (y *yamlFile) decode(f field, key string, node *yaml.Node) (err error) {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if node.Tag == "!!null" {
		return nil
	}
	switch target := f.value.Addr().Interface().(type) {
	case *any:
		*target, err = y.tree(key, node)
		if node.Kind == yaml.ScalarNode {
			return y.refuse("own.settings.not_section", key, node)
		}
		return err
	case *map[string]string:
		*target = map[string]string{}
		return y.pairs(key, node, func(name, value *yaml.Node) (err error) {
			(*target)[name.Value], err = y.text(key+"."+name.Value, value)
			return err
		})
	case *[]string:
		*target, err = y.list(f, key, node)
		return err
	}
	if f.value.Kind() == reflect.Slice {
		return y.pairs(key, node, func(name, value *yaml.Node) error { return y.named(f.value, key, name, value) })
	}
	text, err := y.text(key, node)
	if f.key = key; err != nil || text == "" {
		return err
	}
	return f.set(entry{text: text, where: place(y.path, node.Line)}, machine{})
}

// named appends one declaration to a list.
func (y *yamlFile) named(list reflect.Value, key string, name, node *yaml.Node) error {
	if key += "." + name.Value; !ownName.MatchString(name.Value) {
		return y.refuse("own.settings.bad_name", key, name)
	}
	list.Set(reflect.Append(list, reflect.Zero(list.Type().Elem())))
	item := list.Index(list.Len() - 1)
	item.FieldByName("Name").SetString(name.Value)
	item.FieldByName("Where").SetString(place(y.path, name.Line))
	switch declared := item.Addr().Interface().(type) {
	case *MCPServer:
		declared.Dir = filepath.Dir(y.path)
	case *Argument:
		if node.Kind == yaml.ScalarNode && node.Value != "" {
			return y.refuse("own.settings.bare_argument", key, name)
		}
	}
	known := keysOf(item)
	return y.pairs(key, node, func(name, value *yaml.Node) error {
		var keys []string
		for _, f := range known {
			if keys = append(keys, f.key); f.key == plainKey(name.Value) {
				return y.decode(f, key+"."+f.key, value)
			}
		}
		return y.refuse("own.settings.unknown", key+"."+name.Value, name, "Known", strings.Join(keys, ", "))
	})
}

func (y *yamlFile) pairs(key string, node *yaml.Node, visit func(name, value *yaml.Node) error) error {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if node.Kind != yaml.MappingNode && node.Tag != "!!null" {
		return y.refuse("own.settings.not_section", key, node)
	}
	lines := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		if earlier, twice := lines[plainKey(pair[0].Value)]; twice {
			return y.refuse("settings.twice", key+"."+pair[0].Value, pair[0], "Earlier", place(y.path, earlier))
		}
		lines[plainKey(pair[0].Value)] = pair[0].Line
		if err := visit(pair[0], pair[1]); err != nil {
			return err
		}
	}
	return nil
}

// unquotedSlot reads {name}, which YAML takes for a mapping.
func unquotedSlot(node *yaml.Node) (string, bool) {
	if node.Kind != yaml.MappingNode || node.Style != yaml.FlowStyle || len(node.Content) != 2 || node.Content[1].Tag != "!!null" || node.Content[1].Value != "" {
		return "", false
	}
	return "{" + node.Content[0].Value + "}", true
}

func (y *yamlFile) text(key string, node *yaml.Node) (string, error) {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if slot, ok := unquotedSlot(node); ok {
		return slot, nil
	}
	if node.Kind != yaml.ScalarNode || node.Value == "" && (node.Anchor != "" || node.Style&yaml.TaggedStyle != 0) {
		return "", y.refuse("settings.not_value", key, node)
	}
	return node.Value, nil
}

func (y *yamlFile) list(f field, key string, node *yaml.Node) (texts []string, _ error) {
	items := node.Content
	if node.Kind != yaml.SequenceNode {
		items = []*yaml.Node{node}
	}
	for _, item := range items {
		text, err := y.text(key, item)
		switch {
		case err != nil:
			return nil, err
		case f.tag.Get("as") == "ids":
			texts = append(texts, readIDs(text)...)
		case f.tag.Get("as") == "list", f.key == "choices" && item == node:
			texts = append(texts, listItem.FindAllString(text, -1)...)
		case f.key == "args" && item == node:
			texts = strings.Fields(text)
		default:
			texts = append(texts, text)
		}
	}
	return texts, nil
}

// tree reads a JSON body. It follows no alias, so it is no larger than its text.
func (y *yamlFile) tree(key string, node *yaml.Node) (value any, err error) {
	_, isSlot := unquotedSlot(node)
	switch {
	case node.Kind == yaml.MappingNode && !isSlot:
		object := map[string]any{}
		return object, y.pairs(key, node, func(name, value *yaml.Node) (err error) {
			object[name.Value], err = y.tree(key+"."+name.Value, value)
			return err
		})
	case node.Kind == yaml.SequenceNode:
		items := make([]any, len(node.Content))
		for i, item := range node.Content {
			if items[i], err = y.tree(key, item); err != nil {
				return nil, err
			}
		}
		return items, nil
	case node.Tag == "!!null", node.Tag == "!!bool", jsonNumber.MatchString(node.Value) && node.Tag != "!!str":
		err = node.Decode(&value)
		return value, err
	}
	return y.text(key, node)
}

var jsonNumber = regexp.MustCompile(`^-?(0|[1-9]\d{0,14})(\.\d+)?$`)
