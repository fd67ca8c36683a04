package memory

import (
	"cmp"
	"context"
	"log/slog"
	"math"
	"slices"
)

// Set names a body of texts that has an index of its own.
type Set struct {
	Owner string
	// Kind is a word such as "documents". The empty kind is the owner's facts.
	Kind string
}

// Text is one of a Set. It never changes under its id, which holds no slash.
type Text struct{ ID, Text string }

// Hit is a text that bears on a query. A higher score is a better fit.
type Hit struct {
	ID, Text string
	Score    float64
}

const (
	// enoughWords is the share of a query's keywords that makes a text relevant whatever its vector says.
	enoughWords = 0.3
	// wordWeight is what having all of a query's keywords adds to a text's similarity.
	wordWeight = 0.3
)

// Search returns the texts that bear on a query, best first, by meaning and by keywords together.
// texts must be the whole set: the stored vectors of any others are deleted. Keywords alone serve
// where the embedding model fails, and for many new texts while their vectors are being made.
func (m *Memory) Search(ctx context.Context, set Set, texts []Text, query string, limit int) []Hit {
	if len(texts) == 0 || limit <= 0 {
		return nil
	}
	asked, err := m.embedQuery(ctx, query)
	x := m.index(set)
	x.Lock()
	defer x.Unlock()
	x.hold(texts)
	var near map[string]float64
	if err == nil {
		near, err = m.nearest(ctx, x, asked, limit)
	}
	if err != nil {
		slog.Debug("searching by words alone", "error", err)
	}
	var hits []Hit
	shares := x.shares(query)
	for id := range near {
		shares[id] += 0
	}
	for id, share := range shares {
		similarity, isNear := near[id]
		embedded := err == nil && !x.lacking[id]
		if isNear && similarity >= asked.floor || share >= enoughWords || !embedded && share > 0 {
			hits = append(hits, Hit{ID: id, Text: x.texts[id], Score: max(similarity-asked.floor, 0) + wordWeight*share})
		}
	}
	slices.SortFunc(hits, func(a, b Hit) int { return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.ID, b.ID)) })
	return hits[:min(limit, len(hits))]
}

// shares returns how much of a query's keywords each text has. Rare words weigh more.
func (x *index) shares(query string) map[string]float64 {
	asked := keywords(query)
	weight := func(keyword string) float64 {
		return math.Log(1 + float64(len(x.texts))/float64(max(len(x.byWord[keyword]), 1)))
	}
	var total float64
	for _, keyword := range asked {
		total += weight(keyword)
	}
	shares := map[string]float64{}
	for _, keyword := range asked {
		share := weight(keyword) / total
		for _, id := range x.byWord[keyword] {
			shares[id] += share
		}
	}
	return shares
}
