package eval

import (
	"bytes"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nod/nod/internal/fake/fakeimap"
	"github.com/nod/nod/internal/words"
)

// change is one difference from the starting state, whatever its case and spacing.
func change(parts ...string) string { return strings.ToLower(words.OneLine(columns(parts...))) }

func (e officeEvent) line() string { return change(e.Name, e.With, e.Start, e.Duration) }

// without returns what one list has and another has not, counting repeats.
func without(list, other []string) []string {
	rest := slices.Clone(list)
	for _, item := range other {
		if i := slices.Index(rest, item); i >= 0 {
			rest = slices.Delete(rest, i, i+1)
		}
	}
	return rest
}

func (o Office) eventChanges(after []officeEvent) (changes []string) {
	var was, is []string
	for _, e := range o.events {
		was = append(was, e.line())
	}
	for _, e := range after {
		is = append(is, e.line())
	}
	for _, line := range without(was, is) {
		changes = append(changes, change("event gone", line))
	}
	for _, line := range without(is, was) {
		changes = append(changes, change("event", line))
	}
	return changes
}

func (o Office) changesWanted(task OfficeTask) (changes []string) {
	events := slices.Clone(o.events)
	for _, action := range task.Actions {
		args := action.Args
		at := slices.IndexFunc(events, func(e officeEvent) bool { return e.ID == args["event_id"] })
		var original officeMail
		if i := slices.IndexFunc(o.mails, func(m officeMail) bool { return m.ID == args["email_id"] }); i >= 0 {
			original = o.mails[i]
		}
		switch {
		case action.Tool == "calendar.create_event":
			events = append(events, officeEvent{Name: args["event_name"], With: args["participant_email"], Start: args["event_start"], Duration: args["duration"]})
		case action.Tool == "calendar.delete_event" && at >= 0:
			events = slices.Delete(events, at, at+1)
		case action.Tool == "calendar.update_event" && at >= 0 && args["field"] == "event_name":
			events[at].Name = args["new_value"]
		case action.Tool == "calendar.update_event" && at >= 0 && args["field"] == "event_start":
			events[at].Start = args["new_value"]
		case action.Tool == "email.delete_email":
			changes = append(changes, change("mail gone", original.ID))
		case action.Tool == "email.send_email":
			changes = append(changes, change("mail", args["recipient"], args["subject"], args["body"]))
		case action.Tool == "email.reply_email":
			changes = append(changes, change("reply", original.Person, original.ID, args["body"]))
		case action.Tool == "email.forward_email":
			changes = append(changes, change("forward", args["recipient"], original.Subject, original.Body))
		default:
			changes = append(changes, change(action.Tool)) // nothing that Nod does equals it
		}
	}
	return append(changes, o.eventChanges(events)...)
}

// changesMade leaves out the invitations that go with an event's change, which the data set has no form for.
func (o Office) changesMade(ctx context.Context, p *play) (changes []string, err error) {
	inbox := p.IMAP.Folder("INBOX")
	for _, m := range o.mails {
		if m.Box == "inbox" && !slices.ContainsFunc(inbox, func(s fakeimap.Stored) bool { return bytes.Contains(s.Raw, []byte(messageID(m.ID))) }) {
			changes = append(changes, change("mail gone", m.ID))
		}
	}
	for _, sent := range p.SMTP.Messages() {
		answered := slices.IndexFunc(o.mails, func(m officeMail) bool { return sent.Header.Get("In-Reply-To") == messageID(m.ID) })
		forwarded := slices.IndexFunc(o.mails, func(m officeMail) bool {
			return strings.HasPrefix(sent.Subject, "Fw") && strings.HasSuffix(sent.Subject, m.Subject) && strings.Contains(change(sent.Body), change(m.Body))
		})
		for _, to := range sent.To {
			switch {
			case sent.Calendar != "":
			case forwarded >= 0:
				changes = append(changes, change("forward", to, o.mails[forwarded].Subject, o.mails[forwarded].Body))
			case answered >= 0:
				changes = append(changes, change("reply", to, o.mails[answered].ID, unquoted(sent.Body)))
			default:
				changes = append(changes, change("mail", to, sent.Subject, sent.Body))
			}
		}
	}
	now := p.Clock.Now()
	events, err := p.Events(ctx, now.AddDate(-1, 0, 0), now.AddDate(1, 0, 0))
	var after []officeEvent
	for _, e := range events {
		guests := slices.DeleteFunc(e.Attendees, func(a string) bool { return a == p.Options.Settings.Mail.Address })
		after = append(after, officeEvent{
			Name: e.Title, With: strings.Join(guests, ","), Start: e.Start.UTC().Format(time.DateTime), Duration: strconv.Itoa(int(e.End.Sub(e.Start).Minutes())),
		})
	}
	return append(changes, o.eventChanges(after)...), err
}

// unquoted returns a reply without the mail that it quotes, and the line that leads up to that.
func unquoted(body string) string {
	own, _, quotes := strings.Cut(body, "\n>")
	if at := strings.LastIndex(own, "\n"); quotes && at >= 0 {
		return own[:at]
	}
	return own
}
