package bot

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/nod/nod/internal/belongings"
	"github.com/nod/nod/internal/store"
)

// pairingLasts is how long a pairing code can be used.
const pairingLasts = 15 * time.Minute

// startPairing offers pairing on a platform until the returned function is called.
func (b *Bot) startPairing(ctx context.Context, platform string) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var offer sync.WaitGroup
	if b.opts.Pairing != nil {
		offer.Go(func() { b.offerPairing(ctx, platform) })
	}
	return func() {
		cancel()
		offer.Wait()
	}
}

// offerPairing keeps a pairing code on show for as long as a platform has no owner.
func (b *Bot) offerPairing(ctx context.Context, platform string) {
	for shown := ""; ; {
		moved := b.opts.Agent.Clock.Moved()
		account, err := store.Read(ctx, b.store, func(tx store.Tx) (string, error) {
			_, account, err := b.ownerOn(tx, platform)
			return account, err
		})
		if account != "" {
			return
		}
		if good, readErr := b.subjectOf(ctx, pairing, shown); good == "" && errors.Join(err, readErr) == nil {
			err := b.store.Update(ctx, func(tx store.Tx) (err error) {
				shown, err = b.issue(tx, pairing, platform)
				return err
			})
			if err == nil {
				b.opts.Pairing(ctx, platform, shown, pairingLasts)
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-moved:
		case <-time.After(time.Second):
		}
	}
}

// pair makes the sender of a pairing code the owner, and their message /start. It returns a notice if the code was sent to the wrong place.
func (b *Bot) pair(ctx context.Context, platform string, in *Incoming) (notice string, err error) {
	issuedFor, err := b.findPairing(ctx, in.Text)
	if issuedFor == "" {
		return "", err
	}
	void := func(tx store.Tx) error {
		return dropCodes(tx, pairing, func(c code) bool { return c.For == issuedFor })
	}
	in.Text, in.Forwarded, in.Edited, in.Quote, in.Files = "/start", false, false, nil, nil
	lang := firstLanguage(in.Sender, b.opts.Language)
	if !in.Private {
		return lang.T("pairing.seen"), b.store.Update(ctx, void)
	}
	if issuedFor != platform || in.Sender.ID == "" {
		return lang.T("pairing.elsewhere", "Platform", shownPlatform(lang, issuedFor)), nil
	}
	account := accountOf(platform, in.Sender.ID)
	err = b.store.Update(ctx, func(tx store.Tx) error {
		if _, taken, err := b.ownerOn(tx, platform); taken != "" || err != nil {
			return err
		}
		was, err := b.personBehind(tx, account)
		who, _, ownerErr := store.Get[person](tx, personKey(owner))
		if err = errors.Join(err, ownerErr); err != nil {
			return err
		}
		who.ID, who.Paired, who.Accounts = owner, including(who.Paired, account), including(who.Accounts, account)
		delete(who.Chats, platform) // an earlier owner's
		if was.ID != owner && len(was.Accounts) > 0 {
			if _, err := b.stopRunsOf(tx, was.ID, ""); err != nil {
				return err
			}
			if err := errors.Join(who.absorb(tx, was), belongings.Move(tx, b.spaces(), was.ID, owner)); err != nil {
				return err
			}
		}
		return errors.Join(who.save(tx), tx.Delete(knockKey(account)), void(tx))
	})
	if err != nil {
		return "", fmt.Errorf("pair: %w", err)
	}
	slog.Info("paired", "platform", platform, "id", in.Sender.ID)
	return "", nil
}
