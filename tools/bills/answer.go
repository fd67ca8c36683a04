package bills

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nod/nod/internal/bill"
	"github.com/nod/nod/tools"
)

func lines(parts ...[]string) string { return strings.Join(slices.Concat(parts...), "\n") }

func (d *desk) answer(q bill.Question) (tools.Result, error) {
	about := len(q.Subjects)+len(q.Names) > 0
	var period bill.Period
	if len(q.Periods) > 0 {
		period = q.Periods[0]
	} else if !q.Twice && (about || q.Largest || q.Income || q.Unknown != "") {
		period = d.shelf.Period
	}
	var lead string
	switch {
	case q.Compare && !q.Twice:
		return d.compare(q), nil
	case !d.ledger.Covers(period):
		if lead = d.Lang.T("bills.missing", "Have", d.covered(), "Want", d.period(period)); !d.fresh {
			return tools.Result{Card: lead, Data: d.data(bill.Summary{}, period, map[string]any{"missing": []bill.Period{period}})}, nil
		}
		period = bill.Period{}
	case q.Twice:
		return d.twice(period), nil
	case about:
		return d.part(q, period), nil
	case q.Income || q.Largest:
		return d.ranked(q, period), nil
	case q.Unknown != "":
		lead = d.Lang.T("bills.no_such", "Name", q.Unknown)
	}
	s := bill.Summarize(d.ledger.Select(period, nil))
	result := tools.Result{Card: strings.TrimSpace(lead + "\n\n" + d.overview(s, period)), Data: d.data(s, period, nil)}
	d.shelf.Period = period
	var err error
	if d.fresh || q.Unknown == "" {
		result.Files, err = d.made(s, period)
	}
	return result, err
}

func (d *desk) overview(s bill.Summary, period bill.Period) string {
	head := []string{d.Lang.T("bills.net", "Period", d.when(period, s), "Amount", d.net(s))}
	if refunds := amounts(s, func(t bill.Total) int64 { return t.Refunds }); refunds != "" {
		head[0] = d.Lang.T("bills.net_refunds", "Period", d.when(period, s), "Amount", d.net(s), "Refunds", refunds)
	}
	if s.Rows[bill.Neutral] > 0 {
		head = append(head, d.Lang.T("bills.left_out"))
	}
	var body, largest, apart []string
	categories, items := 5, 3
	for _, t := range s.Totals[:min(len(s.Totals), 3)] {
		body, largest = slices.Concat(body, d.shares(t, categories), d.months(t)), append(largest, d.items(t.Largest, items)...)
		categories, items = 2, 1
	}
	if len(largest) > 0 {
		largest = slices.Concat([]string{"", d.Lang.T("bills.largest")}, largest)
	}
	for _, figure := range []struct {
		key string
		of  func(bill.Total) int64
	}{
		{"income", func(t bill.Total) int64 { return t.Income }},
		{"yield", func(t bill.Total) int64 { return t.Yield }},
		{"fees", func(t bill.Total) int64 { return t.Fees }},
	} {
		if text := amounts(s, figure.of); text != "" {
			apart = append(apart, d.Lang.T("bills.apart."+figure.key, "Amount", text))
		}
	}
	foot := []string{""}
	if len(apart) > 0 {
		foot = append(foot, d.Lang.T("bills.apart.all", "Parts", d.join(apart)))
	}
	return lines(head, body, largest, foot, []string{d.rows(s)})
}

// topic is one thing that a question is about.
type topic struct {
	name string
	has  func(*bill.Entry) bool
}

func (d *desk) topics(q bill.Question) []topic {
	var all []topic
	for _, s := range q.Subjects {
		all = append(all, topic{d.category(s.Key()), s.Has})
	}
	for _, name := range q.Names {
		all = append(all, topic{name, func(e *bill.Entry) bool { return e.Mentions(name) }})
	}
	if len(all) == 0 {
		return []topic{{name: d.Lang.T("bills.everything")}}
	}
	return all
}

// part answers what some categories or merchants cost.
func (d *desk) part(q bill.Question, period bill.Period) tools.Result {
	topics := d.topics(q)
	var heads, detail []string
	for _, t := range topics {
		s := bill.Summarize(d.ledger.Select(period, t.has))
		heads = append(heads, d.Lang.T("bills.part", "Name", t.name, "Period", d.period(cmp.Or(period, d.given)), "Amount", d.net(s), "Count", s.Rows[bill.Spend]))
		for _, total := range s.Totals {
			if len(topics) == 1 {
				detail = slices.Concat(detail, d.months(total), d.items(total.Largest, max(6/len(s.Totals), 1)))
			}
		}
	}
	all := d.ledger.Select(period, func(e *bill.Entry) bool { return slices.ContainsFunc(topics, func(t topic) bool { return t.has(e) }) })
	return tools.Result{Card: lines(heads, detail), Data: d.data(bill.Summarize(all), period, nil)}
}

// ranked lists the largest purchases, or the largest income.
func (d *desk) ranked(q bill.Question, period bill.Period) tools.Result {
	const shown = 6
	s := bill.Summarize(d.ledger.Select(period, nil))
	card := []string{d.Lang.T("bills.largest_in", "Period", d.when(period, s))}
	if q.Income {
		income := cmp.Or(amounts(s, func(t bill.Total) int64 { return t.Income }), "0.00")
		card[0] = d.Lang.T("bills.income", "Period", d.when(period, s), "Amount", income, "Net", d.net(s))
		entries := d.ledger.Select(period, func(e *bill.Entry) bool { return e.Kind == bill.Income })
		slices.SortStableFunc(entries, func(a, b *bill.Entry) int { return cmp.Compare(b.Cents, a.Cents) })
		for _, e := range entries[:min(len(entries), shown)] {
			card = append(card, "• "+d.date(e.Time, "day")+" "+short(e.Name())+" "+bill.Money(e.Cents, e.Currency))
		}
	} else {
		for _, t := range s.Totals {
			card = append(card, d.items(t.Largest, max(shown/len(s.Totals), 1))...)
		}
	}
	return tools.Result{Card: lines(card), Data: d.data(s, period, nil)}
}

// twice lists likely duplicates.
func (d *desk) twice(period bill.Period) tools.Result {
	const groupsShown, chargesShown = 6, 4
	entries := d.ledger.Select(period, nil)
	found, s := bill.PaidTwice(entries), bill.Summarize(entries)
	card := []string{d.Lang.T("bills.twice.none", "Period", d.when(period, s))}
	if len(found) > 0 {
		card[0] = d.Lang.T("bills.twice.found", "Count", len(found), "Period", d.when(period, s))
	}
	groups := [][]itemData{}
	for i, twice := range found[:min(len(found), maxListed)] {
		groups = append(groups, itemsData(twice.Charges))
		if i >= groupsShown {
			continue
		}
		var charges []string
		for _, e := range twice.Charges[max(len(twice.Charges)-chargesShown, 0):] {
			charges = append(charges, d.date(e.Time, "day")+" "+bill.Money(e.Cents, e.Currency))
		}
		if len(twice.Charges) > chargesShown {
			charges[0] = "… " + charges[0]
		}
		card = append(card, "• "+d.Lang.T("bills.twice.line", "Name", short(twice.Charges[0].Name()), "Charges", d.join(charges)))
	}
	if len(found) > groupsShown {
		card = append(card, d.Lang.T("bills.twice.more", "Count", len(found)-groupsShown))
	}
	card = append(card, "", d.Lang.T("bills.net", "Period", d.when(period, s), "Amount", d.net(s)), d.rows(s))
	return tools.Result{Card: lines(card), Data: d.data(s, period, map[string]any{"duplicates": groups})}
}
