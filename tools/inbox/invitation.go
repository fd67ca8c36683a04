package inbox

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/calendar"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/mailbox"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// invitation is a meeting that a mail proposes. Its times are in the person's zone.
type invitation struct {
	Title     string    `json:"title"`
	Start     time.Time `json:"start"`
	End       time.Time `json:"end"`
	AllDay    bool      `json:"all_day,omitempty"`
	Place     string    `json:"place,omitempty"`
	Link      string    `json:"link,omitempty"`
	Cancelled bool      `json:"cancelled,omitempty"`
	Clashes   []string  `json:"clashes,omitempty"`
	// Unchecked reports that the calendar could not be read, or not all of it.
	Unchecked bool `json:"unchecked,omitempty"`

	uid string
	// converted reports that the sender's clock may show another time, and added that the calendar has it already.
	converted, repeats, added bool
}

var (
	meetingLink = lazy.Compile(`(?i)^https://[^/]*(?:zoom|meet|teams|webex|whereby|voov|feishu|dingtalk)`)
	placeLine   = lazy.Compile(`(?im)(?:\b(?:location|where|venue|place) ?:|地点[:：是在]?|地址[:：])\s*([^\n，。；;]+)|\b(?:in|at) ((?:the )?(?:\w+ )?room\b(?: [A-Z\d]\w*)?)|在([^\n，。；在]{0,12}(?:会议室|办公室|报告厅|餐厅))`)
	deadline    = lazy.Compile(`(?i)(?:\b(?:by|before|until|due|deadline|sent|wrote)|截止(?:时间|日期)?|发送时间)[\s:：]*$`)
	titleLead   = lazy.Compile(`(?i)^(?:(?:re|fwd?|invitation|invite|回复|转发|会议邀请|邀请)\s*[:：]\s*)+`)
)

// fromCalendar reads an iCalendar part. An answer to somebody's invitation is none.
func fromCalendar(data []byte, now time.Time) *invitation {
	file, err := calendar.Parse(data)
	if err != nil || file.Method == "REPLY" {
		return nil
	}
	events := file.Events(now.Location())
	if len(events) == 0 {
		return nil
	}
	e := events[0]
	if e.Repeats && e.End.Before(now) {
		if coming := file.Between(now, now.AddDate(1, 0, 1)).Events; len(coming) > 0 {
			e = coming[0]
		}
	}
	if !e.End.After(e.Start) {
		e.End = e.Start.Add(time.Hour)
	}
	return &invitation{
		Title: flat(e.Title), Start: e.Start, End: e.End, AllDay: e.AllDay, Place: flat(e.Place), Link: cmp.Or(flat(e.Link), linkIn(e.Description)),
		Cancelled: e.Cancelled || file.Method == "CANCEL", uid: e.UID, converted: !e.AllDay, repeats: e.Repeats,
	}
}

// fromProse finds a meeting with a clock time. "Tomorrow at 9" is read as of the mail's date, on the sender's clock.
func fromProse(h mailbox.Header, text string, now time.Time) *invitation {
	whole := text + "\n" + h.Subject
	if !says(whole, "meeting") || says(h.Subject, "called_off") {
		return nil
	}
	sent := h.Date.In(now.Location())
	_, theirs := h.Date.Zone()
	if _, ours := sent.Zone(); theirs != ours && theirs != 0 { // many servers stamp UTC, wherever the sender is
		sent = h.Date
	}
	reading, ok := proposedTime(whole, sent)
	if !ok {
		return nil
	}
	v := &invitation{
		Title: titleLead.ReplaceAllString(h.Subject, ""), Start: reading.Time.In(now.Location()), Link: linkIn(text), repeats: reading.Repeat != "",
		End:       cmp.Or(reading.End, reading.Time.Add(time.Hour)).In(now.Location()),
		converted: reading.NamedZone || sent.Location() != now.Location(),
	}
	if m := placeLine.FindStringSubmatch(text); m != nil {
		v.Place = flat(strings.Join(m[1:], ""))
	}
	return v
}

// proposedTime returns the first clock time after sent that is no deadline. Its day may stand in an earlier phrase.
func proposedTime(text string, sent time.Time) (when.Reading, bool) {
	day := ""
	for _, span := range when.Find(text, sent) {
		lead, _, _ := strings.Cut(span.Text, " ")
		reading, err := when.Parse(span.Text, sent)
		if err != nil || span.Unclear || deadline.MatchString(text[:span.Start]) || deadline.MatchString(lead) ||
			strings.HasSuffix(span.Text, "前") || strings.HasPrefix(strings.TrimPrefix(text[span.End:], "之"), "前") {
			continue
		}
		if reading.HasDate && !reading.HasClock {
			day = span.Text
		}
		if reading.HasClock && !reading.HasDate && day != "" {
			reading, err = when.Parse(day+" "+span.Text, sent)
		}
		if err == nil && reading.HasClock && reading.Time.After(sent) {
			return reading, true
		}
	}
	return when.Reading{}, false
}

func linkIn(text string) string {
	for _, link := range words.Links(text) {
		if meetingLink.MatchString(link.Text) {
			return link.Text
		}
	}
	return ""
}

func (s service) findClashes(ctx context.Context, c tools.Caller, v *invitation) {
	const patience = 5 * time.Second
	if !v.open(c.Now) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	listing, err := calendar.Open(s.Store, s.Accounts.Calendar(c)).Between(ctx, v.Start, v.End)
	v.Unchecked = err != nil || listing.Unreadable > 0
	same := func(e calendar.Event) bool {
		return e.Start.Equal(v.Start) && (v.uid != "" && e.UID == v.uid || e.Title == v.title())
	}
	v.added = slices.ContainsFunc(listing.Events, same)
	for _, e := range slices.DeleteFunc(listing.Clashes(v.Start, v.End), same) {
		clash := words.Clip(flat(e.Title), 40)
		if !e.AllDay {
			clash += e.Start.Format(" 15:04") + e.End.Format("–15:04")
		}
		v.Clashes = append(v.Clashes, clash)
	}
}

func (v *invitation) title() string { return words.Clip(v.Title, 100) }

// open reports an invitation that can still be taken up.
func (v *invitation) open(now time.Time) bool { return !v.Cancelled && !v.added && v.End.After(now) }

func (v *invitation) describe(c tools.Caller) string {
	day := func(t time.Time) string { return when.DescribeDay(t, c.Now, c.Lang) }
	switch first, last := day(v.Start), day(v.End.Add(-time.Nanosecond)); {
	case v.AllDay && first == last:
		return first
	case v.AllDay:
		return first + " – " + last
	case first == last:
		return when.Describe(v.Start, c.Now, c.Lang) + v.End.Format("–15:04")
	}
	return when.Describe(v.Start, c.Now, c.Lang) + " – " + when.Describe(v.End, c.Now, c.Lang)
}

func (v *invitation) lines(c tools.Caller) []string {
	t := func(key string, pairs ...any) string { return c.Lang.T("inbox.invitation."+key, pairs...) }
	at := v.describe(c)
	if v.converted && c.Now.Location().String() == "Asia/Shanghai" {
		at = t("beijing_time", "When", at)
	} else if v.converted {
		at = t("own_time", "When", at)
	}
	switch {
	case v.Cancelled:
		return []string{t("cancelled", "When", at)}
	case !v.End.After(c.Now):
		return []string{t("over", "When", at)}
	}
	if v.Place != "" && v.Place != v.Link {
		at += " · " + words.Clip(v.Place, 60)
	}
	lines := []string{at}
	add := func(holds bool, line string) {
		if holds {
			lines = append(lines, line)
		}
	}
	add(v.Link != "", words.Clip(v.Link, 500))
	add(len(v.Clashes) > 0, t("clash", "Events", words.Clip(strings.Join(v.Clashes, c.Lang.T("inbox.comma")), 160)))
	add(v.Unchecked, t("unchecked"))
	add(v.added, t("added"))
	add(v.repeats && !v.added, t("repeats"))
	return lines
}

// request adds the invitation to the calendar, under the mail's subject if it has no title.
func (v *invitation) request(subject string) tools.Request {
	interval := v.Start.Format(time.RFC3339) + "/" + v.End.Format(time.RFC3339)
	if v.AllDay {
		interval = v.Start.Format(time.DateOnly) + "/" + v.End.AddDate(0, 0, -1).Format(time.DateOnly)
	}
	return tools.Ask("create_event", map[string]string{"title": cmp.Or(v.title(), subject), "when": interval})
}
