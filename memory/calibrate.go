package memory

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/nod/nod/internal/ids"
)

// No probe question has anything to do with any probe fact.
var (
	probeFacts = []string{
		"I keep bees", "my brother repairs lifts", "I prefer a hard mattress", "we pay invoices monthly", "I collect old stamps",
		"我穿四十二码的鞋", "我喜欢下围棋", "我家阳台朝南",
	}
	probeQuestions = []string{
		"why is the sky blue?", "can you explain inflation?", "how do I boil an egg", "write a poem about the sea", "good morning",
		"长城有多长？", "怎么学好游泳", "给我讲个笑话",
	}
)

// query is a text's vector, and what is needed to compare it.
type query struct {
	vector []float32
	// space names the embedding model and its size. Vectors of another are of no use.
	space string
	// floor is the similarity that unrelated texts rarely reach in this space.
	floor float64
}

func (m *Memory) embedQuery(ctx context.Context, text string) (query, error) {
	info, err := m.model.Embedder(ctx)
	if err != nil {
		return query{}, err
	}
	vectors, err := m.model.Embed(ctx, []string{text})
	if err != nil {
		return query{}, err
	}
	q := query{vector: vectors[0], space: ids.Of(info.Name, info.ID, fmt.Sprint(len(vectors[0])))}
	q.floor, err = m.floor(ctx, q.space)
	return q, err
}

// floor measures, once for each model, how alike unrelated texts look to it: models differ too much for a constant.
func (m *Memory) floor(ctx context.Context, space string) (float64, error) {
	const deviations = 2
	if known, ok := m.floors.Load(space); ok {
		return known.(float64), nil
	}
	vectors, err := m.model.Embed(ctx, slices.Concat(probeFacts, probeQuestions))
	if err != nil {
		return 0, err
	}
	var sum, squares float64
	for _, fact := range vectors[:len(probeFacts)] {
		for _, question := range vectors[len(probeFacts):] {
			var similarity float64
			for i := range min(len(fact), len(question)) {
				similarity += float64(fact[i] * question[i])
			}
			sum, squares = sum+similarity, squares+similarity*similarity
		}
	}
	pairs := float64(len(probeFacts) * len(probeQuestions))
	mean := sum / pairs
	floor := mean + deviations*math.Sqrt(max(squares/pairs-mean*mean, 0))
	m.floors.Store(space, floor)
	return floor, nil
}
