package mailbox

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/emersion/go-imap/v2"

	"github.com/nod/nod/tools"
)

const (
	inbox = "INBOX"
	// MaxSize is the size of the largest message that is fetched, in bytes.
	MaxSize = 64 << 20
	// searchDepth is how many of the newest messages Nod searches itself, as some servers find no Chinese words.
	searchDepth = 300
)

// Query selects messages in the inbox. Its zero value selects all.
type Query struct {
	Unread bool
	// From is a part of the sender's name or address. Words must all be in the sender or the subject.
	From  string
	Words []string
	// Since and Before bound the date; Before is exclusive.
	Since, Before time.Time
	// Limit is the most headers to return; zero means 300.
	Limit int
}

// List returns the newest messages that fit, newest first, and how many fit in all. It fetches no body.
func (b *Box) List(q Query) ([]Header, int, error) {
	if err := b.enter(inbox, false); err != nil {
		return nil, 0, err
	}
	const day = 24 * time.Hour // servers compare dates, and not in the person's zone
	criteria := imap.SearchCriteria{NotFlag: []imap.Flag{imap.FlagDeleted}}
	if q.Unread {
		criteria.NotFlag = append(criteria.NotFlag, imap.FlagSeen)
	}
	if !q.Since.IsZero() {
		criteria.SentSince = q.Since.Add(-day)
	}
	if !q.Before.IsZero() {
		criteria.SentBefore = q.Before.Add(2 * day)
	}
	uids, err := b.search(&criteria)
	if err != nil {
		return nil, 0, b.trouble(err)
	}
	limit := cmp.Or(q.Limit, searchDepth)
	if q.From == "" && len(q.Words) == 0 && q.Since.IsZero() && q.Before.IsZero() {
		headers, err := b.headers(newest(uids, limit))
		return headers, len(uids), err
	}
	wanted := newest(uids, searchDepth)
	if len(uids) > searchDepth {
		older, _ := b.search(q.narrow(criteria)) // a server may refuse the charset
		wanted = slices.Concat(wanted, newest(older, searchDepth))
	}
	headers, err := b.headers(wanted)
	headers = slices.DeleteFunc(headers, func(h Header) bool { return !q.fits(h) })
	return headers[:min(limit, len(headers))], len(headers), err
}

func (q Query) narrow(criteria imap.SearchCriteria) *imap.SearchCriteria {
	in := func(key, value string) imap.SearchCriteria {
		return imap.SearchCriteria{Header: []imap.SearchCriteriaHeaderField{{Key: key, Value: value}}}
	}
	if q.From != "" {
		criteria.Header = in("From", q.From).Header
	}
	for _, word := range q.Words {
		criteria.Or = append(criteria.Or, [2]imap.SearchCriteria{in("From", word), in("Subject", word)})
	}
	return &criteria
}

func (q Query) fits(h Header) bool {
	sender := h.From.Name + " " + h.From.Address
	return !h.Date.Before(q.Since) && (q.Before.IsZero() || h.Date.Before(q.Before)) && holds(sender, q.From) &&
		!slices.ContainsFunc(q.Words, func(word string) bool { return !holds(sender+" "+h.Subject, word) })
}

func (b *Box) search(criteria *imap.SearchCriteria) ([]imap.UID, error) {
	found, err := b.client.UIDSearch(criteria, nil).Wait()
	if err != nil {
		return nil, err
	}
	return slices.Sorted(slices.Values(found.AllUIDs())), nil
}

func newest(uids []imap.UID, n int) []imap.UID { return uids[max(len(uids)-n, 0):] }

func (b *Box) id(uid imap.UID) string { return fmt.Sprintf("%d-%d", uid, b.validity) }

// uids reads the ids that still belong to the selected folder.
func (b *Box) uids(ids []string) []imap.UID {
	var uids []imap.UID
	for _, id := range ids {
		var uid imap.UID
		if _, err := fmt.Sscanf(id, "%d-", &uid); err == nil && uid > 0 && b.id(uid) == id {
			uids = append(uids, uid)
		}
	}
	return uids
}

func (b *Box) headers(uids []imap.UID) ([]Header, error) {
	if len(uids) == 0 {
		return nil, nil
	}
	section := &imap.FetchItemBodySection{Specifier: imap.PartSpecifierHeader, HeaderFields: headerFields, Peek: true}
	fetched, err := b.client.Fetch(imap.UIDSetNum(uids...), &imap.FetchOptions{
		UID: true, Flags: true, InternalDate: true, RFC822Size: true, BodySection: []*imap.FetchItemBodySection{section},
	}).Collect()
	var headers []Header
	for _, f := range slices.Backward(fetched) {
		if len(f.BodySection) == 0 || slices.Contains(f.Flags, imap.FlagDeleted) {
			continue
		}
		h := parseHeader(f.BodySection[0].Bytes)
		h.ID, h.Size, h.Date = b.id(f.UID), f.RFC822Size, cmp.Or(h.Date, f.InternalDate)
		h.Unread, h.Flagged = !slices.Contains(f.Flags, imap.FlagSeen), slices.Contains(f.Flags, imap.FlagFlagged)
		h.Answered = slices.Contains(f.Flags, imap.FlagAnswered)
		headers = append(headers, h)
	}
	slices.SortStableFunc(headers, func(x, y Header) int { return y.Date.Compare(x.Date) })
	return headers, b.trouble(err)
}

// Headers returns those of the messages that are still in the inbox, newest first. It is an error if none is.
func (b *Box) Headers(ids ...string) ([]Header, error) {
	if err := b.enter(inbox, false); err != nil {
		return nil, err
	}
	headers, err := b.headers(b.uids(ids))
	if err == nil && len(headers) == 0 {
		err = b.fail(tools.Failed, "gone", nil)
	}
	return headers, err
}

// Fetch returns a whole message.
func (b *Box) Fetch(id string) (Message, error) {
	headers, err := b.Headers(id)
	if err != nil {
		return Message{}, err
	}
	if headers[0].Size > MaxSize {
		return Message{}, b.fail(tools.Failed, "too_large", nil, "Limit", MaxSize>>20)
	}
	return b.body(headers[0], nil)
}

// Skim returns a listed message as far as its first bytes go, which hold the text but seldom all attachments.
func (b *Box) Skim(h Header, size int64) (Message, error) {
	if err := b.enter(inbox, false); err != nil {
		return Message{}, err
	}
	if h.Size <= size {
		return b.body(h, nil)
	}
	return b.body(h, &imap.SectionPartial{Size: size})
}

func (b *Box) body(h Header, part *imap.SectionPartial) (Message, error) {
	section := &imap.FetchItemBodySection{Peek: true, Partial: part}
	fetched, err := b.client.Fetch(imap.UIDSetNum(b.uids([]string{h.ID})...), &imap.FetchOptions{UID: true, BodySection: []*imap.FetchItemBodySection{section}}).Collect()
	if err != nil {
		return Message{}, b.trouble(err)
	}
	for _, f := range fetched {
		if len(f.BodySection) > 0 {
			m := Parse(f.BodySection[0].Bytes)
			m.Header = h
			return m, nil
		}
	}
	return Message{}, b.fail(tools.Failed, "gone", nil)
}

// WithCalendar returns the ids of those messages that have an iCalendar part. It fetches their structure only.
func (b *Box) WithCalendar(ids []string) ([]string, error) {
	if err := b.enter(inbox, false); err != nil || len(b.uids(ids)) == 0 {
		return nil, err
	}
	fetched, err := b.client.Fetch(imap.UIDSetNum(b.uids(ids)...), &imap.FetchOptions{UID: true, BodyStructure: &imap.FetchItemBodyStructure{Extended: true}}).Collect()
	var found []string
	for _, f := range fetched {
		if f.BodyStructure == nil {
			continue
		}
		f.BodyStructure.Walk(func(_ []int, part imap.BodyStructure) bool {
			if single, ok := part.(*imap.BodyStructureSinglePart); ok && calendarType(single.MediaType(), single.Filename()) {
				found = append(found, b.id(f.UID))
			}
			return true
		})
	}
	return slices.Compact(found), b.trouble(err)
}
