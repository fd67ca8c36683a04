// Package login keeps the dashboard's links and sessions. Only their digests are stored.
package login

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"net"
	"net/netip"
	"strings"
	"time"

	"github.com/nod/nod/internal/store"
)

// How long a link can be used, once, and how long the session that it opens lasts.
const (
	LinkLasts    = 10 * time.Minute
	SessionLasts = 30 * 24 * time.Hour
)

const prefix = "login/"

// Book is an installation's logins.
type Book struct {
	Store store.Store
	// Now is the machine's time, which --now does not move.
	Now func() time.Time
}

func key(kind, secret string) string {
	digest := sha256.Sum256([]byte(secret))
	return prefix + kind + "/" + hex.EncodeToString(digest[:])
}

// Base returns the address that a browser opens: the public one, or else the one that is listened on.
func Base(listen, public string) string {
	if public != "" {
		return strings.TrimRight(public, "/")
	}
	host, port, _ := net.SplitHostPort(listen)
	if ip, _ := netip.ParseAddr(host); ip.IsUnspecified() {
		host = "127.0.0.1"
	}
	return "http://" + net.JoinHostPort(host, port)
}

// Link returns a new login link. Its secret is in the fragment, which no link preview, proxy or log gets.
func (b Book) Link(ctx context.Context, base string) (string, error) {
	secret := rand.Text()
	return base + "/login#" + secret, b.Store.Update(ctx, func(tx store.Tx) error {
		return errors.Join(dropBefore(tx, b.Now()), store.Put(tx, key("link", secret), b.Now().Add(LinkLasts)))
	})
}

// Open spends a link's secret, and returns a new session's, or "" if the link is not good.
func (b Book) Open(ctx context.Context, secret string) (session string, err error) {
	if good, err := b.holds(ctx, key("link", secret)); !good { // so that a guess costs no write
		return "", err
	}
	err = b.Store.Update(ctx, func(tx store.Tx) error {
		if link, err := tx.Get(key("link", secret)); link == nil {
			return err
		}
		session = rand.Text()
		return errors.Join(tx.Delete(key("link", secret)), store.Put(tx, key("session", session), b.Now().Add(SessionLasts)))
	})
	return session, err
}

// Admits reports whether a session is open.
func (b Book) Admits(ctx context.Context, session string) (bool, error) {
	return b.holds(ctx, key("session", session))
}

func (b Book) holds(ctx context.Context, key string) (bool, error) {
	return store.Read(ctx, b.Store, func(tx store.Tx) (bool, error) {
		expires, _, err := store.Get[time.Time](tx, key)
		return b.Now().Before(expires), err
	})
}

// Close ends a session.
func (b Book) Close(ctx context.Context, session string) error {
	return b.Store.Update(ctx, func(tx store.Tx) error { return tx.Delete(key("session", session)) })
}

// CloseAll ends every session and link.
func (b Book) CloseAll(ctx context.Context) error {
	return b.Store.Update(ctx, func(tx store.Tx) error { return store.DeleteAll(tx, prefix) })
}

func dropBefore(tx store.Tx, limit time.Time) error {
	return store.DeleteIf(tx, prefix, func(_ string, value []byte) bool {
		var expires time.Time
		return json.Unmarshal(value, &expires) != nil || expires.Before(limit)
	})
}
