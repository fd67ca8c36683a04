package configs

import (
	"errors"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"go.yaml.in/yaml/v3"

	"github.com/nod/nod/locales"
)

var errorLine = regexp.MustCompile(`^yaml: line (\d+):`)

// yamlFile gathers the entries of nod.yaml. Values stay text, so that an id or a
// password is never taken for a number.
type yamlFile struct {
	path           string
	keys, sections []string
	lists          []string
	entries        source
	accounts       []Account // with nothing but their names
	own            Own
	warnings       []error
}

func newYAMLFile(path string) yamlFile {
	file := yamlFile{path: path, entries: source{}, sections: append([]string{accountsKey, databasesKey}, ownKeys...)}
	file.expect(fields(&Settings{}))
	return file
}

func readYAML(path string) (yamlFile, error) {
	file := newYAMLFile(path)
	text, err := readText(path)
	if err != nil {
		return file, err
	}
	err = file.read(text)
	return file, err
}

func (y *yamlFile) expect(all []field) {
	for _, f := range all {
		y.keys = append(y.keys, f.key)
		for dot := strings.LastIndex(f.key, "."); dot > 0; dot = strings.LastIndex(f.key[:dot], ".") {
			y.sections = append(y.sections, f.key[:dot])
		}
		if _, list := f.value.Interface().([]string); list || f.tag.Get("as") == "ollama" {
			y.lists = append(y.lists, f.key)
		}
	}
}

func plainKey(written string) string { return strings.ReplaceAll(strings.ToLower(written), "-", "_") }

func (y *yamlFile) read(text string) error {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil { // of which only the line is kept: the rest may quote a secret
			where := y.path
			if found := errorLine.FindStringSubmatch(err.Error()); found != nil {
				where += ":" + found[1]
			}
			return locales.Fail(nil, "settings.bad_yaml", "Where", where)
		}
		if err := y.section("", document.Content[0]); err != nil {
			return err
		}
	}
}

func (y *yamlFile) section(prefix string, node *yaml.Node) error {
	if node.Kind != yaml.MappingNode && node.Tag != "!!null" {
		example := y.keys[slices.IndexFunc(y.keys, func(key string) bool { return strings.HasPrefix(key, prefix) })]
		return locales.Fail(nil, "settings.not_section", "Where", place(y.path, node.Line), "Key", example)
	}
	for pair := range slices.Chunk(node.Content, 2) {
		key := prefix + plainKey(pair[0].Value)
		where := place(y.path, pair[0].Line)
		var err error
		switch {
		case key == databasesKey:
			err = y.databaseList(pair[1])
		case key == accountsKey:
			err = y.accountList(pair[1])
		case slices.Contains(ownKeys, key):
			err = y.ownSection(key, pair[1])
		case slices.Contains(y.keys, key):
			err = y.value(key, where, pair[1])
		case slices.Contains(y.sections, key):
			err = y.section(key+".", pair[1])
		default:
			y.warnings = append(y.warnings, locales.Fail(nil, "settings.unknown",
				"Where", where, "Key", prefix+pair[0].Value, "Nearest", y.nearest(key)))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (y *yamlFile) value(key, where string, node *yaml.Node) error {
	if earlier, found := y.entries[variable(key)]; found {
		return locales.Fail(nil, "settings.twice", "Key", key, "Where", where, "Earlier", earlier.where)
	}
	items := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode && slices.Contains(y.lists, key) {
		items = node.Content
	}
	var texts []string
	for _, item := range items {
		if item.Kind == yaml.AliasNode {
			item = item.Alias
		}
		// An unquoted password that starts with ! or & is read as a tag or an anchor.
		swallowed := item.Value == "" && (item.Anchor != "" || item.Style&yaml.TaggedStyle != 0)
		if item.Kind != yaml.ScalarNode || swallowed {
			return locales.Fail(nil, "settings.not_value", "Key", key, "Where", where)
		}
		if item.Tag != "!!null" {
			texts = append(texts, item.Value)
		}
	}
	e := entry{text: strings.Join(texts, ","), where: where, dir: filepath.Dir(y.path)}
	if node.Kind == yaml.SequenceNode {
		e.items = texts
	}
	y.entries[variable(key)] = e
	return nil
}

// nearest names the key that was misspelt or wrongly indented, or nothing if none is close.
func (y *yamlFile) nearest(given string) string {
	leaf := func(key string) string { return key[strings.LastIndex(key, ".")+1:] }
	best, least := "", min(len(leaf(given))/3+2, 6)
	for _, key := range slices.Concat(y.keys, y.sections) {
		distance := levenshtein.ComputeDistance(given, key)
		if leaf(given) == leaf(key) {
			distance = min(distance, 2)
		}
		if distance < least {
			best, least = key, distance
		}
	}
	return best
}
