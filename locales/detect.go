package locales

import (
	"regexp"
	"unicode"
)

var (
	// Links, addresses and commands are written the same in both languages.
	neutral = regexp.MustCompile(`https?://[!-~]+|[\w.+-]+@[\w.-]+|\b[\w-]+(\.[\w-]+)+|^/\w+|\d+[a-zA-Z]*`)
	units   = regexp.MustCompile(`\p{Han}|\p{Latin}[\p{Latin}'’]*`)
)

// Detect names the language of a message, and reports false if it has no words.
// In a mixed message the opening language counts double: people start a request
// in their own language and quote names or text in the other.
func Detect(text string) (Lang, bool) {
	found := units.FindAllString(neutral.ReplaceAllString(text, " "), -1)
	if len(found) == 0 {
		return "", false
	}
	var chinese, english float64
	for _, unit := range found {
		if isHan(unit) {
			chinese += 0.7 // a Chinese word averages about one and a half characters
		} else {
			english++
		}
	}
	if isHan(found[0]) {
		chinese *= 2
	} else {
		english *= 2
	}
	if chinese > english {
		return Chinese, true
	}
	return English, true
}

func isHan(unit string) bool { return unicode.Is(unicode.Han, []rune(unit)[0]) }
