package contacts

import (
	"cmp"
	"context"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/account"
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

var threadMarks = regexp.MustCompile(`^(?i:(?:re|fwd?|aw|sv|回复|答复|回覆|转发)\s*(?:\[\d+\])?\s*[:：]\s*)+`)

// Header is one person on one mail.
type Header struct{ Name, Address, Subject string }

func recentHeaders(context.Context, account.Mail) ([]Header, error) { return nil, nil }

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
	headers, err := b.headers(ctx, own)
	if err == nil {
		err = b.store.Update(ctx, func(tx store.Tx) error {
			old, _, err := store.Get[[]Contact](tx, seenKey(c.Owner))
			if err != nil {
				return err
			}
			return store.Put(tx, seenKey(c.Owner), merged(headers, old, own.Address))
		})
	}
	if err != nil {
		slog.Warn("reading correspondents", "error", err)
	}
}

// merged returns the people in headers, which are newest first, and then those known from before.
func merged(headers []Header, old []Contact, own string) []Contact {
	var all []Contact
	place := map[string]int{}
	for _, h := range headers {
		key := strings.ToLower(h.Address)
		if !IsAddress(h.Address) || strings.EqualFold(h.Address, own) {
			continue
		}
		if _, ok := place[key]; !ok {
			place[key], all = len(all), append(all, Contact{Address: h.Address})
		}
		c := &all[place[key]]
		if !strings.Contains(h.Name, "@") { // a name that poses as an address would mislead on a button
			c.Name = cmp.Or(c.Name, words.Clip(strings.Join(strings.Fields(h.Name), " "), maxName))
		}
		subject := words.Clip(Topic(h.Subject), 80)
		if subject != "" && len(c.Subjects) < maxSubjects && !slices.Contains(c.Subjects, subject) {
			c.Subjects = append(c.Subjects, subject)
			c.Lang, _ = locales.Detect(strings.Join(c.Subjects, "\n"))
		}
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
