package slack

import (
	"strings"

	"github.com/slack-go/slack"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/markdown"
)

const (
	maxURL = 3000
	// maxSpans keeps a message's elements few, since Slack publishes no limit on them.
	maxSpans = 400
)

// bareURL matches a web address in running text, and perhaps some punctuation after it.
var bareURL = lazy.Compile(`\b(?:https?://|www\.)\w[!#-;=?-~]*`)

// trimAddress drops what belongs to the sentence: closing marks, and brackets that the address did not open.
func trimAddress(address string) string {
	unopened := strings.Count(address, ")") - strings.Count(address, "(")
	for {
		address = strings.TrimRight(address, "?!.,:;*'`]")
		if unopened--; unopened < 0 || !strings.HasSuffix(address, ")") {
			return address
		}
		address = address[:len(address)-1]
	}
}

// styled renders Markdown into spans that Slack can show. It links bare addresses, which Slack does not do in blocks.
func styled(source string) []markdown.Span {
	var spans []markdown.Span
	add := func(text string, style markdown.Style) {
		if text != "" {
			spans = append(spans, markdown.Span{Text: text, Style: style})
		}
	}
	for _, span := range joined(markdown.Render(source)) {
		if len(span.Link) > maxURL {
			span.Text, span.Link = span.Text+" ("+span.Link+")", ""
		}
		done := 0
		if span.Link == "" && !span.Code && !span.Block {
			for _, at := range bareURL.FindAllStringIndex(span.Text, -1) {
				address, linked := trimAddress(span.Text[at[0]:at[1]]), span.Style
				if linked.Link = address; strings.HasPrefix(address, "www.") {
					linked.Link = "http://" + address
				}
				if len(linked.Link) <= maxURL {
					add(span.Text[done:at[0]], span.Style)
					add(address, linked)
					done = at[0] + len(address)
				}
			}
		}
		add(span.Text[done:], span.Style)
	}
	return spans
}

// joined merges neighbours of one style.
func joined(spans []markdown.Span) []markdown.Span {
	var merged []markdown.Span
	for len(spans) > 0 {
		n := 1
		for n < len(spans) && spans[n].Style == spans[0].Style {
			n++
		}
		merged, spans = append(merged, markdown.Span{Text: shown(spans[:n]), Style: spans[0].Style}), spans[n:]
	}
	return merged
}

func shown(spans []markdown.Span) string {
	var text strings.Builder
	for _, span := range spans {
		text.WriteString(span.Text)
	}
	return text.String()
}

// unstyled is shown with each link's address written out.
func unstyled(spans []markdown.Span) string {
	var text strings.Builder
	for _, span := range spans {
		text.WriteString(span.Text)
		if span.Link != "" && span.Link != span.Text {
			text.WriteString(" (" + span.Link + ")")
		}
	}
	return text.String()
}

// splitStyled cuts spans into parts. A style goes on in the next part, and a link is kept whole if it can be.
func splitStyled(spans []markdown.Span) []part {
	var parts []part
	for rest := shown(spans); rest != ""; {
		end := firstPart(spans, rest)
		var own []markdown.Span
		for left := end; left > 0; {
			head := spans[0]
			if len(head.Text) > left {
				head.Text, spans[0].Text = head.Text[:left], head.Text[left:]
			} else {
				spans = spans[1:]
			}
			own, left = append(own, head), left-len(head.Text)
		}
		if strings.TrimSpace(rest[:end]) != "" {
			parts = append(parts, part{text: rest[:end], markdown: true, spans: own})
		}
		rest = rest[end:]
	}
	return parts
}

// firstPart returns where to cut text, which spans show. Addresses take up room beside the text.
func firstPart(spans []markdown.Span, text string) int {
	room, reach := maxMarkdown, 0
	for i, span := range spans {
		if room -= len(span.Link); i > 0 && (i == maxSpans || room <= 0) {
			break
		}
		fits := fit(span.Text, room, units)
		if fits < len(span.Text) {
			if span.Link == "" || i == 0 {
				reach += fits
			}
			break
		}
		reach, room = reach+fits, room-width(span.Text)
	}
	if reach == len(text) {
		return reach
	}
	end, at := lastGap(text[:reach]), 0
	for _, span := range spans {
		if at += len(span.Text); at >= end {
			if span.Link != "" && at <= reach {
				return at
			}
			break
		}
	}
	return end
}

// width is the room that text takes once it is escaped.
func width(text string) (n int) {
	for _, r := range escaper.Replace(text) {
		n += units(r)
	}
	return n
}

// richText lays spans out. Slack parses nothing in such a block, so its text can ping
// nobody and embed nothing, and a style holds whatever characters it touches.
func richText(spans []markdown.Span) slack.Block {
	var sections []slack.RichTextElement
	for len(spans) > 0 {
		section, n := &slack.RichTextSection{Type: sectionType(spans[0])}, 1
		for n < len(spans) && sectionType(spans[n]) == section.Type {
			n++
		}
		for i, span := range spans[:n] {
			// A section has a line of its own.
			if i == 0 && len(sections) > 0 && section.Type == slack.RTESection {
				span.Text = strings.TrimPrefix(span.Text, "\n")
			}
			if i == n-1 && n < len(spans) && !span.Block {
				span.Text = strings.TrimSuffix(span.Text, "\n")
			}
			if span.Text != "" {
				section.Elements = append(section.Elements, element(span))
			}
		}
		if spans = spans[n:]; len(section.Elements) > 0 {
			sections = append(sections, section)
		}
	}
	return slack.NewRichTextBlock("", sections...)
}

func sectionType(span markdown.Span) slack.RichTextElementType {
	switch {
	case span.Block:
		return slack.RTEPreformatted
	case span.Quote:
		return slack.RTEQuote
	}
	return slack.RTESection
}

func element(span markdown.Span) slack.RichTextSectionElement {
	var style *slack.RichTextSectionTextStyle
	if span.Bold || span.Italic || span.Strike || span.Code {
		style = &slack.RichTextSectionTextStyle{Bold: span.Bold, Italic: span.Italic, Strike: span.Strike, Code: span.Code}
	}
	if span.Link != "" {
		return slack.NewRichTextSectionLinkElement(span.Link, span.Text, style)
	}
	return slack.NewRichTextSectionTextElement(span.Text, style)
}
