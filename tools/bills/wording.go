package bills

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nod/nod/internal/bill"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

const nameLength = 28

func (d *desk) category(key string) string {
	if text, ok := d.Lang.Lookup("bills.category." + key); ok {
		return text
	}
	return key
}

// date words a time by one of the layouts in locales, with its year unless that is this one.
func (d *desk) date(t time.Time, layout string) string {
	if t.Year() != d.Now.Year() {
		layout += "_year"
	}
	return t.Format(d.Lang.T("bills.layout." + layout))
}

func (d *desk) period(p bill.Period) string {
	last := p.To.AddDate(0, 0, -1)
	switch {
	case p.IsMonth():
		return d.date(p.From, "month")
	case last.Equal(p.From):
		return d.date(last, "day")
	case p.From.Day() == 1 && p.To.Day() == 1:
		return d.date(p.From, "month") + "–" + d.date(last, "month")
	}
	return d.date(p.From, "day") + "–" + d.date(last, "day")
}

// when words the period that was asked for, or else the days of the rows.
func (d *desk) when(asked bill.Period, s bill.Summary) string {
	return d.period(cmp.Or(asked, s.Span))
}

func (d *desk) join(parts []string) string { return strings.Join(parts, d.Lang.T("bills.comma")) }

// amounts words one figure of each currency that has any.
func amounts(s bill.Summary, of func(bill.Total) int64) string {
	var parts []string
	for _, t := range s.Totals {
		if of(t) != 0 {
			parts = append(parts, bill.Money(of(t), t.Currency))
		}
	}
	return strings.Join(parts, " + ")
}

func (d *desk) net(s bill.Summary) string {
	return cmp.Or(amounts(s, func(t bill.Total) int64 { return t.Net }), bill.Money(0, d.ledger.Entries[0].Currency))
}

func short(name string) string {
	return words.Clip(cmp.Or(words.OneLine(name), "?"), nameLength)
}

func (d *desk) item(e *bill.Entry) string {
	return d.date(e.Time, "day") + " " + short(e.Name()) + " " + bill.Money(e.Kept(), e.Currency)
}

func (d *desk) items(entries []*bill.Entry, limit int) []string {
	var lines []string
	for _, e := range entries[:min(len(entries), limit)] {
		lines = append(lines, "• "+d.item(e))
	}
	return lines
}

// shares lists the largest categories, and the rest as one.
func (d *desk) shares(t bill.Total, limit int) []string {
	var lines []string
	var spent, rest int64
	for _, s := range t.Categories {
		spent += max(s.Cents, 0)
	}
	for i, s := range t.Categories {
		if i >= limit && len(t.Categories) > limit+1 {
			rest += s.Cents
			continue
		}
		line := "• " + d.category(s.Name) + " " + bill.Money(s.Cents, t.Currency)
		if s.Cents > 0 {
			line += fmt.Sprintf(" · %.0f%%", 100*float64(s.Cents)/float64(spent))
		}
		lines = append(lines, line)
	}
	if rest != 0 {
		lines = append(lines, "• "+d.Lang.T("bills.rest", "Count", len(t.Categories)-limit, "Amount", bill.Money(rest, t.Currency)))
	}
	return lines
}

// months words the latest months of a total that has several.
func (d *desk) months(t bill.Total) []string {
	const shown = 4
	if len(t.Months) < 2 {
		return nil
	}
	var parts []string
	for _, m := range t.Months[max(len(t.Months)-shown, 0):] {
		at, _ := time.Parse("2006-01", m.Name)
		parts = append(parts, d.date(at, "month")+" "+bill.Money(m.Cents, t.Currency))
	}
	if len(t.Months) > shown {
		parts[0] = "… " + parts[0]
	}
	return []string{d.Lang.T("bills.by_month", "Months", strings.Join(parts, " · "))}
}

// rows accounts for every row of the bills.
func (d *desk) rows(s bill.Summary) string {
	var skipped []string
	outside := len(d.ledger.Entries)
	for _, n := range s.Rows {
		outside -= n
	}
	for _, kind := range []bill.Kind{bill.Income, bill.Yield, bill.Neutral, bill.Closed, bill.Repeat} {
		if s.Rows[kind] > 0 {
			skipped = append(skipped, d.Lang.T("bills.rows."+string(kind), "Count", s.Rows[kind]))
		}
	}
	if outside > 0 {
		skipped = append(skipped, d.Lang.T("bills.rows.outside", "Count", outside))
	}
	counted := []string{d.Lang.T("bills.rows.spend", "Count", s.Rows[bill.Spend])}
	if s.Rows[bill.Refund] > 0 {
		counted = append(counted, d.Lang.T("bills.rows.refund", "Count", s.Rows[bill.Refund]))
	}
	if len(skipped) == 0 {
		return d.Lang.T("bills.counted", "Counted", d.join(counted))
	}
	return d.Lang.T("bills.counted_skipped", "Counted", d.join(counted), "Skipped", d.join(skipped))
}

// covered words the months that the bills have rows in.
func (d *desk) covered() string {
	var runs []bill.Period
	for _, e := range d.ledger.Entries {
		if month, last := bill.MonthOf(e.Time), len(runs)-1; last >= 0 && !month.From.After(runs[last].To) {
			runs[last].To = month.To
		} else {
			runs = append(runs, month)
		}
	}
	if len(runs) > 3 {
		runs = []bill.Period{{From: runs[0].From, To: runs[len(runs)-1].To}}
	}
	var parts []string
	for _, p := range runs {
		parts = append(parts, d.period(p))
	}
	return d.join(parts)
}

var opposite = map[string]string{bill.DayFirst: bill.MonthFirst, bill.MonthFirst: bill.DayFirst, bill.Negative: bill.Positive, bill.Positive: bill.Negative}

// warn adds what could make the figures wrong: files and rows that were not read, and what had to be assumed.
func (d *desk) warn(result *tools.Result) {
	notes := slices.Clone(d.problems)
	for _, b := range d.ledger.Bills {
		if cause, ok := d.Lang.Explain(b.Passed); ok {
			notes = append(notes, d.Lang.T("bills.sheet_passed", "Cause", cause))
		}
		if n := len(b.Unreadable); n > 0 {
			var lines []string
			for _, line := range b.Unreadable[:min(n, 5)] {
				lines = append(lines, strconv.Itoa(line))
			}
			if n > len(lines) {
				lines = append(lines, "…")
			}
			notes = append(notes, d.Lang.T("bills.unreadable", "Count", n, "Name", b.Name, "Rows", d.join(lines)))
		}
		for i, assumed := range []string{b.Assumed.Dates, b.Assumed.Out} {
			if assumed == "" || !d.fresh {
				continue
			}
			notes = append(notes, d.Lang.T("bills.assumed."+assumed, "Name", b.Name))
			other := d.asked
			if other.File, other.Doubted = d.lastNames(), b.Name; i == 0 {
				other.Dates = opposite[assumed]
			} else {
				other.Out = opposite[assumed]
			}
			result.Buttons = append(result.Buttons, tools.Button{Label: d.Lang.T("bills.instead." + opposite[assumed]), Request: tools.Ask(summarizeName, other), Stay: true})
		}
	}
	if d.ledger.Mixed && d.fresh {
		notes = append(notes, d.Lang.T("bills.mixed"))
	}
	for _, note := range notes {
		if !strings.Contains(result.Card, note) {
			result.Card += "\n⚠️ " + note
		}
	}
}

func (d *desk) lastNames() []string {
	var names []string
	for _, s := range d.shelf.Last {
		names = append(names, s.Name)
	}
	return names
}
