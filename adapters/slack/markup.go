package slack

import (
	"cmp"
	"context"
	"strings"

	"github.com/nod/nod/internal/lazy"
)

var (
	escaper   = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	unescaper = strings.NewReplacer("&amp;", "&", "&lt;", "<", "&gt;", ">")

	// reference matches Slack's <target|label>, and the space after it.
	reference = lazy.Compile(`<([^<>|]+)(?:\|([^<>]*))?>([ \x{a0}]?)`)
)

// typed turns Slack's markup back into what the person typed, less the bot's mention.
func (a *Adapter) typed(ctx context.Context, text string) string {
	self := "@" + a.identity().user
	var out strings.Builder
	for {
		at := reference.FindStringSubmatchIndex(text)
		if at == nil {
			out.WriteString(unescaper.Replace(text))
			return strings.TrimSpace(out.String())
		}
		out.WriteString(unescaper.Replace(text[:at[0]]))
		parts := reference.FindStringSubmatch(text[at[0]:at[1]])
		text = text[at[1]:]
		switch {
		case parts[1] != self:
			out.WriteString(a.readable(ctx, unescaper.Replace(parts[1]), unescaper.Replace(parts[2])) + parts[3])
		case out.Len() == 0:
			text = strings.TrimLeft(text, ",:，：") // "@nod, hello"
		}
	}
}

func (a *Adapter) readable(ctx context.Context, target, label string) string {
	switch id := target[1:]; target[0] {
	case '@':
		return "@" + cmp.Or(a.profile(ctx, id).name, label, id)
	case '#':
		if label == "" {
			label = a.channelName(ctx, id)
		}
		return "#" + cmp.Or(label, id)
	case '!':
		if label != "" && strings.Contains(id, "^") { // a group or a date
			return label
		}
		return "@" + id
	}
	return readableLink(target, label)
}

func readableLink(target, label string) string {
	scheme, bare, _ := strings.Cut(target, ":")
	bare = strings.TrimPrefix(bare, "//")
	switch scheme {
	case "tel":
		return cmp.Or(label, bare)
	case "mailto":
		target = bare
	}
	start, _, shortened := strings.Cut(label, "…")
	switch {
	case label == bare: // Slack added the scheme
		return label
	case label == "", label == target, shortened && strings.Contains(target, strings.TrimRight(start, "[")):
		return target
	}
	return label + " (" + target + ")"
}
