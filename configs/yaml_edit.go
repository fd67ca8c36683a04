package configs

import (
	"errors"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// yamlPair is a key in a file, with its value and the mapping that holds it.
type yamlPair struct {
	dotted             string
	key, value, parent *yaml.Node
}

// setKey gives a dotted key a value, or removes it for nil. It rewrites only that key's lines,
// since encoding the whole file would move its comments and drop its blank lines.
func setKey(text, key string, value *yaml.Node) (string, error) {
	var way []yamlPair
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return "", errors.New("the file is not YAML") // the library's message may quote a secret
		}
		if document.Content[0].Style&yaml.FlowStyle != 0 {
			return "", errors.New("the whole file is in braces")
		}
		way = further(way, wayTo(document.Content[0], "", key))
	}
	lines := slices.Collect(strings.Lines(ended(text)))
	if len(way) == 0 {
		added, err := encode(nested(key, value), 0)
		return ended(text) + added, err
	}
	last := way[len(way)-1]
	rest := strings.TrimPrefix(key, last.dotted+".")
	// What is in braces shares its lines, so all of that is written again.
	outer := slices.IndexFunc(way, func(p yamlPair) bool { return p.value.Kind == yaml.MappingNode && p.value.Style&yaml.FlowStyle != 0 })
	target := last
	if outer >= 0 {
		target = way[outer]
	}
	from, to := target.key.Line-1, endOf(lines, target.key)
	switch exact := last.dotted == key; {
	case !exact && value == nil:
		return text, nil
	case value == nil && last.parent.Style&yaml.FlowStyle == 0:
		return strings.Join(slices.Delete(lines, from, to), ""), nil
	case value == nil:
		at := slices.Index(last.parent.Content, last.key)
		last.parent.Content = slices.Delete(last.parent.Content, at, at+2)
	case exact:
		replace(last.key, last.value, value)
	case outer < 0 && last.value.Value == "": // a section in lines, perhaps still empty
		indent := last.key.Column + 1
		if len(last.value.Content) > 0 {
			indent = last.value.Content[0].Column - 1
		}
		added, err := encode(nested(rest, value), indent)
		return strings.Join(slices.Insert(lines, to, added), ""), err
	default:
		*last.value = yaml.Node{
			Kind: yaml.MappingNode, Style: yaml.FlowStyle, LineComment: last.value.LineComment,
			Content: append(last.value.Content, nested(rest, value).Content...),
		}
	}
	name := &yaml.Node{Kind: yaml.ScalarNode, Value: target.key.Value, LineComment: target.key.LineComment}
	target.value.HeadComment, target.value.FootComment = "", "" // they are outside the lines that go
	written, err := encode(&yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{name, target.value}}, target.key.Column-1)
	return strings.Join(slices.Replace(lines, from, to, written), ""), err
}

// replace puts a value in an old one's place, and keeps the anchor and the comments that still have a place.
func replace(key, old, value *yaml.Node) {
	if value.LineComment, value.Anchor = old.LineComment, old.Anchor; old.Kind == yaml.SequenceNode && value.Kind == yaml.SequenceNode {
		value.Style = old.Style
	} else if key.LineComment != "" {
		value.LineComment, key.LineComment = key.LineComment, ""
	}
	for _, item := range value.Content {
		if i := slices.IndexFunc(old.Content, func(was *yaml.Node) bool { return was.Value == item.Value }); i >= 0 {
			item.HeadComment, item.LineComment = old.Content[i].HeadComment, old.Content[i].LineComment
		}
	}
	*old = *value
}

// wayTo returns the pairs that lead to a key, or as far towards it as any do.
func wayTo(mapping *yaml.Node, prefix, key string) (way []yamlPair) {
	if mapping.Kind != yaml.MappingNode {
		return nil
	}
	for pair := range slices.Chunk(mapping.Content, 2) {
		if dotted := prefix + plainKey(pair[0].Value); strings.HasPrefix(key+".", dotted+".") {
			way = further(way, append([]yamlPair{{dotted, pair[0], pair[1], mapping}}, wayTo(pair[1], dotted+".", key)...))
		}
	}
	return way
}

func further(a, b []yamlPair) []yamlPair {
	if len(a) == 0 || len(b) > 0 && len(b[len(b)-1].dotted) > len(a[len(a)-1].dotted) {
		return b
	}
	return a
}

// endOf returns the index after the last line of a key's value.
func endOf(lines []string, key *yaml.Node) int {
	end := key.Line
	for i := key.Line; i < len(lines); i++ {
		content := strings.TrimLeft(lines[i], " ")
		if strings.TrimSpace(content) == "" || content[0] == '#' {
			continue
		}
		indent := len(lines[i]) - len(content)
		continues := strings.HasPrefix(content, "- ") || content[0] == ']' || content[0] == '}'
		if indent < key.Column-1 || indent == key.Column-1 && !continues {
			break
		}
		end = i + 1
	}
	return end
}

// nested returns the mappings that put a value under a dotted key.
func nested(key string, value *yaml.Node) *yaml.Node {
	for _, name := range slices.Backward(strings.Split(key, ".")) {
		if value != nil {
			value = &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{{Kind: yaml.ScalarNode, Value: name}, value}}
		}
	}
	return value
}

func encode(node *yaml.Node, indent int) (string, error) {
	if node == nil {
		return "", nil
	}
	var flat, indented strings.Builder
	encoder := yaml.NewEncoder(&flat)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(node), encoder.Close())
	for line := range strings.Lines(flat.String()) {
		indented.WriteString(strings.Repeat(" ", indent) + line)
	}
	return indented.String(), err
}

func ended(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + "\n"
}
