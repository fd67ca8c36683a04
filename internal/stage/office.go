package stage

import (
	"context"
	"strings"

	"github.com/nod/nod/internal/account"
	"github.com/nod/nod/internal/calendar"
	"github.com/nod/nod/internal/contacts"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/tools"
)

// Put stores events in the owner's calendar, as they are given.
func (s *Stage) Put(ctx context.Context, drafts ...calendar.Draft) error {
	var all []tools.Write
	for _, d := range drafts {
		writes, err := calendar.Open(s.App.Store, account.Calendar{Owner: personID(Owner)}).Create(ctx, d, s.Clock.Now())
		if err != nil {
			return err
		}
		all = append(all, writes...)
	}
	return s.write(ctx, all)
}

// Know saves addresses of the form first.last@… as the owner's contacts.
func (s *Stage) Know(ctx context.Context, addresses ...string) error {
	var people []contacts.Contact
	for _, address := range addresses {
		name, _, _ := strings.Cut(address, "@")
		people = append(people, contacts.Contact{Name: strings.ReplaceAll(name, ".", " "), Address: address})
	}
	owner := tools.Caller{Person: personID(Owner), Owner: personID(Owner), Private: true, Now: s.Clock.Now()}
	return s.write(ctx, contacts.New(s.App.Store, nil).Keep(ctx, owner, people))
}

func (s *Stage) write(ctx context.Context, writes []tools.Write) error {
	return s.App.Store.Update(ctx, func(tx store.Tx) (err error) {
		for i := 0; i < len(writes) && err == nil; i++ {
			err = tx.Put(writes[i].Key, writes[i].Value)
		}
		return err
	})
}
