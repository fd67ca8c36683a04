package fakeollama

import (
	"cmp"
	"hash/fnv"
	"math"
	"net/http"
	"slices"
	"strings"

	"github.com/nod/nod/internal/words"
)

// Embedded returns every text that has been embedded, in order.
func (s *Server) Embedded() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.embedded)
}

func (s *Server) embed(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Model    string
		Input    any
		Truncate *bool
	}
	m, ok := s.accept(w, r, &request, &request.Model)
	if !ok {
		return
	}
	if !m.can("embedding") {
		refuse(w, http.StatusNotImplemented, "this model does not support embeddings")
		return
	}
	inputs, isList := request.Input.([]any)
	if !isList && request.Input != nil && request.Input != "" {
		inputs = []any{request.Input}
	}
	var texts []string
	vectors := [][]float32{}
	for _, input := range inputs {
		text, isText := input.(string)
		switch {
		case !isText:
			refuse(w, http.StatusBadRequest, "invalid input type")
			return
		case tokens(text) > m.Window && request.Truncate != nil && !*request.Truncate:
			refuse(w, http.StatusBadRequest, "the input length exceeds the context length")
			return
		}
		texts = append(texts, text)
		vectors = append(vectors, vector(text[:min(len(text), 4*m.Window)], cmp.Or(m.Size, 256)))
	}
	s.mu.Lock()
	s.embedded = append(s.embedded, texts...)
	s.mu.Unlock()
	send(w, object{"model": request.Model, "embeddings": vectors})
}

// vector hashes a text's words and pairs of characters into a unit vector, so that
// texts are as near as they are alike in spelling.
func vector(text string, size int) []float32 {
	sums := make([]float64, size)
	add := func(feature string, weight float64) {
		hash := fnv.New64a()
		_, _ = hash.Write([]byte(feature))
		sums[(hash.Sum64()>>8)%uint64(size)] += weight
	}
	add("", 0.1) // so that a text without words has a direction too
	terms := words.Terms(text)
	for _, term := range terms {
		add("word "+term, 1)
	}
	letters := []rune(strings.Join(terms, ""))
	for i := 1; i < len(letters); i++ {
		add(string(letters[i-1:i+1]), 0.4)
	}
	var length float64
	for _, sum := range sums {
		length = math.Hypot(length, sum)
	}
	unit := make([]float32, size)
	for i, sum := range sums {
		unit[i] = float32(sum / length)
	}
	return unit
}
