package fakesmtp

import (
	"fmt"
	"io"
	"net/mail"
	"strings"

	"github.com/emersion/go-message"
)

// decode refuses a mail without the headers that large providers insist on.
func decode(data io.Reader) (*Message, error) {
	entity, err := message.Read(data)
	if err != nil {
		return nil, fmt.Errorf("read headers: %w", err)
	}
	m := &Message{Header: mail.Header(entity.Header.Map()), MessageID: entity.Header.Get("Message-Id"), Files: map[string]string{}}
	for _, name := range []string{"From", "Date", "Message-Id"} {
		if len(m.Header[name]) != 1 {
			return nil, fmt.Errorf("exactly one %s header is required", name)
		}
	}
	if m.Subject, err = entity.Header.Text("Subject"); err != nil {
		return nil, fmt.Errorf("decode subject: %w", err)
	}
	return m, entity.Walk(func(_ []int, part *message.Entity, err error) error {
		kind, params, _ := part.Header.ContentType()
		if err != nil || strings.HasPrefix(kind, "multipart/") {
			return err
		}
		content, err := io.ReadAll(part.Body)
		switch _, file, _ := part.Header.ContentDisposition(); {
		case file["filename"] != "":
			m.Files[file["filename"]] = string(content)
		case kind == "text/calendar":
			m.Calendar, m.Method = string(content), params["method"]
		default:
			m.Body = strings.TrimRight(strings.ReplaceAll(string(content), "\r\n", "\n"), "\n")
		}
		return err
	})
}
