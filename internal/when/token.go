package when

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// A token is a run of letters, a run of digits, one Chinese character or one mark.
type token struct {
	text       string // folded
	kind       kind
	start, end int  // in bytes
	glued      bool // no space comes before it
}

type kind int

const (
	mark kind = iota
	letters
	digits
	han
	space
)

// Each character of variants stands for the one at the same place in standards.
const (
	variants  = "後點時週禮號個鐘鍾兩這國曆歷農節間過從現兒對於當來開內約頭陽閏臘聖誕萬勞動慶親東紐倫遲鐘淩〇–—−~〜’‘"
	standards = "后点时周礼号个钟钟两这国历历农节间过从现儿对于当来开内约头阳闰腊圣诞万劳动庆亲东纽伦迟钟凌零-----''"
)

// fold makes spellings equal that differ in case, width or script.
func fold(r rune) rune {
	if r < utf8.RuneSelf && r != '~' {
		return unicode.ToLower(r)
	}
	if r >= '！' && r <= '～' {
		r = width.LookupRune(r).Narrow()
	}
	if i := strings.IndexRune(variants, r); i >= 0 {
		return []rune(standards)[utf8.RuneCountInString(variants[:i])]
	}
	return unicode.ToLower(r)
}

func kindOf(r rune) kind {
	switch {
	case r >= '0' && r <= '9':
		return digits
	case unicode.Is(unicode.Han, r):
		return han
	case unicode.IsLetter(r):
		return letters
	case unicode.IsSpace(r) && r != '\n':
		return space
	}
	return mark
}

// tokenize cuts a text into tokens. A line break is a mark, so no phrase crosses one.
func tokenize(text string) []token {
	var tokens []token
	glued := false
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		k, last := kindOf(fold(r)), len(tokens)-1
		switch {
		case k == space:
		case glued && tokens[last].kind == k && (k == letters || k == digits):
			tokens[last].end = i + size
		default:
			tokens = append(tokens, token{kind: k, start: i, end: i + size, glued: glued})
		}
		glued = k != space
		i += size
	}
	for i, t := range tokens {
		tokens[i].text = strings.Map(fold, text[t.start:t.end])
	}
	return tokens
}

// A wordList holds alternatives of one or more tokens, by their first token.
type wordList map[string][][]string

// newWordList reads alternatives separated by "|" or spaces, in which "_" stands for a space.
func newWordList(alternatives string) wordList {
	list := wordList{}
	for _, alternative := range strings.Fields(strings.ReplaceAll(alternatives, "|", " ")) {
		var texts []string
		for _, t := range tokenize(strings.ReplaceAll(alternative, "_", " ")) {
			texts = append(texts, t.text)
		}
		list[texts[0]] = append(list[texts[0]], texts)
	}
	return list
}

func startsWith(tokens []token, texts []string) bool {
	if len(texts) > len(tokens) {
		return false
	}
	for i, text := range texts {
		if tokens[i].text != text {
			return false
		}
	}
	return true
}

// after returns the length in tokens of the longest entry that starts at an index, or 0.
func (l wordList) after(tokens []token, at int) int {
	longest := 0
	if at >= 0 && at < len(tokens) {
		for _, texts := range l[tokens[at].text] {
			if startsWith(tokens[at:], texts) {
				longest = max(longest, len(texts))
			}
		}
	}
	return longest
}

// before returns the length in tokens of an entry, of at most four, that ends at an index, or 0.
func (l wordList) before(tokens []token, at int) int {
	for n := min(4, at); n > 0; n-- {
		if l.after(tokens[:at], at-n) == n {
			return n
		}
	}
	return 0
}
