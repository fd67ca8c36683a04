package record

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/flow"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
)

const routinePrefix = "routine/"

// Routine is a run that has been saved, to be made again.
type Routine struct {
	Owner string `json:"owner"`
	Name  string `json:"name"`
	// From is the run, which began At with this Text.
	From string    `json:"from"`
	At   time.Time `json:"at"`
	Text string    `json:"text,omitempty"`

	Steps  []flow.Step `json:"steps"`
	Params []Param     `json:"params,omitempty"`
}

// Param is a value of a routine that can be changed each time.
type Param struct {
	Name    string     `json:"name"`
	Kind    tools.Kind `json:"kind"`
	Default []string   `json:"default"`
	Uses    []Use      `json:"uses"`
}

// Use is an argument that takes a Param's value. Step is an index.
type Use struct {
	Step int    `json:"step"`
	Arg  string `json:"arg"`
	List bool   `json:"list,omitempty"`
}

// Key is where a routine is stored. Names that differ only in case, spaces or marks are one.
func (r Routine) Key() string {
	return routinePrefix + r.Owner + "/" + ids.Of(words.Terms(r.Name)...)
}

func (r Routine) hiddenBy(gone memory.Gone) bool {
	text := r.Text
	for _, step := range r.Steps {
		text += "\n" + string(step.Args)
	}
	return gone.Version != "" && gone.Hides(r.From, r.At, text)
}

// Routines returns an owner's routines by name, less those that hold something forgotten.
func Routines(tx store.Tx, owner string) ([]Routine, error) {
	all, err := store.List[Routine](tx, routinePrefix+owner+"/")
	if len(all) == 0 || err != nil {
		return nil, err
	}
	gone, err := memory.Forgotten(tx, owner)
	all = slices.DeleteFunc(all, func(r Routine) bool { return r.Owner != owner || r.hiddenBy(gone) })
	slices.SortFunc(all, func(a, b Routine) int { return strings.Compare(words.Fold(a.Name), words.Fold(b.Name)) })
	return all, err
}

// EraseRoutines deletes the routines that hold what their owners have forgotten, or stem from one of some runs.
func EraseRoutines(tx store.Tx, gone map[string]memory.Gone, runs map[string]bool) error {
	all, err := store.List[Routine](tx, routinePrefix)
	for _, r := range all {
		if runs[r.From] || r.hiddenBy(gone[r.Owner]) {
			err = errors.Join(err, tx.Delete(r.Key()))
		}
	}
	if err != nil {
		return fmt.Errorf("erase routines: %w", err)
	}
	return nil
}
