package plan

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// ground turns the model's calls into steps, with the person's own times and addresses
// in the place of any that the model reworded or made up.
func (j *job) ground(ctx context.Context, calls []model.Call, prompt []model.Message) []Step {
	known := sources(prompt)
	steps := make([]Step, len(calls))
	for i, call := range calls {
		steps[i] = Step{Request: tools.Request{Tool: call.Name, Args: call.Args}}
		spec, ok := j.spec(call.Name)
		if !ok {
			continue
		}
		steps[i].Tool = spec.Name
		args, changes := valuesOf(call.Args), values{}
		own := find(spec, j.Message, j.Caller)
		for _, param := range spec.Params {
			value, _ := args[param.Name].(string)
			said := own.calls[0][param.Name]
			switch {
			case value == "":
			case param.Kind == tools.Time && said != nil && len(j.Rounds) == 0 && len(calls) == 1 &&
				len(when.Find(j.Message, j.Now)) == 1 && !j.revises(ctx):
				changes[param.Name] = said
			case param.Kind == tools.Address && !addressesIn(value, known):
				changes[param.Name] = said // if there is none, the person is asked
			}
		}
		if len(changes) > 0 {
			steps[i].Args = tools.JSON(merge(args, changes))
		}
		if at := slices.IndexFunc(j.Earlier, func(e Earlier) bool { return e.Ref != "" && e.Request.Tool == spec.Name }); at >= 0 && !j.wordedFor(spec, j.Message) {
			steps[i].Replaces, steps[i].Earlier = j.Earlier[at].Ref, j.Earlier[at].Resolved
		}
	}
	return steps
}

// revises reports a message whose time is only a change to an earlier one, which the model may have to complete.
func (j *job) revises(ctx context.Context) bool {
	return len(j.Earlier) > 0 && j.follows(part{text: j.Message, ranking: j.router.Rank(ctx, j.Message)[0]})
}

func addressesIn(value, known string) bool {
	seen := texts(words.Addresses(known))
	return !slices.ContainsFunc(words.Addresses(strings.ToLower(value)), func(a words.Span) bool { return !slices.Contains(seen, a.Text) })
}

// callsInText recovers tool calls that the model printed as text: tagged, fenced or bare.
func callsInText(text string) []model.Call {
	const maxStarts = 50
	var calls []model.Call
	for range maxStarts {
		start := strings.IndexByte(text, '{')
		if start < 0 {
			break
		}
		var object map[string]json.RawMessage
		decoder := json.NewDecoder(strings.NewReader(text[start:]))
		if decoder.Decode(&object) == nil {
			if call, ok := callOf(object); ok {
				calls, text = append(calls, call), text[start+int(decoder.InputOffset()):]
				continue
			}
		}
		text = text[start+1:]
	}
	return calls
}

func callOf(object map[string]json.RawMessage) (model.Call, bool) {
	var call model.Call
	for _, key := range []string{"name", "tool", "function"} {
		if call.Name == "" {
			_ = json.Unmarshal(object[key], &call.Name) // anything but a string is not a name
		}
	}
	for _, key := range []string{"arguments", "parameters", "args"} {
		if call.Args == nil {
			call.Args = object[key]
		}
	}
	return call, call.Name != "" && call.Args != nil
}
