package slack

import (
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/slack-go/slack"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/words"
)

const (
	// Of a long thread, the first post and the latest replies are kept.
	maxLines   = 50
	maxLine    = 4000
	threadPage = 200
	maxPages   = 5
	// threadBudget fits in ackWindow beside lookupBudget.
	threadBudget = 1500 * time.Millisecond
)

// earlier returns what others wrote in a thread before the message ts, or as much as Slack gives in time.
func (a *Adapter) earlier(ctx context.Context, channel, thread, ts string) []bot.Line {
	ctx, cancel := context.WithTimeout(ctx, threadBudget)
	defer cancel()
	self := a.identity().user
	var kept []slack.Message
	seen := map[string]bool{ts: true} // each page may begin with the first post
	query := &slack.GetConversationRepliesParameters{ChannelID: channel, Timestamp: thread, Latest: ts, Limit: threadPage}
	for range maxPages {
		page, _, next, err := a.api.GetConversationRepliesContext(ctx, query)
		if err != nil {
			slog.Warn("Slack thread not read", "chat", channel, "error", withoutURL(err))
		}
		for _, m := range page {
			if m.User != self && !seen[m.Timestamp] {
				kept, seen[m.Timestamp] = append(kept, m), true
			}
		}
		if query.Cursor = next; next == "" {
			break
		}
	}
	if len(kept) > maxLines {
		kept = slices.Delete(kept, 1, len(kept)-maxLines+1)
	}
	var lines []bot.Line
	for _, m := range kept {
		if text := a.typed(ctx, wholeText(m.Msg)); text != "" {
			lines = append(lines, bot.Line{Name: a.author(ctx, m.Msg), Text: words.Clip(text, maxLine)})
		}
	}
	return lines
}

func (a *Adapter) author(ctx context.Context, m slack.Msg) string {
	name := m.Username
	if name == "" && m.BotProfile != nil {
		name = m.BotProfile.Name
	}
	if name == "" && m.User != "" {
		name = a.profile(ctx, m.User).name
	}
	return cmp.Or(name, m.User, m.BotID)
}

// wholeText gathers a message's words. A bot's are often in blocks or attachments alone.
func wholeText(m slack.Msg) string {
	texts := []string{m.Text}
	if m.BotID != "" || m.Text == "" { // a person's blocks repeat the text
		texts = append(texts, blockText(m.Blocks))
	}
	for _, attached := range m.Attachments {
		if attached.OriginalURL != "" && attached.Ts == "" { // the preview of a page
			continue
		}
		own := []string{attached.Pretext, attached.Title, attached.Text, blockText(attached.Blocks)}
		for _, field := range attached.Fields {
			own = append(own, strings.TrimPrefix(field.Title+": "+field.Value, ": "))
		}
		if strings.Join(own, "") == "" {
			own = []string{attached.Fallback}
		}
		texts = append(texts, own...)
	}
	for _, f := range m.Files {
		texts = append(texts, escaper.Replace(f.Name))
	}
	return strings.Join(slices.Compact(slices.DeleteFunc(texts, func(text string) bool { return text == "" })), "\n")
}

// blockText reads blocks of any kind by the names of their fields, and leaves out their controls.
func blockText(blocks slack.Blocks) string {
	var tree any
	if encoded, err := json.Marshal(blocks); err != nil || json.Unmarshal(encoded, &tree) != nil {
		return ""
	}
	return textIn(tree, "\n")
}

func textIn(node any, gap string) string {
	var texts []string
	switch node := node.(type) {
	case string:
		return node
	case []any:
		for _, child := range node {
			texts = append(texts, textIn(child, "\n"))
		}
	case map[string]any:
		switch node["type"] {
		case "actions", "button":
			return ""
		case "rich_text_section", "rich_text_quote", "rich_text_preformatted":
			return textIn(node["elements"], "")
		case "link":
			return cmp.Or(textIn(node["text"], ""), textIn(node["url"], ""))
		}
		for _, field := range []string{"title", "text", "fields", "elements", "rows"} {
			texts = append(texts, textIn(node[field], "\n"))
		}
	}
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), gap)
}
