package agent_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
)

const (
	mailArgs    = `{"to": "kim@example.org", "subject": "Report", "body": "The report is ready."}`
	mailCommand = "/tool send_email " + mailArgs
	mailRequest = "email kim@example.org that the report is ready"
	question    = "Send this email?"
)

var calls, says = stagetest.Calls, stagetest.Says

// plain starts a parallel test of a bot whose planner is the guided one.
func plain(t *testing.T, options ...stagetest.Option) *stagetest.Rig {
	t.Helper()
	t.Parallel()
	return stagetest.New(t, options...)
}

// scripted starts a parallel test of a bot that puts every message to the scripted model.
func scripted(t *testing.T, options ...stagetest.Option) *stagetest.Rig {
	t.Helper()
	return plain(t, append(options, stagetest.OpenPlanner)...)
}

var confirmLocal = stagetest.With(func(o *app.Options) { o.Settings.Confirm.Local = true })

func mailCard(t *testing.T, r *stagetest.Rig) stage.Post {
	t.Helper()
	card := r.Say(mailCommand).Last()
	require.Equal(t, []string{"Send", "Edit", "Allow for an hour", "Always, for this recipient", "Cancel"}, card.Labels(), card.Text)
	return card
}

// held returns an answer that the model keeps back, and what lets it go.
func held(answer fakeollama.Answer) (fakeollama.Answer, func()) {
	release := make(chan struct{})
	answer.Block = release
	return answer, func() { close(release) }
}

func untilAsked(r *stagetest.Rig, times int) {
	r.Until("the model is asked", func() bool { return len(r.Model.Requests()) >= times })
}

// toolResults returns what the model has been told of its calls, by its latest request.
func toolResults(r *stagetest.Rig) []string {
	var results []string
	requests := r.Model.Requests()
	for _, message := range requests[len(requests)-1].Messages {
		if message.Role == "tool" {
			results = append(results, message.Content)
		}
	}
	return results
}

func facts(r *stagetest.Rig) []string {
	var texts []string
	for _, fact := range stagetest.Stored[memory.Fact](r, "fact/") {
		texts = append(texts, fact.Text)
	}
	return texts
}

func steps(reply stagetest.Reply) string {
	var all []string
	for _, step := range reply.Report.Steps {
		all = append(all, step.Tool+":"+string(step.Status))
	}
	return strings.Join(all, " ")
}

type probeArgs struct {
	N int `json:"n,omitempty"`
}

// probe installs a tool named so, which does what a test needs. It is a read unless spec says otherwise.
func probe(run func(context.Context, probeArgs) (tools.Result, error), spec ...func(*tools.Spec)) stagetest.Option {
	def := tools.Definition[probeArgs, probeArgs]{
		Spec:    tools.Spec{Name: "probe", Description: "Look something up.", Effect: tools.Read},
		Prepare: tools.AsGiven[probeArgs],
		Preview: func(tools.Caller, probeArgs) string { return "" },
		Run:     func(ctx context.Context, _ tools.Call, args probeArgs) (tools.Result, error) { return run(ctx, args) },
	}
	for _, change := range spec {
		change(&def.Spec)
	}
	return stagetest.Tools(tools.New(def))
}

func gives(result tools.Result) func(context.Context, probeArgs) (tools.Result, error) {
	return func(context.Context, probeArgs) (tools.Result, error) { return result, nil }
}
