package bot_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/internal/testserver"
)

// crashing is a bot that crashes once, and is then started again.
type crashing struct {
	*stagetest.Rig
	t *testing.T
}

// atEveryWrite plays a conversation with a crash just before its first write, then just after, and so on to its last.
// Postgres, on which a play takes longer, gets every fifth write unless NOD_TEST_LONG is set.
func atEveryWrite(t *testing.T, play func(*testing.T, crashing), options ...stagetest.Option) {
	t.Parallel()
	every := func(t *testing.T, step int64, store func(*testing.T) stagetest.Option) {
		for write, blown := step, true; blown && !t.Failed(); write += step {
			for _, commits := range []bool{false, true} {
				fuse := &stagetest.Fuse{Write: write, Commits: commits}
				t.Run(fmt.Sprintf("write %d commits %v", write, commits), func(t *testing.T) {
					play(t, crashing{stagetest.New(t, append(options, store(t), fuse.Install)...), t})
				})
				blown = fuse.Blown()
			}
			require.True(t, blown || write > 6, "the conversation has only %d writes", write-1)
		}
	}
	t.Run("bbolt", func(t *testing.T) {
		every(t, 1, func(*testing.T) stagetest.Option { return func(*stagetest.Rig) {} })
	})
	t.Run("postgres", func(t *testing.T) {
		server, step := testserver.Postgres(t), int64(5)
		if os.Getenv("NOD_TEST_LONG") != "" {
			step = 1
		}
		every(t, step, func(t *testing.T) stagetest.Option { return stagetest.OnPostgres(server.Database(t)) })
	})
}

// survive does something until it gets through, with a restart after the crash.
func (c crashing) survive(do func(context.Context) error) {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.t.Context(), time.Minute)
	defer cancel()
	err := do(ctx)
	if errors.Is(err, stagetest.ErrCrashed) {
		require.NoError(c.t, errors.Join(c.Stop(), c.Start(context.Background())))
		err = do(ctx)
	}
	require.NoError(c.t, err)
}

// deliver is a platform: it passes an input again if, and only if, the bot did not accept it.
func (c crashing) deliver(in bot.Incoming) (receipt bot.Receipt) {
	c.t.Helper()
	c.survive(func(ctx context.Context) (err error) {
		receipt, err = c.Send(ctx, in)
		return err
	})
	c.survive(c.Settle)
	return receipt
}

func (c crashing) passUntil(at time.Time) {
	c.t.Helper()
	c.survive(func(ctx context.Context) error {
		if err := c.Settle(ctx); err != nil {
			return err
		}
		return c.Pass(ctx, at.Sub(c.Clock.Now()))
	})
}

func (c crashing) report(receipt bot.Receipt) (report agent.Report) {
	c.t.Helper()
	c.survive(func(ctx context.Context) (err error) {
		report, err = c.App.Bot.Report(ctx, receipt.Run)
		return err
	})
	return report
}

func (c crashing) reminders() (count int) {
	c.t.Helper()
	c.survive(func(ctx context.Context) error {
		entries, err := c.Schedules(ctx)
		count = len(entries)
		return err
	})
	return count
}

// lines returns what the chat shows. The crash may have doubled one line.
func (c crashing) lines() []string {
	c.t.Helper()
	var lines []string
	for _, post := range c.Chat.Shown() {
		lines = append(lines, post.Text)
	}
	once := slices.Compact(slices.Clone(lines))
	assert.LessOrEqual(c.t, len(lines), len(once)+1, lines)
	return once
}

// callThenSay scripts a model that makes a call and then answers, however often it is asked.
func callThenSay(c crashing, call fakeollama.Answer, answer string) {
	c.Model.Respond(func(request fakeollama.Request) fakeollama.Answer {
		if request.Last().Role == "tool" {
			return stagetest.Says(answer)
		}
		return call
	})
}

func TestAWeatherRequestIsAnsweredWhereverTheBotCrashes(t *testing.T) {
	atEveryWrite(t, func(t *testing.T, c crashing) {
		callThenSay(c, stagetest.Calls("get_weather", `{"place": "Oslo"}`), "It is dry in Oslo.")

		receipt := c.deliver(stage.Direct(stage.Owner, "how is Oslo today?"))

		assert.Equal(t, []string{"It is dry in Oslo."}, c.lines())
		report := c.report(receipt)
		assert.Equal(t, agent.Done, report.Status)
		assert.Len(t, report.Steps, 1)
		assert.LessOrEqual(t, len(c.Model.Requests())+c.Weather.Forecasts("Oslo"), 4, "only what was in flight is done again")
	}, stagetest.OpenPlanner)
}

func TestAReminderIsSetOnceAndFiresOnceWhereverTheBotCrashes(t *testing.T) {
	atEveryWrite(t, func(t *testing.T, c crashing) {
		c.deliver(stage.Direct(stage.Owner, "/remind in 20 min oven"))
		assert.Equal(t, 1, c.reminders())

		c.passUntil(stagetest.Start().Add(21 * time.Minute))
		c.passUntil(stagetest.Start().Add(48 * time.Hour))

		lines := c.lines()
		require.Len(t, lines, 2)
		assert.Regexp(t, "^Reminder set. .*10:2", lines[0])
		assert.Equal(t, "⏰ oven", lines[1])
		assert.Zero(t, c.reminders())
	}, stagetest.ModelDown)
}

func TestARepeatingReminderGoesOnWhereverTheBotCrashes(t *testing.T) {
	atEveryWrite(t, func(t *testing.T, c crashing) {
		c.deliver(stage.Direct(stage.Owner, "/remind every day at 11:00 stretch"))

		c.passUntil(stagetest.Start().Add(2 * time.Hour))

		lines := c.lines()
		require.Len(t, lines, 2)
		assert.Equal(t, "⏰ stretch", lines[1])
		assert.Equal(t, 1, c.reminders())
		seen := len(c.Chat.Log())
		c.passUntil(stagetest.Start().Add(26 * time.Hour))
		assert.Greater(t, len(c.Chat.Log()), seen, "it fires on the next day too")
	}, stagetest.ModelDown)
}

func TestAMailIsNeverSentTwiceWhereverTheBotCrashes(t *testing.T) {
	var doubts int
	t.Cleanup(func() {
		assert.Equal(t, 2, doubts, "only a crash between the start's record and the outcome's leaves a doubt")
	})
	atEveryWrite(t, func(t *testing.T, c crashing) {
		callThenSay(c, stagetest.Calls("send_email", `{"to": "kim@example.org", "body": "The report is ready."}`), "")
		receipt := c.deliver(stage.Direct(stage.Owner, "email kim@example.org that the report is ready"))
		require.Len(t, c.lines(), 1)
		card := c.Chat.Log()[len(c.Chat.Log())-1]
		assert.Empty(t, c.SMTP.Messages())

		c.deliver(c.TapOf(stage.Owner, card, "Send"))
		outcome := c.Now(card).Text
		c.deliver(c.TapOf(stage.Owner, card, "Send"))

		if c.report(receipt).Status == agent.Unknown {
			if c.Options.Settings.Store.PostgresURL == "" { // which gets every write
				doubts++
			}
			assert.Contains(t, outcome, "may or may not have happened")
			assert.LessOrEqual(t, len(c.SMTP.Messages()), 1)
		} else {
			assert.True(t, strings.HasPrefix(outcome, "Sent to kim@example.org"), outcome)
			assert.Len(t, c.SMTP.Messages(), 1)
		}
	}, stagetest.OpenPlanner)
}
