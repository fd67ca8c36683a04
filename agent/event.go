package agent

import (
	"time"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/tools"
)

// event is one entry of a run's journal. Events are only ever appended.
type event struct {
	Kind kind      `json:"kind"`
	At   time.Time `json:"at"`
	// Step counts from 1.
	Step   int           `json:"step,omitempty"`
	Plan   *plan.Plan    `json:"plan,omitempty"`
	Action *tools.Action `json:"action,omitempty"`
	// Bindings are a step's arguments, worked out from earlier results.
	Bindings []binding `json:"bindings,omitempty"`
	More     *more     `json:"more,omitempty"`
	Score    int       `json:"score,omitempty"`
	// Gated reports that the action needs an approval.
	Gated bool `json:"gated,omitempty"`
	// Outside reports that the plan was made with outside text from earlier runs in view.
	Outside bool          `json:"outside,omitempty"`
	Result  *tools.Result `json:"result,omitempty"`
	Undo    []change      `json:"undo,omitempty"`
	Error   *tools.Error  `json:"error,omitempty"`
	// Message was said about the Steps.
	Message *Message `json:"message,omitempty"`
	Steps   []int    `json:"steps,omitempty"`
	Reason  reason   `json:"reason,omitempty"`
	Text    string   `json:"text,omitempty"`
	By      string   `json:"by,omitempty"`
	// Grant names the standing permission that approved a step in the place of a tap.
	Grant string      `json:"grant,omitempty"`
	Usage model.Usage `json:"usage,omitzero"`
}

// kind says what an event records. A step's state is the kind of its latest event.
type kind string

const (
	planned   kind = "planned"
	chosen    kind = "chosen"    // the person said what they meant
	consulted kind = "consulted" // a tool asked the model
	extended  kind = "extended"  // a further message belongs to the request
	rated     kind = "rated"
	editing   kind = "editing"
	prepared  kind = "prepared"
	lacking   kind = "lacking" // a detail is missing
	asked     kind = "asked"   // a card or a question is out
	approved  kind = "approved"
	declined  kind = "declined"
	started   kind = "started" // only an outward action records its start
	finished  kind = "finished"
	failed    kind = "failed"
	repeated  kind = "repeated" // the run has made this call before
	undone    kind = "undone"
	said      kind = "said"
	halted    kind = "halted"
	ended     kind = "ended"

	progressed kind = "progressed" // a progress message is out, whose key is the Text
	listed     kind = "listed"     // and likewise a checklist

	pending   kind = "pending"   // it waits for earlier steps; this is a state only
	bound     kind = "bound"     // its arguments are known, and it is planned
	spread    kind = "spread"    // it has become a step for each item
	skipped   kind = "skipped"   // its condition does not hold
	delegated kind = "delegated" // to the run whose id is the Text
	revised   kind = "revised"   // the Plan's step takes its place, after the message that is the Text
	merged    kind = "merged"    // the message went to the run whose id is the Text, which had said Step messages
)

// reason says why a step was declined or a run halted. It is also the last part of a locale key.
type reason string

const (
	reasonDeclined reason = "declined"
	reasonExpired  reason = "expired"
	reasonReplaced reason = "replaced"
	reasonDropped  reason = "dropped" // what it depends on failed
	reasonLeftOut  reason = "left_out"
	reasonStopped  reason = "stopped"
	reasonSteps    reason = "steps"
	reasonTime     reason = "time"
	reasonStuck    reason = "stuck"
	reasonModel    reason = "model"
	reasonFault    reason = "fault"
	reasonRefused  reason = "refused"
)
