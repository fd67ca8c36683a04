package app

import (
	"context"
	"errors"
	"net/url"
	"time"

	"github.com/nod/nod/internal/account"
	"github.com/nod/nod/internal/calendar"
	"github.com/nod/nod/internal/mailbox"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/mail"
)

// accounts returns a check for each server of each account, so that a silent one does not use up another's time.
func (e examiner) accounts() (checks []check) {
	for _, entry := range account.New(e.Settings).All() {
		checks = append(checks, e.mailChecks(entry)...)
		checks = append(checks, func(ctx context.Context) []Finding { return []Finding{e.calendar(ctx, entry)} })
	}
	return checks
}

// about puts the account's name in the heading, unless it is the owner's.
func (e examiner) about(entry *account.Entry, part string, f Finding) Finding {
	f.Part = e.lang.T("doctor.heading", "Part", e.lang.T("account.doctor.part."+part, "Name", entry.Name()))
	return f
}

func (e examiner) mailChecks(entry *account.Entry) []check {
	only := func(f Finding) []check {
		return []check{func(context.Context) []Finding { return []Finding{e.about(entry, "mail", f)} }}
	}
	if !entry.HasMail() {
		return only(Finding{Level: Off, Text: e.lang.T("account.doctor.no_mail", "Section", entry.Key("mail"))})
	}
	box, err := entry.Mail()
	if err != nil {
		return only(e.verdict("mail", "", err))
	}
	server := func(part, address string, try func(context.Context, account.Mail) error) check {
		return func(ctx context.Context) []Finding {
			f := Finding{Level: Off, Text: e.lang.T("account.doctor.unset", "Key", entry.Key("mail")+"."+part)}
			if address != "" {
				err := try(ctx, box)
				f = e.verdict("mail", box.User, err)
				if worded, ok := errors.AsType[*tools.Error](err); ok && worded.Text != "" {
					f.Text = worded.Text
				}
			}
			return []Finding{e.about(entry, part, f)}
		}
	}
	return []check{server("imap", box.IMAP, e.tryIMAP), server("smtp", box.SMTP, e.trySMTP)}
}

func (e examiner) caller() tools.Caller { return tools.Caller{Lang: e.lang, Now: time.Now()} }

// tryIMAP also opens the inbox, which some servers refuse after a login that they took.
func (e examiner) tryIMAP(ctx context.Context, m account.Mail) error {
	box, err := mailbox.Open(ctx, m, e.caller())
	if err != nil {
		return err
	}
	defer box.Close()
	_, _, err = box.List(mailbox.Query{Unread: true, Limit: 1})
	return err
}

func (e examiner) trySMTP(ctx context.Context, m account.Mail) error {
	err := mail.Check(ctx, m)
	var login interface{ Refusal() error }
	if errors.As(err, &login) {
		return m.ExplainLogin(e.caller(), login.Refusal())
	}
	return err
}

func (e examiner) calendar(ctx context.Context, entry *account.Entry) Finding {
	set, section := entry.Calendar(), entry.Key("calendar")
	f := Finding{Level: Fine, Text: e.lang.T("account.doctor.built_in")}
	if set.URL == "" {
		if set.User != "" {
			f = Finding{Level: Doubt, Text: e.lang.T("account.doctor.no_url", "Section", section)}
		}
		return e.about(entry, "calendar", f)
	}
	where := set.URL
	if address, err := url.Parse(set.URL); err == nil && address.Host != "" {
		where = address.Host // the rest may be a secret
	}
	opened, now := calendar.Open(nil, set), time.Now().In(e.Zone())
	switch _, err := opened.Between(ctx, now, now.AddDate(0, 0, 7)); {
	case errors.Is(err, calendar.ErrLogin):
		f = Finding{Level: Trouble, Text: e.lang.T("account.doctor.calendar_login", "Where", where, "Section", section)}
	case err != nil:
		f = Finding{Level: Trouble, Text: e.lang.T("account.doctor.calendar_failed", "Where", where, "Section", section, "Cause", err.Error())}
	case opened.ReadOnly():
		f.Text = e.lang.T("account.doctor.read_only", "Where", where)
	default:
		f.Text = where
	}
	return e.about(entry, "calendar", f)
}
