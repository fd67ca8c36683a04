package app

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/VictoriaMetrics/metrics"

	"github.com/nod/nod/internal/record"
)

// figures are the metrics of one process. Their labels come from statuses and installed tools alone.
type figures struct {
	app       *App
	set       *metrics.Set
	durations *metrics.PrometheusHistogram
}

func newFigures(a *App) *figures {
	f := &figures{app: a, set: metrics.NewSet()}
	f.durations = f.set.NewPrometheusHistogramExt("nod_run_duration_seconds", []float64{0.1, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300, 600})
	// A series that appears only with its first event hides that event from rate().
	for _, status := range []record.Status{record.Done, record.Declined, record.Failed, record.Unknown} {
		f.runs(status)
	}
	return f
}

func (f *figures) runs(status record.Status) *metrics.Counter {
	return f.set.GetOrCreateCounter(fmt.Sprintf("nod_runs_total{status=%q}", status))
}

func (f *figures) observe(o record.Outcome) {
	if !o.Step {
		f.runs(o.Status).Inc()
		f.durations.Update(o.Took.Seconds())
		return
	}
	if o.Tool == "" || o.Status == record.Declined || o.Status == record.Skipped || o.Status == record.Undone {
		return // nothing ran
	}
	name := "unknown" // a model or a person may name any tool
	if tool, ok := f.app.Tools.Find(o.Tool); ok {
		name = tool.Spec().Name
	}
	label := fmt.Sprintf("{tool=%q}", name)
	f.set.GetOrCreateCounter("nod_tool_calls_total" + label).Inc()
	f.set.GetOrCreateFloatCounter("nod_tool_seconds_total" + label).Add(o.Took.Seconds())
	if failures := f.set.GetOrCreateCounter("nod_tool_errors_total" + label); o.Status == record.Failed || o.Status == record.Unknown {
		failures.Inc()
	}
}

func (f *figures) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	f.set.WritePrometheus(w)
	f.writeModel(w)
	up, _ := f.app.monitor.health.parts()
	for _, part := range slices.Sorted(maps.Keys(up)) {
		metrics.WriteGaugeUint64(w, fmt.Sprintf("nod_up{part=%q}", part), map[bool]uint64{true: 1}[up[part]])
	}
	metrics.WriteProcessMetrics(w)
	metrics.WriteFDMetrics(w)
}

func (f *figures) writeModel(w io.Writer) {
	m := &f.app.backends.meter
	metrics.WriteCounterUint64(w, "nod_model_calls_total", m.calls.Load())
	metrics.WriteCounterUint64(w, "nod_model_errors_total", m.failures.Load())
	metrics.WriteCounterUint64(w, "nod_model_prompt_tokens_total", m.promptTokens.Load())
	metrics.WriteCounterUint64(w, "nod_model_cached_tokens_total", m.cachedTokens.Load())
	metrics.WriteCounterUint64(w, "nod_model_output_tokens_total", m.outputTokens.Load())
	metrics.WriteCounterFloat64(w, "nod_model_seconds_total", time.Duration(m.nanoseconds.Load()).Seconds())
	metrics.WriteGaugeUint64(w, "nod_model_queue_length", uint64(m.queued()))
	if f.app.fallback != nil {
		metrics.WriteCounterUint64(w, "nod_model_fallback_answers_total", f.app.fallback.Answered())
	}
}
