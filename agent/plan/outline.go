package plan

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/nod/nod/internal/flow"
	"github.com/nod/nod/internal/model"
)

// makePlan is the model's way to write down steps that depend on each other, and to hand parts to sub-agents.
const makePlan = "make_plan"

// mayOutline reports a request of several parts, for which a written plan is worth its place in the prompt.
func (j *job) mayOutline() bool { return !j.flat && j.Part == nil && len(clausesOf(j.Message)) > 1 }

func (j *job) outlineTool() model.Tool {
	help := `In order. Each is {"id","tool","args"}. An argument may hold ${id}, the text of an earlier step, or ${id.data.field}. ` +
		`Add "if": "id.data.field < 5" for a condition. Add "each": "id" to run once for each row of a result, as ${item} or ${item.field}.`
	if len(j.roles) > 0 {
		names := make([]string, len(j.roles))
		for i, role := range j.roles {
			names[i] = role.Name
		}
		help += fmt.Sprintf(` In the place of "tool", "role" (%s) with args "task" and "material" hands a part to a helper.`, strings.Join(names, ", "))
	}
	schema, _ := json.Marshal(map[string]any{ // it holds only strings
		"type": "object", "required": []string{"steps"},
		"properties": map[string]any{"steps": map[string]any{"type": "array", "items": map[string]any{"type": "object"}, "description": help}},
	})
	return model.Tool{Name: makePlan, Description: "Do several steps, where later ones need the results of earlier ones.", Schema: schema}
}

// outline turns a model's written plan into steps. Their literal arguments are grounded like those of any call.
// It returns nil for one that cannot be read.
func (j *job) outline(ctx context.Context, written json.RawMessage, prompt []model.Message) []Step {
	var args struct {
		Steps []struct {
			ID, Tool, Role, If, Each string
			Args                     values
		}
	}
	if json.Unmarshal(written, &args) != nil {
		return nil
	}
	var calls []model.Call
	var links []flow.Links
	for _, step := range args.Steps {
		own := flow.Links{ID: step.ID, Role: step.Role, If: bare(step.If), Each: bare(step.Each), With: map[string]any{}}
		for name, value := range step.Args {
			if strings.Contains(fmt.Sprint(value), "${") {
				own.With[name] = value
				delete(step.Args, name)
			}
		}
		literal, _ := json.Marshal(merge(step.Args, nil)) // it was JSON
		calls, links = append(calls, model.Call{Name: step.Tool, Args: literal}), append(links, own)
	}
	steps := j.ground(ctx, calls, prompt)
	for i := range steps {
		steps[i].Links = links[i]
	}
	return steps
}

// bare takes the braces off an expression, since a model tends to write them everywhere.
func bare(code string) string {
	if !strings.Contains(code, "${") {
		return code
	}
	return strings.NewReplacer("${", "(", "}", ")").Replace(code)
}

// stepsOf returns the steps that a model's calls stand for.
func (j *job) stepsOf(ctx context.Context, calls []model.Call, prompt []model.Message) []Step {
	if i := slices.IndexFunc(calls, func(c model.Call) bool { return c.Name == makePlan }); i >= 0 && j.mayOutline() {
		if steps := j.outline(ctx, calls[i].Args, prompt); len(steps) > 0 {
			return steps
		}
	}
	return j.ground(ctx, calls, prompt)
}

// recognized returns the call that a message makes by the name of something of the person's own.
func (j *job) recognized(ctx context.Context) (Plan, bool) {
	if answer, ok := j.pinned(); ok {
		return answer, true
	}
	for _, spec := range j.tools.Recognizing() {
		if args := spec.Recognizes(ctx, j.Caller, j.Message); args != nil {
			step := Step{}
			step.Tool, step.Args = spec.Name, args
			return Plan{Steps: []Step{step}}, true
		}
	}
	return Plan{}, false
}
