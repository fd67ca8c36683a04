// Package ids makes the short ids that name runs, steps and buttons.
package ids

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"strings"
)

const length = 20

// Random returns an id that nobody can guess.
func Random() string { return strings.ToLower(rand.Text()[:length]) }

// Of returns the same id whenever it is given the same parts.
func Of(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:length])
}

// Job returns the kind of a conversation's jobs. There is one for each platform, so that a
// process takes only the work that it can deliver. A conversation's id starts with "platform:".
func Job(kind, conversation string) string {
	platform, _, _ := strings.Cut(conversation, ":")
	return kind + "/" + platform
}
