package tools

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
)

// Example is a request as a person might type it, with the arguments that it holds.
// It teaches the router, shows the model what to do, and gives code the words around a value.
type Example struct {
	Text   string
	Lang   locales.Lang
	Values []Value
}

// Value is one argument in an example.
type Value struct {
	Param string
	Text  string
	// Start is its byte offset in the example, or -1 if it had to be written.
	Start int
}

// marksIn returns, for each [value](param) in a line, the offsets of the whole, the value and the param.
func marksIn(line string) [][6]int {
	var marks [][6]int
	for from := 0; ; {
		middle := from + strings.Index(line[from:], "](")
		if middle < from {
			return marks
		}
		start, end := from+strings.LastIndexByte(line[from:middle], '['), middle+strings.IndexByte(line[middle:], ')')
		if from = middle + 2; start >= 0 && line[start] == '[' && start < middle-1 && end > from {
			marks, from = append(marks, [6]int{start, end + 1, start + 1, middle, middle + 2, end}), end+1
		}
	}
}

// ParseExamples reads one request a line, skipping blank lines and those that start with "#".
// A value that stands in the request is marked [so](param); one that must be written follows
// as " | param=value". Marking a param twice means a list, or else one call for each value.
//
//	is it raining in [Oslo](place) or [Bergen](place) [tonight](when)
//	ask [kim@example.org](to) about lunch | body=Are you free for lunch?
func ParseExamples(text string, params []Param) ([]Example, error) {
	var examples []Example
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		example := parseExample(line)
		for _, value := range example.Values {
			if !slices.ContainsFunc(params, func(p Param) bool { return p.Name == value.Param }) {
				return nil, fmt.Errorf("example %q has no such argument: %s", line, value.Param)
			}
		}
		examples = append(examples, example)
	}
	return examples, nil
}

func parseExample(line string) Example {
	fields := strings.Split(line, " | ")
	var example Example
	end := 0
	for _, m := range marksIn(fields[0]) {
		example.Text += fields[0][end:m[0]]
		value := Value{Param: fields[0][m[4]:m[5]], Text: fields[0][m[2]:m[3]], Start: len(example.Text)}
		example.Values = append(example.Values, value)
		example.Text += value.Text
		end = m[1]
	}
	example.Text += fields[0][end:]
	for _, field := range fields[1:] {
		param, text, _ := strings.Cut(field, "=")
		example.Values = append(example.Values, Value{Param: param, Text: text, Start: -1})
	}
	// Thousands are read at every start, so this is quicker than locales.Detect.
	if example.Lang = locales.English; words.HasHan(example.Text) {
		example.Lang = locales.Chinese
	}
	return example
}
