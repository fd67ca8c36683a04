package bot

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
)

// purpose is a kind of code. A character holds five random bits.
type purpose struct {
	prefix string
	length int
	lasts  time.Duration
}

var (
	// A pairing code is for a platform. Each node shows its own.
	pairing = purpose{"code/pairing/", 20, pairingLasts}
	// A link code is for the account that asked for it. It is shorter, since it only leads to a question.
	linking = purpose{"code/link/", 10, linkLasts}
)

// code is a secret that is out. It is stored under its digest, so that any node knows it.
type code struct {
	Key     string    `json:"key"`
	For     string    `json:"for"`
	Expires time.Time `json:"expires"`
}

// issue returns a new code. A link code takes the place of its account's last.
func (b *Bot) issue(tx store.Tx, p purpose, subject string) (string, error) {
	text := rand.Text()[:p.length]
	c := code{Key: p.prefix + ids.Of(text), For: subject, Expires: b.now().Add(p.lasts)}
	err := dropCodes(tx, p, func(old code) bool { return p == linking && old.For == subject || !b.now().Before(old.Expires) })
	return text, errors.Join(err, store.Put(tx, c.Key, c))
}

func dropCodes(tx store.Tx, p purpose, unwanted func(code) bool) error {
	all, err := store.List[code](tx, p.prefix)
	for _, c := range all {
		if unwanted(c) {
			err = errors.Join(err, tx.Delete(c.Key))
		}
	}
	return err
}

// subjectOf returns what a code is for, or "" if the text is no code that is out.
func (b *Bot) subjectOf(ctx context.Context, p purpose, text string) (string, error) {
	if len(text) != p.length {
		return "", nil
	}
	return store.Read(ctx, b.store, func(tx store.Tx) (string, error) {
		c, _, err := store.Get[code](tx, p.prefix+ids.Of(text))
		if !b.now().Before(c.Expires) {
			return "", err
		}
		return c.For, err
	})
}

// findPairing returns the platform of a pairing code that stands anywhere in a message, or "".
func (b *Bot) findPairing(ctx context.Context, message string) (platform string, err error) {
	const mostTries = 8
	apart := func(r rune) bool { return (r < 'A' || r > 'Z') && (r < '2' || r > '7') }
	tries := 0
	for word := range strings.FieldsFuncSeq(strings.ToUpper(message), apart) {
		if len(word) < pairing.length {
			continue
		}
		if tries++; platform != "" || err != nil || tries > mostTries {
			break
		}
		platform, err = b.subjectOf(ctx, pairing, word[len(word)-pairing.length:])
	}
	return platform, err
}

// asTyped undoes what retyping or pasting does to a code. Its alphabet has no 0, 1 or 8.
var asTyped = strings.NewReplacer(" ", "", "-", "", "`", "", "0", "O", "1", "I", "8", "B")

func linkText(typed string) string {
	if len(typed) > 3*linking.length {
		return ""
	}
	return strings.ToUpper(asTyped.Replace(strings.TrimSpace(typed)))
}

// isLink takes a store's failure for no. What is then done with the message fails too.
func (b *Bot) isLink(ctx context.Context, typed string) bool {
	account, _ := b.subjectOf(ctx, linking, linkText(typed))
	return account != ""
}

// spendLink returns the account that asked for a code, once, and else "".
func (b *Bot) spendLink(ctx context.Context, typed string) (account string, err error) {
	if account, err = b.subjectOf(ctx, linking, linkText(typed)); account == "" {
		return "", err
	}
	err = b.store.Update(ctx, func(tx store.Tx) error {
		c, _, err := store.Get[code](tx, linking.prefix+ids.Of(linkText(typed)))
		account = c.For
		return errors.Join(err, tx.Delete(linking.prefix+ids.Of(linkText(typed))))
	})
	return account, err
}
