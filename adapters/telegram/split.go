package telegram

import (
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Telegram's limits, in characters.
const (
	maxText        = 4096
	maxToast       = 200
	maxDescription = 256
)

// split cuts the text into messages. It loses nothing, but for parts that are all white space.
func (t richText) split() []richText {
	var parts []richText
	for len(t) > 0 {
		end := t.fit()
		if end < len(t) {
			end = t[:end+1].bestCut()
		}
		if !t[:end].blank() {
			parts = append(parts, t[:end])
		}
		t = t[end:]
	}
	return parts
}

// fit counts the characters that fit a message. It measures in UTF-16 units, which is never too many.
func (t richText) fit() int {
	units := 0
	for i, c := range t {
		if units += utf16.RuneLen(c.r); units > maxText {
			return i
		}
	}
	return len(t)
}

// bestCut picks the latest of the cleanest places in the second half. It never
// divides what reads as one character, unless that alone overflows a message.
func (t richText) bestCut() int {
	best, bestRank := len(t)-1, -1
	at := 0
	for graphemes := uniseg.NewGraphemes(t.String()); graphemes.Next(); {
		at += utf8.RuneCountInString(graphemes.Str())
		if at < len(t)/2 || at == len(t) {
			continue
		}
		if rank := t.rankCut(at); rank >= bestRank {
			best, bestRank = at, rank
		}
	}
	return best
}

// rankCut says how clean a cut before t[at] is.
func (t richText) rankCut(at int) int {
	before, after := t[at-1], t[at]
	switch {
	case after.style.Code && before.style.Code, after.style.Link != "" && before.style.Link != "":
		return 0
	case before.r == '\n' && at > 1 && t[at-2].r == '\n' && !before.style.Block:
		return 6
	case before.r == '\n':
		return 5
	case strings.ContainsRune("。！？", before.r), before.r == ' ' && at > 1 && strings.ContainsRune(".!?", t[at-2].r):
		return 4
	case unicode.IsSpace(before.r), strings.ContainsRune("，；、", before.r):
		return 3
	case before.r >= utf8.RuneSelf: // not inside a link or a number
		return 2
	}
	return 1
}

// shorten cuts text to at most limit UTF-16 units, and shows where it did.
func shorten(text string, limit int) string {
	units := utf16.Encode([]rune(text))
	if len(units) <= limit {
		return text
	}
	return strings.TrimSuffix(string(utf16.Decode(units[:limit-1])), string(utf8.RuneError)) + "…"
}
