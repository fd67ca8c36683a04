package speech

import (
	_ "embed"
	"strings"
	"unicode"

	"github.com/nod/nod/internal/lazy"
)

// transcript is a server's answer.
type transcript struct {
	Text     *string `json:"text"`
	Error    any     `json:"error"`
	Segments []struct {
		Text     string  `json:"text"`
		NoSpeech float64 `json:"no_speech_prob"`
	} `json:"segments"`
}

// noSpeech is Whisper's own threshold. Past it, the model makes words up.
const noSpeech = 0.6

var (
	// remark is how Whisper writes a sound: "[BLANK_AUDIO]", "(wind blowing)".
	remark     = lazy.Compile(`\[[^\]]*\]|\([^)]*\)|（[^）]*）|\*[^*]*\*|♪`)
	betweenHan = lazy.Compile(`(\p{Han}) (\p{Han})`)
)

// words returns what was said, on one line, or "".
func (t transcript) words() string {
	spoken := len(t.Segments) == 0
	for _, segment := range t.Segments {
		spoken = spoken || segment.NoSpeech <= noSpeech
	}
	// whisper.cpp ends each segment with a line break, even within a word.
	text := remark.ReplaceAllString(strings.ReplaceAll(*t.Text, "\n", ""), " ")
	if !spoken || !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		return ""
	}
	return simplified(betweenHan.ReplaceAllString(strings.Join(strings.Fields(text), " "), "$1，$2"))
}

//go:embed simplified.txt
var characters string

var simpleForms = lazy.Func(func() map[rune]rune {
	forms := map[rune]rune{}
	for line := range strings.Lines(characters) {
		for pairs := []rune(line); len(pairs) > 1 && pairs[0] != '#'; pairs = pairs[2:] {
			forms[pairs[0]] = pairs[1]
		}
	}
	return forms
})

// simplified writes Chinese as Nod reads it: Whisper picks either script, whoever speaks. Japanese stays as it is.
func simplified(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, unicode.Hiragana, unicode.Katakana) }) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if simple, ok := simpleForms()[r]; ok {
			return simple
		}
		return r
	}, text)
}
