package route

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
)

// stem is how many letters two forms of an English word are taken to share.
const stem = 5

// features returns a text's distinct words, stems and word pairs, sorted. Times, addresses, links and
// numbers count by their kind, so that what is learnt from one holds for all.
func features(text string) []string {
	// Only a phrase's kind matters, so any fixed moment serves.
	now := time.Date(2030, time.January, 1, 12, 0, 0, 0, time.UTC)
	kinds := map[words.Span]string{}
	for _, span := range when.Find(text, now) {
		kinds[span.Span] = timeKind(span.Text, now)
	}
	for _, span := range words.Links(text) {
		kinds[span] = "<link>"
	}
	for _, span := range words.Addresses(text) {
		kinds[span] = "<address>"
	}
	var found []string
	previous := "<start>"
	for _, token := range words.Split(text) {
		term := termOf(token, kinds)
		if term != "" && term != previous {
			found = append(found, term, previous+" "+term)
			previous = term
		}
		if len(term) >= stem && term[0] >= 'a' && term[0] <= 'z' {
			found = append(found, term[:stem]+"~")
		}
	}
	found = append(found, previous+" <end>")
	slices.Sort(found)
	return slices.Compact(found)
}

func termOf(token words.Span, kinds map[words.Span]string) string {
	kind := ""
	for span, k := range kinds {
		if span.Overlaps(token) {
			kind = max(kind, k) // any choice that does not depend on the map's order
		}
	}
	switch {
	case kind != "":
		return kind
	case unicode.IsDigit([]rune(token.Text)[0]):
		return "<number>"
	case token.IsWord():
		return words.Fold(token.Text)
	case strings.ContainsAny(token.Text, "+*/×÷^%="):
		return "<operator>"
	}
	return ""
}

func timeKind(phrase string, now time.Time) string {
	reading, err := when.Parse(phrase, now)
	switch {
	case err == nil && reading.Repeat != "":
		return "<repeat>"
	case err == nil && reading.HasClock:
		return "<clock>"
	}
	return "<day>"
}

// overlap is the Jaccard index of two sorted feature lists.
func overlap(a, b []string) float32 {
	shared := 0
	for _, feature := range a {
		if _, ok := slices.BinarySearch(b, feature); ok {
			shared++
		}
	}
	return float32(shared) / float32(len(a)+len(b)-shared)
}

// dot keeps four sums, which the processor adds side by side.
//
//go:norace
func dot(a, b []float32) float32 {
	b = b[:len(a)]
	var s0, s1, s2, s3 float32
	for ; len(a) >= 4 && len(b) >= 4; a, b = a[4:], b[4:] {
		s0, s1, s2, s3 = s0+a[0]*b[0], s1+a[1]*b[1], s2+a[2]*b[2], s3+a[3]*b[3]
	}
	for i, x := range a {
		s0 += x * b[i]
	}
	return s0 + s1 + s2 + s3
}
