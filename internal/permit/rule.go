package permit

import (
	"errors"
	"slices"

	"github.com/nod/nod/internal/store"
)

// Mode is how a tool is set. With none, the tool's effect decides whether it asks.
type Mode string

// The modes.
const (
	Allow Mode = "allow"
	Ask   Mode = "ask"
	Off   Mode = "off"
)

// Stricter reports whether a mode lets less happen than another. Any mode is stricter than none.
func (m Mode) Stricter(other Mode) bool {
	order := []Mode{Allow, Ask, Off}
	return slices.Index(order, m) > slices.Index(order, other)
}

// Rule is the mode of one tool for one person.
type Rule struct {
	Person string `json:"person"`
	Tool   string `json:"tool"`
	Mode   Mode   `json:"mode,omitempty"`
	// Imposed reports that the installation's owner set it for somebody else.
	Imposed bool `json:"imposed,omitempty"`
}

const rulePrefix = "rule/"

// Key is where a rule is stored. A person's own rule and the owner's stand side by side.
func (r Rule) Key() string {
	if r.Imposed {
		return rulePrefix + r.Person + "/" + r.Tool + "/imposed"
	}
	return rulePrefix + r.Person + "/" + r.Tool + "/own"
}

// Rules returns everybody's rules.
func Rules(tx store.Tx) ([]Rule, error) { return store.List[Rule](tx, rulePrefix) }

// RuleFor returns the stricter of a person's own rule for a tool and the owner's.
func RuleFor(tx store.Tx, person, tool string) (Rule, error) {
	own, _, ownErr := store.Get[Rule](tx, Rule{Person: person, Tool: tool}.Key())
	imposed, _, err := store.Get[Rule](tx, Rule{Person: person, Tool: tool, Imposed: true}.Key())
	if own.Mode.Stricter(imposed.Mode) {
		imposed = own
	}
	return imposed, errors.Join(ownErr, err)
}
