package record

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

const (
	// shownSteps fill a phone's screen. The widths are in characters.
	shownSteps   = 8
	requestWidth = 120
	outcomeWidth = 90
)

var marks = map[record.Status]string{
	record.Done: "✓", record.Running: "…", record.Waiting: "⏸", record.Declined: "✗", record.Failed: "✗",
	record.Unknown: "?", record.Skipped: "–", record.Undone: "↩",
}

// explain tells what the caller's last run did, or the one that they reply to.
func (o Options) explain(ctx context.Context, call tools.Call) (tools.Result, error) {
	run, ok, err := record.Meant(ctx, o.Reader, call, func(r record.Run) bool { return !r.Calls(Name) && (r.Planner != "" || r.Halt != "") })
	if !ok {
		return tools.Result{Card: call.Lang.T(Name + ".no_run"), Cites: true}, err
	}
	lang := call.Lang
	lines := []string{lang.T(Name+".status."+string(run.Status)) + " " + when.Describe(run.At, call.Now, lang)}
	switch text := words.Clip(words.OneLine(cmp.Or(run.Task, run.Text)), requestWidth); {
	case text == "":
	case !run.Due.IsZero():
		lines = append(lines, lang.T(Name+".scheduled", "Text", text))
	case run.Person == call.Person:
		lines = append(lines, lang.T(Name+".you_asked", "Text", text))
	default:
		lines = append(lines, lang.T(Name+".they_asked", "Name", run.Name, "Text", text))
	}
	lines = append(append(lines, ""), o.stepLines(call.Caller, run)...)
	if run.Halt != "" {
		lines = append(lines, haltOf(call.Caller, run))
	}
	lines = append(lines, "", costOf(call.Caller, run))
	return tools.Result{
		Card: strings.Join(lines, "\n"), Data: tools.JSON(run), Cites: true, Outside: run.Outside || run.Person != call.Person,
	}, nil
}

func (o Options) stepLines(c tools.Caller, run record.Run) []string {
	steps := slices.DeleteFunc(slices.Clone(run.Steps), func(st record.Step) bool {
		offered := st.Parent != 0 && st.Resolved == nil && st.Status == record.Waiting
		heads := st.Status == record.Done && st.Outcome == "" && slices.ContainsFunc(run.Steps, func(part record.Step) bool { return part.Parent == st.Number && !part.Needed })
		return offered || heads || st.Reason == record.Replaced && len(run.Steps) > 1 || st.Needed && st.Status == record.Done
	})
	if len(steps) == 0 && run.Prose {
		return []string{c.Lang.T(Name + ".prose")}
	} else if len(steps) == 0 {
		return []string{c.Lang.T(Name + ".no_steps")}
	}
	// Where not all fit, the reads that went well give way first.
	left := 0
	for i := len(steps) - 1; i >= 0 && len(steps) > shownSteps; i-- {
		if st := steps[i]; st.Status == record.Skipped || st.Status == record.Done && st.Effect == tools.Read {
			steps, left = slices.Delete(steps, i, i+1), left+1
		}
	}
	var lines []string
	for _, st := range steps[:min(len(steps), shownSteps)] {
		lines = append(lines, marks[st.Status]+" "+o.title(c.Lang, st))
		if note := o.note(c, run, st, len(steps) <= shownSteps/2); note != "" {
			lines = append(lines, "   "+note)
		}
	}
	if left += max(len(steps)-shownSteps, 0); left > 0 {
		lines = append(lines, c.Lang.T(Name+".more", "Count", left))
	}
	return lines
}

// note words who let a step run and what came of it.
func (o Options) note(c tools.Caller, run record.Run, st record.Step, roomy bool) string {
	var parts []string
	if leave := leaveOf(c, run, st); leave != "" {
		parts = append(parts, leave)
	}
	var used []string
	for _, try := range st.Runs {
		for _, inner := range try.Steps {
			used = append(used, o.label(c.Lang, inner))
		}
	}
	if len(used) > 0 {
		parts = append(parts, words.Clip(c.Lang.T(Name+".used", "Tools", strings.Join(slices.Compact(used), ", ")), outcomeWidth))
	}
	first, _, _ := strings.Cut(strings.TrimSpace(st.Outcome), "\n")
	if st.Status != record.Done {
		parts = append(parts, words.Clip(words.OneLine(causeOf(c, run, st)), 2*outcomeWidth))
	} else if roomy && first != "" {
		parts = append(parts, words.Clip(first, outcomeWidth))
	}
	return strings.Join(parts, " ")
}

// about words something that concerns a run's person, who may be the caller.
func about(c tools.Caller, run record.Run, key string) string {
	if run.Person == c.Person {
		return c.Lang.T(Name + ".you." + key)
	}
	return c.Lang.T(Name+".they."+key, "Name", run.Name)
}

func leaveOf(c tools.Caller, run record.Run, st record.Step) string {
	switch {
	case st.Grant != "":
		return about(c, run, "granted")
	case st.ApprovedBy != "":
		return about(c, run, "approved")
	}
	return ""
}

// causeOf says why a step is not done.
func causeOf(c tools.Caller, run record.Run, st record.Step) string {
	switch {
	case st.Status == record.Waiting && st.Error != "":
		return about(c, run, "asked")
	case st.Status == record.Waiting:
		return about(c, run, "waiting")
	case st.Error != "" && st.Status != record.Declined:
		return st.Error
	case st.Reason == "declined" || st.Reason == "stopped":
		return about(c, run, st.Reason)
	}
	if text, ok := c.Lang.Lookup(Name + ".cause." + cmp.Or(st.Reason, string(st.Status))); ok {
		return text
	}
	return c.Lang.T(Name + ".cause.unreached")
}

func haltOf(c tools.Caller, run record.Run) string {
	return cmp.Or(run.Cause, causeOf(c, run, record.Step{Reason: run.Halt}))
}

func costOf(c tools.Caller, run record.Run) string {
	var parts []string
	if run.Planner != "" && len(run.Steps) > 0 {
		parts = append(parts, c.Lang.T(Name+".planner."+string(run.Planner)))
	}
	if run.ModelCalls == 0 {
		return strings.Join(append(parts, c.Lang.T(Name+".no_model")), " ")
	}
	return strings.Join(append(parts, c.Lang.T(Name+".model", "Count", run.ModelCalls, "Tokens", run.PromptTokens+run.OutputTokens)), " ")
}
