package mail

import (
	"bytes"
	"errors"
	"fmt"
	netmail "net/mail"
	"strings"

	"github.com/emersion/go-ical"
	gomail "github.com/wneessen/go-mail"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

var methodName = lazy.Compile(`^[A-Z-]+$`)

// methodOf returns an invitation's METHOD, which its part's header must repeat.
func methodOf(invitation string) (string, error) {
	calendar, err := ical.NewDecoder(strings.NewReader(invitation)).Decode()
	if err != nil {
		return "", fmt.Errorf("read the invitation: %w", err)
	}
	method := calendar.Props.Get(ical.PropMethod)
	if method == nil || !methodName.MatchString(strings.ToUpper(method.Value)) {
		return "", errors.New("the invitation has no METHOD")
	}
	return strings.ToUpper(method.Value), nil
}

// compose returns a mail's id and bytes. The same step always has the same id, so that a mail in doubt can be looked up.
func (l letter) compose(call tools.Call, from string, files []tools.Made) (id string, encoded []byte, err error) {
	sender, err := netmail.ParseAddress(from)
	if err == nil {
		id = call.Key + sender.Address[strings.LastIndex(sender.Address, "@"):]
		message := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
		message.SetMessageIDWithValue(id)
		message.SetDateWithValue(call.Now)
		encoded, err = l.encode(message, sender.String(), files)
	}
	if err != nil {
		return "", nil, &tools.Error{Code: tools.Failed, Text: call.Lang.T("send_email.not_composed"), Hint: "the mail could not be composed", Err: err}
	}
	return id, encoded, nil
}

func (l letter) encode(message *gomail.Msg, from string, files []tools.Made) ([]byte, error) {
	if err := errors.Join(message.From(from), message.To(split(l.To)...), message.Cc(split(l.Cc)...)); err != nil {
		return nil, fmt.Errorf("address the mail: %w", err)
	}
	message.Subject(l.Subject)
	if n := len(l.Thread); n > 0 {
		message.SetGenHeader(gomail.HeaderInReplyTo, "<"+l.Thread[n-1]+">")
		message.SetGenHeader(gomail.HeaderReferences, "<"+strings.Join(l.Thread, "> <")+">")
	}
	message.SetBodyString(gomail.TypeTextPlain, l.Body)
	if l.Invitation != "" {
		invitation := strings.TrimSpace(l.Invitation) + "\r\n"
		method, err := methodOf(invitation)
		if err != nil {
			return nil, err
		}
		message.AddAlternativeString(gomail.ContentType("text/calendar; method="+method), invitation)
	}
	for _, file := range files {
		if err := message.AttachReader(words.Flat(file.Name), bytes.NewReader(file.Content)); err != nil {
			return nil, fmt.Errorf("attach a file: %w", err)
		}
	}
	var encoded bytes.Buffer
	if _, err := message.WriteTo(&encoded); err != nil {
		return nil, fmt.Errorf("encode the mail: %w", err)
	}
	return encoded.Bytes(), nil
}
