// Package route ranks the tools for a message, from the examples that they declare.
package route

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/nod/nod/internal/cache"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// The labels that are not tools.
const (
	// Talk needs no tool.
	Talk = "_talk"
	// Cannot needs a tool that Nod lacks.
	Cannot = "_cannot"
	// Amend changes the previous step.
	Amend = "_amend"
)

// IsTool reports whether a label names a tool.
func IsTool(label string) bool { return label != "" && label[0] != '_' }

// maxText bounds what is ranked, in characters. A request shows its kind in its opening.
const maxText = 400

//go:embed examples
var builtIn embed.FS

// Router ranks by words alone until Prepare has succeeded, and by meaning too from then on.
type Router struct {
	recent recent
	model  model.Model
	cache  cache.Dir
	// examples holds first those that the classifier is trained on, and their number is trained.
	examples []labelled
	trained  int
	byWords  func() *classifier
	full     atomic.Pointer[basis]
	// twins are the tools that are like another.
	twins []tools.Spec
	// busy is held by Prepare.
	busy chan struct{}
	kept kept
}

type labelled struct {
	tools.Example
	label, like string
	// portrait marks a text about a tool, which is no request.
	portrait bool
}

// New returns a router for some tools. cacheDir may be shared by installations.
func New(specs []tools.Spec, m model.Model, cacheDir string) *Router {
	r := &Router{model: m, cache: cache.Dir(cacheDir), busy: make(chan struct{}, 1)}
	for _, label := range []string{Talk, Cannot, Amend} {
		text, _ := builtIn.ReadFile("examples/" + label[1:] + ".txt")
		examples, err := tools.ParseExamples(string(text), []tools.Param{{Name: "value"}, {Name: "name"}, {Name: "when"}})
		if err != nil {
			panic(err)
		}
		specs = append(slices.Clip(specs), tools.Spec{Name: label, Examples: examples})
	}
	var untrained []labelled
	for _, spec := range specs {
		list := &r.examples
		if spec.Like != "" {
			r.twins = append(r.twins, spec)
		}
		if isUntrained(spec) {
			list = &untrained
			for _, text := range portraits(spec) {
				untrained = append(untrained, labelled{tools.Example{Text: text}, spec.Name, "", true})
			}
		}
		for _, example := range spec.Examples {
			*list = append(*list, labelled{example, spec.Name, spec.Like, false})
		}
	}
	r.examples, r.trained = append(r.examples, untrained...), len(r.examples)
	r.byWords = lazy.Func(func() *classifier { return r.classifier("", func() [][]float32 { return nil }) })
	return r
}

// Prepare embeds the examples and trains on them, unless the cache has both.
// progress, which may be nil, is told how many texts are embedded so far.
func (r *Router) Prepare(ctx context.Context, progress func(done, total int)) error {
	r.busy <- struct{}{}
	defer func() { <-r.busy }()
	info, err := r.model.Embedder(ctx)
	if err != nil {
		return fmt.Errorf("prepare the router: %w", err)
	}
	id := info.Name + "@" + info.ID
	if current := r.full.Load(); current != nil && current.id == id {
		return nil
	}
	r.full.Store(nil)
	next := &basis{id: id, info: info}
	if !r.isCached(id) {
		vectors, err := r.vectors(ctx, info, progress)
		if err != nil {
			return fmt.Errorf("prepare the router: %w", err)
		}
		built := r.classifier(id, func() [][]float32 { return vectors })
		if r.cache.Save(true, "ready", r.key(id, r.examples)...); !r.isCached(id) {
			next.pinned = built
		}
	}
	r.full.Store(next)
	return nil
}

// Ranking is the router's view of one text.
type Ranking struct {
	// Choices holds every label, likeliest first.
	Choices []Choice
	// Threshold is the probability from which held-out examples were reliably right.
	Threshold float64

	text   string
	vector []float32
	by     *classifier
}

// Choice is a label and its probability.
type Choice struct {
	Label string
	P     float64
}

// Top returns the likeliest label.
func (r Ranking) Top() string { return r.Choices[0].Label }

// Sure reports whether the likeliest label can be acted on, counting
// the given labels for it if it is one of them.
func (r Ranking) Sure(alike ...string) bool {
	sum := r.Choices[0].P
	for _, choice := range r.Choices[1:] {
		if slices.Contains(alike, r.Top()) && slices.Contains(alike, choice.Label) {
			sum += choice.P
		}
	}
	return sum >= r.Threshold
}

// Weighed returns the ranking with each label's probability multiplied by what the context makes of it.
func (r Ranking) Weighed(factor func(label string) float64) Ranking {
	r.Choices = slices.Clone(r.Choices)
	sum := 0.0
	for i, choice := range r.Choices {
		r.Choices[i].P *= factor(choice.Label)
		sum += r.Choices[i].P
	}
	for i := range r.Choices {
		r.Choices[i].P /= sum
	}
	slices.SortStableFunc(r.Choices, func(a, b Choice) int { return cmp.Compare(b.P, a.P) })
	return r
}

// Rank ranks some texts with one embedding call, or by their words if that fails.
func (r *Router) Rank(ctx context.Context, texts ...string) []Ranking {
	clipped := make([]string, len(texts))
	for i, text := range texts {
		clipped[i] = words.Clip(text, maxText)
	}
	by := r.ready(ctx)
	vectors := r.embed(ctx, by, clipped)
	if vectors == nil {
		by, vectors = r.byWords(), make([][]float32, len(texts))
	}
	rankings := make([]Ranking, len(texts))
	for i, text := range clipped {
		ranking := Ranking{Threshold: by.Threshold, text: text, vector: vectors[i], by: by}
		for label, p := range by.predict(text, vectors[i]) {
			ranking.Choices = append(ranking.Choices, Choice{by.Labels[label], p})
		}
		if by.untrained != nil {
			ranking.Choices = by.untrained.join(ranking.Choices, text, vectors[i])
		}
		pool(ranking.Choices, text, r.twins)
		slices.SortStableFunc(ranking.Choices, func(a, b Choice) int { return cmp.Compare(b.P, a.P) })
		rankings[i] = ranking
	}
	return rankings
}

// Plain reports a request for a tool that its words alone show beyond doubt.
func (r *Router) Plain(text string) bool {
	by := r.byWords()
	p := by.predict(words.Clip(text, maxText), nil)
	top := slices.Index(p, slices.Max(p))
	return by.untrained == nil && IsTool(by.Labels[top]) && 1-p[top] < (1-by.Threshold)/2
}

// ready returns the full classifier, if need be after the moment that Prepare takes to look in the cache.
func (r *Router) ready(ctx context.Context) *classifier {
	if r.full.Load() == nil {
		select {
		case r.busy <- struct{}{}:
			<-r.busy
		case <-time.After(time.Second):
		case <-ctx.Done():
		}
	}
	return r.restore(r.full.Load())
}

// Examples returns the examples of a label.
func (r *Router) Examples(label string) []tools.Example {
	var examples []tools.Example
	for _, example := range r.examples {
		if example.label == label && !example.portrait {
			examples = append(examples, example.Example)
		}
	}
	return examples
}

// Nearest returns a label's examples, those most like the ranked text first.
func (r *Router) Nearest(to Ranking, label string) []tools.Example {
	type scored struct {
		tools.Example
		score float32
	}
	var found []scored
	own := features(to.text)
	var vectors [][]float32
	if to.vector != nil {
		vectors = to.by.vectors()
	}
	for i, example := range r.examples {
		if example.label != label || example.portrait {
			continue
		}
		score := overlap(own, features(example.Text))
		if vectors != nil {
			score += dot(to.vector, vectors[i])
		}
		found = append(found, scored{example.Example, score})
	}
	slices.SortStableFunc(found, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	examples := make([]tools.Example, len(found))
	for i, f := range found {
		examples[i] = f.Example
	}
	return examples
}

// Lesson is a message that a person has said the meaning of.
type Lesson struct {
	Text  string `json:"text"`
	Label string `json:"label"`
}

// Recall returns the label of the lesson that says the same as the ranked text, if one does.
func (r *Router) Recall(ctx context.Context, to Ranking, lessons []Lesson) (string, bool) {
	texts := make([]string, len(lessons))
	for i, lesson := range lessons {
		texts[i] = words.Clip(lesson.Text, maxText)
		if slices.Equal(features(texts[i]), features(to.text)) {
			return lesson.Label, true
		}
	}
	if len(lessons) == 0 {
		return "", false
	}
	label, best := "", to.by.Near
	for i, vector := range r.embed(ctx, to.by, texts) {
		if similarity := dot(to.vector, vector); similarity > best {
			label, best = lessons[i].Label, similarity
		}
	}
	return label, label != ""
}
