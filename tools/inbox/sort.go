package inbox

import (
	"context"
	"net/mail"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/mailbox"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// kind is a heading of the digest.
type kind string

const (
	answer    kind = "answer"
	invite    kind = "invitation"
	notice    kind = "notice"
	promotion kind = "promotion"
)

var kinds = []kind{answer, invite, notice, promotion}

// item is a message and what was made of it.
type item struct {
	mailbox.Header
	kind   kind
	urgent bool
	// number is its place on the card, if it has one.
	number int
	// The rest is known once the body was read. gist is its most telling sentence.
	text, gist, todo string
	asks             bool
	invitation       *invitation
}

func (it *item) matters() bool { return it.kind == answer || it.kind == invite || it.urgent }

var (
	machine  = lazy.Compile(`(?i)^(?:.*(?:no[-_.]?reply|do[-_.]?not[-_.]?reply|notif(?:y|ications?)|mailer-daemon).*|postmaster|bounces?|alerts?|notices?|system|robot|automated|updates?|receipts?|service)(?:[-+_.].*)?@`)
	marketer = lazy.Compile(`(?i)^(?:newsletters?|news|marketing|promo(?:tions?)?|offers?|deals?|edm)(?:[-+_.].*)?@`)
	advert   = lazy.Compile(`(?i)\d\s*% off|\d折|满\d+减|[(（\[【<]\s*(?:AD|广告)\s*[)）\]】>]`)
	// history starts the quotation of an earlier mail, or a signature.
	history  = lazy.Compile(`(?im)^(?:On .{5,200}wrote:|在.{5,200}写道[:：]|-+ ?(?:Original Message|原始邮件|回复的原邮件).*|--) *$`)
	quoted   = lazy.Compile(`(?m)^>.*$`)
	sentence = lazy.Compile(`(?s)\S.*?(?:[。！？；]|[.!?](?:\s|$)|\n\n|$)`)
	greeting = lazy.Compile(`(?i)^\s*(?:(?:hi|hello|hey|dear)\b[^\n,，]{0,30}[,，!\n]|[^\n]{1,12}[,，:：]\s*\n)`)
)

// sortByHeader makes of a message what its header allows.
func sortByHeader(h mailbox.Header, hasCalendar bool) *item {
	it := &item{Header: h, kind: notice}
	byMachine := h.Bulk || h.Automatic || machine.MatchString(h.From.Address)
	switch {
	case hasCalendar:
		it.kind = invite
	case advert.MatchString(h.Subject) && (byMachine || !says(h.Subject, "thread")), marketer.MatchString(h.From.Address), byMachine && says(h.Subject, "selling"):
		it.kind = promotion
	case !byMachine && !h.Answered:
		it.kind = answer
	}
	it.urgent = it.kind != promotion && (h.Flagged || h.Urgent && !h.Bulk || says(h.Subject, "urgent"))
	return it
}

// ownText is what the sender wrote this time, as far as it is looked at.
func ownText(body string) string {
	const maxText = 3000
	body = words.Clip(body, maxText)
	if at := history.FindStringIndex(body); at != nil && at[0] > 0 {
		body = body[:at[0]]
	}
	return strings.TrimSpace(greeting.ReplaceAllString(quoted.ReplaceAllString(body, ""), ""))
}

// study adds what a message's body tells.
func (s service) study(ctx context.Context, c tools.Caller, it *item, m mailbox.Message) {
	it.text = ownText(m.Text)
	personal := it.kind == answer
	for _, line := range sentence.FindAllString(it.text, -1) {
		line = flat(line)
		courtesy := says(line, "courtesy")
		request := !courtesy && says(line, "request")
		asks := request || !courtesy && (strings.HasSuffix(line, "?") || strings.HasSuffix(line, "？") || says(line, "question"))
		if it.gist == "" || personal && asks && !it.asks {
			it.gist = line
		}
		if personal && request && it.todo == "" {
			it.todo = line
		}
		it.asks = it.asks || asks
	}
	it.urgent = it.urgent || personal && says(it.text, "urgent")
	if m.Calendar != nil {
		it.invitation = fromCalendar(m.Calendar, c.Now)
	} else if personal {
		it.invitation = fromProse(m.Header, it.text, c.Now)
	}
	switch {
	case it.invitation != nil:
		it.kind, it.todo = invite, ""
		s.findClashes(ctx, c, it.invitation)
	case it.kind == invite:
		it.kind = notice
	}
}

// settle decides about people's mail that asks nothing outright: by code where it can, then by the model while
// its budget lasts. What stays open needs an answer.
func settle(ctx context.Context, call tools.Call, own string, items []*item) {
	const (
		maxQuestions, maxLength = 3, 300
		patience                = 15 * time.Second
		// overhead is the instruction and the examples, in tokens.
		overhead = 150
	)
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	isOwn := func(a mail.Address) bool { return strings.EqualFold(a.Address, own) }
	left := maxQuestions
	for _, it := range items {
		if it.kind != answer || it.asks || it.urgent || it.text == "" {
			continue
		}
		if says(it.Subject+" "+it.text, "informing") || slices.ContainsFunc(it.Cc, isOwn) && !slices.ContainsFunc(it.To, isOwn) {
			it.kind = notice
			continue
		}
		if left == 0 || call.Model == nil {
			continue
		}
		room := min(maxLength, (call.Model.Budget(ctx, int(patience.Seconds())/maxQuestions)-overhead)/2) // a Chinese character can be two tokens
		if left--; room <= 0 {
			continue
		}
		verdict, err := call.Model.Ask(ctx, tools.Question{
			Instruction: "Does the writer of this mail expect a reply, or is it only information?",
			Examples: [][2]string{
				{"Lease: I'd like to hear your view before we sign.", "reply"}, {"Parking: The garage is closed on Sunday.", "information"},
				{"快递：包裹已经放在前台了。", "information"}, {"报价：方案发你了，等你消息。", "reply"},
			},
			Text: words.Clip(it.Subject+": "+flat(it.text), room), Choices: []string{"reply", "information"},
		})
		if err != nil {
			left = 0
		} else if verdict == "information" {
			it.kind = notice
		}
	}
}

func (k kind) heading(lang locales.Lang) string { return lang.T("inbox.heading." + string(k)) }
