package slack

import (
	"context"
	"log/slog"
	"slices"
	"strings"

	"github.com/slack-go/slack"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/markdown"
)

// asker is who wrote a message. A stream in a channel must name them.
type asker struct{ user, team string }

// live matches what Slack would act on in a stream: an address or mention, or else one mark of Markdown.
var live = lazy.Compile(`[\w.+-]*(?:://|www\.|@)[!#-;=?-_a-~]*|[\\` + "`" + `*_~\[\]#|<>]`)

// inert returns Markdown that shows text and does nothing else. What is streamed cannot
// be taken back, nor kept from unfurling, so styles and links come only with the whole answer.
func inert(text string) string {
	return live.ReplaceAllStringFunc(text, func(found string) string {
		switch {
		case len(found) > 1:
			return "`" + found + "`"
		case found == "@":
			return found
		case found == "<", found == ">":
			return escaper.Replace(found)
		}
		return `\` + found
	})
}

// stream begins, continues or ends a stream, where out calls for that. Unless it reports done, out is still to be sent.
func (a *Adapter) stream(ctx context.Context, out bot.Outgoing, parts []part) (id bot.MessageID, done bool, err error) {
	key := out.To.Chat + "/" + string(out.Edit)
	sent, open := a.streams.get(key)
	if !open && (!out.Draft || out.Edit != "") {
		return "", false, nil
	}
	first := parts[0]
	text := inert(first.text)
	fits := len(first.buttons) == 0 && text != "" && fit(text, maxMarkdown, units) == len(text)
	if !open {
		if fits {
			id = a.startStream(ctx, out.To, text)
		}
		return id, id != "", nil
	}
	delta, extends := strings.CutPrefix(text, sent)
	if out.Draft && extends {
		if !fits || delta == "" || take(a.rates.appends) != nil {
			return out.Edit, true, nil
		}
		_, _, err = a.api.AppendStreamContext(ctx, out.To.Chat, string(out.Edit), chunk(delta))
		if _, limited := pause(err); limited { // the next state brings these words along
			return out.Edit, true, nil
		}
		if err == nil {
			a.streams.put(key, text, cacheLife)
			return out.Edit, true, nil
		}
	}
	whole := !out.Passing && extends && fits && len(parts) == 1 && text == first.text && !strings.Contains(text, "&") &&
		!slices.ContainsFunc(first.spans, func(s markdown.Span) bool { return s.Style != markdown.Style{} })
	var rest []slack.MsgOption
	if whole && delta != "" {
		rest = append(rest, chunk(delta))
	}
	_, _, err = a.api.StopStreamContext(ctx, out.To.Chat, string(out.Edit), rest...)
	if _, limited := pause(err); limited && !out.Passing {
		return "", false, err
	}
	// After any failure it is unknown what the message holds, and an update sets that right.
	a.streams.put(key, "", 0)
	return out.Edit, whole && err == nil, nil
}

// startStream returns the id of a new stream, or "" where there can be none.
func (a *Adapter) startStream(ctx context.Context, to bot.Address, text string) bot.MessageID {
	_, isAside := asideUser(to)
	_, refused := a.noStreams.get(to.Chat)
	options := []slack.MsgOption{slack.MsgOptionTS(to.Thread), chunk(text)}
	who, _ := a.askers.get(to.Chat + "/" + string(to.ReplyTo))
	if !isDM(to.Chat) {
		options = append(options, slack.MsgOptionRecipientUserID(who.user), slack.MsgOptionRecipientTeamID(who.team))
	}
	if to.Thread == "" || isAside || refused || who.user == "" && !isDM(to.Chat) ||
		!spares(a.rates.updates, updateReserve) || take(a.rates.starts) != nil {
		return ""
	}
	_, ts, err := a.api.StartStreamContext(ctx, to.Chat, options...)
	if err != nil {
		slog.Debug("Slack stream not started", "chat", to.Chat, "error", withoutURL(err))
		if code(err) != "" {
			a.noStreams.put(to.Chat, true, cacheLife)
		}
		return ""
	}
	a.streams.put(to.Chat+"/"+ts, text, cacheLife)
	return bot.MessageID(ts)
}

// stopStream ends a stream, unless it has ended by itself.
func (a *Adapter) stopStream(ctx context.Context, channel, ts string) error {
	_, _, err := a.api.StopStreamContext(ctx, channel, ts)
	if code(err) == "message_not_in_streaming_state" || code(err) == "stopped_by_user" {
		return nil
	}
	return err
}

func chunk(text string) slack.MsgOption {
	return slack.MsgOptionChunks(slack.NewMarkdownTextChunk(text))
}
