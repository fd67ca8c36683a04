package when

import (
	"errors"
	"fmt"
	"strings"
	"time"
)

// Every error from Parse and Revise wraps one of these.
var (
	// ErrUnknown means that some of the phrase was not understood, or that it is too vague.
	ErrUnknown = errors.New("not a time that can be read")
	// ErrImpossible means that the words were understood, but name no time or contradict each other.
	ErrImpossible = errors.New("no such time")
)

const maxPhraseBytes = 500

// Parse reads a phrase that is a time and nothing else, but for prepositions and punctuation.
// A phrase that is explicitly past is read as past; refusing it is up to the caller.
func Parse(phrase string, now time.Time) (Reading, error) {
	p, err := parseWhole(phrase)
	if err != nil {
		return Reading{}, err
	}
	r, err := p.resolve(now)
	if err != nil {
		return Reading{}, fmt.Errorf("read %q: %w", phrase, err)
	}
	return r, nil
}

func parseWhole(phrase string) (parts, error) {
	if len(phrase) > maxPhraseBytes {
		return parts{}, fmt.Errorf("read a phrase of more than %d bytes: %w", maxPhraseBytes, ErrUnknown)
	}
	tokens := readTokens(strings.Join(strings.Fields(phrase), " "))
	isTrim := func(t token) bool {
		return strings.ContainsAny(t.text, `,.;:!?"'()[]“”。、「」…吧啊呀哦`)
	}
	for len(tokens) > 0 && isTrim(tokens[0]) && (tokens[0].text != "." || len(tokens) == 1 || !tokens[1].glued) {
		tokens = tokens[1:]
	}
	for len(tokens) > 0 && isTrim(tokens[len(tokens)-1]) {
		tokens = tokens[:len(tokens)-1]
	}
	if found := newParser(tokens).phrases(0); len(found) > 0 && found[0].end == len(tokens) {
		return *found[0].parts, nil
	}
	return parts{}, fmt.Errorf("read %q: %w", phrase, ErrUnknown)
}
