package slack

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/slack-go/slack"

	"github.com/nod/nod/bot"
)

// Slack's limits, on text once it is escaped.
const (
	maxPlain    = 3000
	maxMarkdown = 11000 // of 12,000, to leave room for buttons and for closing a code block
	maxLabel    = 75
	maxRow      = 25
	// maxEditText is counted in bytes, the stricter reading of chat.update's limit.
	maxEditText = 4000
)

const (
	// rowMark separates a message's name from the row's number, in the id of a row of buttons.
	rowMark = "/"
	fence   = "```"
)

// part is as much of an outgoing message as one Slack message holds. Its text is not yet escaped.
type part struct {
	text     string
	markdown bool
	buttons  []bot.Button
}

// split cuts a message at Slack's limits, and puts the buttons on the last part.
func split(whole part) []part {
	limit := maxPlain
	if whole.markdown {
		limit = maxMarkdown
	}
	var parts []part
	inCode := false
	for rest := whole.text; rest != ""; {
		text := rest[:breakAt(rest, limit)]
		rest = rest[len(text):]
		if strings.TrimSpace(text) == "" {
			continue
		}
		if inCode {
			text = fence + "\n" + text
		}
		if inCode = whole.markdown && rest != "" && endsInCode(text); inCode {
			text = strings.TrimSuffix(text, "\n") + "\n" + fence
		}
		parts = append(parts, part{text: text, markdown: whole.markdown})
	}
	if len(parts) == 0 {
		parts = []part{{}}
	}
	parts[len(parts)-1].buttons = whole.buttons
	return parts
}

// breakAt returns where the first part of text ends: after a paragraph, a line
// or a word, if one ends in the second half of what fits.
func breakAt(text string, limit int) int {
	end := fit(text, limit, units)
	if end == len(text) {
		return end
	}
	for _, gap := range []string{"\n\n", "\n", "。", " "} {
		if i := strings.LastIndex(text[:end], gap); i > end/2 {
			return i + len(gap)
		}
	}
	return end
}

func endsInCode(markdown string) bool {
	open := false
	for line := range strings.Lines(markdown) {
		if strings.HasPrefix(strings.TrimSpace(line), fence) && strings.Count(line, fence) == 1 {
			open = !open
		}
	}
	return open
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
		blocks = append(blocks, slack.NewMarkdownBlock("", angleEscaper.Replace(p.text)))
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
