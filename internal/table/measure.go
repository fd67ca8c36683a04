package table

import (
	"math"
	"slices"
)

// Measure makes one figure of many.
type Measure string

// The measures.
const (
	Sum    Measure = "sum"
	Mean   Measure = "mean"
	Median Measure = "median"
	Count  Measure = "count"
	Max    Measure = "max"
	Min    Measure = "min"
	// Deviation is a sample's standard deviation.
	Deviation Measure = "stdev"
)

// Of measures the values that are not NaN. It returns NaN where there are too few.
func (m Measure) Of(values []float64) float64 {
	if slices.ContainsFunc(values, math.IsNaN) {
		values = slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	}
	n := float64(len(values))
	switch {
	case m == Count:
		return n
	case n == 0:
		return math.NaN()
	case m == Max:
		return slices.Max(values)
	case m == Min:
		return slices.Min(values)
	case m == Mean:
		return total(values) / n
	case m == Median:
		sorted := slices.Sorted(slices.Values(values))
		return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
	case m == Deviation:
		return math.Sqrt(comoment(values, values) / (n - 1))
	}
	return total(values)
}

// total carries its rounding errors along (Neumaier), so that a million amounts still add up to the cent.
func total(values []float64) float64 {
	var sum, lost float64
	for _, value := range values {
		next := sum + value
		if math.Abs(sum) >= math.Abs(value) {
			lost += sum - next + value
		} else {
			lost += value - next + sum
		}
		sum = next
	}
	return sum + lost
}

func comoment(x, y []float64) (sum float64) {
	meanX, meanY := Mean.Of(x), Mean.Of(y)
	for i := range x {
		sum += (x[i] - meanX) * (y[i] - meanY)
	}
	return sum
}

// Pairs returns the values of the rows in which both x and y have one.
func Pairs(x, y []float64) (xs, ys []float64) {
	for i := range min(len(x), len(y)) {
		if !math.IsNaN(x[i]) && !math.IsNaN(y[i]) {
			xs, ys = append(xs, x[i]), append(ys, y[i])
		}
	}
	return xs, ys
}

// Correlation returns Pearson's r for Pairs, or NaN where either side never changes.
func Correlation(x, y []float64) float64 {
	if Min.Of(x) == Max.Of(x) || Min.Of(y) == Max.Of(y) {
		return math.NaN()
	}
	return max(-1, min(1, comoment(x, y)/math.Sqrt(comoment(x, x))/math.Sqrt(comoment(y, y))))
}

// Group is the measure of the rows that share a label.
type Group struct {
	Label string  `json:"label"`
	Value float64 `json:"value"`
	Rows  int     `json:"rows"`
}

// By measures the values under each label, in the order in which the labels first appear.
// A label with nothing to measure is left out.
func (m Measure) By(values []float64, label func(row int) string) []Group {
	var labels []string
	members := map[string][]float64{}
	for row, value := range values {
		name := label(row)
		if members[name] == nil {
			labels = append(labels, name)
		}
		members[name] = append(members[name], value)
	}
	var groups []Group
	for _, name := range labels {
		if value := m.Of(members[name]); !math.IsNaN(value) {
			groups = append(groups, Group{Label: name, Value: value, Rows: len(members[name])})
		}
	}
	return groups
}
