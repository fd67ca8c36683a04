package routines

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/nod/nod/internal/flow"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/tools"
)

// maxDepth bounds the nesting of a step's arguments.
const maxDepth = 10

var errorLine = lazy.Compile(`^yaml: line (\d+):`)

// file is a routine as it was written.
type file struct {
	Routine
	description, examples string
	// like and unattended are as in tools.Spec, and offered is the condition for a place in the list.
	like, unattended, offered string
	added                     bool
	path                      string
	// lines holds the line of each path, such as "steps.2.args.to".
	lines map[string]int
}

// at names the file and the line of a path, or of the nearest that holds it.
func (f *file) at(path string) string {
	for path != "" && f.lines[path] == 0 {
		path = path[:max(strings.LastIndex(path, "."), 0)]
	}
	return f.line(f.lines[path])
}

func (f *file) line(n int) string { return fmt.Sprintf("%s:%d", f.path, max(n, 1)) }

// reader reads the value at a path. Every scalar stays text, since a tool converts its own arguments.
type reader func(path string, node *yaml.Node) error

func parse(path, text string) (file, error) {
	f := file{path: path, lines: map[string]int{}}
	var root *yaml.Node
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF) && root == nil:
			return f, fault(f.line(1), "lacks", "steps")
		case errors.Is(err, io.EOF):
			err = f.routine(root)
			return f, err
		case err != nil:
			line := "1"
			if found := errorLine.FindStringSubmatch(err.Error()); found != nil {
				line = found[1]
			}
			return f, fault(path+":"+line, "yaml", "")
		case document.Content[0].Tag == "!!null":
		case root != nil:
			return f, fault(f.line(document.Line), "second", "")
		default:
			root = document.Content[0]
		}
	}
}

func (f *file) routine(root *yaml.Node) error {
	var examples []string
	err := f.section(map[string]reader{
		"name": f.text(&f.Name), "title": f.text(&f.Title), "description": f.text(&f.description), "like": f.text(&f.like), "offered": f.text(&f.offered),
		"unattended": f.text(&f.unattended), "examples": f.texts(&examples), "params": f.list(f.param), "steps": f.list(f.step),
	})("", root)
	f.examples = strings.Join(examples, "\n")
	return err
}

func (f *file) param(path string, node *yaml.Node) error {
	var p Param
	var kind string
	err := f.section(map[string]reader{
		"name": f.text(&p.Name), "kind": f.text(&kind), "help": f.text(&p.Help), "optional": f.flag(&p.Optional), "list": f.flag(&p.List),
		"default": f.text(&p.Default), "ask": f.text(&p.Ask), "choices": f.choices(&p.Choices),
	})(path, node)
	if p.Kind = tools.Kind(cmp.Or(strings.ToLower(kind), string(tools.Name))); kind == "" && len(p.Choices) > 0 {
		p.Kind = tools.Choice
	}
	f.Params = append(f.Params, p)
	return err
}

func (f *file) choices(into *[]Choice) reader {
	return func(path string, node *yaml.Node) error {
		if node.Kind == yaml.MappingNode {
			return f.pairs(path, node, func(path, value string, node *yaml.Node) error {
				*into = append(*into, Choice{Value: value})
				return f.text(&(*into)[len(*into)-1].Label)(path, node)
			})
		}
		var values []string
		err := f.texts(&values)(path, node)
		for _, value := range values {
			*into = append(*into, Choice{Value: value})
		}
		return err
	}
}

func (f *file) step(path string, node *yaml.Node) error {
	var s flow.Step
	err := f.section(map[string]reader{
		"tool": f.text(&s.Tool), "role": f.text(&s.Role), "id": f.text(&s.ID), "label": f.text(&s.Label), "if": f.text(&s.If), "each": f.text(&s.Each),
		"after": f.texts(&s.After), "instead_of": f.text(&s.InsteadOf), "optional": f.flag(&s.Optional), "quiet": f.flag(&s.Quiet),
		"args": func(path string, node *yaml.Node) (err error) {
			s.With, err = f.object(path, node, 0)
			return err
		},
	})(path, node)
	s.If, s.Each = bare(s.If), bare(s.Each)
	f.Steps = append(f.Steps, s)
	return err
}

// bare takes an expression out of the ${…} that only arguments need.
func bare(code string) string {
	if strings.HasPrefix(code, "${") && strings.HasSuffix(code, "}") && strings.Count(code, "${") == 1 {
		return code[2 : len(code)-1]
	}
	return code
}

func (f *file) object(path string, node *yaml.Node, depth int) (map[string]any, error) {
	object := map[string]any{}
	return object, f.pairs(path, node, func(path, name string, node *yaml.Node) (err error) {
		object[name], err = f.tree(path, node, depth+1)
		return err
	})
}

func (f *file) tree(path string, node *yaml.Node, depth int) (any, error) {
	switch {
	case depth > maxDepth:
		return nil, fault(f.line(node.Line), "deep", "", fmt.Sprint(maxDepth))
	case node.Kind == yaml.MappingNode:
		return f.object(path, node, depth)
	case node.Kind == yaml.SequenceNode:
		items := []any{}
		err := f.list(func(path string, node *yaml.Node) error {
			item, err := f.tree(path, node, depth+1)
			items = append(items, item)
			return err
		})(path, node)
		return items, err
	}
	var text string
	err := f.text(&text)(path, node)
	return text, err
}

func (f *file) section(keys map[string]reader) reader {
	return func(path string, node *yaml.Node) error {
		return f.pairs(path, node, func(inner, name string, value *yaml.Node) error {
			key := strings.ReplaceAll(strings.ToLower(name), "-", "_")
			read, ok := keys[key]
			if !ok {
				return fault(f.at(inner), "key", name, slices.Sorted(maps.Keys(keys))...)
			}
			plain := strings.TrimSuffix(inner, name) + key
			f.lines[plain] = f.lines[inner]
			return read(plain, value)
		})
	}
}

func (f *file) pairs(path string, node *yaml.Node, visit func(path, name string, value *yaml.Node) error) error {
	if node.Kind != yaml.MappingNode && node.Tag != "!!null" {
		return fault(f.line(node.Line), "not_section", "")
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(node.Content, 2) {
		name := pair[0].Value
		if seen[strings.ToLower(name)] {
			return fault(f.line(pair[0].Line), "twice", name)
		}
		inner := strings.TrimPrefix(path+"."+name, ".")
		seen[strings.ToLower(name)], f.lines[inner] = true, pair[0].Line
		if err := visit(inner, name, pair[1]); err != nil {
			return err
		}
	}
	return nil
}

func (f *file) list(read reader) reader {
	return func(path string, node *yaml.Node) error {
		if node.Kind != yaml.SequenceNode && node.Tag != "!!null" {
			return fault(f.line(node.Line), "not_list", "")
		}
		for i, item := range node.Content {
			inner := fmt.Sprint(path, ".", i)
			f.lines[inner] = item.Line
			if err := read(inner, item); err != nil {
				return err
			}
		}
		return nil
	}
}

func (f *file) text(into *string) reader {
	return func(_ string, node *yaml.Node) error {
		// YAML takes an unquoted "!x", "&x" or "*x" for a tag, an anchor or an alias, and drops those words.
		if node.Kind != yaml.ScalarNode || node.Anchor != "" || node.Style&yaml.TaggedStyle != 0 {
			return fault(f.line(node.Line), "not_value", "")
		}
		if node.Tag != "!!null" {
			*into = strings.TrimSpace(node.Value)
		}
		return nil
	}
}

// texts reads a list, or one value in its place.
func (f *file) texts(into *[]string) reader {
	one := func(path string, node *yaml.Node) error {
		var text string
		err := f.text(&text)(path, node)
		if text != "" {
			*into = append(*into, text)
		}
		return err
	}
	return func(path string, node *yaml.Node) error {
		if node.Kind == yaml.SequenceNode {
			return f.list(one)(path, node)
		}
		return one(path, node)
	}
}

func (f *file) flag(into *bool) reader {
	return func(_ string, node *yaml.Node) error {
		if node.Decode(into) != nil {
			return fault(f.line(node.Line), "not_flag", node.Value)
		}
		return nil
	}
}
