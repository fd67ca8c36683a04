package slack

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/slack-go/slack"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/markdown"
)

// Slack's limits, on text once it is escaped.
const (
	maxPlain    = 3000
	maxMarkdown = 11000 // of 12,000, to leave room for buttons
	maxLabel    = 75
	maxRow      = 25
	// maxEditText is counted in bytes, the stricter reading of chat.update's limit.
	maxEditText = 4000
)

// rowMark separates a message's name from the row's number, in the id of a row of buttons.
const rowMark = "/"

// part is as much of an outgoing message as one Slack message holds. Its text is not yet escaped.
type part struct {
	text     string
	markdown bool
	// spans are set by split on Markdown, and text is then what they show.
	spans   []markdown.Span
	buttons []bot.Button
}

// split cuts a message at Slack's limits, and puts the buttons on the last part.
func split(whole part) []part {
	var parts []part
	rest := strings.ToValidUTF8(whole.text, "\uFFFD")
	if whole.markdown {
		parts = splitStyled(styled(rest))
	}
	if len(parts) == 0 { // plain text, or markup that shows nothing
		for rest != "" {
			text := rest[:breakAt(rest, maxPlain)]
			if rest = rest[len(text):]; strings.TrimSpace(text) != "" {
				parts = append(parts, part{text: text})
			}
		}
	}
	if len(parts) == 0 {
		parts = []part{{}}
		if len(whole.buttons) == 0 {
			parts[0].text = "…" // Slack refuses an empty message
		}
	}
	parts[len(parts)-1].buttons = whole.buttons
	return parts
}

// breakAt returns where the first part of text ends.
func breakAt(text string, limit int) int {
	if end := fit(text, limit, units); end < len(text) {
		return lastGap(text[:end])
	}
	return len(text)
}

// lastGap returns the end of a paragraph, a line or a word in the second half of text, or else its length.
func lastGap(text string) int {
	for _, gap := range []string{"\n\n", "\n", "。", " "} {
		if i := strings.LastIndex(text, gap); i > len(text)/2 {
			return i + len(gap)
		}
	}
	return len(text)
}

// units counts as Slack does at worst: an emoji is two.
func units(r rune) int { return utf16.RuneLen(r) }

func utf8Bytes(r rune) int { return len(string(r)) }

// fit returns the length of the longest start of text that is within limit once escaped.
func fit(text string, limit int, size func(rune) int) int {
	for i, r := range text {
		switch r {
		case '&':
			limit -= len("&amp;")
		case '<', '>':
			limit -= len("&lt;")
		default:
			limit -= size(r)
		}
		if limit < 0 {
			return i
		}
	}
	return len(text)
}

// clip escapes text and shortens it to limit, marking the cut.
func clip(text string, limit int, size func(rune) int) string {
	if fit(text, limit, size) < len(text) {
		text = text[:fit(text, limit-size('…'), size)] + "…"
	}
	return escaper.Replace(text)
}

// blocks lays a part out. A tap on one of its buttons brings name back.
func (p part) blocks(name bot.MessageID) []slack.Block {
	var blocks []slack.Block
	switch {
	case p.text == "":
	case p.markdown:
		blocks = append(blocks, richText(p.spans))
	default:
		blocks = append(blocks, slack.NewSectionBlock(plainText(escaper.Replace(p.text)), nil, nil))
	}
	for row := range slices.Chunk(p.buttons, maxRow) {
		var elements []slack.BlockElement
		for i, b := range row {
			button := slack.NewButtonBlockElement("button-"+strconv.Itoa(i), b.ID, plainText(clip(b.Label, maxLabel, units)))
			if b.Primary {
				button.Style = slack.StylePrimary
			}
			elements = append(elements, button)
		}
		blocks = append(blocks, slack.NewActionBlock(string(name)+rowMark+strconv.Itoa(len(blocks)), elements...))
	}
	return blocks
}

func plainText(escaped string) *slack.TextBlockObject {
	return &slack.TextBlockObject{Type: slack.PlainTextType, Text: escaped, Emoji: new(false)}
}

// options are the arguments that post a part.
func (p part) options(thread string) []slack.MsgOption {
	options := []slack.MsgOption{
		slack.MsgOptionText(escaper.Replace(p.text), false), slack.MsgOptionDisableMarkdown(),
		slack.MsgOptionDisableLinkUnfurl(), slack.MsgOptionDisableMediaUnfurl(),
	}
	if thread != "" {
		options = append(options, slack.MsgOptionTS(thread))
	}
	// Bare text needs no block, and without one its links can be clicked.
	if p.markdown || len(p.buttons) > 0 {
		options = append(options, slack.MsgOptionBlocks(p.blocks("buttons")...))
	}
	return options
}
