package slack

import (
	"context"
	"log/slog"
	"strconv"
	"time"

	"github.com/slack-go/slack"

	"github.com/nod/nod/bot"
)

const (
	// homePatience is how long the App Home waits for what a tap has started.
	homePatience = time.Minute
	// maxListText keeps a page of three lists well below the size of a view, in bytes.
	maxListText = 30000
	maxHeader   = 150
)

// publish shows a user their App Home as it now stands. One user's pages go out in turn, so the last is the latest.
func (l *listener) publish(ctx context.Context, user string, sender bot.Sender) {
	earlier, done := l.takeTurn("home/" + user)
	defer done()
	if earlier != nil {
		<-earlier
	}
	home, err := l.desk.Home(ctx, sender)
	if err == nil {
		view := slack.HomeTabViewRequest{Type: slack.VTHomeTab, Blocks: slack.Blocks{BlockSet: homeBlocks(home)}}
		_, err = l.api.PublishViewContext(ctx, slack.PublishViewContextRequest{UserID: user, View: view})
	}
	if err != nil && ctx.Err() == nil {
		slog.Warn("Slack App Home not shown", "error", withoutURL(err))
	}
}

func (l *listener) publishAfter(ctx context.Context, receipt bot.Receipt, user string, sender bot.Sender) {
	waiting, cancel := context.WithTimeout(ctx, homePatience)
	defer cancel()
	l.desk.Await(waiting, receipt)
	l.publish(ctx, user, sender)
}

// homeBlocks gives each list an even share of the blocks that are left. An item is shown whole or not at all.
func homeBlocks(home bot.Home) []slack.Block {
	var blocks []slack.Block
	for n, list := range home.Lists {
		limit, size := len(blocks)+(maxViewBlocks-len(blocks))/(len(home.Lists)-n), 0
		if list.Title != "" {
			blocks = append(blocks, slack.NewHeaderBlock(caption(list.Title, maxHeader)))
		}
		if len(list.Items) == 0 {
			blocks = append(blocks, slack.NewSectionBlock(caption(list.Empty, maxPlain), nil, nil))
		}
		for i, item := range list.Items {
			own := itemBlocks(item)
			if size += len(item.Text); len(blocks)+len(own) >= limit || size > maxListText {
				blocks = append(blocks, footnote(home.Lang.T("desk.more", "More", len(list.Items)-i)))
				break
			}
			blocks = append(blocks, own...)
		}
	}
	return blocks
}

func itemBlocks(item bot.Outgoing) []slack.Block {
	var buttons []slack.BlockElement
	for i, b := range item.Buttons[:min(len(item.Buttons), maxRow)] {
		button := slack.NewButtonBlockElement("button-"+strconv.Itoa(i), b.ID, caption(b.Label, maxLabel))
		if b.Primary {
			button.Style = slack.StylePrimary
		}
		buttons = append(buttons, button)
	}
	var blocks []slack.Block
	for _, section := range passages(item.Text) {
		if len(buttons) == 1 {
			section.Accessory, buttons = slack.NewAccessory(buttons[0]), nil
		}
		blocks = append(blocks, section)
	}
	if len(buttons) > 0 {
		blocks = append(blocks, slack.NewActionBlock("", buttons...))
	}
	return blocks
}

// tapHome serves a button of the App Home. What comes of it is told where the card is, or in the DM.
func (l *listener) tapHome(ctx context.Context, d delivery, i *interaction) {
	user, action := i.User.ID, i.Actions[0]
	tap := bot.Incoming{ID: bot.MessageID("home-" + action.TS), Sender: l.visitor(ctx, user, i.User.Team), Button: action.Value}
	if view, ok := l.form(ctx, tap, origin{Button: tap.Button, Home: true}); ok && l.openModal(ctx, i.Trigger, view) {
		d.ack(nil)
		return
	}
	tap.From, tap.Private = l.dmOf(ctx, user), true
	receipt, err := l.desk.Press(ctx, tap)
	if err != nil {
		slog.Warn("Slack input not stored", "error", err)
		d.refuse()
		return
	}
	if d.ack(nil); receipt.Notice != "" {
		l.tell(ctx, user, receipt.Notice)
	}
	l.publishAfter(ctx, receipt, user, tap.Sender)
}

// tell writes a notice to a user's DM.
func (a *Adapter) tell(ctx context.Context, user, notice string) {
	if _, err := a.Send(ctx, bot.Outgoing{To: a.dmOf(ctx, user), Text: notice}); err != nil {
		slog.Warn("Slack notice not shown", "error", err)
	}
}
