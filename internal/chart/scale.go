package chart

import (
	"math"
	"strconv"

	"github.com/go-analyze/charts"
)

// scale is an axis that runs in round steps.
type scale struct {
	low, step float64
	steps     int
}

func newScale(low, high float64) scale {
	if high-low <= math.Abs(high)*1e-9+1e-100 {
		low, high = low-math.Abs(low)/10, high+max(math.Abs(high)/10, 1)
	}
	step := math.Pow(10, math.Floor(math.Log10((high-low)/5)))
	for _, factor := range []float64{1, 2, 5, 10} {
		if (high-low)/(step*factor) <= 5 {
			step *= factor
			break
		}
	}
	low = math.Floor(low/step) * step
	return scale{low: low, step: step, steps: max(1, int(math.Ceil((high-low)/step)))}
}

// slot returns a value's place on the axis, from 0 to slots.
func (s scale) slot(value float64, slots int) int {
	return min(max(0, int(math.Round((value-s.low)/(s.step*float64(s.steps))*float64(slots)))), slots)
}

func (s scale) label(value float64) string {
	if s.step >= 1e9 {
		return strconv.FormatFloat(value, 'g', 6, 64)
	}
	return charts.FormatValueHumanize(value, max(0, -int(math.Floor(math.Log10(s.step)))), false)
}

func (s scale) axis() charts.ValueAxisOption {
	return charts.ValueAxisOption{
		Min: new(s.low), Max: new(s.low + s.step*float64(s.steps)), LabelCount: s.steps + 1,
		LabelFontStyle: labelFont, ValueFormatter: s.label,
	}
}

func figure(value float64) string {
	if size := math.Abs(value); size < 1 || size >= 1e15 {
		return strconv.FormatFloat(value, 'g', 3, 64)
	}
	return charts.FormatValueHumanize(value, 2, false)
}
