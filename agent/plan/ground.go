package plan

import (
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
func (j *job) ground(calls []model.Call, prompt []model.Message) []Step {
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
		own := find(spec, j.Message, j.Now)
		for _, param := range spec.Params {
			value, _ := args[param.Name].(string)
			said := own.calls[0][param.Name]
			switch {
			case value == "":
			case param.Kind == tools.Time && said != nil && len(j.Rounds) == 0 && len(calls) == 1 &&
				len(when.Find(j.Message, j.Now)) == 1 && len(j.Earlier) == 0:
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
