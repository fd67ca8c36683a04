package agent

import (
	"encoding/json"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// maxPointed is how much of a quoted message stands for it in a reminder or on a list, in characters.
const maxPointed = 150

// fillPointed puts somebody's quoted message in the place of a bare "this" that a plan would store.
func (j *journal) fillPointed(next plan.Plan) {
	if j.Quote == "" || j.About != "" {
		return
	}
	for i, st := range next.Steps {
		spec, args := j.agent.specOf(&step{Step: st}), map[string]any{}
		if spec.Effect != tools.Local || st.Tied() || json.Unmarshal(asObject(st.Args), &args) != nil {
			continue
		}
		for _, p := range spec.Params {
			text, _ := args[p.Name].(string)
			if p.Kind == tools.Piece && !p.Optional && len(words.Terms(words.Remove(text, locales.Words("shortcut.words.this")))) == 0 {
				args[p.Name] = words.Clip(words.OneLine(j.Quote), maxPointed)
				next.Steps[i].Args = tools.JSON(args)
			}
		}
	}
}
