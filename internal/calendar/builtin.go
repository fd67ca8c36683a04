package calendar

import (
	"context"
	"time"

	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/tools"
)

// builtIn keeps each object as iCalendar text in Nod's store.
type builtIn struct {
	store store.Store
	owner string
}

type record struct {
	Owner string `json:"owner"`
	ICS   string `json:"ics"`
}

func (b builtIn) prefix() string { return "calendar/" + b.owner + "/" }

func (builtIn) readOnly() bool { return false }

func (b builtIn) read(ctx context.Context, _, _ time.Time) (*File, error) {
	records, err := store.Read(ctx, b.store, func(tx store.Tx) ([]record, error) { return store.List[record](tx, b.prefix()) })
	all := &File{}
	for _, r := range records {
		if r.Owner != b.owner { // one owner's name may start with another's
			continue
		}
		if f, err := Parse([]byte(r.ICS)); err == nil {
			all.objects, all.unreadable = append(all.objects, f.objects...), all.unreadable+f.unreadable
		} else {
			all.unreadable++
		}
	}
	return all, err
}

func (b builtIn) write(_ context.Context, o *object) ([]tools.Write, error) {
	write := tools.Write{Key: b.prefix() + ids.Of(o.uid)}
	if len(o.parts()) > 0 {
		text, err := encode(assemble(o))
		if err != nil {
			return nil, &NotSent{err}
		}
		write.Value = tools.JSON(record{b.owner, text})
	}
	return []tools.Write{write}, nil
}
