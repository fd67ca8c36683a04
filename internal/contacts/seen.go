package contacts

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/account"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/mailbox"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const (
	freshFor       = 10 * time.Minute
	refreshTimeout = 8 * time.Second
	maxSeen        = 2000
	maxSubjects    = 3
)

var threadMarks = lazy.Compile(`^(?i:(?:re|fwd?|aw|sv|回复|答复|回覆|转发)\s*(?:\[\d+\])?\s*[:：]\s*)+`)

func correspondents(ctx context.Context, c tools.Caller, own account.Mail) ([]mailbox.Correspondent, error) {
	box, err := mailbox.Open(ctx, own, c)
	if err != nil {
		return nil, err
	}
	defer box.Close()
	return box.Correspondents()
}

// refresh records who is in the owner's latest mail. If the mailbox cannot be read, the earlier record serves.
func (b *Book) refresh(ctx context.Context, c tools.Caller) {
	own, err := b.accounts.Mail(c)
	if err != nil || own.IMAP == "" {
		return
	}
	b.mu.Lock()
	fresh := c.Now.Sub(b.looked[c.Owner]).Abs() < freshFor
	if !fresh {
		b.looked[c.Owner] = c.Now
	}
	b.mu.Unlock()
	if fresh {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, refreshTimeout)
	defer cancel()
	latest, err := correspondents(ctx, c, own)
	if err == nil {
		err = b.store.Update(ctx, func(tx store.Tx) error {
			old, _, err := store.Get[[]Contact](tx, seenKey(c.Owner))
			if err != nil {
				return err
			}
			return store.Put(tx, seenKey(c.Owner), merged(latest, old))
		})
	}
	if err != nil {
		slog.Warn("reading correspondents", "error", err)
	}
}

// merged returns the latest correspondents, and then those known from before.
func merged(latest []mailbox.Correspondent, old []Contact) []Contact {
	var all []Contact
	place := map[string]int{}
	for _, person := range latest {
		if !IsAddress(person.Address) {
			continue
		}
		c := Contact{Address: person.Address}
		if !strings.Contains(person.Name, "@") { // a name that poses as an address would mislead on a button
			c.Name = words.Clip(person.Name, maxName)
		}
		for _, subject := range person.Subjects {
			if subject = words.Clip(Topic(subject), 80); subject != "" && len(c.Subjects) < maxSubjects && !slices.Contains(c.Subjects, subject) {
				c.Subjects = append(c.Subjects, subject)
			}
		}
		c.Lang, _ = locales.Detect(strings.Join(c.Subjects, "\n"))
		place[strings.ToLower(c.Address)], all = len(all), append(all, c)
	}
	for _, c := range old {
		if i, ok := place[strings.ToLower(c.Address)]; ok {
			all[i].Name = cmp.Or(all[i].Name, c.Name)
		} else {
			all = append(all, c)
		}
	}
	return all[:min(len(all), maxSeen)]
}

// Topic returns a subject on one line, without the marks of replies and forwards.
func Topic(subject string) string {
	return threadMarks.ReplaceAllString(strings.Join(strings.Fields(subject), " "), "")
}
