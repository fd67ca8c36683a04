package slack

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/slack-go/slack"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/clock"
)

const (
	// A pause of up to maxPause between two parts is sat out, at most maxPauses times in a row.
	maxPause  = 30 * time.Second
	maxPauses = 10

	busyReaction = "eyes"
	busyTimeout  = 3 * time.Second
)

// Send posts or edits one message, in several parts if it is long.
func (a *Adapter) Send(ctx context.Context, out bot.Outgoing) (bot.MessageID, error) {
	if out.Passing && isWhisper(out.To) {
		return "", nil
	}
	parts := split(part{text: out.Text, markdown: out.Markdown, buttons: out.Buttons})
	if out.Passing {
		// The next state can replace one message only.
		parts[0].buttons, parts = out.Buttons, parts[:1]
	}
	if id, done, err := a.stream(ctx, out, parts); err != nil {
		return "", sendError(err)
	} else if done {
		return id, nil
	}
	if out.Passing && !a.affords(out) {
		return out.Edit, nil
	}
	var last bot.MessageID
	for edit, pauses := out.Edit, 0; len(parts) > 0; {
		id, err := a.deliver(ctx, out.To, edit, parts[0])
		wait, limited := pause(err)
		switch {
		case err == nil:
			last, edit, parts, pauses = id, "", parts[1:], 0
		case limited && last != "" && wait <= maxPause && pauses < maxPauses:
			// A retry by the bot would repeat the parts that are already out.
			pauses++
			_ = clock.Sleep(ctx, wait)
		case parts[0].markdown && (code(err) == "invalid_blocks" || code(err) == "msg_blocks_too_long"):
			// Slack does not publish its limits on styled text.
			parts = append(split(part{text: unstyled(parts[0].spans), buttons: parts[0].buttons}), parts[1:]...)
		default:
			return "", sendError(err)
		}
	}
	return last, nil
}

// deliver puts one part in place of the message named edit, or else posts it.
func (a *Adapter) deliver(ctx context.Context, to bot.Address, edit bot.MessageID, p part) (bot.MessageID, error) {
	if channel, ts, ok := locate(to.Chat, edit); ok {
		err := a.update(ctx, channel, ts, p)
		if code(err) == "streaming_state_conflict" { // a stream from before a restart
			if err = a.stopStream(ctx, channel, ts); err == nil {
				err = a.update(ctx, channel, ts, p)
			}
		}
		switch code(err) {
		case "message_not_found", "cant_update_message", "edit_window_closed":
			edit = ""
		default:
			return edit, err
		}
	}
	if id, whispered, err := a.whisper(ctx, to, edit, p); whispered {
		return id, err
	}
	if user, ok := asideUser(to); ok {
		return a.deliverAside(ctx, user, to.Via, edit, p)
	}
	_, ts, err := a.post(ctx, to.Chat, to.Thread, p)
	return bot.MessageID(ts), err
}

func (a *Adapter) post(ctx context.Context, chat, thread string, p part) (channel, ts string, err error) {
	if err := take(a.rates.postsIn(chat)); err != nil {
		return "", "", err
	}
	return a.api.PostMessageContext(ctx, chat, p.options(thread)...)
}

func (a *Adapter) update(ctx context.Context, channel, ts string, p part) error {
	if err := take(a.rates.updates); err != nil {
		return err
	}
	_, _, _, err := a.api.UpdateMessageContext(ctx, channel, ts,
		slack.MsgOptionText(clip(p.text, maxEditText, utf8Bytes), false), slack.MsgOptionBlocks(p.blocks("buttons")...),
		slack.MsgOptionParse(false), slack.MsgOptionDisableLinkUnfurl(), slack.MsgOptionDisableMediaUnfurl())
	return err
}

// deliverAside answers through the response URL. Once that is spent or missing it writes
// to the user's DM: an ephemeral message would be lost on somebody who is away.
func (a *Adapter) deliverAside(ctx context.Context, user, via string, edit bot.MessageID, p part) (bot.MessageID, error) {
	if responseURL, tapped := parseVia(via); responseURL != "" {
		id, replace := edit, edit != "" && edit == tapped
		if !replace {
			id = newEphemeralID()
		}
		err := a.respond(ctx, responseURL, p, id, replace)
		if _, limited := pause(err); limited || status(err) == 0 {
			return id, err
		}
	}
	channel, ts, err := a.post(ctx, user, "", p)
	return bot.MessageID(channel + ":" + ts), err
}

func (a *Adapter) respond(ctx context.Context, responseURL string, p part, id bot.MessageID, replace bool) error {
	return slack.PostWebhookCustomHTTPContext(ctx, responseURL, a.http, &slack.WebhookMessage{
		Text: escaper.Replace(p.text), Blocks: &slack.Blocks{BlockSet: p.blocks(id)},
		ResponseType: slack.ResponseTypeEphemeral, ReplaceOriginal: replace,
		UnfurlLinks: new(false), UnfurlMedia: new(false),
	})
}

// notify shows a notice to one user alone.
func (a *Adapter) notify(ctx context.Context, to bot.Address, user, notice string) {
	if _, isAside := asideUser(to); !isAside && !isDM(to.Chat) {
		thread := to.Thread
		if thread == string(to.ReplyTo) {
			thread = "" // an ephemeral message does not show in a thread without replies
		}
		if _, err := a.api.PostEphemeralContext(ctx, to.Chat, user, part{text: notice}.options(thread)...); err == nil {
			return
		}
		to = aside(to.Chat, user, to.Via)
	}
	_, err := a.Send(ctx, bot.Outgoing{To: to, Text: notice})
	if limited, ok := errors.AsType[*bot.RetryAfter](err); ok && limited.Wait <= maxPause {
		_ = clock.Sleep(ctx, limited.Wait)
		_, err = a.Send(ctx, bot.Outgoing{To: to, Text: notice})
	}
	if err != nil {
		slog.Warn("Slack notice not shown", "chat", to.Chat, "error", err)
	}
}

// Busy marks the message that is being answered with a reaction, and returns once
// ctx has ended and the mark is gone. A slash command leaves no message to mark.
func (a *Adapter) Busy(ctx context.Context, to bot.Address) {
	if a.busyInPane(ctx, to) {
		return
	}
	channel, ts, ok := locate(to.Chat, to.ReplyTo)
	if !ok || ctx.Err() != nil {
		return
	}
	// The calls outlive ctx: one that is cut short may still leave its mark.
	react := func(change func(context.Context, string, slack.ItemRef) error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), busyTimeout)
		defer cancel()
		if err := change(ctx, busyReaction, slack.NewRefToMessage(channel, ts)); err != nil {
			slog.Debug("Slack reaction not changed", "error", withoutURL(err))
		}
	}
	react(a.api.AddReactionContext)
	<-ctx.Done()
	react(a.api.RemoveReactionContext)
}
