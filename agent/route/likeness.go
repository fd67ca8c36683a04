package route

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// enoughExamples is how many an added tool needs for the classifier, which is overconfident on fewer.
const enoughExamples = 12

func isUntrained(spec tools.Spec) bool {
	return len(spec.Examples) == 0 || spec.Added && len(spec.Examples) < enoughExamples
}

// likeness ranks the labels by their text that is most like a message, in meaning and in rare words.
// It needs no training, so it can rank a tool by its description, and alike tools share their probability.
type likeness struct {
	vectors  [][]float32
	by       *classifier
	labels   []string
	labelOf  []int
	rarity   map[string]float32
	postings map[string][]posting
	// offsets and lengths centre the texts' vectors.
	offsets, lengths []float32
	temperature      float64
}

type posting struct {
	text   int
	weight float32
}

func newLikeness(by *classifier, examples []labelled) *likeness {
	l := &likeness{by: by, rarity: map[string]float32{}, postings: map[string][]posting{}}
	holders := map[string][]int{}
	terms := make([][]string, len(examples))
	for i, example := range examples {
		if !slices.Contains(l.labels, example.label) {
			l.labels = append(l.labels, example.label)
		}
		label := slices.Index(l.labels, example.label)
		l.labelOf, terms[i] = append(l.labelOf, label), stems(example.Text)
		for _, term := range terms[i] {
			if !slices.Contains(holders[term], label) {
				holders[term] = append(holders[term], label)
			}
		}
	}
	for term, labels := range holders {
		l.rarity[term] = float32(math.Log(float64(len(l.labels)+1) / float64(len(labels))))
	}
	for i := range examples {
		for term, weight := range l.weigh(terms[i]) {
			l.postings[term] = append(l.postings[term], posting{i, weight})
		}
	}
	l.vectors = by.vectors()
	for _, vector := range l.vectors {
		offset, length := l.centre(vector)
		l.offsets, l.lengths = append(l.offsets, offset), append(l.lengths, length)
	}
	return l
}

// stems returns a text's distinct English stems and Chinese character pairs.
func stems(text string) (found []string) {
	previous := ""
	for _, term := range words.Terms(text) {
		letters := []rune(term)
		switch {
		case unicode.Is(unicode.Han, letters[0]):
			if previous != "" {
				found = append(found, previous+term)
			}
			previous = term
			continue
		case !unicode.IsDigit(letters[0]):
			found = append(found, strings.TrimSuffix(string(letters[:min(stem, len(letters))]), "s"))
		}
		previous = ""
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// weigh returns terms as a unit vector. One that no text has counts as the rarest.
func (l *likeness) weigh(terms []string) map[string]float32 {
	weights, sum := map[string]float32{}, float32(0)
	for _, term := range terms {
		weight, known := l.rarity[term]
		if !known {
			weight = float32(math.Log(float64(len(l.labels) + 1)))
		}
		weights[term], sum = weight, sum+weight*weight
	}
	for term := range weights {
		weights[term] /= float32(math.Sqrt(float64(sum)))
	}
	return weights
}

func (l *likeness) centre(vector []float32) (offset, length float32) {
	offset = dot(vector, l.by.Mean)
	return offset, float32(math.Sqrt(max(float64(dot(vector, vector)-2*offset+dot(l.by.Mean, l.by.Mean)), 1e-6)))
}

// scores returns each label's likeness to a text, leaving out one example.
func (l *likeness) scores(text string, vector []float32, except int) []float64 {
	each := make([]float32, len(l.labelOf))
	terms := stems(text)
	weights := l.weigh(terms)
	for _, term := range terms {
		for _, p := range l.postings[term] {
			each[p.text] += weights[term] * p.weight
		}
	}
	if vector != nil {
		offset, length := l.centre(vector)
		square := dot(l.by.Mean, l.by.Mean)
		for i, other := range l.vectors {
			each[i] += (dot(vector, other) - offset - l.offsets[i] + square) / (length * l.lengths[i])
		}
	}
	best := make([]float64, len(l.labels))
	for i, score := range each {
		if i != except {
			best[l.labelOf[i]] = max(best[l.labelOf[i]], float64(score))
		}
	}
	return best
}

func tempered(scores []float64, temperature float64) []float64 {
	scaled := make([]float64, len(scores))
	for i, score := range scores {
		scaled[i] = score / temperature
	}
	return softmax(scaled)
}

// calibrate returns the temperature at which held-out examples are likeliest to get their own label.
func (l *likeness) calibrate(trained []labelled) float64 {
	const probes, coldest, step, steps = 150, 0.02, 1.2, 16
	likelihood := make([]float64, steps)
	for i := 0; i < len(trained); i += 1 + len(trained)/probes {
		var vector []float32
		if l.vectors != nil {
			vector = l.vectors[i]
		}
		scores := l.scores(trained[i].Text, vector, i)
		for k := range likelihood {
			likelihood[k] += math.Log(tempered(scores, coldest*math.Pow(step, float64(k)))[l.labelOf[i]] + 1e-3)
		}
	}
	return coldest * math.Pow(step, float64(slices.Index(likelihood, slices.Max(likelihood))))
}

// join adds the untrained tools to the classifier's choices, which share what probability those leave.
// A crowd of them is no likelier than its likeliest, so adding tools costs the others nothing.
func (l *likeness) join(choices []Choice, text string, vector []float32) []Choice {
	trained := len(choices)
	scores := l.scores(text, vector, -1)
	share := tempered([]float64{slices.Max(scores[trained:]), slices.Max(scores[:trained])}, l.temperature)
	for i := range choices {
		choices[i].P *= share[1]
	}
	for i, p := range tempered(scores[trained:], l.temperature) {
		choices = append(choices, Choice{l.labels[trained+i], p * share[0]})
	}
	return choices
}
