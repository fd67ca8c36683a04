package workspace

import (
	"context"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/tools"
)

// Mention is a file's name in a message. Before and After are the rest of that.
type Mention struct{ Name, Before, After string }

var nameLike = lazy.Compile(`["“「《]([^"”」》\n]+\.[A-Za-z][A-Za-z0-9]{0,7})["”」》]|((?:[A-Za-z]:)?[\pL\pN_~./\\-]*[\pL\pN_]\.[A-Za-z][A-Za-z0-9]{0,7})\b`)

// LooksNamed returns the first stretch of a text that has the form of a file's name, whether or not there is such a file.
func LooksNamed(text string) (Mention, bool) {
	m := nameLike.FindStringSubmatchIndex(text)
	if m == nil {
		return Mention{}, false
	}
	return Mention{Name: text[max(m[2], m[4]):max(m[3], m[5])], Before: text[:m[0]], After: text[m[1]:]}, true
}

// Mentioned returns the first of the caller's files that a message names, in a form that Find takes.
// With loosely, a name without its ending counts too.
func (s Spaces) Mentioned(ctx context.Context, c tools.Caller, text string, loosely bool) (Mention, bool) {
	all, _ := s.List(ctx, c)
	if !c.FilesAreOld {
		for _, file := range c.Files {
			all = append(all, File{Name: file.Name})
		}
	}
	lower, start, end := foldCase(text), len(text), len(text)
	for _, file := range all {
		for _, form := range []string{file.Name, path.Base(file.Name)} {
			if loosely {
				form = stem(form)
			}
			if len(form) < 3 || !loosely && path.Ext(form) == "" {
				continue
			}
			at := standsAt(lower, foldCase(form))
			if at >= 0 && (at < start || at == start && at+len(form) > end) {
				start, end = at, at+len(form)
			}
		}
	}
	return Mention{Name: text[start:end], Before: text[:start], After: text[end:]}, start < end
}

// foldCase lowers the case, and leaves every letter at its offset.
func foldCase(text string) string {
	return strings.Map(func(r rune) rune {
		if lower := unicode.ToLower(r); utf8.RuneLen(lower) == utf8.RuneLen(r) {
			return lower
		}
		return r
	}, strings.ToValidUTF8(text, "?"))
}

var (
	endsInName   = lazy.Compile(`[\p{Latin}\d_./\\-]$`)
	startsInName = lazy.Compile(`^[./\\-]?[\p{Latin}\d_]`)
)

// standsAt returns where a text has a name that is not part of a longer one, or -1.
func standsAt(text, name string) int {
	for from := 0; ; {
		i := strings.Index(text[from:], name)
		if i < 0 {
			return -1
		}
		at := from + i
		if !endsInName.MatchString(text[max(0, at-utf8.UTFMax):at]) && !startsInName.MatchString(text[at+len(name):]) {
			return at
		}
		from = at + 1
	}
}
