package filter

import (
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/nod/nod/internal/lazy"
)

// Secrets finds given secrets, also as addresses, JSON and Go spell them, and all that has a well-known shape.
//
// How a given one is looked for depends on how likely ordinary text is to hold it: one of eight characters is
// found anywhere, a shorter one as a whole word, and one like "a" or "test" only where a password stands.
type Secrets struct {
	anywhere, whole []string
	labelled        *lazy.Regexp
}

// NewSecrets returns a finder of these secrets.
func NewSecrets(secrets []string) Secrets {
	var s Secrets
	var ordinary []string
	for _, secret := range secrets {
		switch length := len([]rune(secret)); {
		case strings.TrimSpace(secret) == "":
		case length >= 8:
			s.anywhere = append(s.anywhere, spellings(secret)...)
		case length >= 6, length >= 4 && strings.ContainsFunc(secret, func(r rune) bool { return !unicode.IsLetter(r) }):
			s.whole = append(s.whole, spellings(secret)...)
		default:
			ordinary = append(ordinary, regexp.QuoteMeta(strings.ToValidUTF8(secret, "\uFFFD")))
		}
	}
	if len(ordinary) > 0 {
		s.labelled = lazy.Compile(`(?i:(?:pass(?:word|wd)?|pwd|token|key|secret|密码|口令)["']? ?[:=：] ?["']?|bearer |://[^\s/:@]*:)(` + strings.Join(ordinary, "|") + `)(?:$|[^\w-])`)
	}
	return s
}

func spellings(secret string) []string {
	inJSON, _ := json.Marshal(secret) // a string always encodes
	inGo := strconv.Quote(secret)
	all := []string{
		secret, url.QueryEscape(secret), url.PathEscape(secret), url.UserPassword("", secret).String()[1:],
		string(inJSON[1 : len(inJSON)-1]), inGo[1 : len(inGo)-1],
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Replace returns a text with a mark for each secret.
func (s Secrets) Replace(text, mark string) string { return replace(text, s.find(text), mark) }

func (s Secrets) find(text string) (found []span) {
	for _, secret := range s.anywhere {
		found = append(found, occurrences(text, secret, false)...)
	}
	for _, secret := range s.whole {
		found = append(found, occurrences(text, secret, true)...)
	}
	if s.labelled != nil {
		for _, m := range s.labelled.FindAllStringSubmatchIndex(text, -1) {
			found = append(found, span{m[2], m[3]})
		}
	}
	for _, shape := range shapes() {
		found = append(found, shape.find(text)...)
	}
	return found
}

// begunAt returns where a secret may have begun at the end of a growing text, or the text's length.
func (s Secrets) begunAt(text string) int {
	const harmless = 3
	end := len(text)
	for _, secret := range slices.Concat(s.anywhere, s.whole) {
		end = min(end, begunAt(text, secret, harmless+1))
	}
	lastWord := len(strings.TrimRightFunc(text, func(r rune) bool { return r > ' ' && r < unicode.MaxASCII }))
	for _, shape := range shapes() {
		if at := strings.Index(text[lastWord:], shape.hint); at >= 0 && !joinedBefore(text, lastWord+at) {
			end = min(end, lastWord)
		}
	}
	return end
}
