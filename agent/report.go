package agent

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/tools"
)

// Status is how a run or a step stands.
type Status string

// The statuses.
const (
	Done     Status = "done"
	Waiting  Status = "waiting"
	Declined Status = "declined"
	Failed   Status = "failed"
	Unknown  Status = "unknown"
)

// Report is a run as scripts see it.
type Report struct {
	Status       Status       `json:"status"`
	Reply        string       `json:"reply"`
	ModelCalls   int          `json:"model_calls"`
	PromptTokens int          `json:"prompt_tokens"`
	OutputTokens int          `json:"output_tokens"`
	Seconds      float64      `json:"seconds"`
	Steps        []StepReport `json:"steps"`
	// Messages is what Reply is made of, with the buttons.
	Messages []Message `json:"-"`
}

// StepReport is one step of a Report.
type StepReport struct {
	Tool   string          `json:"tool"`
	Args   json.RawMessage `json:"args"`
	Status Status          `json:"status"`
	Data   json.RawMessage `json:"data"`
}

// Report reads a run from its journal.
func (a *Agent) Report(tx store.Tx, id string) (Report, error) {
	s, err := load(tx, id)
	if err != nil {
		return Report{}, err
	}
	if s.Moved != "" {
		return a.Report(tx, s.Moved)
	}
	if s.withHeard(); s.into != nil && len(s.steps) == 0 { // what came of it is what the other run has done since
		own := s
		if s, err = load(tx, own.into.Text); err != nil {
			return Report{}, err
		}
		s.said, s.At, s.usage = slices.Concat(own.said, s.said[own.into.Step:]), own.At, own.usage
	}
	report := Report{
		Reply: s.reply(), Messages: s.said, Steps: []StepReport{}, Seconds: max(s.updated.Sub(s.At).Seconds(), 0),
		ModelCalls: s.usage.Calls, PromptTokens: s.usage.PromptTokens, OutputTokens: s.usage.OutputTokens,
	}
	var counted []Status
	for _, st := range s.where(func(st *step) bool {
		ignorable := st.round == nil && (st.serves != nil || st.action == nil && st.state != failed)
		return !ignorable && !in(repeated, skipped, spread)(st) && (st.reason != reasonReplaced || !s.isPlan())
	}) {
		line := StepReport{Tool: cmp.Or(st.Tool, st.Role), Args: asObject(st.Args), Status: st.status(), Data: asObject(nil)}
		if st.action != nil {
			line.Args = st.action.Args
		}
		if st.result != nil && st.result.Data != nil {
			line.Data = st.result.Data
		}
		report.Steps = append(report.Steps, line)
		if st.state != failed || !s.madeUpFor(st) && !st.Optional && s.standIn(st) == nil {
			counted = append(counted, line.Status)
		}
	}
	report.Status = s.status(counted)
	return report, nil
}

func (s *state) status(steps []Status) Status {
	switch {
	case s.halt != nil && (s.halt.Reason == reasonStopped || s.halt.Reason == reasonExpired):
		steps = append(steps, Declined)
	case s.halt != nil, s.last().Failed:
		steps = append(steps, Failed)
	case s.asksWhich():
		return Waiting
	}
	for _, status := range []Status{Unknown, Waiting, Failed, Declined} {
		if slices.Contains(steps, status) {
			return status
		}
	}
	return Done
}

func (st *step) status() Status {
	switch {
	case st.result != nil:
		return Done
	case st.failedWith(tools.Unknown), st.state == started:
		return Unknown
	case st.state == failed:
		return Failed
	case st.state == declined:
		return Declined
	}
	return Waiting
}

func asObject(args json.RawMessage) json.RawMessage {
	if len(args) == 0 || args[0] != '{' {
		return json.RawMessage("{}")
	}
	return args
}
