package fakeimap

import (
	"bytes"
	"crypto/rand"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-message/mail"
)

// Mail describes a message to deliver. Addresses are written as in a header: "Name <a@example.org>".
type Mail struct {
	From    string    `yaml:"from"`
	To      string    `yaml:"to"`
	Cc      string    `yaml:"cc"`
	Subject string    `yaml:"subject"`
	Body    string    `yaml:"body"`
	Date    time.Time `yaml:"date"`
	// Headers holds any others, such as Message-ID, References or List-Unsubscribe.
	Headers map[string]string `yaml:"headers"`
	// Calendar is an iCalendar part, and Files are attachments by name.
	Calendar string            `yaml:"calendar"`
	Files    map[string]string `yaml:"files"`
}

// Bytes returns the mail as it travels.
func (m Mail) Bytes() []byte {
	var header mail.Header
	for key, list := range map[string]string{"From": m.From, "To": m.To, "Cc": m.Cc} {
		if list != "" {
			header.SetAddressList(key, must(mail.ParseAddressList(list)))
		}
	}
	header.SetSubject(m.Subject)
	header.SetDate(m.Date)
	header.SetMessageID(rand.Text() + "@example.org")
	for key, value := range m.Headers {
		header.Set(key, value)
	}
	var raw bytes.Buffer
	writer := must(mail.CreateWriter(&raw, header))
	write := func(w io.WriteCloser, text string) {
		must(io.WriteString(w, text))
		must(0, w.Close())
	}
	inline := func(mediaType, text string) {
		var part mail.InlineHeader
		part.SetContentType(mediaType, map[string]string{"charset": "utf-8"})
		write(must(writer.CreateSingleInline(part)), strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n").Replace(text))
	}
	inline("text/plain", m.Body)
	if m.Calendar != "" {
		inline("text/calendar", m.Calendar)
	}
	for _, name := range slices.Sorted(maps.Keys(m.Files)) {
		var part mail.AttachmentHeader
		part.SetContentType("application/octet-stream", nil)
		part.SetFilename(name)
		write(must(writer.CreateAttachment(part)), m.Files[name])
	}
	must(0, writer.Close())
	return raw.Bytes()
}
