package web

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/record"
)

// runLine is all of a run that a page can show. Of another person's it has no words, even from a channel: that may be a private one.
type runLine struct {
	ID, Who, Platform, Variant, Text string
	At                               time.Time
	Status                           record.Status
	Tools                            []string
	Took                             time.Duration
	Calls, Read, Written, Score      int
	// Withheld is "private" or "forgotten".
	Withheld string
}

func whoIs(v *visit, person, name string) string {
	if person == bot.Owner {
		return v.Lang.T("dash.you")
	}
	return cmp.Or(name, person)
}

func platformName(v *visit, conversation string) string {
	platform, _, _ := strings.Cut(conversation, ":")
	name, _ := v.Lang.Lookup("dash.platform." + platform)
	return cmp.Or(name, platform)
}

func lineOf(v *visit, run record.Run) runLine {
	line := runLine{
		ID: run.ID, Who: whoIs(v, run.Person, run.Name), Platform: platformName(v, run.Conversation), Variant: run.Variant, At: run.At,
		Status: run.Status, Took: run.Took, Calls: run.ModelCalls, Read: run.PromptTokens, Written: run.OutputTokens, Score: run.Score,
	}
	for _, st := range run.Steps {
		if name := cmp.Or(st.Planned.Tool, st.Planned.Role); !slices.Contains(line.Tools, name) {
			line.Tools = append(line.Tools, name)
		}
	}
	switch {
	case run.Person != bot.Owner:
		line.Withheld = "private"
	case run.Forgotten:
		line.Withheld = "forgotten"
	default:
		line.Text = cmp.Or(run.Text, run.Task, run.Reply)
	}
	return line
}

type runsPage struct {
	Runs     []runLine
	Filter   record.Filter
	Statuses []record.Status
	// Older is the address of the next page.
	Older    string
	Indexing bool
}

func (d *Dashboard) runs(v *visit) error {
	query := v.r.URL.Query()
	thumbs, _ := strconv.Atoi(query.Get("thumbs"))
	filter := record.Filter{
		Status: record.Status(query.Get("status")), Tool: query.Get("tool"), Person: query.Get("person"),
		Variant: query.Get("variant"), Thumbs: thumbs, Cursor: query.Get("before"),
	}
	found, err := d.opts.Ledger.Page(v.r.Context(), filter)
	if errors.Is(err, record.ErrCursor) {
		return errNotFound
	} else if err != nil {
		return err
	}
	page := runsPage{Filter: filter, Statuses: record.RunStatuses(), Indexing: found.Indexing}
	for _, run := range found.Runs {
		page.Runs = append(page.Runs, lineOf(v, run))
	}
	if query.Set("before", found.Next); found.Next != "" {
		page.Older = "/runs?" + query.Encode()
	}
	return v.show(http.StatusOK, "runs", page)
}

type runPage struct {
	runLine
	Moments []moment
}

type moment struct {
	record.Moment
	// After is the time since the run began. Args are a prepared step's, and Helper marks a sub-agent's moment.
	After  time.Duration
	Args   string
	Helper bool
}

func (d *Dashboard) run(v *visit) error {
	detail, found, err := d.opts.Ledger.Run(v.r.Context(), v.r.PathValue("id"))
	if !found {
		return cmp.Or(err, errNotFound)
	}
	page := runPage{runLine: lineOf(v, detail.Run)}
	for _, happened := range detail.Timeline {
		m := moment{Moment: happened, After: max(happened.At.Sub(detail.At), 0), Helper: happened.Run != detail.ID}
		if m.By != "" {
			m.By = whoIs(v, m.By, map[string]string{detail.Person: detail.Name}[m.By])
		}
		if page.Withheld != "" {
			if m.Text = ""; m.Call != nil {
				m.Call = m.Call.Figures()
			}
		} else if m.Kind == record.StepPrepared {
			m.Args = argsOf(detail.Run, m.Run, m.Step)
		}
		page.Moments = append(page.Moments, m)
	}
	return v.show(http.StatusOK, "run", page)
}

// argsOf finds a step in a run, or among its sub-agents'.
func argsOf(run record.Run, id string, step int) string {
	for _, st := range run.Steps {
		if run.ID == id && st.Number == step {
			return string(st.Resolved)
		}
		for _, try := range st.Runs {
			if args := argsOf(try, id, step); args != "" {
				return args
			}
		}
	}
	return ""
}
