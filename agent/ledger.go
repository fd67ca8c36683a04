package agent

import (
	"context"
	"time"

	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/tools"
)

// NewLedger returns a reader of all the journals in a store. The registry may be nil.
func NewLedger(s store.Store, registry *tools.Registry) record.Ledger {
	return ledger{reader{New(Options{Store: s, Tools: registry}, nil)}}
}

type ledger struct{ reader }

func (l ledger) Page(context.Context, record.Filter) (record.Page, error) { return record.Page{}, nil }

func (l ledger) Run(context.Context, string) (record.Detail, bool, error) {
	return record.Detail{}, false, nil
}

func (l ledger) Cards(context.Context) ([]record.Card, error) { return nil, nil }

func (l ledger) Totals(context.Context, time.Time, time.Time) ([]record.Day, error) { return nil, nil }
