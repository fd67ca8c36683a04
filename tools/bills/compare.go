package bills

import (
	"cmp"
	"slices"

	"github.com/nod/nod/internal/bill"
	"github.com/nod/nod/tools"
)

// sides returns the two periods of a comparison, the later first. One that is not named is that of the
// bills last summed up, or the one before the other.
func (d *desk) sides(named []bill.Period) (later, earlier bill.Period) {
	later = cmp.Or(d.shelf.Period, bill.MonthOf(d.given.To.AddDate(0, 0, -1)))
	switch {
	case len(named) > 1:
		later, earlier = named[0], named[1]
	case len(named) == 0:
		earlier = later.Before()
	case !named[0].From.Equal(later.From):
		earlier = named[0]
	default: // "than January", asked with January's bill
		later, earlier = named[0], named[0].Before()
		if next := bill.MonthOf(later.To); later.IsMonth() && !d.ledger.Covers(earlier) && d.ledger.Covers(next) {
			earlier = next
		}
	}
	if later.From.Before(earlier.From) {
		return earlier, later
	}
	return later, earlier
}

// compare sets two periods side by side, or says which one is missing.
func (d *desk) compare(q bill.Question) tools.Result {
	topics := d.topics(q)
	if len(topics) > 1 && len(q.Periods) < 2 { // "coffee or tea": the things are compared, not the months
		if period := cmp.Or(append(q.Periods, d.shelf.Period)...); d.ledger.Covers(period) {
			return d.part(q, period)
		}
	}
	later, earlier := d.sides(q.Periods)
	if missing := slices.DeleteFunc([]bill.Period{earlier, later}, d.ledger.Covers); len(missing) > 0 {
		var names []string
		for _, p := range missing {
			names = append(names, d.period(p))
		}
		card := d.Lang.T("bills.missing_compare", "Have", d.covered(), "Want", d.join(names))
		return tools.Result{Card: card, Data: d.data(bill.Summary{}, later, map[string]any{"missing": missing})}
	}
	var card []string
	if q.Unknown != "" {
		card = append(card, d.Lang.T("bills.no_such", "Name", q.Unknown))
	}
	var now, then bill.Summary
	for _, t := range slices.Backward(topics) {
		now, then = bill.Summarize(d.ledger.Select(later, t.has)), bill.Summarize(d.ledger.Select(earlier, t.has))
		var currencies []string
		for _, total := range slices.Concat(now.Totals, then.Totals) {
			if !slices.Contains(currencies, total.Currency) {
				currencies = append(currencies, total.Currency)
			}
		}
		if len(currencies) == 0 {
			currencies = []string{d.ledger.Entries[0].Currency}
		}
		for _, currency := range currencies {
			a, b := now.In(currency), then.In(currency)
			key := [...]string{"less", "same", "more"}[cmp.Compare(a.Net, b.Net)+1]
			card = append(card, d.Lang.T("bills.compare."+key, "Name", t.name, "Later", d.period(later), "Earlier", d.period(earlier),
				"Gap", bill.Money(max(a.Net-b.Net, b.Net-a.Net), currency), "Now", bill.Money(a.Net, currency), "Then", bill.Money(b.Net, currency)))
			if t.has == nil {
				card = append(card, d.changes(a, b)...)
			}
		}
	}
	// A bill that starts or ends within a period would make it look cheap.
	const slack = 5
	if span := d.ledger.Span(); span.From.After(earlier.From.AddDate(0, 0, slack)) || span.To.Before(later.To.AddDate(0, 0, -slack)) {
		card = append(card, d.Lang.T("bills.compare.partly", "Period", d.period(span)))
	}
	return tools.Result{Card: lines(card), Data: d.data(now, later, map[string]any{"compared": map[string]any{"period": earlier, "totals": totalsData(then)}})}
}

// changes lists the categories that moved most.
func (d *desk) changes(now, then bill.Total) []string {
	gaps := slices.Clone(now.Categories)
	for _, s := range then.Categories {
		if i := slices.IndexFunc(gaps, func(g bill.Share) bool { return g.Name == s.Name }); i >= 0 {
			gaps[i].Cents -= s.Cents
		} else {
			gaps = append(gaps, bill.Share{Name: s.Name, Cents: -s.Cents})
		}
	}
	slices.SortStableFunc(gaps, func(a, b bill.Share) int { return cmp.Compare(max(b.Cents, -b.Cents), max(a.Cents, -a.Cents)) })
	var found []string
	for _, g := range gaps[:min(len(gaps), 4)] {
		if g.Cents > 0 {
			found = append(found, "• "+d.category(g.Name)+" +"+bill.Money(g.Cents, now.Currency))
		} else if g.Cents < 0 {
			found = append(found, "• "+d.category(g.Name)+" "+bill.Money(g.Cents, now.Currency))
		}
	}
	return found
}
