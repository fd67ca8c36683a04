package mailbox

import (
	"cmp"
	"net/mail"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-imap/v2"
)

// Correspondent is someone who wrote to the mailbox or was written to.
type Correspondent struct {
	Name, Address string
	// Subjects holds the latest few, newest first.
	Subjects []string
	Last     time.Time
	// Received counts their mails, and Sent the mails to them.
	Received, Sent int
}

// Correspondents returns the people in the newest headers of Inbox and Sent, latest first. Bulk mail counts for nothing.
func (b *Box) Correspondents() ([]Correspondent, error) {
	const maxSubjects = 3
	received, _, err := b.List(Query{})
	if err != nil {
		return nil, err
	}
	sent, err := b.sentHeaders()
	if err != nil {
		return nil, err
	}
	for i := range sent {
		sent[i].ID = ""
	}
	headers := slices.Concat(slices.DeleteFunc(received, func(h Header) bool { return h.Bulk || h.Automatic }), sent)
	slices.SortStableFunc(headers, func(x, y Header) int { return y.Date.Compare(x.Date) })
	var all []Correspondent
	places := map[string]int{}
	for _, h := range headers {
		people := []mail.Address{h.From}
		if h.ID == "" {
			people = slices.Concat(h.To, h.Cc)
		}
		for _, person := range people {
			key := strings.ToLower(person.Address)
			if key == "" || strings.EqualFold(key, b.account.Address) {
				continue
			}
			if _, known := places[key]; !known {
				places[key], all = len(all), append(all, Correspondent{Address: person.Address, Last: h.Date})
			}
			c := &all[places[key]]
			c.Name = cmp.Or(c.Name, person.Name)
			if h.ID == "" {
				c.Sent++
			} else {
				c.Received++
			}
			if h.Subject != "" && len(c.Subjects) < maxSubjects && !slices.Contains(c.Subjects, h.Subject) {
				c.Subjects = append(c.Subjects, h.Subject)
			}
		}
	}
	return all, nil
}

func (b *Box) sentHeaders() ([]Header, error) {
	folder, err := b.find(Sent)
	if err != nil || folder == "" {
		return nil, err
	}
	if err := b.enter(folder, false); err != nil {
		return nil, err
	}
	uids, err := b.search(&imap.SearchCriteria{})
	if err != nil {
		return nil, b.trouble(err)
	}
	return b.headers(newest(uids, searchDepth))
}
