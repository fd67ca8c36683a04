package bills

import (
	"encoding/json"
	"maps"
	"time"

	"github.com/nod/nod/internal/bill"
	"github.com/nod/nod/tools"
)

// maxListed bounds a list in a result's data.
const maxListed = 100

type money struct {
	Cents  int64  `json:"cents"`
	Amount string `json:"amount"`
}

func moneyOf(cents int64) money { return money{cents, bill.Decimal(cents)} }

type shareData struct {
	Name string `json:"name"`
	money
}

type itemData struct {
	Date     string `json:"date"`
	Name     string `json:"name"`
	Category string `json:"category"`
	Currency string `json:"currency"`
	money
}

type totalData struct {
	Currency   string      `json:"currency"`
	Net        money       `json:"net"`
	Refunds    money       `json:"refunds"`
	Income     money       `json:"income"`
	Yield      money       `json:"yield"`
	Fees       money       `json:"fees"`
	Categories []shareData `json:"categories"`
	Months     []shareData `json:"months"`
	Largest    []itemData  `json:"largest"`
}

func sharesData(shares []bill.Share) []shareData {
	all := make([]shareData, len(shares))
	for i, s := range shares {
		all[i] = shareData{s.Name, moneyOf(s.Cents)}
	}
	return all
}

func itemsData(entries []*bill.Entry) []itemData {
	all := make([]itemData, min(len(entries), maxListed))
	for i, e := range entries[:len(all)] {
		all[i] = itemData{e.Time.Format(time.DateOnly), e.Name(), e.Category, e.Currency, moneyOf(e.Kept())}
	}
	return all
}

func totalsData(s bill.Summary) []totalData {
	all := make([]totalData, len(s.Totals))
	for i, t := range s.Totals {
		all[i] = totalData{
			t.Currency, moneyOf(t.Net), moneyOf(t.Refunds), moneyOf(t.Income), moneyOf(t.Yield), moneyOf(t.Fees),
			sharesData(t.Categories), sharesData(t.Months), itemsData(t.Largest),
		}
	}
	return all
}

func (d *desk) data(s bill.Summary, period bill.Period, more map[string]any) json.RawMessage {
	rows := map[bill.Kind]int{"unreadable": 0}
	maps.Copy(rows, s.Rows)
	for _, b := range d.ledger.Bills {
		rows["unreadable"] += len(b.Unreadable)
	}
	if period.IsZero() {
		period = s.Span
	}
	all := map[string]any{"files": d.files, "period": period, "totals": totalsData(s), "rows": rows}
	maps.Copy(all, more)
	return tools.JSON(all)
}
