package fakeslack

import (
	"cmp"
	"encoding/json"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nod/nod/internal/lazy"
)

// Slack's limits on one message, in characters where they are of text.
const (
	maxText      = 40000
	maxBlocks    = 50
	maxBlockID   = 255
	maxSection   = 3000
	maxMarkdown  = 12000
	maxAllBlocks = 13000
	maxButtons   = 25
	maxLabel     = 75
	maxValue     = 2000
)

var (
	timestamp = lazy.Compile(`^\d+\.\d+$`)
	ping      = lazy.Compile(`<[!@][^<>]+>`)
	barePing  = lazy.Compile(`@(?:channel|here|everyone)\b`)
	unescape  = strings.NewReplacer("&lt;", "<", "&gt;", ">", "&amp;", "&")
)

type textObject struct {
	Type, Text string
	Verbatim   bool
}

type block struct {
	Type     string
	ID       string `json:"block_id"`
	Text     json.RawMessage
	raw      []byte
	Elements []struct {
		Type, Value, Style string
		ID                 string `json:"action_id"`
		Text               textObject
	}
}

// UnmarshalJSON keeps a block's source for the kinds that are read apart.
func (b *block) UnmarshalJSON(data []byte) error {
	type fields block
	b.raw = slices.Clone(data)
	return json.Unmarshal(data, (*fields)(b))
}

// fill replaces a message's content from a call's arguments, or returns an error code.
func (m *Message) fill(args url.Values) string {
	var blocks []block
	if json.Unmarshal([]byte(cmp.Or(args.Get("blocks"), "[]")), &blocks) != nil {
		return "invalid_blocks_format"
	}
	text := []rune(args.Get("text"))
	m.Fallback = string(text[:min(len(text), maxText)])
	m.Text, m.Markdown, m.Formatted, m.Buttons = "", false, false, nil
	m.Runs, m.Pings = nil, ping.FindAllString(m.Fallback, -1)
	if args.Get("parse") == "full" || args.Get("link_names") == "1" || args.Get("link_names") == "true" {
		m.Pings = append(m.Pings, barePing.FindAllString(m.Fallback, -1)...)
	}
	if len(blocks) > 0 {
		return m.fillBlocks(blocks)
	}
	if strings.TrimSpace(m.Fallback) == "" {
		return "no_text"
	}
	m.Text, m.Formatted = unescape.Replace(m.Fallback), args.Get("mrkdwn") != "false"
	return ""
}

func (m *Message) fillBlocks(blocks []block) string {
	var shown []string
	ids, markdown := map[string]bool{}, 0
	for _, b := range blocks {
		text, ok := m.addBlock(b)
		if !ok || b.ID != "" && ids[b.ID] || len(b.ID) > maxBlockID || len(blocks) > maxBlocks {
			return "invalid_blocks"
		}
		ids[b.ID] = true
		if b.Type == "markdown" {
			markdown += utf8.RuneCountInString(text)
		}
		if text != "" {
			shown = append(shown, text)
		}
	}
	all := strings.Join(shown, "\n")
	if markdown > maxMarkdown || utf8.RuneCountInString(unescape.Replace(all)) > maxAllBlocks {
		return "msg_blocks_too_long"
	}
	m.Text = unescape.Replace(all)
	return ""
}

// addBlock returns a block's text, and reports whether the block is valid and of a known type.
func (m *Message) addBlock(b block) (string, bool) {
	switch b.Type {
	case "markdown":
		var text string
		err := json.Unmarshal(b.Text, &text)
		m.Markdown, m.Pings = true, append(m.Pings, ping.FindAllString(text, -1)...)
		return text, err == nil && text != ""
	case "rich_text":
		return m.addRichText(b.raw)
	case "section":
		var t textObject
		err := json.Unmarshal(b.Text, &t)
		if t.Type == "mrkdwn" {
			m.Formatted, m.Pings = true, append(m.Pings, ping.FindAllString(t.Text, -1)...)
			if !t.Verbatim {
				m.Pings = append(m.Pings, barePing.FindAllString(t.Text, -1)...)
			}
		}
		return t.Text, err == nil && within(t.Text, maxSection) && (t.Type == "mrkdwn" || t.Type == "plain_text")
	case "actions":
		return "", m.addButtons(b)
	}
	return "", b.Type == "divider"
}

func (m *Message) addButtons(b block) bool {
	ids := map[string]bool{}
	for _, e := range b.Elements {
		if e.Type != "button" || e.Text.Type != "plain_text" || !within(e.Text.Text, maxLabel) || len(e.Value) > maxValue ||
			e.ID != "" && ids[e.ID] || len(e.ID) > maxBlockID || !slices.Contains([]string{"", "primary", "danger"}, e.Style) {
			return false
		}
		ids[e.ID] = true
		m.Buttons = append(m.Buttons, Button{Label: unescape.Replace(e.Text.Text), Value: e.Value, Style: e.Style, actionID: e.ID, blockID: b.ID})
	}
	return len(b.Elements) > 0 && len(b.Elements) <= maxButtons
}

func within(text string, limit int) bool { return text != "" && utf8.RuneCountInString(text) <= limit }
