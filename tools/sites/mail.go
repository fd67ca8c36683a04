package sites

import (
	"context"
	_ "embed" // the examples
	"encoding/json"
	"strings"

	"github.com/nod/nod/internal/egress"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/mail"
)

const mailName = "mail_site_report"

//go:embed mail_examples.txt
var mailExamples string

type mailArguments struct {
	To   string   `json:"to,omitempty" kind:"address" help:"the recipients' names or mail addresses; leave it out for the user"`
	URLs []string `json:"urls,omitempty" kind:"link" help:"the sites' addresses"`
	File string   `json:"file,omitempty" kind:"file" help:"an attached list of addresses"`
}

type mailing struct {
	mail.Envelope
	list
}

func (s service) mailTool() tools.Tool {
	return s.mail.ForSenders(tools.New(tools.Definition[mailArguments, mailing]{
		Spec: tools.Spec{
			Name: mailName, Description: "Check web sites and email the report.", Effect: tools.Outward,
			Timeout: mail.SendTimeout, Unconfigured: !s.mail.CanSend(), Known: s.mail.Known, Rider: s.rider,
		},
		Examples:   mailExamples,
		Prepare:    s.prepareMail,
		Preview:    s.previewMail,
		Recipients: mailing.Reach,
		Needs: func(m mailing) []tools.Request {
			return []tools.Request{tools.Ask(checkName, arguments{URLs: m.URLs, Report: "true"})} // the record keeps the file, should the mail fail
		},
		Run: s.runMail,
	}))
}

func (s service) prepareMail(ctx context.Context, call tools.Call, args mailArguments) (mailing, error) {
	to, err := s.mail.Recipients(ctx, call.Caller, args.To, func(list string) tools.Request {
		return tools.Ask(mailName, mailArguments{To: list, URLs: args.URLs, File: args.File})
	})
	if err != nil {
		return mailing{}, err
	}
	// In "check this site and mail me the report", the sites stand in another part of the message.
	fileIsMeant := args.File != "" && (!call.FilesAreOld || strings.Contains(call.Message, args.File))
	if links := words.Links(call.Message); len(args.URLs) == 0 && !fileIsMeant && len(links) > 0 {
		args.File = ""
		for _, link := range links {
			args.URLs = append(args.URLs, link.Text)
		}
	}
	sites, err := listOf(call.Caller, args.URLs, args.File)
	return mailing{Envelope: to, list: sites}, err
}

func (s service) previewMail(caller tools.Caller, m mailing) string {
	lines := []string{caller.Lang.T("mail_site_report.preview", "From", m.From, "To", m.To, "Count", len(m.URLs))}
	for _, text := range m.URLs[:min(len(m.URLs), cardRows)] {
		address, _ := egress.Parse(text)
		lines = append(lines, "• "+shortName(address.String()))
	}
	if len(m.URLs) > cardRows {
		lines = append(lines, caller.Lang.T("mail_site_report.more", "Count", len(m.URLs)-cardRows))
	}
	return strings.Join(append(lines, m.note(caller.Lang)...), "\n")
}

func (s service) runMail(ctx context.Context, call tools.Call, m mailing) (tools.Result, error) {
	notSent := failed(call.Lang.T("mail_site_report.no_check"), "nothing was sent: the sites could not be checked")
	var found survey
	if len(call.Found) == 0 || call.Found[0].Result == nil || json.Unmarshal(call.Found[0].Result.Data, &found) != nil {
		return tools.Result{}, notSent
	}
	found.skipped, found.CheckedAt = m.skipped, found.CheckedAt.In(call.Now.Location())
	report, err := found.report(call.Lang)
	if err != nil {
		notSent.Err = err
		return tools.Result{}, notSent
	}
	return s.mail.Send(ctx, call, mail.Outgoing{
		Envelope: m.Envelope, Subject: call.Lang.T("mail_site_report.subject", "Headline", found.headline(call.Lang)),
		Body: call.Lang.T("mail_site_report.body", "Card", found.card(call.Lang)), Files: []tools.Made{report},
	})
}
