package agent

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/tools"
)

// state is a run with its events folded in.
type state struct {
	Run
	events  int
	rounds  []*round
	steps   []*step
	said    []Message
	usage   model.Usage
	halt    *event
	ended   bool
	updated time.Time
	// inherited reports that outside text from earlier runs was in view of a plan.
	inherited bool
	// progress is the key of a progress message that stands.
	progress string
	// checklist is the key of the plan's, until the answer takes its place.
	checklist string
	// joined holds when each further message of the request came.
	joined []time.Time
	// ratings holds each person's thumb.
	ratings map[string]int
	// into is the event by which the run's message went to another.
	into *event
	// tries are the runs of its sub-agents, those that were sent back too.
	tries []string
	// elapsed is the time up to its end, and waited the part of that spent on a person.
	elapsed, waited time.Duration
}

type round struct {
	plan.Plan
	steps []*step
	// told is when the plan's own reply, note or question was said, and message is the key of that.
	told    time.Time
	message string
	chosen  string
}

type step struct {
	plan.Step
	permission
	number int
	// round is nil for a step that a result added, which the person may ignore.
	round *round
	// needs are the reads that the step's action asked for, and serves is the step that asked for this one.
	needs  []*step
	serves *step
	// after is the step whose action brought this one, which runs only if that succeeds.
	after *step
	// parent is the step that this one is a child of: a routine, or a step with Each, for its item.
	// routine is the nearest routine above it, whose names it shares.
	parent, routine *step
	children        []*step
	item            any
	// message, if set, is what the person said about this step after the run began.
	message *string
	// child is the run of the sub-agent that has the step.
	child string
	// editing reports that the person has tapped Edit.
	editing bool
	state   kind
	gated   bool
	action  *tools.Action
	result  *tools.Result
	undo    []change
	err     *tools.Error
	reason  reason
	// card is the key of the message that asked about the step, at askedAt.
	card    string
	askedAt time.Time
	told    bool
	// clearedAt is when it was last prepared, approved or started.
	clearedAt time.Time
}

func (s *state) apply(e event) {
	s.events++
	if e.Kind == rated { // it may come days later, and is no part of the work
		if s.ratings == nil {
			s.ratings = map[string]int{}
		}
		s.ratings[e.By] = e.Score
		return
	}
	s.pass(e.At)
	s.updated = e.At
	s.usage.Add(e.Usage)
	switch e.Kind {
	case planned:
		r := &round{Plan: *e.Plan}
		for _, next := range r.Steps {
			r.steps = append(r.steps, s.addStep(next, r))
		}
		s.rounds = append(s.rounds, r)
		s.usage.Add(r.Usage)
		s.inherited = s.inherited || e.Outside
	case consulted:
	case progressed:
		s.progress = e.Text
	case extended:
		s.applyMore(*e.More)
	case listed:
		s.checklist = e.Text
	case merged:
		s.into = &e
	case revised:
		s.applyRevised(e)
	case editing:
		s.steps[e.Step-1].editing = true
	case chosen:
		s.last().chosen = e.Text
	case said:
		s.applySaid(e)
	case halted:
		s.halt = &e
	case ended:
		s.ended = true
	default:
		s.applyToStep(s.steps[e.Step-1], e)
	}
}

func (s *state) addStep(next plan.Step, r *round) *step {
	st := &step{Step: next, number: len(s.steps) + 1, round: r, state: planned}
	if next.Tied() {
		st.state = pending
	}
	s.steps = append(s.steps, st)
	return st
}

func (s *state) applySaid(e event) {
	if e.Message.Key == s.progress {
		s.progress = ""
	}
	if e.Message.Key == s.checklist {
		s.checklist = ""
	}
	for _, number := range e.Steps {
		if number != planItself {
			s.steps[number-1].told = true
			continue
		}
		for _, r := range s.rounds {
			if r.told.IsZero() {
				r.told = e.At
			}
		}
		s.last().message = e.Message.Key
	}
	if i := slices.IndexFunc(s.said, func(m Message) bool { return m.Key == e.Message.Key }); i >= 0 {
		s.said[i] = *e.Message
	} else {
		s.said = append(s.said, *e.Message)
	}
}

// planItself stands, among the steps of a said event, for the own words of the plans so far.
const planItself = 0

func (s *state) applyToStep(st *step, e event) {
	st.state, st.told = e.Kind, st.serves != nil
	if e.Kind == prepared || e.Kind == approved || e.Kind == started {
		st.clearedAt = e.At
	}
	switch e.Kind {
	case prepared:
		if st.action, st.gated = e.Action, e.Gated; !st.gated {
			s.addNeeds(st)
		}
		if also := e.Action.Also; also != nil && st.serves == nil && st.after == nil {
			brought := s.addStep(plan.Step{Request: *also}, st.round)
			brought.after, brought.routine = st, st.routine
		}
	case bound:
		st.state, st.Args = planned, e.Bindings[0].Args
	case spread:
		s.addItems(st, e.Bindings)
	case delegated:
		st.child, s.tries = e.Text, append(s.tries, e.Text)
	case approved:
		st.permission = permission{grant: e.Grant, grantNote: e.Text}
		s.addNeeds(st)
	case asked:
		st.card, st.askedAt, st.told = e.Text, e.At, true
	case declined:
		st.reason = e.Reason
	case finished:
		if st.result, st.undo = e.Result, e.Undo; e.Action != nil {
			st.action = e.Action
		}
		if e.Result.Flow != nil && st.serves == nil {
			s.addFlow(st)
		}
		if then := e.Result.Then; then != nil && st.serves == nil {
			s.addStep(plan.Step{Request: *then}, nil)
		}
	case undone:
		st.told = true
	case lacking, failed, repeated:
		st.err = e.Error
	default:
	}
}

// last returns the latest round, or an empty one before the first.
func (s *state) last() *round {
	if len(s.rounds) == 0 {
		return &round{}
	}
	return s.rounds[len(s.rounds)-1]
}

func (s *state) where(is func(*step) bool) []*step {
	return slices.DeleteFunc(slices.Clone(s.steps), func(st *step) bool { return !is(st) })
}

func (s *state) any(is func(*step) bool) bool { return slices.ContainsFunc(s.steps, is) }

func in(kinds ...kind) func(*step) bool {
	return func(st *step) bool { return slices.Contains(kinds, st.state) }
}

// ready reports a step that the gate lets run.
func (st *step) ready() bool {
	return st.cleared() && st.hasNeeds() && (st.after == nil || st.after.result != nil)
}

// open reports a step that has not begun.
func (st *step) open() bool {
	return st.waiting() || st.cleared() || in(planned, pending, delegated)(st)
}

func (st *step) cleared() bool { return st.state == approved || st.state == prepared && !st.gated }

// waiting reports a step that needs the person: their approval, or a detail.
func (st *step) waiting() bool {
	return st.state == asked || st.state == lacking || st.state == prepared && st.gated
}

// hasCard reports that a card has asked for the step's approval.
func (st *step) hasCard() bool { return st.gated && st.card != "" }

func (st *step) isRead() bool { return st.action != nil && st.action.Effect == tools.Read }

func (st *step) failedWith(code tools.Code) bool { return st.state == failed && st.err.Code == code }

// asksWhich reports that the run waits to be told what was meant.
func (s *state) asksWhich() bool { return len(s.last().Choices) > 0 && s.last().chosen == "" }

// sameArgs compares two JSON objects whatever their spacing and order.
func sameArgs(a, b json.RawMessage) bool {
	var x, y any
	return json.Unmarshal(a, &x) == nil && json.Unmarshal(b, &y) == nil && string(tools.JSON(x)) == string(tools.JSON(y))
}
