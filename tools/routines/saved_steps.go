package routines

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/nod/nod/internal/flow"
	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// paramNames holds the kinds that become parameters. Of names, only places do.
var paramNames = map[tools.Kind]string{tools.Time: "when", tools.Name: "place", tools.Address: "to", tools.Link: "link", tools.Attachment: "file"}

var placeArguments = []string{"place", "city", "destination", "location"}

func objectOf(raw json.RawMessage) map[string]any {
	var object map[string]any
	if json.Unmarshal(raw, &object) != nil || object == nil {
		return map[string]any{}
	}
	return object
}

func textsOf(value any) []string {
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	var texts []string
	for _, item := range items {
		if text, _ := item.(string); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// routineOf turns a finished run's plan into a routine with no name yet.
func (s Saved) routineOf(lang locales.Lang, run record.Run) (record.Routine, error) {
	r := record.Routine{Owner: run.Owner, From: run.ID, At: run.At, Text: run.Text}
	switch {
	case run.Calls(replayName):
		return r, refusal(lang, "already")
	case run.Status == record.Waiting || run.Status == record.Running:
		return r, refusal(lang, "unfinished")
	case run.Status != record.Done:
		return r, refusal(lang, "failed")
	}
	var own []record.Step
	for _, st := range run.Steps {
		// In a run that is done, a step that failed has been put right, or the plan allows for it.
		allowedFor := st.Planned.Optional || slices.ContainsFunc(run.Steps, func(other record.Step) bool {
			return other.Planned.InsteadOf != "" && other.Planned.InsteadOf == st.Planned.ID
		})
		worked := st.Status == record.Done || st.Status == record.Undone || st.Status == record.Skipped && st.Planned.Tied()
		if st.Parent == 0 && st.Reason != record.Replaced && (worked || allowedFor) {
			own = append(own, st)
		}
	}
	if len(own) == 0 || len(own) > flow.MaxSteps {
		return r, refusal(lang, "failed")
	}
	for _, st := range own {
		step, spec := st.Planned, s.spec(st.Planned.Tool)
		if !step.Tied() {
			step.Args = st.Args
		}
		args := objectOf(step.Args)
		for _, p := range spec.Params {
			// A tool may have taken its links from the message, which a replay lacks.
			if found := objectOf(st.Resolved)[p.Name]; p.Kind == tools.Link && args[p.Name] == nil && step.With[p.Name] == nil && found != nil && !takesFile(spec, args) {
				args[p.Name] = found
			}
			// What the model wrote after it had seen results would be stale next time, and may be an outsider's.
			written := st.Round > own[0].Round && run.Planner == record.Open && (p.Kind == tools.Text || p.Kind == tools.Piece || p.Kind == tools.Link)
			if written && slices.ContainsFunc(textsOf(args[p.Name]), func(text string) bool { return !words.HasAny(run.Text, []string{text}) }) {
				return r, refusal(lang, "written")
			}
			addParam(&r, p, textsOf(args[p.Name]))
		}
		step.Args = tools.JSON(args)
		r.Steps = append(r.Steps, step)
	}
	return r, nil
}

func takesFile(spec tools.Spec, args map[string]any) bool {
	return slices.ContainsFunc(spec.Params, func(p tools.Param) bool { return p.Kind == tools.Attachment && args[p.Name] != nil })
}

// addParam makes a parameter of an argument of the next step. Equal values share one.
func addParam(r *record.Routine, arg tools.Param, value []string) {
	name := paramNames[arg.Kind]
	if name == "" || len(value) == 0 || arg.Kind == tools.Name && !slices.Contains(placeArguments, arg.Name) {
		return
	}
	use, count := record.Use{Step: len(r.Steps), Arg: arg.Name, List: arg.List}, 1
	for i, p := range r.Params {
		if p.Kind != arg.Kind {
			continue
		}
		if count++; slices.EqualFunc(p.Default, value, strings.EqualFold) {
			r.Params[i].Uses = append(r.Params[i].Uses, use)
			return
		}
	}
	if count > 1 {
		name += strconv.Itoa(count)
	}
	r.Params = append(r.Params, record.Param{Name: name, Kind: arg.Kind, Default: value, Uses: []record.Use{use}})
}

// stepsWith returns a routine's steps with some parameters changed. Values go into literal arguments, so none is read as an expression.
func (s Saved) stepsWith(r record.Routine, changes map[string][]string) []flow.Step {
	steps := slices.Clone(r.Steps)
	for i, step := range steps {
		args := objectOf(step.Args)
		var places []string
		for _, p := range r.Params {
			value := changes[p.Name]
			if len(value) == 0 {
				continue
			}
			if p.Kind == tools.Name {
				places = append(places, p.Default[0], value[0])
			}
			for _, use := range p.Uses {
				if use.Step == i && use.List {
					args[use.Arg] = value
				} else if use.Step == i {
					args[use.Arg] = strings.Join(value, ", ")
				}
			}
		}
		// A reminder to "pack for Oslo" follows the place.
		for _, p := range s.spec(step.Tool).Params {
			if text, ok := args[p.Name].(string); ok && (p.Kind == tools.Text || p.Kind == tools.Piece || p.Kind == tools.Message) {
				args[p.Name] = strings.NewReplacer(places...).Replace(text)
			}
		}
		steps[i].Args = tools.JSON(args)
	}
	return steps
}
