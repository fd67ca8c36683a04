package slack

import (
	"context"
	"encoding/json"
	"log/slog"
	"strings"
	"unicode/utf8"

	"github.com/slack-go/slack"

	"github.com/nod/nod/bot"
)

const (
	maxViewBlocks = 100
	maxViewTitle  = 24
	// inputAction is the action id of every input. Their blocks' ids tell them apart.
	inputAction = "entry"
)

var _ bot.Viewer = (*Adapter)(nil)

// UseDesk implements bot.Viewer. Without a desk there are no modals, no App Home and no assistant pane.
func (a *Adapter) UseDesk(desk *bot.Desk) { a.desk = desk }

// interaction is what the payloads of taps, shortcuts and submissions hold for views.
type interaction struct {
	Type string
	User struct {
		ID   string
		Team string `json:"team_id"`
	}
	Trigger     string `json:"trigger_id"`
	Callback    string `json:"callback_id"`
	ResponseURL string `json:"response_url"`
	Container   struct {
		Ephemeral bool `json:"is_ephemeral"`
	}
	Actions []struct {
		Value string
		Block string `json:"block_id"`
		TS    string `json:"action_ts"`
	}
	Message struct {
		Text        string
		Attachments []struct{ Text string }
	}
	View struct {
		ID, Type string
		Callback string `json:"callback_id"`
		Metadata string `json:"private_metadata"`
		Blocks   []struct {
			ID   string `json:"block_id"`
			Text struct{ Text string }
		}
		State struct {
			Values map[string]map[string]struct {
				Value    string
				Selected struct{ Value string } `json:"selected_option"`
			}
		}
	}
}

// view starts the work on a delivery that is about a modal, the App Home or the assistant pane, and reports whether it is one.
func (l *listener) view(ctx context.Context, d delivery) bool {
	if l.desk == nil || d.kind == kindCommand {
		return false
	}
	if d.kind == kindEvent {
		return l.viewed(ctx, d)
	}
	var i interaction
	if json.Unmarshal(d.payload, &i) != nil || i.User.ID == "" {
		return false
	}
	var serve func(context.Context, delivery, *interaction)
	switch tapped := i.Type == "block_actions" && len(i.Actions) > 0 && i.Actions[0].Value != ""; {
	case tapped && i.View.Type == string(slack.VTHomeTab):
		serve = l.tapHome
	case tapped:
		return l.tapEdit(ctx, d, &i)
	case i.Type == "message_action" && i.Callback == shortcutID:
		serve = l.openShortcut
	case i.Type == "view_submission" && i.View.Callback == shortcutID:
		serve = l.submitShortcut
	case i.Type == "view_submission" && i.View.Callback == formID:
		serve = l.submitForm
	default:
		return false
	}
	l.work.Go(func() { serve(ctx, d, &i) })
	return true
}

// visitor describes a user, with as much as Slack tells of them in a small part of ackWindow.
func (a *Adapter) visitor(ctx context.Context, user, team string) bot.Sender {
	ctx, cancel := context.WithTimeout(ctx, lateLookups)
	defer cancel()
	return a.sender(ctx, user, team)
}

// dmOf returns a user's DM with the bot. If Slack does not tell in time, their id stands for it.
func (a *Adapter) dmOf(ctx context.Context, user string) bot.Address {
	ctx, cancel := context.WithTimeout(ctx, lookupBudget)
	defer cancel()
	a.isBotDM(ctx, user, "D") // looks it up
	if channel, ok := a.dms.get(user); ok && channel != "" {
		return bot.Address{Chat: channel}
	}
	return bot.Address{Chat: user}
}

// openModal shows a modal, and reports whether Slack took it while the trigger lasted.
func (a *Adapter) openModal(ctx context.Context, trigger string, view slack.ModalViewRequest) bool {
	ctx, cancel := context.WithTimeout(ctx, ackWindow/2)
	defer cancel()
	view.Type = slack.VTModal
	_, err := a.api.OpenViewContext(ctx, trigger, view)
	if err != nil {
		slog.Warn("Slack modal not opened", "error", withoutURL(err))
	}
	return err == nil
}

func caption(text string, limit int) *slack.TextBlockObject {
	return plainText(clip(text, limit, units))
}

func footnote(text string) slack.Block { return slack.NewContextBlock("", caption(text, maxPlain)) }

// passages lays a plain text out, whole, in as many sections as it needs.
func passages(text string) []*slack.SectionBlock {
	var sections []*slack.SectionBlock
	for strings.TrimSpace(text) != "" {
		_, least := utf8.DecodeRuneInString(text)
		end := max(fit(text, maxPlain, units), least)
		sections, text = append(sections, slack.NewSectionBlock(plainText(escaper.Replace(text[:end])), nil, nil)), text[end:]
	}
	return sections
}
