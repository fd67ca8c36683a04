package fakeslack

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

const maxURL = 3000

// Run is a stretch of rich text in one style.
type Run struct {
	Text, Link                 string
	Bold, Italic, Strike, Code bool
	// Section is "section", "quote" or "preformatted".
	Section string
}

// addRichText returns a block's text, escaped as other blocks' is, and reports whether the block is valid.
func (m *Message) addRichText(source []byte) (string, bool) {
	var b struct {
		Elements []struct {
			Type     string
			Elements []struct {
				Type, Text, URL string
				Style           Run
			}
		}
	}
	valid := json.Unmarshal(source, &b) == nil && len(b.Elements) > 0
	var lines []string
	for _, section := range b.Elements {
		kind := strings.TrimPrefix(section.Type, "rich_text_")
		valid = valid && len(section.Elements) > 0 && slices.Contains([]string{"section", "quote", "preformatted"}, kind)
		var line strings.Builder
		for _, e := range section.Elements {
			switch e.Type {
			case "text":
				valid = valid && e.Text != ""
			case "link":
				valid = valid && within(e.URL, maxURL)
			case "user", "usergroup", "broadcast":
				m.Pings = append(m.Pings, e.Type)
			default:
				valid = false
			}
			run := e.Style
			run.Text, run.Link, run.Section = cmp.Or(e.Text, e.URL), e.URL, kind
			m.Runs = append(m.Runs, run)
			line.WriteString(run.Text)
		}
		lines = append(lines, line.String())
	}
	m.Markdown = true
	return strings.ReplaceAll(strings.Join(lines, "\n"), "&", "&amp;"), valid
}
