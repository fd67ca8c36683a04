package bot

import (
	"context"
	"fmt"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/locales"
)

// Viewer is an Adapter that has forms or a page of its own, and must ask the bot what they hold.
type Viewer interface {
	// UseDesk is called once, before Listen.
	UseDesk(*Desk)
}

// Desk answers one platform's questions. Like Accept, it serves only allowed senders.
type Desk struct {
	bot      *Bot
	platform string
}

// Field is one input of a form.
type Field = agent.Field

// visitor returns the run that an input would start. A stranger's has only a language.
func (d *Desk) visitor(ctx context.Context, in Incoming) (run agent.Run, allowed bool, err error) {
	b := d.bot
	if allowed, err := b.allows(ctx, d.platform, in.Sender.ID); !allowed {
		return agent.Run{Lang: firstLanguage(in.Sender, b.opts.Language)}, false, err
	}
	who, err := b.identify(ctx, d.platform, in)
	if err != nil {
		return run, false, fmt.Errorf("identify the sender: %w", err)
	}
	return b.runFor(who, d.platform, in), true, nil
}

// Language returns the language in which to address somebody, and whether they are served.
func (d *Desk) Language(ctx context.Context, sender Sender) (lang locales.Lang, allowed bool, err error) {
	run, allowed, err := d.visitor(ctx, Incoming{Sender: sender})
	return run.Lang, allowed, err
}

// Form returns the fields behind a tapped Edit button, filled in. For any other tap
// it returns none, and the tap is for Accept; so is one whose form cannot be shown.
func (d *Desk) Form(ctx context.Context, tap Incoming) ([]Field, locales.Lang, error) {
	run, allowed, err := d.visitor(ctx, tap)
	if !allowed {
		return nil, run.Lang, err
	}
	fields, err := store.Read(ctx, d.bot.store, func(tx store.Tx) ([]Field, error) { return d.bot.agent.Form(tx, tap.Button, run) })
	return fields, run.Lang, err
}

// Submit replaces the card of a Form with one that has these values, by the fields' names. It approves nothing.
// It changes nothing if the Receipt has a Notice, or if it returns what is wrong with some fields.
func (d *Desk) Submit(ctx context.Context, tap Incoming, values map[string]string) (Receipt, map[string]string, error) {
	run, allowed, err := d.visitor(ctx, tap)
	if !allowed {
		return Receipt{Notice: run.Lang.T("desk.stranger", "ID", tap.Sender.ID)}, nil, err
	}
	tapped, faults, err := d.bot.agent.Rewrite(ctx, tap.Button, run, values, func(tx store.Tx, tapped agent.Tapped) error {
		return renewHandle(tx, tapped, tap.From)
	})
	return Receipt{Notice: tapped.Notice, Run: tapped.Run}, faults, err
}
