package when

import (
	"maps"
	"slices"
	"strings"
)

// An opening tells with which tokens a match can begin.
type opening struct {
	words   map[string]bool
	scanned bool // also whatever a scanner takes
}

// index fills byWord and byScan. No rule begins with its own name, so it ends.
func (s *symbol) index() *opening {
	if s.opens != nil {
		return s.opens
	}
	s.opens, s.byWord = &opening{words: map[string]bool{}, scanned: s.scan != nil}, map[string][]production{}
	openings := make([]opening, len(s.productions))
	for i, p := range s.productions {
		openings[i] = p.opening()
		maps.Copy(s.opens.words, openings[i].words)
		s.opens.scanned = s.opens.scanned || openings[i].scanned
	}
	for i, p := range s.productions {
		if openings[i].scanned {
			s.byScan = append(s.byScan, p)
		}
		for word := range s.opens.words {
			if openings[i].words[word] || openings[i].scanned && mayScan(word) {
				s.byWord[word] = append(s.byWord[word], p)
			}
		}
	}
	return s.opens
}

func (p production) opening() opening {
	o := opening{words: map[string]bool{}}
	for _, e := range p.elements {
		for word := range e.words {
			o.words[word] = true
		}
		if e.symbol != nil {
			maps.Copy(o.words, e.symbol.index().words)
			o.scanned = o.scanned || e.symbol.opens.scanned
		}
		if !e.optional {
			break
		}
	}
	return o
}

// mayScan reports whether a scanner can begin at a token.
func mayScan(text string) bool {
	return text[0] >= '0' && text[0] <= '9' || strings.ContainsAny(text, "零一二两三四五六七八九十廿") || slices.Contains(regions, text)
}
