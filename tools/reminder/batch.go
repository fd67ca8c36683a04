package reminder

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/agenda"
)

// lines words some entries, and counts those that do not fit on a screen.
func lines(c tools.Caller, entries []schedule.Entry, numbered bool) string {
	const shown = 15
	var all []string
	for i, e := range entries[:min(len(entries), shown)] {
		line := agenda.Line(c, e)
		if numbered {
			line = strconv.Itoa(i+1) + ". " + line
		}
		all = append(all, line)
	}
	if len(entries) > shown {
		all = append(all, c.Lang.T("reminder.more", "Count", len(entries)-shown))
	}
	return strings.Join(all, "\n")
}

func shownAll(entries []schedule.Entry, now time.Time) []agenda.Shown {
	all := make([]agenda.Shown, len(entries))
	for i, e := range entries {
		all[i] = agenda.Show(e, now)
	}
	return all
}

// batch is the entries that an action is about.
type batch struct {
	IDs []string `json:"ids"`
	// Lines words them as they were when they were chosen.
	Lines string `json:"lines"`
}

func batchOf(c tools.Caller, entries []schedule.Entry) batch {
	b := batch{Lines: lines(c, entries, false)}
	for _, e := range entries {
		b.IDs = append(b.IDs, e.ID)
	}
	return b
}

// load returns the batch's entries as they are now, and the caller's others.
func (b batch) load(ctx context.Context, s store.Store, c tools.Caller) (own, others []schedule.Entry, err error) {
	all, err := agenda.All(ctx, s, c)
	wanted := map[string]bool{}
	for _, id := range b.IDs {
		wanted[id] = true
	}
	for _, e := range all {
		if wanted[e.ID] {
			own = append(own, e)
		} else {
			others = append(others, e)
		}
	}
	if err == nil && len(own) == 0 {
		err = &tools.Error{Code: tools.Failed, Text: c.Lang.T("reminder.gone"), Hint: "there is no such reminder"}
	}
	return own, others, err
}
