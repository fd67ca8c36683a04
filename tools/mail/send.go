package mail

import (
	"bytes"
	"cmp"
	"context"
	_ "embed" // the examples
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	gomail "github.com/wneessen/go-mail"

	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// The limits, in characters, keep a whole mail on one card.
const (
	maxBody    = 3000
	maxSubject = 200
)

//go:embed send_examples.txt
var sendExamples string

type letter struct {
	To      string `json:"to" kind:"address" help:"the recipients' mail addresses, separated by commas"`
	Subject string `json:"subject,omitempty" kind:"text" help:"the subject, only if the user gave one"`
	Body    string `json:"body" kind:"text" help:"the text of the mail"`
	// Invitation is iCalendar text.
	Invitation string `json:"invitation,omitempty" kind:"id" help:"an iCalendar object with a METHOD"`
}

func sendEmail(options Options) tools.Tool {
	return tools.New(tools.Definition[letter, letter]{
		Spec: tools.Spec{
			Name: "send_email", Description: "Send an email.", Effect: tools.Outward,
			Timeout: SendTimeout, Unconfigured: !options.configured(),
		},
		Examples: sendExamples,
		Prepare:  prepareLetter,
		Preview: func(caller tools.Caller, l letter) string {
			return caller.Lang.T("send_email.preview", "From", options.Address, "To", l.To, "Subject", l.Subject, "Body", l.Body)
		},
		Run: options.sendLetter,
	})
}

func prepareLetter(_ context.Context, call tools.Call, given letter) (letter, error) {
	recipients, err := recipientsOf(call.Lang, given.To)
	if err != nil {
		return letter{}, err
	}
	subject, body := oneLine(given.Subject), strings.TrimSpace(given.Body)
	if utf8.RuneCountInString(body) > maxBody {
		return letter{}, invalid("body", call.Lang.T("send_email.long_body", "Limit", maxBody),
			fmt.Sprintf("body must be at most %d characters", maxBody))
	}
	if utf8.RuneCountInString(subject) > maxSubject {
		return letter{}, invalid("subject", call.Lang.T("send_email.long_subject", "Limit", maxSubject),
			fmt.Sprintf("subject must be at most %d characters", maxSubject))
	}
	// A subject that was taken from the body follows the body through a correction.
	var earlier letter
	if json.Unmarshal(call.Earlier, &earlier) == nil && subject == subjectOf(earlier.Body) {
		subject = ""
	}
	return letter{To: strings.Join(recipients, ", "), Subject: cmp.Or(subject, subjectOf(body)), Body: body}, nil
}

func (o Options) sendLetter(ctx context.Context, call tools.Call, l letter) (tools.Result, error) {
	return o.deliver(ctx, call, l, nil)
}

func (o Options) deliver(ctx context.Context, call tools.Call, l letter, files []tools.Made) (tools.Result, error) {
	account, err := o.accountFor(call.Caller)
	if err != nil {
		return tools.Result{}, err
	}
	// The same step always has the same id, so that a mail in doubt can be looked up.
	id := call.Key + account.from.Address[strings.LastIndex(account.from.Address, "@"):]
	recipients := strings.Split(l.To, ", ")
	message, err := l.compose(account.from.String(), recipients, id, call.Now, files...)
	if err != nil {
		return tools.Result{}, &tools.Error{
			Code: tools.Failed, Text: call.Lang.T("send_email.not_composed"), Hint: "the mail could not be composed", Err: err,
		}
	}
	switch err := account.send(ctx, recipients, message); {
	case errors.Is(err, errUnconfirmed):
		return tools.Result{}, &tools.Error{
			Code: tools.Unknown, Text: call.Lang.T("send_email.unknown", "To", l.To),
			Hint: "the mail may have been sent; do not send it again", Err: err,
		}
	case err != nil:
		return tools.Result{}, notSent(call.Lang, err)
	}
	return tools.Result{
		Card: call.Lang.T("send_email.sent", "To", l.To, "Time", call.Now.Format("15:04"), "Subject", l.Subject),
		Data: tools.JSON(map[string]string{
			"from": account.from.Address, "to": l.To, "subject": l.Subject,
			"message_id": "<" + id + ">", "sent_at": call.Now.Format(time.RFC3339),
		}),
	}, nil
}

func (l letter) compose(from string, to []string, id string, now time.Time, files ...tools.Made) ([]byte, error) {
	message := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	if err := errors.Join(message.From(from), message.To(to...)); err != nil {
		return nil, fmt.Errorf("address the mail: %w", err)
	}
	message.Subject(l.Subject)
	message.SetMessageIDWithValue(id)
	message.SetDateWithValue(now)
	message.SetBodyString(gomail.TypeTextPlain, l.Body)
	for _, file := range files {
		if err := message.AttachReader(file.Name, bytes.NewReader(file.Content)); err != nil {
			return nil, fmt.Errorf("attach a file: %w", err)
		}
	}
	var encoded bytes.Buffer
	if _, err := message.WriteTo(&encoded); err != nil {
		return nil, fmt.Errorf("encode the mail: %w", err)
	}
	return encoded.Bytes(), nil
}

var (
	greeting    = regexp.MustCompile(`^(?i:(?:hi|hello|hey|dear)\b[^,\n!]{0,30}[,\n!]|[^，,：:！!\n]{0,8}[你您]好[，,：:！!\n])`)
	sentenceEnd = regexp.MustCompile(`[。\n]|[?!？！]|(?:\pL{4}|\PL)\.(?:\s|$)`) // not the dot of "Dr." or "a.m."
)

// subjectOf is the start of a body's first sentence after any greeting.
func subjectOf(body string) string {
	text := cmp.Or(strings.TrimSpace(greeting.ReplaceAllString(body, "")), body)
	if end := sentenceEnd.FindStringIndex(text); end != nil {
		text = text[:end[1]]
	}
	text = cmp.Or(strings.TrimRight(oneLine(text), ".。"), oneLine(body))
	if strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
		return words.Clip(text, 25)
	}
	short := words.Clip(text, 60)
	if space := strings.LastIndex(short, " "); short != text && space > 0 {
		return short[:space] + "…"
	}
	return short
}

func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

func invalid(param, text, hint string) *tools.Error {
	return &tools.Error{Code: tools.Invalid, Param: param, Text: text, Hint: hint}
}
