package agent_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/tools"
)

// shop is a probe whose n of 0 lists so many products, and whose other n is a product's stock. A negative one fails.
func shop(products int) stagetest.Option {
	return probe(func(_ context.Context, args probeArgs) (tools.Result, error) {
		if args.N < 0 {
			return tools.Result{}, &tools.Error{Code: tools.Failed, Text: "The shop is shut."}
		}
		if args.N > 0 {
			return tools.Result{Card: fmt.Sprintf("product %d: %d left", args.N, args.N*3), Data: tools.JSON(map[string]int{"left": args.N * 3})}, nil
		}
		var rows []map[string]int
		for n := range products {
			rows = append(rows, map[string]int{"sku": n + 1})
		}
		return tools.Result{Card: "the best sellers", Data: tools.JSON(map[string]any{"rows": rows})}, nil
	})
}

const restock = `[
	{"id": "top", "tool": "probe", "label": "Best sellers", "quiet": true},
	{"id": "stock", "tool": "probe", "label": "Stock", "quiet": true, "each": "top", "with": {"n": "${item.sku}"}},
	{"tool": "send_email", "if": "any(stock.items, .data.left < %d)", "args": {"to": "buy@example.org", "subject": "Low"},
	 "with": {"body": "${map(filter(stock.items, .data.left < %[1]d), .text)}"}}]`

func TestAPlanRunsForEachItemAndMailsWhatMeetsItsCondition(t *testing.T) {
	r := plain(t, shop(12), stagetest.Routine("restock", fmt.Sprintf(restock, 7)))

	card := r.Say("/tool restock").Last()
	list := r.Chat.Shown()[0]
	assert.Equal(t, "restock\n✅ Best sellers\n✅ Stock (12/12)\n👉 Send an email", list.Text)
	assert.Equal(t, []string{"Stop"}, list.Labels())
	r.Restart(time.Minute)
	done := r.Tap(card, "Send")

	require.Len(t, r.SMTP.Messages(), 1)
	assert.Equal(t, "product 1: 3 left\nproduct 2: 6 left", strings.TrimSpace(strings.ReplaceAll(r.SMTP.Messages()[0].Body, "\r", "")))
	assert.Equal(t, agent.Done, done.Report.Status)
	assert.Len(t, r.Chat.Shown(), 2, "one checklist and one card")
	assert.Contains(t, r.Now(list).Text, "✅ Send an email")
	assert.Empty(t, r.Now(list).Buttons)
	assert.Empty(t, r.Model.Requests())
}

func TestAStepWhoseConditionFailsIsSkipped(t *testing.T) {
	r := plain(t, shop(3), stagetest.Routine("restock", fmt.Sprintf(restock, 1)))
	reply := r.Say("/tool restock")
	assert.Equal(t, agent.Done, reply.Report.Status)
	assert.Equal(t, "restock\n✅ Best sellers\n✅ Stock (3/3)", reply.Report.Reply)
	assert.Empty(t, r.SMTP.Messages())
}

func TestTooManyItemsAreRefused(t *testing.T) {
	r := plain(t, shop(51), stagetest.Routine("restock", fmt.Sprintf(restock, 7)))
	assert.Contains(t, r.Say("/tool restock").Report.Reply, "would have to run 51 times")
}

func TestARoutineThatCallsItselfEnds(t *testing.T) {
	r := plain(t, stagetest.Routine("again", `[{"tool": "again"}]`))
	assert.Contains(t, r.Say("/tool again").Report.Reply, "more than three deep")
}

func TestIndependentStepsRunSideBySideAndAQuickAnswerReplacesTheChecklist(t *testing.T) {
	var both sync.WaitGroup
	both.Add(2)
	r := plain(t, probe(func(_ context.Context, args probeArgs) (tools.Result, error) {
		both.Done()
		both.Wait()
		return tools.Result{Card: fmt.Sprint("found ", args.N)}, nil
	}), stagetest.Routine("pair", `[{"tool": "probe", "label": "One", "args": {"n": 1}}, {"tool": "probe", "label": "Two", "args": {"n": 2}}]`))
	r.Say("/tool pair")
	require.Len(t, r.Chat.Shown(), 1)
	assert.Equal(t, "found 1\n\nfound 2", r.Chat.Shown()[0].Text)
}

func TestAFailedStepIsReplacedOrGivenUpWithWhatNeedsIt(t *testing.T) {
	const first, last = `[{"id": "a", "tool": "probe", "label": "Ask", "args": {"n": -1}%s},`, `{"tool": "set_reminder", "args": {"when": "5pm"}, "with": {"text": "see ${a}"}}]`
	r := plain(t, shop(0), stagetest.Routine("given_up", fmt.Sprintf(first, "")+last), stagetest.Routine("optional", fmt.Sprintf(first, `, "optional": true, "quiet": true`)+last),
		stagetest.Routine("replaced", fmt.Sprintf(first, "")+`{"tool": "probe", "instead_of": "a", "args": {"n": 2}},`+last))

	reply := r.Say("/tool given_up")
	assert.Equal(t, agent.Failed, reply.Report.Status)
	assert.Contains(t, reply.Report.Reply, "❌ Ask\n➖ Set a reminder: not done")
	assert.Contains(t, reply.Report.Reply, "The shop is shut.")
	assert.Empty(t, r.Scheduled())

	for name, want := range map[string]string{"replaced": "see product 2: 6 left", "optional": "see"} {
		reply = r.Say("/tool " + name)
		assert.Equal(t, agent.Done, reply.Report.Status, name)
		assert.NotContains(t, reply.Report.Reply, "shut", name)
		assert.Equal(t, want, r.Scheduled()[0].Text)
		r.Say("/undo")
	}
}

const asking = `[{"id": "sky", "tool": "get_weather", "quiet": true}, {"tool": "send_email", "args": {"to": "kim@example.org"}, "with": {"body": "${sky}"}}]`

func TestAPlanGoesOnWithTheAnswerToItsQuestion(t *testing.T) {
	r := plain(t, stagetest.Routine("tell_kim", asking))
	assert.Equal(t, agent.Waiting, r.Say("/tool tell_kim").Report.Status)

	card := r.Say("Oslo")
	assert.Equal(t, agent.Waiting, card.Report.Status)
	assert.Contains(t, card.Report.Reply, "Oslo")
	r.Say("send it to bo@example.org instead")
	assert.Contains(t, r.Now(r.UntilSaid(question)).Text, "Replaced")
	shown := r.Chat.Shown()
	assert.Equal(t, agent.Done, r.Tap(shown[len(shown)-1], "Send").Report.Status)

	require.Len(t, r.SMTP.Messages(), 1)
	assert.Equal(t, []string{"bo@example.org"}, r.SMTP.Messages()[0].To)
	assert.Contains(t, r.SMTP.Messages()[0].Body, "Oslo")
}

// slow returns a plan whose first step waits to be released.
func slow(t *testing.T) (r *stagetest.Rig, release func()) {
	t.Helper()
	gate := make(chan struct{})
	r = plain(t, probe(func(ctx context.Context, _ probeArgs) (tools.Result, error) {
		select {
		case <-gate:
		case <-ctx.Done():
		}
		return tools.Result{Card: "the figures"}, ctx.Err()
	}), stagetest.Routine("report", `[{"id": "a", "tool": "probe"}, {"tool": "send_email", "args": {"to": "kim@example.org"}, "with": {"body": "${a}"}},
		{"tool": "set_reminder", "args": {"when": "3pm"}, "with": {"text": "read ${a}"}}]`))
	r.Post(stage.Direct(stage.Owner, "/tool report"))
	r.UntilSaid("▫️")
	return r, func() { close(gate) }
}

func TestAMessageSteersARunningPlan(t *testing.T) {
	for _, words := range [][2]string{{"skip the email", "make it 4pm"}, {"actually don't mail Kim", "no, 4pm"}, {"邮件不用发了", "改成下午四点"}} {
		t.Run(words[0], func(t *testing.T) {
			r, release := slow(t)
			for _, text := range words {
				receipt := r.Post(stage.Direct(stage.Owner, text))
				r.Until("it is taken in", func() bool {
					report, err := r.App.Bot.Report(t.Context(), receipt.Run)
					return err == nil && report.Reply != ""
				})
			}
			release()
			r.Wait(0)
			require.Len(t, r.Scheduled(), 1)
			assert.Equal(t, "read the figures", r.Scheduled()[0].Text)
			assert.Equal(t, 16, r.Scheduled()[0].Next.In(stagetest.Start().Location()).Hour())
			assert.Contains(t, r.Chat.Shown()[0].Text, "➖ Send an email: left out")
			assert.NotContains(t, fmt.Sprint(r.Chat.Log()), question)
		})
	}
}

func TestTheStopButtonEndsAPlan(t *testing.T) {
	r, _ := slow(t)
	list := r.Chat.Shown()[0]
	assert.Contains(t, r.Post(r.TapOf(stage.Guest, list, "Stop")).Notice, "Only Ann")
	assert.Contains(t, r.Tap(list, "Stop").Text(), "Stopped. Nothing was changed.")
	assert.Contains(t, r.Now(list).Text, "➖ Set a reminder: stopped")
	assert.Empty(t, r.Now(list).Buttons)
	assert.Empty(t, r.Scheduled())
}

func TestAModelWritesAPlanAndRevisesIt(t *testing.T) {
	r := scripted(t, shop(4))
	r.Model.Queue(
		calls("make_plan", `{"steps": [{"id": "top", "tool": "probe"}, {"id": "s", "tool": "probe", "each": "${tops}", "args": {"n": "${item.sku}"}}]}`),
		calls("make_plan", `{"steps": [{"id": "s", "tool": "probe", "each": "top", "if": "item.sku > 2", "args": {"n": "${item.sku}"}}]}`),
		says("There are 999 left."), says("There are 9 and 12 left."))

	reply := r.Say("look up our best sellers, then check the weather for each")

	requests := r.Model.Requests()
	assert.Contains(t, requests[0].ToolNames(), "make_plan")
	assert.Contains(t, requests[1].Text(), `no earlier step has the id "tops"`)
	assert.Contains(t, requests[2].Last().Content, "product 3: 9 left\n\nproduct 4: 12 left\n\nThe user's request: look up our best sellers")
	assert.Contains(t, requests[3].Last().Content, "No result says this: 999")
	assert.Equal(t, "There are 9 and 12 left.", reply.Last().Text)
}
