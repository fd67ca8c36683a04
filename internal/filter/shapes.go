package filter

import (
	"regexp"
	"strings"
	"sync"
)

// shape is a kind of secret that its issuer has made recognisable. Passwords and door codes have none,
// and are what people ask to have remembered.
type shape struct {
	// hint is in every match. A text without it costs no regular expression.
	hint string
	// pattern's group, if it has one, is the secret.
	pattern func() *regexp.Regexp
	// unless, if set, excuses a match, given what is before it.
	unless func(before, secret string) bool
}

var shapes = sync.OnceValue(func() []shape {
	const (
		privateKey = `[A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----`
		gap        = `(?:\s|\\[rn])`
	)
	return []shape{
		// A key may be cut short at either end.
		{"-----BEGIN", lazily(`-----BEGIN ` + privateKey + `(?:(?:[^-]|-[^-])*?[A-Za-z0-9+/]{32}(?:[^-]|-[^-])*?-----END ` + privateKey + `|(?:` + gap + `*[A-Za-z0-9+/=]{16,})+)`), nil},
		{"-----END", lazily(`(?:[A-Za-z0-9+/=]{32,}` + gap + `+)+[A-Za-z0-9+/=]*` + gap + `*-----END ` + privateKey), nil},
		{"AGE-SECRET-KEY-", lazily(`AGE-SECRET-KEY-1[A-Z0-9]{50,}`), nil},
		{"sk-", lazily(`sk-[\w-]*[A-Za-z0-9]{20}[\w-]*`), wordy},
		{"sk_", lazily(`sk_(?:live|test)_[A-Za-z0-9]{16,}`), nil},
		{"rk_", lazily(`rk_(?:live|test)_[A-Za-z0-9]{16,}`), nil},
		{"gh", lazily(`gh[pousr]_[A-Za-z0-9]{30,}`), nil},
		{"github_pat_", lazily(`github_pat_\w{40,}`), nil},
		{"glpat-", lazily(`glpat-[\w-]{20,}`), nil},
		{"xox", lazily(`xox[abeprs]-[0-9][A-Za-z0-9-]{18,}`), nil},
		{"xapp-", lazily(`xapp-[0-9]-[A-Za-z0-9-]{18,}`), nil},
		{"hooks.slack.com/", lazily(`hooks\.slack\.com/services/(T\w+/B\w+/\w{20,})`), nil},
		{":AA", lazily(`(?:bot)?([0-9]{6,12}:AA[\w-]{30,})`), nil},
		{"AIza", lazily(`AIza[\w-]{35}`), inLink},
		{"AKIA", lazily(`AKIA[A-Z0-9]{16}\b`), inLink},
		{"secret_access_key", lazily(`secret_access_key["']? *[=:] *["']?([A-Za-z0-9/+]{40})`), nil},
		{"SECRET_ACCESS_KEY", lazily(`SECRET_ACCESS_KEY["']? *[=:] *["']?([A-Za-z0-9/+]{40})`), nil},
		{"hf_", lazily(`hf_[A-Za-z0-9]{30,}`), nil},
		{"npm_", lazily(`npm_[A-Za-z0-9]{36}`), nil},
		{"pypi-", lazily(`pypi-AgE[\w-]{50,}`), nil},
		{"SG.", lazily(`SG\.[\w-]{22}\.[\w-]{43}`), nil},
		{"eyJ", lazily(`eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{20,}`), inLink},
		{"/login#", lazily(`/login#([A-Z2-7]{26,})`), nil}, // the dashboard's own link
		{"Bearer ", lazily(`Bearer ([\w.~+/=-]{20,})`), wordy},
		{"://", lazily(`://[^\s/:@"]*:([^\s/@"]+)@`), ofTheWeb},
	}
})

func (s shape) find(text string) (found []span) {
	if !strings.Contains(text, s.hint) {
		return nil
	}
	for _, m := range s.pattern().FindAllStringSubmatchIndex(text, -1) {
		secret, before := span{m[len(m)-2], m[len(m)-1]}, text[:m[0]]
		// In JSON, a token at the start of a line follows the n of \n.
		midWord := joinedBefore(text, m[0]) && !strings.HasSuffix(before, `\n`)
		if !midWord && (s.unless == nil || !s.unless(before, text[secret.from:secret.to])) {
			found = append(found, secret)
		}
	}
	return found
}

// wordy excuses a placeholder or a slug: a random token has digits.
func wordy(_, secret string) bool { return !strings.ContainsAny(secret, "0123456789") }

// inLink excuses what shared links carry by design. Without it they would not open.
func inLink(before, _ string) bool {
	const longestLink = 2000
	before = before[max(len(before)-longestLink, 0):]
	return strings.Contains(before[strings.LastIndexAny(before, " \t\n\"")+1:], "://")
}

// ofTheWeb excuses the login in a web address, which a person gives for a page to be fetched.
func ofTheWeb(before, secret string) bool {
	scheme := strings.ToLower(before[max(len(before)-len("https"), 0):])
	return scheme == "https" || strings.HasSuffix(scheme, "http") || secret == Mark || secret == "***"
}
