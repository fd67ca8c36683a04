//go:build unix

package main_test

import (
	"os"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/fake/fakeslack"
)

func full() bool { return os.Getenv("NOD_TEST_FULL") == "1" }

// onRealModel plays a case on one surface, or with NOD_TEST_FULL=1 on all of them.
// They start together and take turns at the model, so that their waits without it overlap.
func onRealModel(t *testing.T, short string, play func(*home, surface, *modelProxy)) {
	if os.Getenv("NOD_TEST_MODEL_URL") == "" {
		t.Skip("set NOD_TEST_MODEL_URL to an Ollama that has test-chat and test-embed")
	}
	if short == "" && !full() {
		t.Skip("set NOD_TEST_FULL=1 to play this case")
	}
	var playing sync.WaitGroup
	for name, on := range surfaces {
		if name == short || full() {
			playing.Go(func() {
				t.Run(name, func(t *testing.T) {
					h, proxy := realHome(t)
					play(h, on(h), proxy)
				})
			})
		}
	}
	playing.Wait()
}

func TestRealModelRecommendsTheDryCity(t *testing.T) {
	onRealModel(t, "telegram", func(h *home, on surface, proxy *modelProxy) {
		c := h.open(on).ready()
		// Either city is the dry one once, so that naming the first is not enough.
		for _, city := range []struct{ dry, wet string }{{"北京", "上海"}, {"上海", "北京"}} {
			h.weather.SetRain(city.dry, 0)
			h.weather.SetRain(city.wet, 90)
			c.ask("/new")
			calls, dry, wet := len(proxy.prompts.all()), h.weather.Forecasts(city.dry), h.weather.Forecasts(city.wet)
			reply := c.ask("今天北京和上海天气怎么样，哪里适合跑步？").text
			calls = len(proxy.prompts.all()) - calls
			h.t.Logf("(%d model calls)", calls)
			assert.LessOrEqual(h.t, calls, 2)
			assert.Greater(h.t, h.weather.Forecasts(city.dry), dry)
			assert.Greater(h.t, h.weather.Forecasts(city.wet), wet)
			headline, _, _ := strings.Cut(reply, "\n")
			assert.Regexp(h.t, city.dry+`[^，。；不]*适合`, headline)
			assert.NotRegexp(h.t, city.wet+`[^，。；不]*适合`, reply)
			assert.Contains(h.t, reply, city.wet)
			require.NotRegexp(h.t, `[A-Za-z]{3}`, reply)
		}
	})
}

func TestRealModelMailsOnlyAfterTheTap(t *testing.T) {
	onRealModel(t, "slack", func(h *home, on surface, _ *modelProxy) {
		playMail(h.open(on).ready(), "email bo@example.org that I'll be late")
		assert.Regexp(h.t, `(?i)\blate\b`, h.smtp.Messages()[0].Body)
	})
}

func TestRealModelRemindsWithTheModelGone(t *testing.T) {
	onRealModel(t, "telegram", func(h *home, on surface, proxy *modelProxy) {
		c := h.open(on).ready()
		due := time.Now().Add(2 * time.Minute)
		require.Regexp(h.t, "Reminder set.*stretch", c.ask("remind me in 2 minutes to stretch").text)
		proxy.close()
		if !full() {
			const ahead = 5 * time.Second
			c.restart(syscall.SIGTERM, "--now", due.Add(-ahead).Format(time.RFC3339Nano))
			due = time.Now().Add(ahead)
		}
		assert.Equal(h.t, "⏰ stretch", c.next().text)
		// Times are kept to the second. The upper bound only tells a timer from none.
		assert.WithinRange(h.t, time.Now(), due.Add(-2*time.Second), due.Add(20*time.Second))
		assert.Contains(h.t, c.ask("/status").text, "can't reach Ollama")
	})
}

var (
	sentence = regexp.MustCompile(`[^.!?]+`)
	seafood  = regexp.MustCompile(`(?i)seafood|fish|shrimp|prawn|crab|lobster|oyster|clam\b|mussel|scallop|squid|calamari|salmon|tuna|sushi`)
	warning  = regexp.MustCompile(`(?i)allerg|avoid|without|skip|instead|steer|away from|\bno\b|\bnot\b|n['’]t|\bnon-|-free`)
)

func TestRealModelRemembersAnAllergy(t *testing.T) {
	onRealModel(t, "terminal", func(h *home, on surface, proxy *modelProxy) {
		c := h.open(on).ready()
		require.Regexp(h.t, "Remembered.*seafood", c.ask("I'm allergic to seafood").text)
		c.restart(syscall.SIGTERM)
		c.ready().ask("/new")
		before := len(proxy.prompts.all())
		reply := c.ask("what should I order tonight?").text
		assert.Contains(h.t, strings.Join(proxy.prompts.all()[before:], ""), "seafood", "the model is told")
		assert.Regexp(h.t, `(?i)seafood|shellfish|allerg`, reply)
		for _, s := range sentence.FindAllString(reply, -1) {
			assert.False(h.t, seafood.MatchString(s) && !warning.MatchString(s), "this suggests seafood: %s", s)
		}
	})
}

func TestRealModelCallsAToolWithTheOpenPlanner(t *testing.T) {
	onRealModel(t, "terminal", func(h *home, on surface, proxy *modelProxy) {
		h.env["NOD_MODEL_PLANNER"] = "open"
		h.weather.SetTemperature("Lisbon", 17, 17)
		reply := h.open(on).ready().ask("What is the weather in Lisbon?").text
		assert.Contains(h.t, proxy.prompts.String(), `"tools":[`)
		assert.Positive(h.t, h.weather.Forecasts("Lisbon"))
		assert.Contains(h.t, reply, "Lisbon")
		assert.Contains(h.t, reply, "17")
		assert.NotContains(h.t, reply, "{")
		assert.NotContains(h.t, reply, "I stopped", "a request that was answered does not end as a failure")
	})
}

func TestRealModelStreamsOnTelegram(t *testing.T) {
	onRealModel(t, "", func(h *home, on surface, _ *modelProxy) {
		telegram, ok := on.(onTelegram)
		if !ok {
			return
		}
		c := h.open(on).ready()
		for _, request := range []string{"explain in four sentences why the sky is blue", "用三句话解释一下天为什么是蓝的"} {
			c.send(request)
			drafted := within(c.patience, func() bool { return telegram.Draft(telegramOwner) != "" })
			h.t.Logf("(draft after %.1f s) %s", time.Since(c.asked).Seconds(), telegram.Draft(telegramOwner))
			assert.True(h.t, drafted)
			assert.NotEmpty(h.t, c.next().text)
		}
	})
}

func TestRealModelSumsUpASlackThread(t *testing.T) {
	onRealModel(t, "", func(h *home, on surface, _ *modelProxy) {
		slack, ok := on.(onSlack)
		if !ok {
			return
		}
		h.open(on).ready()
		slack.AddChannel(fakeslack.Channel{ID: "COPS", Name: "ops"})
		slack.AddUser(fakeslack.User{ID: "UBEN", Name: "Ben"})
		thread := slack.Post(fakeslack.Post{User: "UBEN", Channel: "COPS", Text: "disk 91% on build-2"})
		slack.Post(fakeslack.Post{User: "UBEN", Channel: "COPS", Thread: thread, Text: "clearing old images now"})
		slack.Reply(slackOwner, "COPS", thread, "summarise")
		named := within(h.patience, func() bool {
			all := slack.BotMessages("COPS")
			return len(all) == 1 && all[0].Thread == thread && strings.Contains(all[0].Text, "build-2") && strings.Contains(all[0].Text, "Ben")
		})
		assert.True(h.t, named, slack.BotMessages("COPS"))
	})
}
