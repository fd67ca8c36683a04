package slack

import (
	"context"
	"encoding/json"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/slack-go/slack"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/locales"
)

const (
	formID        = "edit_card"
	maxInput      = 3000
	maxInputLabel = 2000
)

// origin is the tap that opened a form. The modal carries it, so that a restart loses nothing.
type origin struct {
	Button string `json:"button"`
	Via    string `json:"via,omitempty"`
	Home   bool   `json:"home,omitempty"`
}

// tapEdit opens the form of a message's Edit button, and reports false for any other tap.
// Only the store is asked before that, so that a chat's other taps keep their order.
func (l *listener) tapEdit(ctx context.Context, d delivery, i *interaction) bool {
	in := decode(d, l.identity())
	if in == nil {
		return false
	}
	action := i.Actions[0]
	tap, from := bot.Incoming{Sender: bot.Sender{ID: i.User.ID}, Button: action.Value}, origin{Button: action.Value}
	if team := i.User.Team; team != "" && team != l.identity().team {
		tap.Sender.ID += "@" + team
	}
	if name, _, _ := strings.Cut(action.Block, rowMark); i.Container.Ephemeral {
		from.Via = tapVia(i.ResponseURL, bot.MessageID(name))
	}
	view, ok := l.form(ctx, tap, from)
	if !ok {
		return false
	}
	l.work.Go(func() {
		if l.openModal(ctx, i.Trigger, view) {
			d.ack(nil)
		} else {
			l.enqueue(ctx, d, in) // the bot asks what should change
		}
	})
	return true
}

// form returns the modal for a tap, and reports false if there is none or if it cannot hold the values whole.
func (a *Adapter) form(ctx context.Context, tap bot.Incoming, from origin) (slack.ModalViewRequest, bool) {
	fields, lang, err := a.desk.Form(ctx, tap)
	tooLong := func(f bot.Field) bool { return len(utf16.Encode([]rune(f.Value))) > maxInput }
	if err != nil || len(fields) == 0 || len(fields) >= maxViewBlocks || slices.ContainsFunc(fields, tooLong) {
		return slack.ModalViewRequest{}, false
	}
	var blocks []slack.Block
	for _, f := range fields {
		input := slack.NewPlainTextInputBlockElement(nil, inputAction).WithInitialValue(f.Value).WithMultiline(f.Long)
		blocks = append(blocks, slack.NewInputBlock(f.Name, caption(f.Label, maxInputLabel), nil, input).WithOptional(f.Optional))
	}
	metadata, _ := json.Marshal(from)
	view := modal(lang, "form", append(blocks, footnote(lang.T("form.note"))))
	view.CallbackID, view.PrivateMetadata = formID, string(metadata)
	return view, true
}

func modal(lang locales.Lang, name string, blocks []slack.Block) slack.ModalViewRequest {
	return slack.ModalViewRequest{
		Title: caption(lang.T(name+".title"), maxViewTitle), Submit: caption(lang.T(name+".submit"), maxViewTitle),
		Close: caption(lang.T("form.close"), maxViewTitle), Blocks: slack.Blocks{BlockSet: blocks},
	}
}

// submitForm closes a form once its values are stored. Otherwise the form stays, with what was typed and what is wrong.
func (l *listener) submitForm(ctx context.Context, d delivery, i *interaction) {
	var from origin
	values := map[string]string{}
	for name, inputs := range i.View.State.Values {
		values[name] = inputs[inputAction].Value
	}
	if json.Unmarshal([]byte(i.View.Metadata), &from) != nil || len(values) == 0 {
		d.ack(nil)
		return
	}
	sender := l.visitor(ctx, i.User.ID, i.User.Team)
	receipt, faults, err := l.desk.Submit(ctx, bot.Incoming{Sender: sender, Button: from.Button, From: bot.Address{Via: from.Via}}, values)
	switch {
	case err != nil:
		slog.Warn("Slack form not stored", "error", err)
		d.refuse()
	case receipt.Notice != "":
		d.ack(slack.NewErrorsViewSubmissionResponse(map[string]string{slices.Max(slices.Collect(maps.Keys(values))): receipt.Notice}))
	case len(faults) > 0:
		d.ack(slack.NewErrorsViewSubmissionResponse(faults))
	default:
		if d.ack(nil); from.Home {
			l.publishAfter(ctx, receipt, i.User.ID, sender)
		}
	}
}
