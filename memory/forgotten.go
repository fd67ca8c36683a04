package memory

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"time"

	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
)

// trace is what stays of a fact that was forgotten or replaced.
type trace struct {
	At time.Time `json:"at"`
	// Runs stated the fact, or removed it.
	Runs []string `json:"runs,omitempty"`
	// Marks stand for its keywords. Each is too short to tell which word it came from.
	Marks []string `json:"marks,omitempty"`
	// All reports that everything until At was forgotten.
	All bool `json:"all,omitempty"`
}

func traceKey(owner, id string) string { return "forgotten/" + owner + "/" + id }

func marks(keywords []string) []string {
	all := make([]string, len(keywords))
	for i, keyword := range keywords {
		sum := sha256.Sum256([]byte(keyword))
		all[i] = hex.EncodeToString(sum[:2])
	}
	slices.Sort(all)
	return all
}

// Gone tells which parts of an owner's past hold a forgotten or replaced fact.
type Gone struct {
	// Before is when everything was last forgotten, or zero.
	Before time.Time
	// Runs holds the ids of the runs that stated or removed such a fact.
	Runs map[string]bool
	// Version changes whenever the rest does, by an undo too. It is empty if nothing is gone.
	Version string
	traces  []trace
}

// Forgotten returns what must stay out of an owner's history and summaries.
func Forgotten(tx store.Tx, owner string) (Gone, error) {
	traces, err := store.List[trace](tx, traceKey(owner, ""))
	gone := Gone{Runs: map[string]bool{}, traces: traces}
	for _, t := range traces {
		if t.All && t.At.After(gone.Before) {
			gone.Before = t.At
		}
		for _, run := range t.Runs {
			gone.Runs[run] = true
		}
		gone.Version = ids.Of(slices.Concat([]string{gone.Version, t.At.String()}, t.Runs, t.Marks)...)
	}
	return gone, err
}

// Hides reports whether a text, from a run that began at a time, must be left out. It knows a run that
// only showed a fact by its words. What was said after the forgetting stays. run may be empty.
func (g Gone) Hides(run string, at time.Time, text string) bool {
	if g.Runs[run] || !g.Before.IsZero() && !at.After(g.Before) {
		return true
	}
	var own []string
	for _, t := range g.traces {
		if len(t.Marks) == 0 || at.After(t.At) {
			continue
		}
		if own == nil {
			own = marks(indexed(text))
		}
		if 3*common(t.Marks, own) >= 2*len(t.Marks) {
			return true
		}
	}
	return false
}
