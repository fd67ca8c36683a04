package bot

import (
	"context"
	"fmt"
	"strings"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/store"
)

// screen settles an input that is not for the agent: a stranger's, one past the sender's rate, and all that changes
// who is served. None of these becomes a run, so no model reads a code or can ask for such a change.
func (b *Bot) screen(ctx context.Context, platform string, in *Incoming) (_ Receipt, settled bool, err error) {
	if notice, err := b.pair(ctx, platform, in); notice != "" || err != nil {
		return Receipt{Notice: notice}, true, err
	}
	if b.isLink(ctx, in.Text) {
		in.Text, in.Forwarded = "/link "+strings.TrimSpace(in.Text), false
	}
	who, err := store.Read(ctx, b.store, func(tx store.Tx) (person, error) { return b.personOf(tx, platform, in.Sender.ID) })
	if err != nil {
		return Receipt{}, true, fmt.Errorf("look the sender up: %w", err)
	}
	v := visit{platform: platform, account: accountOf(platform, in.Sender.ID), who: who.after(platform, *in, b.opts.Language), in: *in}
	v.served, v.run = b.serves(who, v.account), b.runFor(v.who, platform, *in)
	name, rest := v.command()
	if name == "start" && rest != "" { // a code that is spent
		in.Text = "/start"
	}
	var notice string
	switch {
	case strings.HasPrefix(in.Button, menuMark):
		notice, err = b.tapMenu(ctx, v)
	case !v.served && in.Unaddressed: // it was not meant for the bot
	case !v.served && (name != "link" || !b.isLink(ctx, rest)) && !b.strangers.Allow(): // a flood
	case !v.served && (name != "link" || rest == ""):
		notice, err = b.turnAway(ctx, v)
	default:
		if notice, over := b.overRate(v, name); over {
			return Receipt{Notice: notice}, true, nil
		}
		if name != "link" && name != "people" && name != "dashboard" {
			return Receipt{}, false, nil
		}
		receipt, err := b.peopleCommand(ctx, v, name, rest)
		return receipt, true, err
	}
	return Receipt{Notice: notice}, true, err
}

// visit is an input, with what is known of its sender.
type visit struct {
	platform, account string
	who               person
	served            bool
	in                Incoming
	// run is the one that the input would start.
	run agent.Run
}

func (v visit) command() (name, rest string) {
	name, rest, _ = commandIn(v.run.Text)
	return name, strings.TrimSpace(rest)
}

func (b *Bot) peopleCommand(ctx context.Context, v visit, name, rest string) (Receipt, error) {
	if v.served {
		if _, err := b.identify(ctx, v.platform, v.in); err != nil {
			return Receipt{}, err
		}
	}
	switch name {
	case "people":
		return b.listPeople(ctx, v)
	case "dashboard":
		return b.invite(ctx, v)
	}
	return b.linkCommand(ctx, v, rest)
}

// refuse says why a command was not carried out. Its arguments, which may be a code, are not kept.
func (b *Bot) refuse(ctx context.Context, v visit, name, why string) (Receipt, error) {
	if !v.served {
		return Receipt{Notice: why}, nil
	}
	v.run.Text = "/" + name
	return Receipt{Run: v.run.ID}, b.agent.Answer(ctx, v.run, why, true)
}
