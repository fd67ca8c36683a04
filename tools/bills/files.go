package bills

import (
	"strings"

	"github.com/nod/nod/internal/bill"
	"github.com/nod/nod/internal/chart"
	"github.com/nod/nod/internal/sheet"
	"github.com/nod/nod/tools"
)

// maxDetail bounds the rows that the spreadsheet lists. Its sums cover all.
const maxDetail = 20_000

func units(cents int64) float64 { return float64(cents) / 100 }

// made returns a chart of the main currency's categories, and a spreadsheet.
func (d *desk) made(s bill.Summary, period bill.Period) ([]tools.Made, error) {
	name := d.Lang.T("bills.file") + "-" + s.Span.From.Format("2006-01")
	if last := s.Span.To.AddDate(0, 0, -1).Format("2006-01"); !strings.HasSuffix(name, last) {
		name += "_" + last
	}
	var files []tools.Made
	if len(s.Totals) > 0 && len(s.Totals[0].Categories) > 0 {
		t := s.Totals[0]
		var labels []string
		var values []float64
		for _, c := range t.Categories {
			labels, values = append(labels, d.category(c.Name)), append(values, units(c.Cents))
		}
		picture, err := chart.Bar(d.Lang.T("bills.chart", "Period", d.when(period, s), "Amount", bill.Money(t.Net, t.Currency)), labels, values)
		if err != nil {
			return nil, err
		}
		files = append(files, tools.Made{Name: name + ".png", Content: picture})
	}
	categories, months := d.page("categories"), d.page("months")
	for _, t := range s.Totals {
		for _, c := range t.Categories {
			categories.Rows = append(categories.Rows, []any{d.category(c.Name), units(c.Cents), t.Currency})
		}
		categories.Rows = append(categories.Rows, []any{d.Lang.T("bills.sheet.total"), units(t.Net), t.Currency})
		for _, m := range t.Months {
			months.Rows = append(months.Rows, []any{m.Name, units(m.Cents), t.Currency})
		}
	}
	book, err := sheet.Write(categories, months, d.detail(period))
	return append(files, tools.Made{Name: name + ".xlsx", Content: book}), err
}

func (d *desk) page(key string) sheet.Page {
	var header []any
	for name := range strings.SplitSeq(d.Lang.T("bills.sheet."+key+"_header"), "|") {
		header = append(header, name)
	}
	return sheet.Page{Name: d.Lang.T("bills.sheet." + key), Rows: [][]any{header}}
}

// detail lists each row with how it was counted.
func (d *desk) detail(period bill.Period) sheet.Page {
	page, entries := d.page("rows"), d.ledger.Select(period, nil)
	if len(entries) > maxDetail {
		page.Rows = append(page.Rows, []any{d.Lang.T("bills.sheet.cut", "Limit", maxDetail, "Total", len(entries))})
		entries = entries[len(entries)-maxDetail:]
	}
	kinds, categories := map[bill.Kind]string{}, map[string]string{"": ""}
	for _, e := range entries {
		if _, ok := kinds[e.Kind]; !ok {
			kinds[e.Kind] = d.Lang.T("bills.kind." + string(e.Kind))
		}
		if _, ok := categories[e.Category]; !ok {
			categories[e.Category] = d.category(e.Category)
		}
		page.Rows = append(page.Rows, []any{e.Time, e.Party, e.Item, categories[e.Category], units(e.Net()), units(e.Cents), e.Currency, kinds[e.Kind], e.Source, e.Row})
	}
	return page
}
