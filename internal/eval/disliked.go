package eval

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/locales"
)

// A case takes up to leadUp earlier messages, while none is more than a pause from the next.
const (
	leadUp = 3
	pause  = 10 * time.Minute
	// quotedReply is how many characters of the wrong answer must not come again.
	quotedReply = 300
)

// Disliked returns the requests among some runs that have 👎.
func Disliked(runs []record.Run) []record.Run {
	return slices.DeleteFunc(slices.Clone(runs), func(r record.Run) bool { return r.Score >= 0 || r.Text == "" || !r.Due.IsZero() })
}

// Draft writes a case file in which a run's answer must not come again. The runs, newest first, give the messages before it.
func Draft(lang locales.Lang, run record.Run, runs []record.Run, zone *time.Location) (name, text string) {
	turns := []record.Run{run}
	for _, r := range runs[slices.IndexFunc(runs, func(r record.Run) bool { return r.ID == run.ID })+1:] {
		if len(turns) <= leadUp && r.Conversation == run.Conversation && r.Text != "" && r.Due.IsZero() && turns[0].At.Sub(r.At) <= pause {
			turns = slices.Insert(turns, 0, r)
		}
	}
	name = "disliked-" + run.At.In(zone).Format("20060102-150405")
	spoken, known := locales.Detect(run.Text)
	if !known {
		spoken = lang
	}
	var b strings.Builder
	fmt.Fprintf(&b, "# %s\n- name: %s\n  lang: %s\n  now: %q\n  zone: %q\n  turns:\n", lang.T("eval.add.head"), name, spoken, turns[0].At.In(zone).Format(minute), zone)
	for _, r := range turns {
		fmt.Fprintf(&b, "    - say: %s\n", strconv.Quote(r.Text))
		if r.ID == run.ID {
			if reply := []rune(strings.TrimSpace(r.Reply)); len(reply) > 0 {
				fmt.Fprintf(&b, "      # %s\n      never: [%s]\n", lang.T("eval.add.never"), strconv.Quote(regexp.QuoteMeta(string(reply[:min(len(reply), quotedReply)]))))
			}
			fmt.Fprintf(&b, "      # %s\n      says: []\n", lang.T("eval.add.says"))
		}
		if slices.ContainsFunc(r.Steps, func(st record.Step) bool { return st.ApprovedBy != "" }) {
			fmt.Fprintf(&b, "    # %s\n", lang.T("eval.add.tap"))
		}
	}
	fmt.Fprintf(&b, "  # %s\n  end: {}\n", lang.T("eval.add.end"))
	return name, b.String()
}
