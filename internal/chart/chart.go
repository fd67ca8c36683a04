// Package chart draws bar, line and scatter charts as PNG pictures that suit a phone, in any of Nod's languages.
package chart

import (
	"bytes"
	"compress/gzip"
	_ "embed" // for the font
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/clipperhouse/displaywidth"
	"github.com/go-analyze/charts"
)

const (
	width, height = 960, 640
	// MaxBars bounds a bar chart; further values are not drawn.
	MaxBars = 30
	// maxPoints bounds a line; a longer one is drawn from the means of neighbouring values.
	maxPoints = 800
)

//go:embed font/wqy-microhei.ttc.gz
var packedFont []byte

var installFont = sync.OnceValue(func() error {
	packed, err := gzip.NewReader(bytes.NewReader(packedFont))
	if err != nil {
		return err
	}
	font, err := io.ReadAll(packed)
	if err != nil {
		return err
	}
	if err := charts.InstallFont("microhei", font); err != nil {
		return err
	}
	return charts.SetDefaultFont("microhei")
})

var (
	errValues = errors.New("a chart needs as many finite numbers as labels, and at least one")
	labelFont = charts.FontStyle{FontSize: 15}
	padding   = charts.NewBox(24, 24, 40, 24)
)

// Bar draws a horizontal bar for each label, from the top down.
func Bar(title string, labels []string, values []float64) ([]byte, error) {
	if !drawable(values, len(labels)) {
		return nil, errValues
	}
	n := min(len(values), MaxBars)
	labels, values = shortened(labels[:n]), slices.Clone(values[:n])
	slices.Reverse(labels)
	slices.Reverse(values)
	option := charts.NewBarChartOptionWithData([][]float64{values})
	option.Horizontal, option.Padding, option.Title = true, padding, heading(title)
	option.CategoryAxis = charts.CategoryAxisOption{Labels: labels, LabelFontStyle: labelFont, LabelCount: max(n, 2)}
	option.SeriesList[0].Label = charts.SeriesLabel{Show: new(true), FontStyle: labelFont, ValueFormatter: figure}
	// Room is left beside the longest bar for its figure.
	option.ValueAxis = []charts.ValueAxisOption{newScale(min(0, slices.Min(values)), max(0, slices.Max(values)*1.15)).axis()}
	return draw(160+48*min(n, 10)+32*max(n-10, 0), func(p *charts.Painter) error { return p.BarChart(option) })
}

// Line draws values in order, evenly spaced.
func Line(title string, labels []string, values []float64) ([]byte, error) {
	if !drawable(values, len(labels)) {
		return nil, errValues
	}
	labels, values = thinned(labels, values)
	option := charts.NewLineChartOptionWithData([][]float64{values})
	option.Padding, option.Title, option.LineStrokeWidth = padding, heading(title), 3
	option.XAxis = charts.XAxisOption{Labels: shortened(labels), LabelFontStyle: labelFont}
	if len(labels) > 8 {
		option.XAxis.LabelCount = 5
	}
	option.YAxis = []charts.YAxisOption{newScale(slices.Min(values), slices.Max(values)).axis()}
	if len(values) > 60 {
		option.Symbol.Shape, option.LineStrokeWidth = charts.SymbolNone, 2
	}
	return draw(height, func(p *charts.Painter) error { return p.LineChart(option) })
}

// Scatter draws a dot for each pair of x and y.
func Scatter(title, xName, yName string, x, y []float64) ([]byte, error) {
	if !drawable(x, len(y)) || !drawable(y, len(x)) {
		return nil, errValues
	}
	// The library's x axis has only slots, so there is about one for each pixel, and each pixel gets one dot.
	across, up := newScale(slices.Min(x), slices.Max(x)), newScale(slices.Min(y), slices.Max(y))
	slots := across.steps * 120
	columns, labels, taken := make([][]float64, slots+1), make([]string, slots+1), map[[2]int]bool{}
	for i := range x {
		if at := [2]int{across.slot(x[i], slots), up.slot(y[i], height/4)}; !taken[at] {
			taken[at], columns[at[0]] = true, append(columns[at[0]], y[i])
		}
	}
	for i := range labels {
		labels[i] = across.label(across.low + across.step*math.Round(float64(i)/120))
	}
	option := charts.NewScatterChartOptionWithData(nil)
	option.SeriesList = charts.ScatterSeriesList{{Values: columns}}
	option.Padding, option.Title = padding, heading(title)
	option.Symbol = charts.Symbol{Shape: charts.SymbolDot, Size: max(1.5, 5-math.Log10(float64(len(x))))}
	option.XAxis = charts.XAxisOption{
		Title: short(xName, 60), TitleFontStyle: labelFont, Labels: labels, LabelFontStyle: labelFont,
		LabelCount: across.steps + 1, BoundaryGap: new(false),
	}
	option.YAxis = []charts.YAxisOption{up.axis()}
	option.YAxis[0].Title, option.YAxis[0].TitleFontStyle = short(yName, 40), labelFont
	return draw(height, func(p *charts.Painter) error { return p.ScatterChart(option) })
}

func draw(height int, paint func(*charts.Painter) error) ([]byte, error) {
	if err := installFont(); err != nil {
		return nil, fmt.Errorf("load the font: %w", err)
	}
	painter := charts.NewPainter(charts.PainterOptions{OutputFormat: charts.ChartOutputPNG, Width: width, Height: height})
	if err := paint(painter); err != nil {
		return nil, fmt.Errorf("draw the chart: %w", err)
	}
	return painter.Bytes()
}

func drawable(values []float64, want int) bool {
	return len(values) > 0 && len(values) == want &&
		!slices.ContainsFunc(values, func(v float64) bool { return math.IsNaN(v) || math.Abs(v) > 1e100 })
}

func heading(title string) charts.TitleOption {
	return charts.TitleOption{Text: short(title, 60), FontStyle: charts.FontStyle{FontSize: 20}, Offset: charts.OffsetCenter}
}

func short(text string, cells int) string {
	return displaywidth.TruncateString(strings.Join(strings.Fields(text), " "), cells, "…")
}

func shortened(labels []string) []string {
	texts := make([]string, len(labels))
	for i, label := range labels {
		texts[i] = short(label, 24)
	}
	return texts
}

func thinned(labels []string, values []float64) (fewer []string, means []float64) {
	size := (len(values) + maxPoints - 1) / maxPoints
	for part := range slices.Chunk(values, size) {
		sum := 0.0
		for _, value := range part {
			sum += value
		}
		fewer, means = append(fewer, labels[len(means)*size]), append(means, sum/float64(len(part)))
	}
	return fewer, means
}
