package model

import (
	"encoding/json"
	"strings"

	"github.com/nod/nod/internal/lazy"
)

const reasoningName = `(?:think|thinking|thought|reasoning)`

var (
	// The tokens by which the model families mark turns, calls and results.
	control = lazy.Compile(`<[|｜][^\s<>]{1,40}>|<\w{1,40}\|>` +
		`|</?(?:s|bos|eos|think|tools|tool_call|tool_response|(?:start|end)_of_[a-z]+|(?:start|end)_function_[a-z]+)>` +
		`|\[/?(?:INST|SYSTEM_PROMPT|AVAILABLE_TOOLS|TOOL_CALLS|TOOL_RESULTS|THINK)\]`)
	reasoningTag = lazy.Compile(`(?i)(<` + reasoningName + `>|\[THINK\]|<\|channel>)|</` + reasoningName + `>|\[/THINK\]|<channel\|>`)

	// These three read regular expressions as they stand in JSON, with doubled backslashes.
	schemaPattern = lazy.Compile(`"pattern"\s*:\s*"(?:\\.|[^"\\])*"`)
	classOrEscape = lazy.Compile(`\[(?:\\\\\\?.|[^\]])*\]|\\\\\\?.`)
	escape        = lazy.Compile(`\\\\\\?.`)
)

// WithoutControl removes the tokens that would let a text end its turn and speak as
// another. Each leaves a space, so that what surrounds it cannot join into a new one.
func WithoutControl(text string) string { return control.ReplaceAllString(text, " ") }

// ValueWithoutControl is WithoutControl for every text in a decoded JSON value.
func ValueWithoutControl(value any) any {
	switch v := value.(type) {
	case string:
		return WithoutControl(v)
	case []any:
		for i := range v {
			v[i] = ValueWithoutControl(v[i])
		}
	case map[string]any:
		for key := range v {
			v[key] = ValueWithoutControl(v[key])
		}
	}
	return value
}

// WithoutReasoning removes reasoning that the server did not set apart. Its end tag is
// missing when the answer was cut, and its start tag when the template supplied that.
func WithoutReasoning(text string) string {
	if json.Valid([]byte(text)) { // any tag is inside a value
		return strings.TrimSpace(text)
	}
	var answer strings.Builder
	from, inside := 0, false
	for _, tag := range reasoningTag.FindAllStringSubmatchIndex(text, -1) {
		opens := tag[2] >= 0
		switch {
		case opens && !inside:
			answer.WriteString(text[from:tag[0]])
		case !opens && !inside:
			answer.Reset()
		}
		from, inside = tag[1], opens
	}
	if !inside {
		answer.WriteString(text[from:])
	}
	return strings.TrimSpace(answer.String())
}

// SpellOutDigits rewrites \d in a schema's patterns, which crashes older runners.
// It works on the text because the order of a schema's keys is the order of the answer's.
func SpellOutDigits(schema json.RawMessage) json.RawMessage {
	digitsAs := func(spelling, text string) string {
		return escape.ReplaceAllStringFunc(text, func(found string) string {
			if found == `\\d` {
				return spelling
			}
			return found
		})
	}
	return schemaPattern.Get().ReplaceAllFunc(schema, func(pattern []byte) []byte {
		return []byte(classOrEscape.ReplaceAllStringFunc(string(pattern), func(part string) string {
			if part[0] == '[' {
				return digitsAs("0-9", part)
			}
			return digitsAs("[0-9]", part)
		}))
	})
}
