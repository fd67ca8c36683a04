package plan

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

const (
	shots    = 3
	maxCalls = 5
)

// byModel has the model fill the free arguments, after the examples nearest to the request.
// It returns at least one call, which may be empty.
func (j *job) byModel(ctx context.Context, spec tools.Spec, part part, rest, hint string) ([]values, error) {
	examples := slices.DeleteFunc(j.router.Nearest(part.ranking, spec.Name), func(e tools.Example) bool { return e.Lang != j.Lang })
	written := j.phrases().idioms[spec.Name].describes(rest)
	if alike := slices.DeleteFunc(slices.Clone(examples), func(e tools.Example) bool { return isWritten(spec, e) != written }); len(alike) > 0 {
		examples = alike
	}
	examples = examples[:min(shots, len(examples))]
	fields, settled := j.fields(spec, examples, rest)
	if len(fields) == 0 {
		return []values{settled}, nil
	}
	mayRefuse := j.Chosen == "" && j.knownCapable(ctx)
	request := model.Request{
		Messages:  j.copyPrompt(spec, fields, examples, part.text, mayRefuse),
		Format:    callsSchema(fields, spec.Combine != nil, mayRefuse),
		MaxTokens: 200 + model.Tokens(rest),
	}
	for range 2 {
		if hint != "" {
			request.Messages[0].Content += " Your last answer was refused: " + hint
		}
		reply, err := j.copyChat(ctx, request, fields, part.text, hint)
		if err != nil {
			return nil, err
		}
		var calls []values
		if calls, hint = readCalls(reply.Content, fields, part.text); hint != "" {
			continue
		}
		if len(calls) == 0 && mayRefuse {
			return nil, errWrongTool
		}
		for i, call := range calls {
			calls[i] = merge(settled, call)
		}
		if len(calls) > 0 {
			return calls, nil
		}
		break
	}
	return []values{settled}, nil // the person is asked for what is missing
}

func (j *job) copyPrompt(spec tools.Spec, fields []field, examples []tools.Example, text string, mayRefuse bool) []model.Message {
	system := j.system("copy", "Copy the values from the request.")
	if slices.ContainsFunc(fields, field.isWritten) {
		system = j.system("write", "Write the message that the user wants to send. Add no facts.")
	}
	for _, f := range fields {
		if len(examples) == 0 {
			system += fmt.Sprintf(" %s: %s.", f.Name, strings.TrimSuffix(f.Help, "."))
		}
	}
	if mayRefuse {
		system += " Answer [] if the request is not for this tool: " + spec.Description
	}
	messages := []model.Message{{Role: model.System, Content: system}}
	for _, example := range slices.Backward(examples) {
		messages = append(messages,
			model.Message{Role: model.User, Content: example.Text},
			model.Message{Role: model.Assistant, Content: exampleAnswer(example, fields)})
	}
	if j.Quote != "" {
		text = quoted(words.Clip(j.Quote, maxCopied)) + text
	}
	return append(messages, model.Message{Role: model.User, Content: text})
}

// exampleAnswer writes an example's values as the model should, with the keys in the schema's order.
func exampleAnswer(example tools.Example, fields []field) string {
	calls := [][]string{nil}
	for _, f := range fields {
		var own []string
		for _, value := range example.Values {
			if value.Param == f.Name {
				own = append(own, literal(f, value.Text))
			}
		}
		if f.List && len(own) > 0 {
			own = []string{"[" + strings.Join(own, ",") + "]"}
		}
		for i, value := range own {
			if i == len(calls) {
				calls = append(calls, nil)
			}
			calls[i] = append(calls[i], fmt.Sprintf("%q:%s", f.Name, value))
		}
	}
	objects := make([]string, len(calls))
	for i, call := range calls {
		objects[i] = "{" + strings.Join(call, ",") + "}"
	}
	return "[" + strings.Join(objects, ",") + "]"
}

func literal(f field, value string) string {
	if f.jsonType() != "string" && json.Valid([]byte(value)) {
		return value
	}
	return fmt.Sprintf("%q", value)
}

func (f field) jsonType() string {
	if f.Kind == tools.Number || f.Kind == tools.Integer || f.Kind == tools.Boolean {
		return string(f.Kind)
	}
	return "string"
}

// callsSchema is the form of the model's answer: one object for each call.
func callsSchema(fields []field, several, mayRefuse bool) json.RawMessage {
	properties := make([]string, len(fields))
	required := []string{}
	for i, f := range fields {
		if f.required {
			required = append(required, f.Name)
		}
		schema := map[string]any{"type": f.jsonType()}
		if len(f.allowed) > 0 {
			schema["enum"] = f.allowed
		}
		if f.List {
			schema = map[string]any{"type": "array", "items": schema, "maxItems": 20}
		}
		properties[i] = fmt.Sprintf("%q:%s", f.Name, tools.JSON(schema))
	}
	least, most := 1, 1
	if mayRefuse {
		least = 0
	}
	if several {
		most = maxCalls
	}
	return fmt.Appendf(nil, `{"type":"array","minItems":%d,"maxItems":%d,"items":{"type":"object","additionalProperties":false,"properties":{%s},"required":%s}}`,
		least, most, strings.Join(properties, ","), tools.JSON(required))
}

// readCalls checks the model's answer, since not every server enforces a format. It returns a hint if it is wrong.
func readCalls(content string, fields []field, text string) ([]values, string) {
	var calls []values
	start := max(strings.IndexAny(content, "[{"), 0)
	var raw json.RawMessage
	if json.NewDecoder(strings.NewReader(content[start:])).Decode(&raw) != nil {
		return nil, "answer with a short JSON array."
	}
	if json.Unmarshal(raw, &calls) != nil {
		calls = []values{valuesOf(raw)}
	}
	var kept []values
	for _, call := range calls[:min(len(calls), maxCalls)] {
		own := values{}
		for _, f := range fields {
			value, isText := call[f.Name].(string)
			copied := f.Kind == tools.Name || f.Kind == tools.Piece
			if isText && copied && !slices.Contains(f.allowed, value) && !strings.Contains(words.Fold(text), words.Fold(value)) {
				return nil, f.Name + " must be copied from the request."
			}
			if call[f.Name] != nil {
				own[f.Name] = call[f.Name]
			}
		}
		repeated := slices.ContainsFunc(kept, func(k values) bool { return repeats(own, k) })
		if len(kept) == 0 || len(own) > 0 && !repeated {
			kept = append(kept, own)
		}
	}
	return kept, ""
}

// repeats reports whether a call only says another again, with a word more or less.
func repeats(call, other values) bool {
	for name, value := range call {
		a, b := fmt.Sprint(value), fmt.Sprint(other[name])
		if !strings.Contains(a, b) && !strings.Contains(b, a) {
			return false
		}
	}
	return true
}
