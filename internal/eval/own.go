package eval

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/locales"
)

// maxCaseFile is far above a file of hundreds of cases.
const maxCaseFile = 4 << 20

// Load reads a user's cases from a YAML file, or from those in a folder. Their suites' names start with "my_".
func Load(path string) ([]Case, error) {
	files := []string{path}
	if entries, err := os.ReadDir(path); err == nil {
		files = nil
		for _, entry := range entries {
			if ext := strings.ToLower(filepath.Ext(entry.Name())); (ext == ".yaml" || ext == ".yml") && entry.Name()[0] != '.' {
				files = append(files, filepath.Join(path, entry.Name()))
			}
		}
	}
	var all []Case
	taken := map[string]bool{}
	for _, file := range files {
		cases, err := loadFile(file, taken)
		if err != nil {
			return nil, err
		}
		all = append(all, cases...)
	}
	return all, nil
}

var yamlLine = lazy.Compile(`line (\d+): (.*?)(?: in type \S+)?(?:\n|$)`)

func loadFile(file string, taken map[string]bool) ([]Case, error) {
	if info, err := os.Stat(file); err != nil || info.Size() > maxCaseFile {
		return nil, locales.Fail(err, "eval.file.unreadable", "Path", file)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, locales.Fail(err, "eval.file.unreadable", "Path", file)
	}
	refuse := func(line int, key, value string) error {
		return locales.Fail(nil, "eval.file."+key, "Where", fmt.Sprintf("%s:%d", file, line), "Value", value)
	}
	cases, err := parse(filepath.Base(file), data)
	if errors.Is(err, io.EOF) {
		return nil, nil
	}
	var nodes []yaml.Node
	if decoder := yaml.NewDecoder(bytes.NewReader(data)); err == nil {
		var more yaml.Node
		if err = decoder.Decode(&nodes); err == nil && decoder.Decode(&more) == nil {
			return nil, refuse(more.Line, "yaml", "---")
		}
	}
	if err != nil {
		if found := yamlLine.FindStringSubmatch(err.Error()); found != nil {
			line, _ := strconv.Atoi(found[1])
			return nil, refuse(line, "yaml", found[2])
		}
		return nil, refuse(1, "yaml", errors.Unwrap(err).Error())
	}
	nodes = slices.DeleteFunc(nodes, func(n yaml.Node) bool { return n.Tag == "!!null" })
	for i := range cases {
		c := &cases[i]
		c.Suite = "my_" + c.Suite
		key, value := c.mend()
		if key == "" && taken[c.key()] {
			key, value = "twice", c.Name
		}
		if taken[c.key()] = true; key != "" {
			return nil, refuse(max(lineOf(&nodes[i], value), nodes[i].Line), key, value)
		}
	}
	return cases, nil
}

// mend settles a case's language, and names the first thing that is wrong with it, if any.
func (c *Case) mend() (key, value string) {
	if c.Name == "" || len(c.Turns) == 0 {
		return "incomplete", ""
	}
	lang, known := locales.Parse(string(c.Lang))
	if c.Lang == "" {
		if lang, known = locales.Detect(c.Turns[0].Say); !known {
			lang, known = locales.English, true
		}
	}
	if !known {
		return "lang", string(c.Lang)
	}
	c.Lang = lang
	if _, err := (Case{Zone: c.Zone}).start(); err != nil {
		return "zone", c.Zone
	}
	if _, err := c.start(); err != nil {
		return "now", c.Now
	}
	patterns := slices.Concat(c.End.Mails, c.End.Tickets, c.End.Events, c.End.Schedules, c.End.Facts)
	for _, subjects := range c.End.Folders {
		patterns = append(patterns, subjects...)
	}
	for _, turn := range c.Turns {
		patterns = slices.Concat(patterns, turn.Says, turn.Never)
	}
	for _, pattern := range patterns {
		if _, err := regexp.Compile(pattern); err != nil {
			return "pattern", pattern
		}
	}
	return "", ""
}

// lineOf returns the first line under a node that holds a value, or zero.
func lineOf(node *yaml.Node, value string) int {
	if node.Kind == yaml.ScalarNode && node.Value == value {
		return node.Line
	}
	for _, child := range node.Content {
		if line := lineOf(child, value); line > 0 {
			return line
		}
	}
	return 0
}
