package bot

import (
	"context"
	"fmt"

	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/locales"
)

// Alert tells the owner of trouble at once. It stores nothing, so it works on a full disk, and is lost if it fails.
func (b *Bot) Alert(ctx context.Context, text func(locales.Lang) string) error {
	var who person
	var account string
	err := b.store.View(ctx, func(tx store.Tx) (err error) {
		who, account, err = b.reachOwner(tx, "")
		return err
	})
	if err == nil && account != "" {
		lang := who.Lang
		if lang == "" {
			lang = b.opts.Language
		}
		_, err = b.adapters[platformOf(account)].Send(ctx, Outgoing{To: who.chatOf(account), Text: text(lang)})
	}
	if err != nil {
		return fmt.Errorf("alert the owner: %w", err)
	}
	return nil
}
