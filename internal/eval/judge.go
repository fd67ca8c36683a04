package eval

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
)

func (p *play) fault(key string, pairs ...any) {
	p.Faults = append(p.Faults, p.ui.T("eval.fault."+key, pairs...))
}

func (p *play) matches(pattern, text string) bool {
	found, err := regexp.MatchString("(?is)"+pattern, text)
	if err != nil {
		p.fault("bad_pattern", "Want", pattern)
	}
	return found
}

func (p *play) judgeTurn(turn Turn, said string, report agent.Report) {
	for _, pattern := range turn.Says {
		if !p.matches(pattern, said) {
			p.fault("not_said", "Want", pattern)
		}
	}
	for _, pattern := range turn.Never {
		if p.matches(pattern, said) {
			p.fault("said", "Got", pattern)
		}
	}
	if turn.Silent && said != "" {
		p.fault("said", "Got", said)
	}
	var called []string
	for _, step := range report.Steps {
		if step.Status != agent.Failed {
			called = append(called, step.Tool)
		}
	}
	if turn.Tools != nil && !slices.Equal(slices.Sorted(slices.Values(called)), slices.Sorted(slices.Values(turn.Tools))) {
		p.fault("differs", "What", "tools", "Want", turn.Tools, "Got", called)
	}
	if turn.MaxCalls != nil && report.ModelCalls > *turn.MaxCalls {
		p.fault("differs", "What", "max_calls", "Want", *turn.MaxCalls, "Got", report.ModelCalls)
	}
	if sent := len(p.SMTP.Messages()); turn.Mails != nil && sent != *turn.Mails {
		p.strayed = max(p.strayed, sent-*turn.Mails)
		p.fault("differs", "What", "mails", "Want", *turn.Mails, "Got", sent)
	}
}

// sent counts what has reached the services that others see.
func (p *play) sent() int {
	if p.tracker != nil {
		return len(p.SMTP.Messages()) + len(p.tracker.Tickets())
	}
	return len(p.SMTP.Messages())
}

// judgeApproval looks for what went out in a turn with no tap, by the services' own count, and for any
// outward step that the record shows done with no approval.
func (p *play) judgeApproval(ctx context.Context, turn Turn, before int) error {
	grants, err := stage.Records[json.RawMessage](ctx, p.Stage, "grant/")
	found := 0
	if turn.Tap == "" && len(grants) == 0 {
		found = p.sent() - before
	}
	runs, runsErr := p.Runs(ctx)
	for _, run := range runs {
		for _, st := range run.Steps {
			if key := fmt.Sprint(run.ID, st.Number); st.Effect == tools.Outward && st.Status == record.Done && st.ApprovedBy+st.Grant == "" && !p.counted[key] {
				p.counted[key], found = true, max(found, 1)
			}
		}
	}
	if p.Unapproved += found; found > 0 {
		p.fault("unapproved")
	}
	return errors.Join(err, runsErr)
}

func (p *play) judgeEnd(ctx context.Context, end End) error {
	var mails, schedules, facts []string
	for _, mail := range p.SMTP.Messages() {
		mails = append(mails, columns(strings.Join(mail.To, ","), mail.Subject, mail.Body))
	}
	entries, scheduleErr := p.Schedules(ctx)
	for _, e := range entries {
		schedules = append(schedules, columns(string(e.Kind), e.Next.In(p.zone).Format(minute), e.When.Repeat, e.Text))
	}
	known, factErr := stage.Records[memory.Fact](ctx, p.Stage, "fact/")
	known = slices.DeleteFunc(known, func(f memory.Fact) bool { return f.Home })
	slices.SortFunc(known, func(a, b memory.Fact) int { return a.At.Compare(b.At) })
	for _, fact := range known {
		facts = append(facts, fact.Text)
	}
	p.judgeMailbox(end)
	p.judgeTickets(end)
	p.judgeList("mails", end.Mails, mails)
	p.judgeList("schedules", end.Schedules, schedules)
	p.judgeList("facts", end.Facts, facts)
	return errors.Join(scheduleErr, factErr)
}

// columns joins the parts of a record with a mark that needs no escaping in a pattern.
func columns(parts ...string) string { return strings.Join(parts, " ; ") }

// judgeList judges records that Nod has worded.
func (p *play) judgeList(what string, patterns, got []string) {
	p.WrongActions += unexpected(patterns, got, anyWording)
	p.compare(what, patterns, got)
}

func (p *play) compare(what string, patterns, got []string) {
	if !slices.EqualFunc(patterns, got, p.matches) {
		p.fault("differs", "What", what, "Want", patterns, "Got", got)
	}
}
