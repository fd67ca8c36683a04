package app_test

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/nod/nod/adapters/slack"
	"github.com/nod/nod/adapters/telegram"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/fake/fakeslack"
	"github.com/nod/nod/internal/fake/faketelegram"
	"github.com/nod/nod/internal/stage/stagetest"
)

// crowd is many people on both platforms, served by the real adapters and an instant model that echoes.
// The platforms' own rates are lifted: they would be all that was measured.
type crowd struct {
	telegram *faketelegram.Server
	slack    *fakeslack.Server
}

var owl = regexp.MustCompile(`owl \d+`)

func newCrowd(tb testing.TB, people int) crowd {
	tb.Helper()
	c := crowd{faketelegram.New("1:token"), fakeslack.New("xoxb-1", "xapp-1")}
	tb.Cleanup(c.telegram.Close)
	tb.Cleanup(c.slack.Close)
	r := stagetest.New(tb, stagetest.OpenPlanner, stagetest.With(func(o *app.Options) {
		o.Adapters = []bot.Adapter{
			telegram.New(telegram.Options{Token: "1:token", APIURL: c.telegram.URL, RateUnit: time.Nanosecond}),
			slack.New(slack.Options{BotToken: "xoxb-1", AppToken: "xapp-1", APIURL: c.slack.APIURL, RateScale: math.Inf(1)}),
		}
		for n := 1; n <= people; n++ {
			o.Allow["telegram"], o.Allow["slack"] = append(o.Allow["telegram"], strconv.Itoa(n)), append(o.Allow["slack"], fmt.Sprint("U", n))
		}
	}))
	r.Model.Respond(func(request fakeollama.Request) fakeollama.Answer {
		all := owl.FindAllString(request.Last().Content, -1)
		if len(all) == 0 {
			return stagetest.Says("Owls were discussed.")
		}
		return stagetest.Says("That is " + all[len(all)-1] + ".")
	})
	require.NoError(tb, c.slack.WaitConnected(tb.Context()))
	return c
}

// say has a person write: an odd one on Telegram, an even one on Slack.
func (c crowd) say(person, n int) {
	if text := fmt.Sprint("tell me about owl ", n); person%2 == 1 {
		c.telegram.Say(faketelegram.User{ID: int64(person), Name: "P"}, text)
	} else {
		c.slack.DM(fmt.Sprint("U", person), text)
	}
}

func (c crowd) answers(person int) (all []string) {
	for _, m := range c.telegram.BotMessages(int64(person)) {
		all = append(all, owl.FindAllString(m.Text, -1)...)
	}
	for _, m := range c.slack.BotMessages(fakeslack.DMChannel(fmt.Sprint("U", person))) {
		all = append(all, owl.FindAllString(m.Text, -1)...)
	}
	return all
}

// rush has everybody write three messages at once, while one send in ten is refused or cut off and the connections drop.
func rush(tb testing.TB, people int) {
	tb.Helper()
	c, want := newCrowd(tb, people), []string{"owl 1", "owl 2", "owl 3"}
	for range people * len(want) / 40 {
		c.telegram.FailAfter("sendMessage", 9, faketelegram.TooManyRequests(1))
		c.telegram.FailAfter("sendMessage", 9, faketelegram.Dropped())
		c.slack.Fail("chat.postMessage", append(make([]fakeslack.Failure, 9), fakeslack.Failure{RetryAfter: time.Second})...)
		c.slack.Fail("chat.postMessage", append(make([]fakeslack.Failure, 9), fakeslack.Failure{Status: 503})...)
	}
	for n := range want {
		for person := 1; person <= people; person++ {
			c.say(person, n+1)
		}
		if n == 1 {
			c.telegram.Fail("getUpdates", faketelegram.Dropped())
			c.slack.Drop()
		}
	}
	for person := 1; person <= people; person++ {
		require.Eventually(tb, func() bool { return len(c.answers(person)) >= len(want) }, 10*time.Minute, 2*time.Millisecond, "person %d", person)
	}
	for person := 1; person <= people; person++ {
		require.Equal(tb, want, c.answers(person), "person %d", person)
	}
}

func TestACrowdLosesAndReordersNothing(t *testing.T) {
	t.Parallel()
	rush(t, 40)
}

func BenchmarkAThousandConversations(b *testing.B) {
	for b.Loop() {
		rush(b, 1000)
	}
}

// BenchmarkOwnShare times a message from its posting to its answer on the Telegram stand-in, with nothing else going on.
func BenchmarkOwnShare(b *testing.B) {
	const people = 50
	c := newCrowd(b, 2*people)
	var took []time.Duration
	for n := 0; b.Loop(); n++ {
		person, began := 2*(n%people)+1, time.Now()
		c.say(person, n)
		_, err := c.telegram.Await(context.Background(), int64(person), func(m faketelegram.Message) bool { return m.Text == fmt.Sprintf("That is owl %d.", n) })
		require.NoError(b, err)
		took = append(took, time.Since(began))
		time.Sleep(20 * time.Millisecond) // the last reply's bookkeeping
	}
	slices.Sort(took)
	b.ReportMetric(took[len(took)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(took[len(took)*95/100].Seconds()*1000, "p95-ms")
}
