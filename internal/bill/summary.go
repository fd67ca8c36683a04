package bill

import (
	"cmp"
	"maps"
	"slices"
)

// Share is the net spending under one name.
type Share struct {
	Name  string
	Cents int64
}

// Total is what the rows of one currency come to.
type Total struct {
	Currency string
	// Net is spending less Refunds. The rest is no part of it.
	Net, Refunds, Income, Yield, Fees, Moved int64
	Purchases                                int
	// Categories and Merchants have the largest first, Months ("2006-01") the earliest.
	Categories, Merchants, Months []Share
	// Largest are the dearest purchases, after their refunds.
	Largest []*Entry
}

// Summary is what some rows come to.
type Summary struct {
	// Totals has the currency with the most purchases first.
	Totals []Total
	Rows   map[Kind]int
	Span   Period
}

// Select returns the rows of a period that pass a test, which may be nil.
func (l *Ledger) Select(p Period, wanted func(*Entry) bool) []*Entry {
	var found []*Entry
	for _, e := range l.Entries {
		if p.Has(e.Time) && (wanted == nil || wanted(e)) {
			found = append(found, e)
		}
	}
	return found
}

// Covers reports whether the bills have any row in a period.
func (l *Ledger) Covers(p Period) bool {
	return slices.ContainsFunc(l.Entries, func(e *Entry) bool { return p.Has(e.Time) })
}

// Span returns the days from the first row to the last.
func (l *Ledger) Span() Period { return spanOf(l.Entries) }

// Summarize sums rows, each currency apart.
func Summarize(entries []*Entry) Summary {
	s := Summary{Rows: map[Kind]int{}, Span: spanOf(entries)}
	byCurrency := map[string][]*Entry{}
	for _, e := range entries {
		if s.Rows[e.Kind]++; e.Kind != Repeat && e.Kind != Closed {
			byCurrency[e.Currency] = append(byCurrency[e.Currency], e)
		}
	}
	for _, currency := range slices.Sorted(maps.Keys(byCurrency)) {
		s.Totals = append(s.Totals, total(currency, byCurrency[currency]))
	}
	slices.SortStableFunc(s.Totals, func(a, b Total) int { return b.Purchases - a.Purchases })
	return s
}

// In returns the total of one currency, which may be nothing.
func (s Summary) In(currency string) Total {
	for _, t := range s.Totals {
		if t.Currency == currency {
			return t
		}
	}
	return Total{Currency: currency}
}

func total(currency string, entries []*Entry) Total {
	const kept = 10
	t := Total{Currency: currency}
	categories, merchants, months := map[string]int64{}, map[string]int64{}, map[string]int64{}
	for _, e := range entries {
		switch e.Kind {
		case Income:
			t.Income += e.Cents
		case Yield:
			t.Yield += e.Cents
		case Neutral:
			t.Moved, t.Fees = t.Moved+e.Cents, t.Fees+e.Fee
		case Refund:
			t.Refunds += e.Cents
		default:
			t.Purchases, t.Refunds = t.Purchases+1, t.Refunds+e.owed
			if i, _ := slices.BinarySearchFunc(t.Largest, e.Kept()-1, func(x *Entry, cents int64) int { return cmp.Compare(cents, x.Kept()) }); i < kept && e.Kept() > 0 {
				t.Largest = slices.Insert(t.Largest[:min(len(t.Largest), kept-1)], i, e)
			}
		}
		if net := e.Net(); net != 0 {
			t.Net += net
			categories[e.Category] += net
			merchants[cmp.Or(e.purchase, e).Name()] += net
			months[e.Time.Format("2006-01")] += net
		}
	}
	t.Categories, t.Merchants = shares(categories), shares(merchants)
	for _, month := range slices.Sorted(maps.Keys(months)) {
		t.Months = append(t.Months, Share{month, months[month]})
	}
	return t
}

func shares(sums map[string]int64) []Share {
	var all []Share
	for name, cents := range sums {
		if cents != 0 {
			all = append(all, Share{name, cents})
		}
	}
	slices.SortFunc(all, func(a, b Share) int { return cmp.Or(cmp.Compare(b.Cents, a.Cents), cmp.Compare(a.Name, b.Name)) })
	return all
}
