package faketelegram

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/nod/nod/internal/lazy"
)

// Entity marks a stretch of a text, counted in UTF-16 units.
type Entity struct {
	Type     string `json:"type"`
	Offset   int    `json:"offset"`
	Length   int    `json:"length"`
	URL      string `json:"url,omitempty"`
	Language string `json:"language,omitempty"`
}

// Formatted lists the stretches of the text that have an entity of this type, such as "bold".
// Telegram finds "mention" and "bot_command" by itself, in the bot's messages too.
func (m Message) Formatted(kind string) []string {
	units := utf16.Encode([]rune(m.Text))
	var found []string
	for _, e := range m.Entities {
		if e.Type == kind {
			found = append(found, string(utf16.Decode(units[e.Offset:e.Offset+e.Length])))
		}
	}
	return found
}

var detectable = lazy.Compile(`https?://[!-~]+|\B@\w{3,32}|\B/\w{1,64}(@\w{3,32})?`)

// detect adds the mentions and commands that Telegram finds outside code and links.
func detect(text string, given ...Entity) []Entity {
	entities := slices.Clone(given)
	for _, at := range detectable.FindAllStringIndex(text, -1) {
		kind := map[byte]string{'@': "mention", '/': "bot_command", 'h': "url"}[text[at[0]]]
		found := Entity{Type: kind, Offset: width(text[:at[0]]), Length: width(text[at[0]:at[1]])}
		if !slices.ContainsFunc(given, func(e Entity) bool { return e.exclusive() && e.overlaps(found) }) {
			entities = append(entities, found)
		}
	}
	return entities
}

func width(text string) int { return len(utf16.Encode([]rune(text))) }

func (e Entity) overlaps(other Entity) bool {
	return e.Offset < other.Offset+other.Length && other.Offset < e.Offset+e.Length
}

// exclusive entities cannot contain each other.
func (e Entity) exclusive() bool { return e.Type == "code" || e.Type == "pre" || e.Type == "text_link" }

func checkEntities(text string, entities []Entity) *Fault {
	units := utf16.Encode([]rune(text))
	insidePair := func(at int) bool {
		return at > 0 && at < len(units) && utf16.DecodeRune(rune(units[at-1]), rune(units[at])) != utf8.RuneError
	}
	known := []string{"bold", "italic", "underline", "strikethrough", "spoiler", "code", "pre", "text_link", "blockquote"}
	for i, e := range entities {
		var why string
		switch end := e.Offset + e.Length; {
		case !slices.Contains(known, e.Type):
			why = "has an unsupported type"
		case e.Offset < 0 || e.Length <= 0 || end > len(units):
			why = "is out of range"
		case insidePair(e.Offset) || insidePair(end):
			why = "cuts a UTF-16 symbol"
		case e.Type == "text_link" && !validLink(e.URL):
			why = "has a wrong HTTP URL"
		case e.exclusive() && slices.ContainsFunc(entities[:i], func(o Entity) bool { return o.exclusive() && o.overlaps(e) }):
			why = "overlaps another"
		default:
			continue
		}
		return badRequest(fmt.Sprintf("can't parse entities: entity at UTF-16 offset %d %s", e.Offset, why))
	}
	return nil
}

func validLink(link string) bool {
	u, err := url.Parse(link)
	return err == nil && (u.Scheme == "tg" || (u.Scheme == "http" || u.Scheme == "https") && strings.Contains(u.Hostname(), "."))
}
