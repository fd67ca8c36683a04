package bot

import (
	"crypto/rand"
	"maps"
	"strings"
	"sync"
	"time"
)

// A character of a code holds five random bits. A link code is shorter, since it only leads to a question.
const (
	pairingLength = 20
	linkLength    = 10
)

// codes are the secrets that are out. They are never stored, so a restart ends them.
type codes struct {
	mu sync.Mutex
	// pairings are by platform. links are by their text, and lead to the account that asked for them.
	pairings map[string]code
	links    map[string]code
}

type code struct {
	text, account string
	expires       time.Time
}

// pairing returns a platform's code, which is new if the last is spent or expired.
func (c *codes) pairing(platform string, now time.Time) (text string, isNew bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if isNew = !now.Before(c.pairings[platform].expires); isNew {
		c.pairings[platform] = code{text: rand.Text()[:pairingLength], expires: now.Add(pairingLasts)}
	}
	return c.pairings[platform].text, isNew
}

func (c *codes) findPairing(message string, now time.Time) (platform string, found bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for platform, code := range c.pairings {
		if now.Before(code.expires) && strings.Contains(strings.ToUpper(message), code.text) {
			return platform, true
		}
	}
	return "", false
}

func (c *codes) drop(platform string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.pairings, platform)
}

// newLink returns a code that takes the place of the account's last.
func (c *codes) newLink(account string, now time.Time) string {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.links, func(_ string, old code) bool { return old.account == account || !now.Before(old.expires) })
	text := rand.Text()[:linkLength]
	c.links[text] = code{account: account, expires: now.Add(linkLasts)}
	return text
}

// asTyped undoes what retyping or pasting does to a code. Its alphabet has no 0, 1 or 8.
var asTyped = strings.NewReplacer(" ", "", "-", "", "`", "", "0", "O", "1", "I", "8", "B")

func linkText(typed string) string {
	if len(typed) > 3*linkLength {
		return ""
	}
	return strings.ToUpper(asTyped.Replace(strings.TrimSpace(typed)))
}

func (c *codes) isLink(typed string, now time.Time) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return now.Before(c.links[linkText(typed)].expires)
}

// spendLink returns the account that asked for a code, once.
func (c *codes) spendLink(typed string, now time.Time) (account string, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	code := c.links[linkText(typed)]
	delete(c.links, linkText(typed))
	return code.account, now.Before(code.expires)
}
