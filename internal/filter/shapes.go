package filter

import (
	"strings"
	"sync"

	"github.com/nod/nod/internal/lazy"
)

// shape is a kind of secret that its issuer has made recognisable. Passwords and door codes have none,
// and are what people ask to have remembered.
type shape struct {
	// hint is in every match. A text without it costs no regular expression.
	hint string
	// pattern's group, if it has one, is the secret.
	pattern *lazy.Regexp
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
		{"-----BEGIN", lazy.Compile(`-----BEGIN ` + privateKey + `(?:(?:[^-]|-[^-])*?[A-Za-z0-9+/]{32}(?:[^-]|-[^-])*?-----END ` + privateKey + `|(?:` + gap + `*[A-Za-z0-9+/=]{16,})+)`), nil},
		{"-----END", lazy.Compile(`(?:[A-Za-z0-9+/=]{32,}` + gap + `+)+[A-Za-z0-9+/=]*` + gap + `*-----END ` + privateKey), nil},
		{"AGE-SECRET-KEY-", lazy.Compile(`AGE-SECRET-KEY-1[A-Z0-9]{50,}`), nil},
		{"sk-", lazy.Compile(`sk-[\w-]*[A-Za-z0-9]{20}[\w-]*`), wordy},
		{"sk_", lazy.Compile(`sk_(?:live|test)_[A-Za-z0-9]{16,}`), nil},
		{"rk_", lazy.Compile(`rk_(?:live|test)_[A-Za-z0-9]{16,}`), nil},
		{"gh", lazy.Compile(`gh[pousr]_[A-Za-z0-9]{30,}`), nil},
		{"github_pat_", lazy.Compile(`github_pat_\w{40,}`), nil},
		{"glpat-", lazy.Compile(`glpat-[\w-]{20,}`), nil},
		{"xox", lazy.Compile(`xox[abeprs]-[0-9][A-Za-z0-9-]{18,}`), nil},
		{"xapp-", lazy.Compile(`xapp-[0-9]-[A-Za-z0-9-]{18,}`), nil},
		{"hooks.slack.com/", lazy.Compile(`hooks\.slack\.com/services/(T\w+/B\w+/\w{20,})`), nil},
		{":AA", lazy.Compile(`(?:bot)?([0-9]{6,12}:AA[\w-]{30,})`), nil},
		{"AIza", lazy.Compile(`AIza[\w-]{35}`), inLink},
		{"AKIA", lazy.Compile(`AKIA[A-Z0-9]{16}\b`), inLink},
		{"secret_access_key", lazy.Compile(`secret_access_key["']? *[=:] *["']?([A-Za-z0-9/+]{40})`), nil},
		{"SECRET_ACCESS_KEY", lazy.Compile(`SECRET_ACCESS_KEY["']? *[=:] *["']?([A-Za-z0-9/+]{40})`), nil},
		{"hf_", lazy.Compile(`hf_[A-Za-z0-9]{30,}`), nil},
		{"npm_", lazy.Compile(`npm_[A-Za-z0-9]{36}`), nil},
		{"pypi-", lazy.Compile(`pypi-AgE[\w-]{50,}`), nil},
		{"SG.", lazy.Compile(`SG\.[\w-]{22}\.[\w-]{43}`), nil},
		{"eyJ", lazy.Compile(`eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{20,}`), inLink},
		{"/login#", lazy.Compile(`/login#([A-Z2-7]{26,})`), nil}, // the dashboard's own link
		{"Bearer ", lazy.Compile(`Bearer ([\w.~+/=-]{20,})`), wordy},
		{"://", lazy.Compile(`://[^\s/:@"]*:([^\s/@"]+)@`), ofTheWeb},
	}
})

func (s shape) find(text string) (found []span) {
	if !strings.Contains(text, s.hint) {
		return nil
	}
	for _, m := range s.pattern.FindAllStringSubmatchIndex(text, -1) {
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
