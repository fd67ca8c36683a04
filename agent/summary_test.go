package agent_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/tools"
)

const smallWindow = 2048

var narrow = stagetest.With(func(o *app.Options) { o.Settings.Model.Context = smallWindow })

type workKey struct{}

// countedStore counts the records that the handlers of runs read. The test's own polling is left out.
type countedStore struct {
	store.Store
	reads *atomic.Int64
}

type countedTx struct {
	store.Tx
	reads *atomic.Int64
}

func (s countedStore) Work(ctx context.Context, handlers map[string]store.Handler) error {
	return s.Store.Work(context.WithValue(ctx, workKey{}, true), handlers)
}

func (s countedStore) counting(ctx context.Context, use func(store.Tx) error) func(store.Tx) error {
	if ctx.Value(workKey{}) == nil {
		return use
	}
	return func(tx store.Tx) error { return use(countedTx{tx, s.reads}) }
}

func (s countedStore) View(ctx context.Context, read func(store.Tx) error) error {
	return s.Store.View(ctx, s.counting(ctx, read))
}

func (s countedStore) Update(ctx context.Context, write func(store.Tx) error) error {
	return s.Store.Update(ctx, s.counting(ctx, write))
}

func (t countedTx) Get(key string) ([]byte, error) {
	t.reads.Add(1)
	return t.Tx.Get(key)
}

func (t countedTx) Scan(prefix string, visit func(string, []byte) bool) error {
	return t.Tx.Scan(prefix, func(key string, value []byte) bool { t.reads.Add(1); return visit(key, value) })
}

func (t countedTx) ScanBack(prefix string, visit func(string, []byte) bool) error {
	return t.Tx.ScanBack(prefix, func(key string, value []byte) bool { t.reads.Add(1); return visit(key, value) })
}

func promptTokens(request fakeollama.Request) int {
	return model.Tokens(request.Text() + string(tools.JSON(request.Tools)))
}

func lastPrompt(r *stagetest.Rig) string {
	requests := r.Model.Requests()
	return requests[len(requests)-1].Text()
}

func agreeable(r *stagetest.Rig) {
	r.Model.Respond(func(fakeollama.Request) fakeollama.Answer { return says("I see, go on.") })
}

// untilSummedUp talks until the prompt has a summary.
func untilSummedUp(t *testing.T, r *stagetest.Rig) {
	t.Helper()
	for n := 0; n == 0 || !strings.Contains(lastPrompt(r), "Notes on the earlier"); n++ {
		require.Less(t, n, 60)
		r.Say(fmt.Sprintf("here comes chapter %d of the long tale of the lighthouse", n))
	}
}

func untilFinal(r *stagetest.Rig) {
	type summary struct{ Notes []struct{ Final bool } }
	r.Wait(3 * time.Minute)
	r.Until("the model has had its try", func() bool { return stagetest.Stored[summary](r, "summary/")[0].Notes[0].Final })
}

func TestTheFiveHundredthTurnCostsNoMoreThanTheFiftieth(t *testing.T) {
	var count atomic.Int64
	r := scripted(t, narrow, stagetest.With(func(o *app.Options) {
		o.WrapStore = func(s store.Store) store.Store { return countedStore{s, &count} }
	}))
	agreeable(r)
	var tokens, reads []int
	var before string
	changes := 0
	for turn := range 500 {
		count.Store(0)
		reply := r.Say(fmt.Sprintf("here comes chapter %03d of the long tale of the lighthouse", turn))
		require.Equal(t, "I see, go on.", reply.Text())
		requests := r.Model.Requests()
		require.Len(t, requests, turn+1, "no reply waits for a summary")
		request := requests[turn]
		tokens, reads = append(tokens, promptTokens(request)), append(reads, int(count.Load()))
		if turn > 0 {
			require.Contains(t, request.Text(), fmt.Sprintf("chapter %03d", turn-1))
		}
		if !strings.HasPrefix(request.Text(), before) {
			changes++
		}
		before = fakeollama.Request{Messages: request.Messages[:len(request.Messages)-1]}.Text()
	}

	// The cost rises and falls between summaries, so the dearest turns are compared.
	assert.LessOrEqual(t, slices.Max(tokens), smallWindow*7/10)
	assert.LessOrEqual(t, slices.Max(tokens[450:]), slices.Max(tokens[:50]))
	assert.LessOrEqual(t, slices.Max(reads[450:]), slices.Max(reads[:50])+8, "a sender may wake once more or less")
	assert.LessOrEqual(t, changes, 500/4)
	t.Log("tokens", tokens[49], tokens[499], "reads", reads[49], reads[499], "changes of prefix", changes)
}

func TestTheModelsSummaryReplacesTheDigestOnlyIfItIsFaithful(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		answer fakeollama.Answer
		want   string
	}{
		"faithful":        {says("The user plans a wedding in Porto for 80 guests."), "> The user plans a wedding in Porto for 80 guests."},
		"invented figure": {says("The user plans a wedding in Porto for 95 guests."), "> The user said"},
		"off the subject": {says("Paris is the capital of France, famous for museums."), "> The user said"},
		"a copy":          {says("User: our wedding plan: Porto, with 80 guests"), "> The user said"},
		"down":            {fakeollama.Answer{Status: 500}, "> The user said"},
	} {
		t.Run(name, func(t *testing.T) {
			r := scripted(t, narrow)
			agreeable(r)
			r.Say("our wedding plan: Porto, with 80 guests")
			untilSummedUp(t, r)
			assert.Contains(t, lastPrompt(r), "Porto")

			r.Model.Queue(c.answer)
			untilFinal(r)
			r.Say("and so on")
			assert.Contains(t, lastPrompt(r), c.want)

			r.Say("/new")
			r.Say("and so on")
			assert.NotContains(t, lastPrompt(r), "Porto")
		})
	}
}

func TestAnOpenCardOutlivesTheSummary(t *testing.T) {
	r := scripted(t, narrow)
	agreeable(r)
	r.Model.Queue(calls("send_email", mailArgs))
	card := r.Say(mailRequest).Last()

	untilSummedUp(t, r)
	assert.Contains(t, lastPrompt(r), question)

	r.Tap(card, "Cancel")
	r.Say("and so on")
	assert.NotContains(t, lastPrompt(r), question)
}

func TestASummaryOfOutsideTextMakesALocalChangeAsk(t *testing.T) {
	r := scripted(t, narrow, page)
	agreeable(r)
	r.Model.Queue(calls("probe", ""), says(pageText))
	r.Say("read the page")
	untilSummedUp(t, r)
	require.NotContains(t, lastPrompt(r), pageText)

	r.Model.Queue(calls("set_reminder", `{"when": "2pm", "text": "visit"}`))

	assert.Contains(t, r.Say("at 2pm then").Last().Labels(), "Cancel")
	assert.Empty(t, r.Scheduled())
}

func TestLongResultsAreShortenedToFitAndStayWholeInTheJournal(t *testing.T) {
	long := strings.Repeat("很长的结果", 2000)
	r := scripted(t, narrow, probe(gives(tools.Result{Card: "Found.", Brief: long, Data: tools.JSON(long)})))
	r.Model.Queue(calls("probe", `{"n": 1}`, "probe", `{"n": 2}`, "probe", `{"n": 3}`), says("They are long."))

	reply := r.Say("look three things up")

	assert.Len(t, toolResults(r), 3)
	assert.Less(t, promptTokens(r.Model.Requests()[1]), smallWindow-400)
	assert.JSONEq(t, string(tools.JSON(long)), string(reply.Report.Steps[2].Data))
}
