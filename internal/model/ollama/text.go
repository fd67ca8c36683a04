package ollama

import (
	"encoding/json"
	"regexp"
	"strings"
)

const reasoningName = `(?:think|thinking|thought|reasoning)`

var (
	// The tokens by which the model families mark turns, calls and results.
	control = regexp.MustCompile(`<[|｜][^\s<>]{1,40}>|<\w{1,40}\|>` +
		`|</?(?:s|bos|eos|think|tools|tool_call|tool_response|(?:start|end)_of_[a-z]+|(?:start|end)_function_[a-z]+)>` +
		`|\[/?(?:INST|SYSTEM_PROMPT|AVAILABLE_TOOLS|TOOL_CALLS|TOOL_RESULTS|THINK)\]`)
	reasoningTag = regexp.MustCompile(`(?i)(<` + reasoningName + `>|\[THINK\]|<\|channel>)|</` + reasoningName + `>|\[/THINK\]|<channel\|>`)

	// These three read regular expressions as they stand in JSON, with doubled backslashes.
	schemaPattern = regexp.MustCompile(`"pattern"\s*:\s*"(?:\\.|[^"\\])*"`)
	classOrEscape = regexp.MustCompile(`\[(?:\\\\\\?.|[^\]])*\]|\\\\\\?.`)
	escape        = regexp.MustCompile(`\\\\\\?.`)
)

// withoutControl removes the tokens that would let a text end its turn and speak as
// another. Each leaves a space, so that what surrounds it cannot join into a new one.
func withoutControl(text string) string { return control.ReplaceAllString(text, " ") }

func valueWithoutControl(value any) any {
	switch v := value.(type) {
	case string:
		return withoutControl(v)
	case []any:
		for i := range v {
			v[i] = valueWithoutControl(v[i])
		}
	case map[string]any:
		for key := range v {
			v[key] = valueWithoutControl(v[key])
		}
	}
	return value
}

// withoutReasoning removes reasoning that the server did not set apart. Its end tag is
// missing when the answer was cut, and its start tag when the template supplied that.
func withoutReasoning(text string) string {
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

// spellOutDigits rewrites \d in a schema's patterns, which crashes older runners.
// It works on the text because the order of a schema's keys is the order of the answer's.
func spellOutDigits(schema json.RawMessage) json.RawMessage {
	digitsAs := func(spelling, text string) string {
		return escape.ReplaceAllStringFunc(text, func(found string) string {
			if found == `\\d` {
				return spelling
			}
			return found
		})
	}
	return schemaPattern.ReplaceAllFunc(schema, func(pattern []byte) []byte {
		return []byte(classOrEscape.ReplaceAllStringFunc(string(pattern), func(part string) string {
			if part[0] == '[' {
				return digitsAs("0-9", part)
			}
			return digitsAs("[0-9]", part)
		}))
	})
}
