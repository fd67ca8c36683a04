package mailbox

import (
	"bufio"
	"bytes"
	"cmp"
	"mime"
	"net/mail"
	"net/textproto"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/inbucket/html2text"
	"github.com/jhillyerd/enmime/v2"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/textfile"
	"github.com/nod/nod/internal/words"
)

// Header is what is known of a message without its body. None of its texts has a line break.
type Header struct {
	// ID names the message for as long as it stays in the inbox.
	ID              string
	From            mail.Address
	To, Cc, ReplyTo []mail.Address
	Subject         string
	// Date keeps the sender's offset.
	Date time.Time
	// MessageID and References keep their angle brackets. Without a References header, In-Reply-To serves.
	MessageID       string
	References      []string
	Unread, Flagged bool
	Answered        bool
	// Bulk reports mail to a list of subscribers, and Automatic mail that says that a program wrote it.
	Bulk, Automatic bool
	// Urgent reports that the sender gave it a high priority.
	Urgent bool
	Size   int64
}

// Sender is the sender's name, or else the address.
func (h Header) Sender() string { return cmp.Or(h.From.Name, h.From.Address) }

// Message is a whole mail.
type Message struct {
	Header
	// Text is the body as plain text, also for a mail that has only HTML.
	Text        string
	Attachments []Attachment
	// Calendar is the first iCalendar part, if any.
	Calendar []byte
	Raw      []byte
}

// Attachment is a file in a mail. Its name has no path.
type Attachment struct {
	Name, Type string
	Content    []byte
	// Inline reports a picture that belongs to the body, such as a logo.
	Inline bool
}

const maxParts = 1000

var (
	headerFields = []string{
		"From", "To", "Cc", "Reply-To", "Subject", "Date", "Message-ID", "References", "In-Reply-To",
		"List-Unsubscribe", "List-Id", "Precedence", "Auto-Submitted", "X-Priority", "Importance",
	}
	messageID = lazy.Compile(`<[^<>\s]+>`)
	blankRun  = lazy.Compile(`\n\s*\n`)
	parser    = enmime.NewParser(enmime.SkipMalformedParts(true), enmime.MultipartWOBoundaryAsSinglePart(true),
		enmime.DisableTextConversion(true), enmime.DisableCharacterDetection(true), enmime.MaxMIMEParts(maxParts))
)

// readable decodes text whose charset was not stated, or is not known.
func readable(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	return textfile.Decode([]byte(text))
}

func oneLine(text string) string { return words.Flat(readable(text)) }

func parseHeader(raw []byte) Header {
	fields, _ := enmime.ReadHeader(bufio.NewReader(bytes.NewReader(raw)), noErrors{}) // what could be read is enough
	h := Header{
		To: addresses(fields, "To"), Cc: addresses(fields, "Cc"), ReplyTo: addresses(fields, "Reply-To"),
		Subject:    oneLine(enmime.DecodeRFC2047(readable(fields.Get("Subject")))),
		MessageID:  messageID.FindString(fields.Get("Message-ID")),
		References: messageID.FindAllString(cmp.Or(fields.Get("References"), fields.Get("In-Reply-To")), -1),
		Urgent:     strings.HasPrefix(fields.Get("X-Priority"), "1") || strings.EqualFold(fields.Get("Importance"), "high"),
	}
	if from := addresses(fields, "From"); len(from) > 0 {
		h.From = from[0]
	}
	h.Date, _ = mail.ParseDate(fields.Get("Date"))
	precedence, submitted := strings.ToLower(fields.Get("Precedence")), strings.ToLower(fields.Get("Auto-Submitted"))
	h.Bulk = fields.Get("List-Unsubscribe") != "" || fields.Get("List-Id") != "" || precedence == "bulk" || precedence == "list" || precedence == "junk"
	h.Automatic = submitted != "" && submitted != "no"
	return h
}

type noErrors struct{}

func (noErrors) AddError(string, string, ...any)   {}
func (noErrors) AddWarning(string, string, ...any) {}

// encodedAddress matches a malformed encoded name that holds an address, which is not the sender's.
var encodedAddress = lazy.Compile(`=\?[^?]+\?[qQ]\?[^?]*@[^?]*\?=`)

func addresses(fields textproto.MIMEHeader, name string) []mail.Address {
	value := readable(fields.Get(name))
	// The strict parser goes first: the lenient one can take an address in an encoded name for the real one.
	list, err := mail.ParseAddressList(value)
	if err != nil {
		value = encodedAddress.ReplaceAllString(value, "")
		list, err = enmime.ParseAddressList(value)
	}
	var all []mail.Address
	if err != nil {
		for _, span := range words.Addresses(value) {
			all = append(all, mail.Address{Address: span.Text})
		}
	}
	for _, a := range list {
		all = append(all, mail.Address{Name: oneLine(enmime.DecodeRFC2047(a.Name)), Address: oneLine(a.Address)})
	}
	return all
}

// Parse reads a raw mail. One whose structure is broken keeps its header, and has no text.
func Parse(raw []byte) Message {
	m := Message{Header: parseHeader(raw), Raw: raw}
	envelope, err := parser.ReadEnvelope(bytes.NewReader(raw))
	if err != nil {
		return m
	}
	m.Text = readable(envelope.Text)
	if root := envelope.Root; root.FirstChild == nil && isCalendar(root) {
		m.Text = ""
	}
	if strings.TrimSpace(m.Text) == "" {
		m.Text, _ = html2text.FromString(readable(envelope.HTML))
	}
	m.Text = strings.TrimSpace(blankRun.ReplaceAllString(strings.ReplaceAll(m.Text, "\r\n", "\n"), "\n\n"))
	for _, part := range envelope.Root.DepthMatchAll(func(p *enmime.Part) bool { return p.FirstChild == nil }) {
		part.FileName = statedName(part)
		if m.Calendar == nil && isCalendar(part) {
			m.Calendar = part.Content
		}
		isBody := part.ContentType == "" || strings.HasPrefix(part.ContentType, "text/") || strings.HasPrefix(part.ContentType, "multipart/")
		if part.FileName != "" || part.Disposition == "attachment" || !isBody {
			inline := part.ContentID != "" && part.Disposition != "attachment" && strings.HasPrefix(part.ContentType, "image/")
			m.Attachments = append(m.Attachments, Attachment{fileName(part, len(m.Attachments)+1), part.ContentType, part.Content, inline})
		}
	}
	return m
}

func isCalendar(part *enmime.Part) bool { return calendarType(part.ContentType, part.FileName) }

func calendarType(mediaType, name string) bool {
	return mediaType == "text/calendar" || mediaType == "application/ics" || strings.HasSuffix(strings.ToLower(name), ".ics")
}

var namePiece = lazy.Compile(`(?i)\bfilename\*\d+\*=([^;\s]+)`)

// statedName reads the names that the parser misses: in a part without a Content-Type, and in pieces that are not UTF-8.
func statedName(part *enmime.Part) string {
	disposition := part.Header.Get("Content-Disposition")
	var joined strings.Builder
	for _, piece := range namePiece.FindAllStringSubmatch(disposition, -1) {
		joined.WriteString(piece[1])
	}
	if fields := strings.SplitN(joined.String(), "'", 3); len(fields) == 3 && !strings.EqualFold(fields[0], "utf-8") {
		return enmime.DecodeRFC2047("=?" + fields[0] + "?q?" + strings.NewReplacer("%", "=", "_", "=5F").Replace(fields[2]) + "?=")
	}
	_, params, _ := mime.ParseMediaType(disposition)
	return cmp.Or(part.FileName, enmime.DecodeRFC2047(params["filename"]))
}

func fileName(part *enmime.Part, place int) string {
	if name := strings.NewReplacer("/", "_", `\`, "_").Replace(oneLine(part.FileName)); strings.Trim(name, ".") != "" {
		return name
	}
	name := "attachment-" + strconv.Itoa(place)
	if part.ContentType == "message/rfc822" {
		return name + ".eml"
	}
	if endings, _ := mime.ExtensionsByType(part.ContentType); len(endings) > 0 {
		name += endings[0]
	}
	return name
}
