package plan

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

const (
	// maxPointer is the most words of a request that only points at a quoted message.
	maxPointer = 16
	// maxTitle bounds, in characters, a quoted message's first sentence where it stands in for a written text.
	maxTitle = 80
)

// byDescription fills the free arguments of a tool that the owner added. Its examples are too few to tell
// where a value ends, so the model reads what the arguments mean, and code keeps what the request bears out.
func (j *job) byDescription(ctx context.Context, spec tools.Spec, part part, rest, hint string) ([]values, error) {
	fields, settled := j.addedFields(spec, part.text)
	if len(fields) == 0 {
		return []values{settled}, nil
	}
	if free, size, ok := j.byFrame(spec, rest); ok && hint == "" && j.Quote == "" && size > 1 && isPlain(free, len(fields)) {
		return free, nil
	}
	mayRefuse := j.Chosen == "" && j.knownCapable(ctx)
	several := !hasKind(spec, tools.Text) && enumerates.MatchString(part.text)
	reply, err := j.chat(ctx, model.Request{
		Messages: j.addedPrompt(spec, fields, part, hint, several, mayRefuse), Format: callsSchema(fields, several, mayRefuse), MaxTokens: 200 + model.Tokens(rest),
	})
	if err != nil {
		return nil, err
	}
	var calls []values
	if json.Unmarshal([]byte(reply.Content), &calls) != nil {
		calls = []values{valuesOf(json.RawMessage(reply.Content))}
	}
	if len(calls) == 0 && mayRefuse {
		return nil, errWrongTool
	}
	var kept []values
	for i, call := range calls {
		own := merge(settled, j.supported(spec, fields, call, part.text, mayRefuse))
		whole := !slices.ContainsFunc(fields, func(f field) bool { return !f.Optional && own[f.Name] == nil })
		if i == 0 || several && whole && len(kept) < maxCalls && !slices.ContainsFunc(kept, func(k values) bool { return reflect.DeepEqual(k, own) }) {
			kept = append(kept, own)
		}
	}
	if kept == nil {
		kept = []values{settled}
	}
	return kept, nil
}

// enumerates finds a request that may ask for the same tool more than once.
var enumerates = lazy.Compile(`(?i)\b(?:and|also|then|each|both|respectively)\b|[和与及、]|分别|还有`)

// supported returns those of a model's values that the request bears out.
func (j *job) supported(spec tools.Spec, fields []field, call values, request string, capable bool) values {
	kept := values{}
	for _, f := range fields {
		source := request
		if !f.Optional || f.Kind == tools.Text { // what a quoted message happens to hold is no option
			source += "\n" + j.Quote
		}
		value := borneOut(f, call[f.Name], source, capable)
		if text, isText := value.(string); isText && f.Kind == tools.Text && !capable && !drawsOn(text, source, spec) {
			if value = nil; j.Quote != "" && !f.Optional {
				value = words.Clip(strings.TrimRight(sentence.FindString(strings.TrimSpace(j.Quote)), " \n.。"), maxTitle)
			}
		}
		if value != nil {
			kept[f.Name] = value
		}
	}
	return kept
}

// drawsOn reports a written text that takes something from the request, and is not just made of the tool's own words.
func drawsOn(text, source string, spec tools.Spec) bool {
	own := words.Spaced(spec.Name) + " " + spec.Description
	for _, param := range spec.Params {
		own += " " + words.Spaced(param.Name) + " " + param.Help
	}
	given, stock := units(source), units(own)
	return slices.ContainsFunc(units(text), func(unit string) bool { return slices.Contains(given, unit) && !slices.Contains(stock, unit) })
}

// isPlain reports a frame's values that cannot hide another argument's: there is no other, or each is one word.
func isPlain(free []values, fields int) bool {
	for _, value := range free[0] {
		if text := fmt.Sprint(value); fields > 1 && (strings.Contains(text, " ") || slices.ContainsFunc(words.Terms(text), isHan)) {
			return false
		}
	}
	return true
}

// addedFields returns the arguments to ask for. Of a title and a text, the text is the message that a request points at.
func (j *job) addedFields(spec tools.Spec, text string) (fields []field, settled values) {
	settled = values{}
	written := slices.DeleteFunc(slices.Clone(spec.Params), func(p tools.Param) bool { return p.Kind != tools.Text })
	if j.Quote != "" && len(written) > 1 && len(words.Terms(text)) <= maxPointer && !strings.ContainsAny(text, ":：") {
		settled[written[len(written)-1].Name] = j.Quote
	}
	for _, param := range spec.Params {
		if isFree(param) && settled[param.Name] == nil {
			// Left free, a small model omits what the request gives. What it makes up instead is dropped.
			asked := !param.Optional || param.Kind != tools.Text && mentions(text, param)
			fields = append(fields, field{Param: param, allowed: param.Choices, required: asked})
		}
	}
	return fields, settled
}

func (j *job) addedPrompt(spec tools.Spec, fields []field, part part, hint string, several, mayRefuse bool) []model.Message {
	system := "Give the arguments for this tool as JSON, with the values from the request, in its language.\nTool: " + spec.Description
	for _, f := range fields {
		system += fmt.Sprintf("\n- %s: %s", f.Name, f.Help)
	}
	if several {
		system += "\nGive one object for each time that the request needs the tool."
	}
	if mayRefuse {
		system += "\nAnswer [] if the request is not for this tool."
	}
	if hint != "" {
		system += "\nYour last answer was refused: " + hint
	}
	messages := []model.Message{{Role: model.System, Content: system}}
	examples := slices.DeleteFunc(j.router.Nearest(part.ranking, spec.Name), func(e tools.Example) bool { return len(e.Values) == 0 })
	for _, example := range slices.Backward(examples[:min(shots, len(examples))]) {
		messages = append(messages,
			model.Message{Role: model.User, Content: example.Text},
			model.Message{Role: model.Assistant, Content: exampleAnswer(example, fields)})
	}
	text := part.text
	if j.Quote != "" {
		text += ":\n" + words.Clip(j.Quote, maxCopied)
	}
	return append(messages, model.Message{Role: model.User, Content: text})
}

// mentions reports a text that has an argument's name, or one of its choices.
func mentions(text string, param tools.Param) bool {
	return slices.ContainsFunc(append([]string{param.Name}, param.Choices...), func(name string) bool { return stated(text, words.Spaced(name)) })
}

func stated(text, value string) bool {
	terms := words.Terms(value)
	return len(terms) > 0 && strings.Contains(" "+strings.Join(words.Terms(text), " ")+" ", " "+strings.Join(terms, " ")+" ")
}

// borneOut returns as much of a value as the request gives, or nil. A capable model may reword a required one.
func borneOut(f field, value any, source string, capable bool) any {
	if items, isList := value.([]any); isList {
		var kept []any
		for _, item := range items {
			if item = borneOut(f, item, source, capable); item != nil {
				kept = append(kept, item)
			}
		}
		if kept == nil {
			return nil
		}
		return kept
	}
	text := fmt.Sprint(value)
	keep := false
	switch {
	case value == nil, capable && (!f.Optional || f.Kind == tools.Choice || f.Kind == tools.Boolean), f.Kind == tools.Text:
		keep = true
	case f.Kind == tools.Choice:
		keep = !f.Optional || stated(source, words.Spaced(text))
	case f.Kind == tools.Boolean:
		keep = !f.Optional || slices.ContainsFunc(words.Terms(words.Spaced(f.Name)), func(word string) bool { return len(word) > 3 && stated(source, word) })
	case f.Kind == tools.Number || f.Kind == tools.Integer:
		keep = hasNumber(source, text)
	case stated(source, text):
		if span, ok := words.Locate(source, text); ok {
			return span.Text
		}
		keep = true
	case !f.Optional:
		// "Oslo, Norway" for "Oslo".
		head, _, _ := strings.Cut(text, ",")
		value, keep = head, stated(source, head)
	}
	if !keep {
		return nil
	}
	return value
}

var (
	inDigits   = lazy.Compile(`\d+(?:,\d{3})*(?:\.\d+)?`)
	numberWord = lazy.Compile(`(?i)\b(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|` +
		`hundred|thousand|million|dozen|half)\b|\dk\b|[零一二两三四五六七八九十百千万半]`)
)

// hasNumber reports a number that a text gives in digits, perhaps as a percentage, or that it may give in words.
func hasNumber(text, number string) bool {
	want, err := strconv.ParseFloat(number, 64)
	return err == nil && (numberWord.MatchString(text) || slices.ContainsFunc(inDigits.FindAllString(text, -1), func(found string) bool {
		got, _ := strconv.ParseFloat(strings.ReplaceAll(found, ",", ""), 64)
		return got == math.Abs(want) || strings.Contains(text, "%") && math.Abs(got/100-want) < 1e-9
	}))
}
