package plan

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/nod/nod/internal/model"
)

// probeVersion is part of the cache key. Change it with the probe.
const probeVersion = "1"

// capable reports whether the open planner may be used, and probes the model if that is not known yet.
func (j *job) capable(ctx context.Context) bool {
	if j.mode != Auto {
		return false
	}
	passed, err := j.probe(ctx, j.chat)
	return err == nil && passed
}

// knownCapable is capable without the wait for a probe.
func (j *job) knownCapable(ctx context.Context) bool {
	if j.mode != Auto {
		return false
	}
	info, err := j.model.Chatter(ctx)
	passed, _ := j.recallProbe(info)
	return err == nil && passed
}

// Probe reports whether the chat model calls tools well enough for the open planner.
// The answer is remembered for each model. It yields to people who are waiting.
func (p *Planner) Probe(ctx context.Context) (bool, error) {
	return p.probe(ctx, func(ctx context.Context, request model.Request) (model.Reply, error) {
		request.Background = true
		return p.model.Chat(ctx, request)
	})
}

func (p *Planner) recallProbe(info model.Info) (passed, known bool) {
	if value, ok := p.probed.Load(info.Name + info.ID); ok {
		return value == true, true
	}
	if known = p.cache.Load(&passed, "probe", probeVersion, info.Name, info.ID); known {
		p.probed.Store(info.Name+info.ID, passed)
	}
	return passed, known
}

func (p *Planner) probe(ctx context.Context, chat func(context.Context, model.Request) (model.Reply, error)) (bool, error) {
	info, err := p.model.Chatter(ctx)
	if err != nil || !info.Tools {
		return false, err
	}
	if passed, known := p.recallProbe(info); known {
		return passed, nil
	}
	passed := true
	for _, trial := range trials() {
		reply, err := chat(ctx, model.Request{Messages: trial.messages, Tools: trialTools(), MaxTokens: 100})
		if err != nil && !errors.Is(err, model.ErrUnsupported) {
			return false, fmt.Errorf("probe the model: %w", err)
		}
		if passed = err == nil && trial.passedBy(reply); !passed {
			break
		}
	}
	p.probed.Store(info.Name+info.ID, passed)
	p.cache.Save(passed, "probe", probeVersion, info.Name, info.ID)
	return passed, nil
}

// trial is one question of the probe, on made-up tools. The hardest come first, so that a weak model fails soon.
type trial struct {
	messages []model.Message
	// tool must be called with these words in its arguments; if it is empty, none may be.
	tool  string
	holds []string
}

func trials() []trial {
	user := func(text string) model.Message { return model.Message{Role: model.User, Content: text} }
	return []trial{
		{[]model.Message{
			user("Look up who owns parcel K7, then notify them that it has arrived."),
			{Role: model.Assistant, Calls: []model.Call{{Name: "parcel_owner", Args: json.RawMessage(`{"parcel":"K7"}`)}}},
			{Role: model.Result, Tool: "parcel_owner", Content: "The owner is user u4821."},
		}, "notify_user", []string{"u4821"}},
		{[]model.Message{user("包裹 M52 是谁的？")}, "parcel_owner", []string{"M52"}},
		{[]model.Message{user("Thanks, that is all for today.")}, "", nil},
		{[]model.Message{user("告诉用户 u77 仓库周五关门")}, "notify_user", []string{"u77", "周五"}},
	}
}

func trialTools() []model.Tool {
	return []model.Tool{
		{Name: "parcel_owner", Description: "Find the owner of a parcel.", Schema: json.RawMessage(
			`{"type":"object","properties":{"parcel":{"type":"string"}},"required":["parcel"]}`)},
		{Name: "notify_user", Description: "Send a user a message.", Schema: json.RawMessage(
			`{"type":"object","properties":{"user":{"type":"string"},"text":{"type":"string"}},"required":["user","text"]}`)},
	}
}

func (t trial) passedBy(reply model.Reply) bool {
	if t.tool == "" {
		return len(reply.Calls) == 0 && reply.Content != "" && !machineText.MatchString(reply.Content)
	}
	if len(reply.Calls) != 1 || reply.Calls[0].Name != t.tool {
		return false
	}
	args := fmt.Sprint(valuesOf(reply.Calls[0].Args))
	for _, word := range t.holds {
		if !strings.Contains(args, word) {
			return false
		}
	}
	return true
}
