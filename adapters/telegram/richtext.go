package telegram

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-telegram/bot/models"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/markdown"
)

// richText has a style on every character, so any slice of it is well formed.
// It is sent as text and entities, which need no escaping.
type richText []styledRune

type styledRune struct {
	r     rune
	style *markdown.Style
}

// mention finds what Telegram would turn into a ping. An "@" inside a link is not one.
var mention = lazy.Compile(`https?://[!-~]+|(\B@\w{2,})`)

func compose(out bot.Outgoing, inGroup bool) richText {
	var text richText
	if out.Markdown {
		for _, span := range markdown.Render(out.Text) {
			text = text.add(span.Text, span.Style)
		}
	}
	if text.blank() {
		text = richText{}.add(out.Text, markdown.Style{})
	}
	if inGroup {
		// Telegram looks for no mentions in code, and the text stays as it is.
		for _, at := range text.mentions() {
			name := &markdown.Style{Code: true, Quote: text[at[0]].style.Quote}
			for i := at[0]; i < at[1]; i++ {
				if style := text[i].style; !style.Block && style.Link == "" {
					text[i].style = name
				}
			}
		}
	}
	return text
}

func (t richText) add(s string, style markdown.Style) richText {
	// Telegram lets code share its text with nothing but a quotation.
	if style.Link != "" {
		style.Code = false
	} else if style.Code {
		style = markdown.Style{Code: true, Quote: style.Quote}
	}
	for _, r := range s {
		t = append(t, styledRune{r, &style})
	}
	return t
}

func (t richText) String() string {
	var text strings.Builder
	for _, c := range t {
		text.WriteRune(c.r)
	}
	return text.String()
}

func (t richText) blank() bool { return strings.TrimSpace(t.String()) == "" }

// mentions returns the start and end of each, as indexes into t.
func (t richText) mentions() [][2]int {
	var found [][2]int
	text, bytes, runes := t.String(), 0, 0
	for _, match := range mention.FindAllStringSubmatchIndex(text, -1) {
		if start, end := match[2], match[3]; start >= 0 {
			runes, bytes = runes+utf8.RuneCountInString(text[bytes:start]), start
			found = append(found, [2]int{runes, runes + end - start})
		}
	}
	return found
}

// plain is the text for when Telegram refuses its entities. Links are spelled out,
// and in a group an invisible word joiner keeps each mention from pinging.
func (t richText) plain(inGroup bool) richText {
	var text strings.Builder
	for i, c := range t {
		text.WriteRune(c.r)
		if link := c.style.Link; link != "" && (i+1 == len(t) || t[i+1].style.Link != link) && !strings.HasSuffix(text.String(), link) {
			text.WriteString(" (" + link + ")")
		}
	}
	s := text.String()
	if inGroup {
		s = mention.ReplaceAllStringFunc(s, func(match string) string {
			if name, ok := strings.CutPrefix(match, "@"); ok {
				return "@\u2060" + name
			}
			return match
		})
	}
	return richText{}.add(s, markdown.Style{})
}

// entities gives one entity for each unbroken stretch of a style, in UTF-16 units.
func (t richText) entities() []models.MessageEntity {
	var all []models.MessageEntity
	latest := map[models.MessageEntityType]int{}
	offset := 0
	for _, c := range t {
		width := utf16.RuneLen(c.r)
		for _, e := range entitiesOf(c.style) {
			i, ok := latest[e.Type]
			if !ok || all[i].Offset+all[i].Length != offset || all[i].URL != e.URL || all[i].Language != e.Language {
				e.Offset, i = offset, len(all)
				all, latest[e.Type] = append(all, e), i
			}
			all[i].Length += width
		}
		offset += width
	}
	slices.SortStableFunc(all, func(a, b models.MessageEntity) int { return cmp.Or(a.Offset-b.Offset, b.Length-a.Length) })
	return all
}

func entitiesOf(style *markdown.Style) []models.MessageEntity {
	var all []models.MessageEntity
	add := func(on bool, e models.MessageEntity) {
		if on {
			all = append(all, e)
		}
	}
	add(style.Quote, models.MessageEntity{Type: models.MessageEntityTypeBlockquote})
	add(style.Link != "", models.MessageEntity{Type: models.MessageEntityTypeTextLink, URL: style.Link})
	add(style.Bold, models.MessageEntity{Type: models.MessageEntityTypeBold})
	add(style.Italic, models.MessageEntity{Type: models.MessageEntityTypeItalic})
	add(style.Strike, models.MessageEntity{Type: models.MessageEntityTypeStrikethrough})
	add(style.Code, models.MessageEntity{Type: models.MessageEntityTypeCode})
	add(style.Block, models.MessageEntity{Type: models.MessageEntityTypePre, Language: style.Language})
	return all
}
