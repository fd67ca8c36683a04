// Package bill reads wallet and bank exports, and sums them in whole cents for each currency.
package bill

import (
	"cmp"
	"time"
)

// Kind is how a row counts.
type Kind string

// The kinds.
const (
	Spend  Kind = "spend"
	Refund Kind = "refund"
	Income Kind = "income"
	// Yield is what savings in a wallet earn.
	Yield Kind = "yield"
	// Neutral is one's own money moving: a repayment, a top-up, an investment.
	Neutral Kind = "neutral"
	// Closed was never paid, or is not booked yet.
	Closed Kind = "closed"
	// Repeat is counted in another bill.
	Repeat Kind = "repeat"
)

// Entry is one row of a bill.
type Entry struct {
	// Time is the bill's own wall clock, held as UTC.
	Time        time.Time
	Party, Item string
	// Currency is a code, a bare "$", or empty where the bill names none.
	Currency string
	// Cents is never negative. Fee is the part of a neutral move that it cost.
	Cents, Fee int64
	Kind       Kind
	// Category is a key of Categories, or a person's own word. Topic is a part of it, such as takeaway.
	Category, Topic string
	// Source is the file's name, and Row counts from 1.
	Source string
	Row    int

	id, method, label, mechanism, account string
	// owed is what a purchase's status says came back, less its refund rows. repaid is the sum of those rows.
	owed, repaid int64
	// purchase is what a refund is for, if the bills hold it.
	purchase *Entry
}

// Name is who was paid or, failing that, what for.
func (e *Entry) Name() string { return cmp.Or(e.Party, e.Item, e.mechanism) }

// Net is what the row adds to spending.
func (e *Entry) Net() int64 {
	switch e.Kind {
	case Spend:
		return e.Cents - e.owed
	case Refund:
		return -e.Cents
	default:
		return 0
	}
}

// Kept is what a purchase cost after all its refunds.
func (e *Entry) Kept() int64 { return e.Net() - e.repaid }

// Reading settles what a bill may leave open. An empty field is worked out from the rows.
type Reading struct {
	// Dates is DayFirst or MonthFirst.
	Dates string `json:"dates,omitempty"`
	// Out is the sign of spending: Negative or Positive.
	Out string `json:"out,omitempty"`
}

// The values of a Reading.
const (
	DayFirst   = "day_first"
	MonthFirst = "month_first"
	Negative   = "negative"
	Positive   = "positive"
)

// Bill is one export, or one sheet of it.
type Bill struct {
	Name    string
	Entries []*Entry
	// Unreadable holds the numbers of the rows whose date, amount or direction made no sense.
	Unreadable []int
	// Assumed is what the rows could not prove. The person should be told.
	Assumed Reading
	// Passed says why another worksheet of the file, which looks like a bill, was not read.
	Passed error
	wallet bool
}
