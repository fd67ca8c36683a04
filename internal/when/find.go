package when

import (
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
)

// Span is a time phrase inside a message, with its preposition and particles.
type Span struct {
	words.Span
	// Unclear is set where the words are about time but cannot be read, or are only a part
	// of what was meant. The span then covers as much of that as can be told. Ask; do not parse it.
	Unclear bool
}

// Find returns the longest time phrases in a message, in order. Parse reads the Text of each
// one that is not Unclear. The work grows with the length of the text and no faster.
func Find(text string, now time.Time) []Span {
	f := newFinder(text, now, false)
	var spans []Span
	for _, h := range f.hits() {
		spans = append(spans, f.span(h))
	}
	return spans
}

var changedNow = lazy.Compile(`(?i)(\d|[ap]m|day|noon|tomorrow) now\b`)

// FindRevision returns the new time in a follow-up such as "no, make it 4". A bare number
// counts, and a time that is only named to be rejected does not. Its Text suits Revise.
func FindRevision(text string, now time.Time) (Span, bool) {
	// In "it's at 5 now", the last word only says that something has changed.
	f := newFinder(changedNow.ReplaceAllString(text, "$1    "), now, true)
	hits := f.hits()
	// The last one wins ("3点改成4点"), but not over a clear one if it is only "now" or the like.
	for _, doubtful := range []bool{false, true} {
		for _, h := range slices.Backward(hits) {
			if !f.isRejected(h) && (doubtful || !h.parts.now && !h.parts.once && h.parts.flip == either) {
				h.unclear = h.unclear || f.isAside(h)
				return f.span(h), true
			}
		}
	}
	return Span{}, false
}

// A hit is a span in tokens.
type hit struct {
	from, to int
	parts    parts
	unclear  bool
}

type finder struct {
	*surroundings
	text     string
	tokens   []token
	now      time.Time
	followUp bool
}

func newFinder(text string, now time.Time, followUp bool) *finder {
	tokens := readTokens(text)
	for _, hidden := range slices.Concat(words.Links(text), words.Addresses(text)) {
		i, _ := slices.BinarySearchFunc(tokens, hidden.Start, func(t token, start int) int { return t.end - 1 - start })
		// "9.am" and "3.30pm" have the shape of a host name.
		if _, err := parseWhole(hidden.Text); err == nil {
			continue
		}
		for ; i < len(tokens) && tokens[i].start < hidden.End; i++ {
			tokens[i].text, tokens[i].kind = "\x00", mark
		}
	}
	f := &finder{surroundings: neighbours(), text: text, tokens: tokens, now: now, followUp: followUp}
	for at := range tokens {
		if f.isIdiom(at) {
			tokens[at].text, tokens[at+1].text = "\x00", "\x00"
		}
	}
	return f
}

func (f *finder) span(h hit) Span {
	start, end := f.tokens[h.from].start, f.tokens[h.to-1].end
	return Span{Span: words.Span{Text: f.text[start:end], Start: start, End: end}, Unclear: h.unclear}
}

// hits scans from left to right. Each parser sees a window of the text, so memory stays bounded.
func (f *finder) hits() []hit {
	const stride = 4 * maxTokens
	var hits []hit
	var p *parser
	for at, base := 0, 0; at < len(f.tokens); at++ {
		if !f.mayStart(at) {
			continue
		}
		if p == nil || at >= base+stride {
			p, base = newParser(f.tokens[at:min(at+stride+maxTokens, len(f.tokens))]), at
		}
		if h, ok := f.longest(at, base, p.phrases(at-base)); ok {
			hits, at = append(hits, h), h.to-1
		}
	}
	return f.widened(hits)
}

// longest returns the longest of the phrases from a token on that its surroundings allow.
func (f *finder) longest(at, base int, found []match) (hit, bool) {
	for i, m := range found {
		h := hit{from: at, to: base + m.end, parts: *m.parts}
		if i > 0 && found[i-1].end == m.end || !f.mayEnd(h) || !f.isMeant(h) {
			continue
		}
		if f.followUp && f.isMove(h) {
			continue
		}
		h.unclear = !f.isReadable(h.parts)
		// Two clauses may each have a time of their own: "周五出差，明天提醒我".
		if h.unclear && (h.parts.doubt == unlikely || strings.Contains(f.span(h).Text, "，")) {
			continue
		}
		return h, true
	}
	return hit{}, false
}

func (f *finder) isReadable(p parts) bool {
	if _, err := p.resolve(f.now); err == nil || !f.followUp {
		return err == nil
	}
	// What a follow-up revises is not known here, so it must suit a single time, or a daily or weekly repeat.
	nine := parts{at: exactly(9 * time.Hour)}
	for _, model := range []parts{nine, merge(nine, repeating(lengthOf(1, days))), merge(nine, repeating(lengthOf(1, weeks)))} {
		earlier, _ := model.resolve(f.now)
		if _, err := p.revise(earlier, f.now); err == nil {
			return true
		}
	}
	return false
}

// widened takes in the time-like words beside each hit, and joins hits that touch.
func (f *finder) widened(hits []hit) []hit {
	var all []hit
	for i, h := range hits {
		floor, ceiling := 0, len(f.tokens)
		if len(all) > 0 {
			floor = all[len(all)-1].to
		}
		if i+1 < len(hits) {
			ceiling = hits[i+1].from
		}
		if from, to := max(f.strayBefore(h, floor), floor), min(f.strayAfter(h, ceiling), ceiling); from < h.from || to > h.to {
			h.from, h.to, h.unclear = from, to, true
		}
		if len(all) > 0 && f.touch(all[len(all)-1], h) {
			all[len(all)-1].to, all[len(all)-1].unclear = h.to, true
			continue
		}
		all = append(all, h)
	}
	return all
}
