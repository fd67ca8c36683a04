package bill

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
)

// maxPreamble is how far down a header is looked for.
const maxPreamble = 200

// read makes a bill of one sheet's rows, which stand on the given lines.
func read(name string, rows [][]string, lines []int, told Reading) (*Bill, error) {
	l, first, err := findLayout(name, rows)
	if err != nil {
		return nil, err
	}
	r := reader{layout: l, bill: &Bill{Name: name, wallet: l.has(colMethod) || l.has(colRefunded)}}
	body := rows[first:]
	stamps, marks := make([]stamp, len(body)), map[byte]int{}
	for i, row := range body {
		if s, ok := parseStamp(l.cell(row, colDate)); ok {
			stamps[i] = s
		}
		marks[decimalMark(cmp.Or(l.cell(row, colAmount), l.cell(row, colOut), l.cell(row, colIn)))]++
	}
	if marks[','] > marks['.'] {
		r.point = ','
	} else if marks['.'] > 0 {
		r.point = '.'
	}
	order, sure := dateOrder(stamps, l.monthFirst)
	if !sure {
		if order = cmp.Or(told.Dates, order); told.Dates == "" {
			r.bill.Assumed.Dates = order
		}
	}
	flows := make([]flow, 0, len(body))
	for i, row := range body {
		at, dated := stamps[i].time(order)
		f, ok := r.row(row)
		switch {
		case ok && dated:
			f.Time, f.Row = at, lines[first+i]
			flows, body[i] = append(flows, f), nil // a large bill is not held twice
		case dated && !isBalance(&l, row) || !dated && !isTrimming(&l, row, ok):
			r.bill.Unreadable = append(r.bill.Unreadable, lines[first+i])
		}
	}
	if len(flows) == 0 {
		return nil, r.nothing(rows, lines)
	}
	r.settle(flows, told.Out)
	return r.bill, nil
}

func findLayout(name string, rows [][]string) (l layout, first int, err error) {
	lacks := "bills.error.not_a_bill"
	for i, row := range rows[:min(len(rows), maxPreamble)] {
		if filled(row) < 2 {
			continue
		}
		switch l = header(row); {
		case l.has(colDate) && l.hasMoney() && l.hasText():
			return l, i + 1, nil
		case l.has(colDate) && l.hasText():
			lacks = "bills.error.no_amount"
		case l.hasMoney() && l.hasText():
			lacks = "bills.error.no_date"
		}
	}
	if l, first, ok := headless(rows); ok {
		return l, first, nil
	}
	return l, 0, locales.Fail(nil, lacks, "Name", name)
}

type reader struct {
	layout
	bill  *Bill
	point byte
}

// nothing explains why a bill gave no entries.
func (r *reader) nothing(rows [][]string, lines []int) error {
	if len(r.bill.Unreadable) == 0 {
		return locales.Fail(nil, "bills.error.empty", "Name", r.bill.Name)
	}
	n := r.bill.Unreadable[0]
	row := rows[slices.Index(lines, n)]
	key, value := "bills.error.bad_date", r.cell(row, colDate)
	if _, ok := parseStamp(value); ok {
		key, value = "bills.error.bad_amount", cmp.Or(r.cell(row, colAmount), r.cell(row, colOut), r.cell(row, colIn))
	}
	return locales.Fail(nil, key, "Name", r.bill.Name, "Row", n, "Value", words.Clip(value, 30))
}

var (
	summing   = lazy.Compile(`(?i)合计|总计|小计|余额|\b(?:(?:sub)?totals?|sum|summe|balance|kontostand)\b`)
	thousands = lazy.Compile(`^\d{3}(?:\.\d\d)?$`)
)

// isTrimming reports a row with no date that was never a transaction: a blank, a note, a total, the header again.
func isTrimming(l *layout, row []string, hasAmount bool) bool {
	if !hasAmount && filled(row) < 3 {
		return true
	}
	if date := l.cell(row, colDate); date != "" && strings.Contains(" "+headings[colDate]+" ", " "+heading(date)+" ") {
		return true
	}
	return summing.MatchString(l.cell(row, colDate)) || summing.MatchString(strings.Join(row, " ")) && filled(row) <= max(l.width/2, 3)
}

// isBalance reports a dated line that only states the balance.
func isBalance(l *layout, row []string) bool {
	return l.cell(row, colAmount)+l.cell(row, colOut)+l.cell(row, colIn) == "" && summing.MatchString(l.cell(row, colItem))
}

// flow is an entry whose kind is not settled yet.
type flow struct {
	*Entry
	// way is where the money went, if the row says so by more than its sign.
	way                 way
	negative            bool
	status, note, payer string
}

type way int

const (
	unsaid way = iota
	out
	in
	neither
)

var ways = map[string]way{
	"支出": out, "支": out, "借": out, "debit": out, "dr": out, "d": out, "out": out, "ausgang": out, "expense": out,
	"收入": in, "收": in, "贷": in, "credit": in, "cr": in, "c": in, "in": in, "eingang": in, "income": in,
	"不计收支": neither, "其他": neither, "中性交易": neither,
}

func (r *reader) row(row []string) (f flow, ok bool) {
	a, ok := r.money(row, &f)
	if !ok {
		return f, false
	}
	e := &Entry{
		Party: r.cell(row, colParty), Item: r.cell(row, colItem), Cents: max(a.cents, -a.cents), Source: r.bill.Name,
		id: r.cell(row, colID), method: r.cell(row, colMethod), label: r.cell(row, colCategory), mechanism: r.cell(row, colType), account: r.cell(row, colAccount),
	}
	stated := width.Fold.String(r.cell(row, colCurrency))
	if a.currency == "$" || a.currency == "CNY" { // these signs serve several currencies
		a.currency = cmp.Or(r.currency, a.currency)
	}
	e.Currency = cmp.Or(currencyIn(stated), stated, a.currency, r.currency)
	if back, ok := parseAmount(r.cell(row, colRefunded), r.point); ok {
		e.owed = back.cents
	}
	f.Entry, f.negative = e, a.cents < 0
	f.status, f.note, f.payer = r.cell(row, colStatus), r.cell(row, colNote), r.cell(row, colPayer)
	direction := strings.ToLower(r.cell(row, colDirection))
	f.way = cmp.Or(f.way, ways[direction], ways[a.side])
	switch {
	case !r.bill.wallet:
		f.way = cmp.Or(f.way, ways[strings.ToLower(e.mechanism)])
	case f.way == unsaid && direction != "":
		return f, false
	case f.way == unsaid && r.has(colDirection):
		f.way = neither
	}
	return f, true
}

// money reads a row's amount, from one column or from those for out and in.
func (r *reader) money(row []string, f *flow) (amount, bool) {
	if i := r.at[colAmount]; i >= 0 {
		cell := r.cell(row, colAmount)
		// An unquoted "2,300.00" or "8,67" has become two cells.
		if len(row) > r.width && i+1 < len(row) && !strings.ContainsAny(cell, ".,") && clean(row[r.width]) != "" {
			if next := clean(row[i+1]); thousands.MatchString(next) || len(next) == 2 && strings.Trim(next, "0123456789") == "" {
				return amount{}, false
			}
		}
		return parseAmount(cell, r.point)
	}
	spent, isOut := parseAmount(r.cell(row, colOut), r.point)
	got, isIn := parseAmount(r.cell(row, colIn), r.point)
	if f.way = out; isIn && spent.cents == 0 {
		f.way = in
		return got, true
	}
	return spent, isOut && got.cents == 0
}
