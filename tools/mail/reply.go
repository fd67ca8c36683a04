package mail

import (
	"context"
	_ "embed" // the examples
	netmail "net/mail"
	"slices"
	"strings"

	"github.com/nod/nod/internal/contacts"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/mailbox"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

const (
	replyName = "reply_email"
	// maxThread keeps the References header short. Its first id and its latest are those that matter.
	maxThread = 20
)

var (
	//go:embed reply_examples.txt
	replyExamples string

	messageID = lazy.Compile(`^[!-;=?-~]{1,250}$`)
)

type replyArgs struct {
	Which string `json:"which,omitempty" kind:"message" help:"the words that say which mail: its number, sender or subject"`
	ID    string `json:"id,omitempty" kind:"id" help:"the mail's id"`
	To    string `json:"to,omitempty" kind:"address" help:"leave it out to answer the sender"`
	Cc    string `json:"cc,omitempty" kind:"address" help:"who gets a copy, only if the user said so"`
	Body  string `json:"body,omitempty" kind:"text" help:"what the user wants to say"`
	All   string `json:"all,omitempty" kind:"id" help:"true to answer everyone"`
}

func (o Options) replyTool() tools.Tool {
	return tools.New(tools.Definition[replyArgs, letter]{
		Spec: tools.Spec{
			Name: replyName, Description: "Reply to an email in the inbox.", Effect: tools.Outward,
			Timeout: SendTimeout, Unconfigured: !o.CanSend() || !o.canRead(), Known: o.Known, Extract: extractReply, Claims: claimsReply,
		},
		Examples:   replyExamples,
		Prepare:    o.prepareReply,
		Preview:    preview,
		Recipients: letter.Reach,
		Run:        o.sendLetter,
	})
}

func (o Options) prepareReply(ctx context.Context, call tools.Call, a replyArgs) (letter, error) {
	if err := checkBody(call.Lang, a.Body); err != nil {
		return letter{}, err
	}
	// In "reply to Kim", the name tells the mail. Only a later correction changes who gets the reply.
	if _, names := words.Locate(a.Which, strings.Split(a.To, ",")[0]); names {
		a.To = ""
	}
	mail, err := o.original(ctx, call.Caller, pinned(call, a.ID, a.Which), naming(strings.TrimSuffix(a.Which, a.Body), a.Cc), func(id string) tools.Request {
		other := a
		other.ID = id
		return tools.Ask(replyName, other)
	})
	if err != nil {
		return letter{}, err
	}
	l := letter{Subject: prefixed("Re:", mail.Subject), Thread: threadOf(mail.Header), Original: mail.ID, Which: a.Which}
	if strings.TrimSpace(a.Body) == "" {
		return l, &tools.Error{
			Code: tools.Missing, Param: "body", Hint: "body is required",
			Text: call.Lang.T("reply_email.say_what", "Name", words.Clip(mail.Sender(), 40), "Subject", words.Clip(mail.Subject, 60)),
		}
	}
	l.Envelope, err = o.address(ctx, call.Caller, a.To, a.Cc, func(to, cc string) tools.Request {
		other := a
		other.ID, other.To, other.Cc = mail.ID, to, cc
		return tools.Ask(replyName, other)
	})
	if err != nil {
		return l, err
	}
	if l.answer(mail.Header, a.All == "true" || everyone.MatchString(a.Which)); l.To == "" {
		return l, &tools.Error{Code: tools.Missing, Param: "to", Text: call.Lang.T("reply_email.no_sender"), Hint: "the mail names no sender"}
	}
	if len(split(l.To+","+l.Cc)) > maxEveryone {
		return l, &tools.Error{Code: tools.Failed, Text: call.Lang.T("reply_email.crowd", "Limit", maxEveryone), Hint: "the mail has too many recipients"}
	}
	return l, o.writeReply(ctx, call, &l, strings.TrimSpace(a.Body), mail)
}

// maxEveryone is the most recipients that a card shows.
const maxEveryone = 50

// answer adds the recipients that a mail asks for: its Reply-To or else its sender, and on request everyone else.
func (e *Envelope) answer(h mailbox.Header, all bool) {
	var own []string
	if parsed, err := netmail.ParseAddress(e.From); err == nil {
		own = []string{parsed.Address}
	}
	for _, candidates := range [][]netmail.Address{h.ReplyTo, {h.From}} {
		if e.To == "" {
			e.To, e.Borrowed = joined(bare(candidates)), true
		}
	}
	copied := split(e.Cc)
	if all {
		e.Borrowed = true
		copied = append(split(joined(bare(slices.Concat(h.To, h.Cc)), own...)), copied...)
	}
	e.Cc = joined(copied, split(e.To)...)
}

func bare(people []netmail.Address) []string {
	var addresses []string
	for _, person := range people {
		// Not contacts.IsAddress, which is for what people type: a list's Reply-To may hold "=" and the like.
		if parsed, err := netmail.ParseAddress(person.Address); err == nil && parsed.Address == person.Address {
			addresses = append(addresses, person.Address)
		}
	}
	return addresses
}

func prefixed(mark, subject string) string {
	return words.Clip(words.Flat(mark+" "+contacts.Topic(subject)), maxSubject)
}

func threadOf(h mailbox.Header) []string {
	var thread []string
	for _, id := range append(slices.Clone(h.References), h.MessageID) {
		if id = strings.Trim(id, "<>"); messageID.MatchString(id) {
			thread = append(thread, id)
		}
	}
	if len(thread) > maxThread {
		thread = slices.Delete(thread, 1, len(thread)-maxThread+1)
	}
	return thread
}
