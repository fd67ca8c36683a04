package app

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/mackerelio/go-osstat/memory"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/model/ollama"
	"github.com/nod/nod/internal/model/sizing"
)

// measureTime bounds a whole measurement, which takes about a minute on two cores.
const measureTime = 3 * time.Minute

// measurement is what has been found out so far.
type measurement struct {
	examiner
	client *modelServers
	tell   func(Finding)
	pace   ollama.Pace
	// callsTools reports that the model passed the probe.
	callsTools bool
}

// Measure times the models, on the first host, and says what follows from it. It tells progress each step as it begins, and tell each finding.
// None is Trouble, since a slow model is not a broken one.
func Measure(ctx context.Context, s configs.Settings, progress func(string), tell func(Finding)) {
	ctx, cancel := context.WithTimeout(ctx, measureTime)
	defer cancel()
	s.Model.URL = s.Model.Hosts()[0]
	m := &measurement{examiner: examiner{s, s.Language}, tell: tell}
	var err error
	m.client, err = newServers(s)
	steps := []struct {
		name string
		do   func(context.Context) error
	}{{"load", m.client.warm}, {"embed", m.embedding}, {"speed", m.speed}, {"tools", m.toolCalls}}
	for i := 0; i < len(steps) && err == nil; i++ {
		progress(m.lang.T("measure.progress", "Step", i+1, "Steps", len(steps), "What", m.lang.T("measure.step."+steps[i].name)))
		err = steps[i].do(ctx)
	}
	switch {
	case errors.Is(err, context.Canceled):
		return
	case errors.Is(err, context.DeadlineExceeded):
		tell(m.finding(Doubt, "measure", m.lang.T("measure.too_slow")))
	case err != nil:
		tell(m.finding(Doubt, "measure", m.verdict("measure", "", err).Text))
	}
	if speed := (sizing.Speed{Read: m.pace.Read, Write: m.pace.Write}); speed.Read > 0 && speed.Write > 0 {
		m.waits(speed)
		m.recommend(context.WithoutCancel(ctx), speed)
	}
}

func (m *measurement) embedding(ctx context.Context) error {
	began := time.Now()
	_, err := m.client.Embed(ctx, []string{"Remind me on Friday to return the library books."})
	if err == nil {
		m.tell(m.finding(Fine, "embedding", m.lang.T("measure.embedding", "Millis", time.Since(began).Milliseconds())))
	}
	return err
}

// answerTime is all that can be told of an OpenAI-compatible server, which gives no times of its own.
func (m *measurement) answerTime(ctx context.Context) error {
	question := model.Message{Role: model.User, Content: "In one sentence, why do ferries have timetables?"}
	reply, err := m.client.Chat(ctx, model.Request{Messages: []model.Message{question}, MaxTokens: 40})
	if err == nil {
		m.tell(m.finding(Fine, "speed", m.lang.T("model.answer_time", "Seconds", rounded(reply.Usage.Time.Seconds()))))
	}
	return err
}

func (m *measurement) speed(ctx context.Context) error {
	if isOpenAI(m.Model.Chat) {
		return m.answerTime(ctx)
	}
	client, err := newOllama(m.Settings)
	if err == nil {
		m.pace, err = client.Pace(ctx)
	}
	if err != nil {
		return err
	}
	if m.pace.Read == 0 || m.pace.Write == 0 {
		m.tell(m.finding(Doubt, "speed", m.lang.T("measure.untimed")))
		return nil
	}
	m.tell(m.finding(Fine, "speed", m.lang.T("measure.speed", "Read", rounded(m.pace.Read), "Write", rounded(m.pace.Write))))
	if m.pace.Reuses {
		m.tell(m.finding(Fine, "cache", m.lang.T("measure.cached")))
	} else {
		m.tell(m.finding(Doubt, "cache", m.lang.T("measure.uncached")))
	}
	return nil
}

func (m *measurement) toolCalls(ctx context.Context) (err error) {
	m.callsTools, err = plan.New(plan.Options{Model: m.client, CacheDir: m.CacheDir}).Probe(ctx)
	switch {
	case err != nil:
	case m.callsTools:
		m.tell(m.finding(Fine, "calling", m.lang.T("measure.open_too")))
	case plan.Mode(m.Model.Planner) == plan.Open:
		m.tell(m.finding(Doubt, "calling", m.lang.T("measure.not_open")))
	default:
		m.tell(m.finding(Off, "calling", m.lang.T("measure.guided_only")))
	}
	return err
}

func (m *measurement) waits(speed sizing.Speed) {
	level, text := Fine, m.lang.T("measure.wait", "Seconds", rounded(speed.Guided()))
	if speed.Guided() > sizing.Patience {
		level = Doubt
	}
	if m.callsTools {
		text += "\n" + m.lang.T("measure.wait_open", "Seconds", rounded(speed.Open(m.pace.Reuses)))
	}
	m.tell(m.finding(level, "wait", text))
}

func (m *measurement) recommend(ctx context.Context, speed sizing.Speed) {
	info, err := m.client.Chatter(ctx)
	if err != nil || info.Parameters == 0 {
		m.tell(m.finding(Off, "advice", m.lang.T("measure.no_size")))
		return
	}
	gb := serverMemory(m.Model.URL)
	choice := sizing.Recommend(speed, info.Parameters/1e9, gb)
	level, text := Fine, m.lang.T("measure.recommended", "Name", choice.Name, "Seconds", rounded(choice.Seconds))
	if !choice.Fits {
		level, text = Doubt, m.lang.T("measure.smallest", "Name", choice.Name, "Seconds", rounded(choice.Seconds))
	}
	basis := m.lang.T("measure.by_speed")
	if gb > 0 {
		basis = m.lang.T("measure.by_memory", "GB", rounded(gb))
	}
	m.tell(m.finding(level, "advice", text+"\n"+basis))
}

// serverMemory returns the memory, in GB, of a server on this machine, and zero for any other.
func serverMemory(modelURL string) float64 {
	if !model.IsHere(modelURL) {
		return 0
	}
	stats, err := memory.Get()
	if err != nil {
		return 0
	}
	return float64(stats.Total) / (1 << 30)
}

// rounded keeps a decimal only for figures under two.
func rounded(n float64) string {
	if n < 2 {
		return fmt.Sprintf("%.1f", max(n, 0.1))
	}
	return fmt.Sprint(int(math.Round(n)))
}

// variants checks model.small, model.prompts and the filter, where they are set.
func (e examiner) variants(ctx context.Context) (all []Finding) {
	if e.Model.Prompts != "" {
		_, err := plan.ReadPrompts(e.Model.Prompts)
		all = append(all, e.verdict("prompts", e.Model.Prompts, err))
	}
	if client, err := newServers(e.Settings); err == nil && e.Model.Small != "" {
		_, err = client.Chatter(model.Named(ctx, e.Model.Small))
		all = append(all, e.verdict("small", e.Model.Small, e.orUnreachable(e.Model.Small, err)))
	}
	return append(all, e.filter()...)
}
