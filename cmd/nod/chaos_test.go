//go:build unix

package main_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/fake/fakeslack"
	"github.com/nod/nod/internal/fake/faketelegram"
	"github.com/nod/nod/internal/testserver"
)

// resumeWithin is the longest that a fault may keep a platform without any answer.
const resumeWithin = 30 * time.Second

// member is one of a crowd.
type member struct {
	platform string
	// say returns what has the platform deliver the message again, if no node has acknowledged it.
	say  func(text string) (insist func())
	read func() []post
}

func telegramMember(s onTelegram, id int64) member {
	user := faketelegram.User{ID: id, Name: "Member"}
	return member{"telegram", func(text string) func() {
		s.Say(user, text)
		return func() {}
	}, func() []post { return s.postsTo(user) }}
}

func slackMember(s onSlack, id string) member {
	return member{"slack", func(text string) func() {
		ts := s.DM(id, text)
		return func() {
			if !slices.ContainsFunc(s.Envelopes(), func(e fakeslack.Envelope) bool { return e.TS == ts && e.Acked }) {
				s.Redeliver(ts)
			}
		}
	}, func() []post { return s.postsTo(id) }}
}

// crowd sends numbered messages until it is told to stop, and notes what comes of them.
type crowd struct {
	t    *testing.T
	sent atomic.Int64
	stop atomic.Bool

	mu sync.Mutex
	// heard is when each platform last answered, and silence the longest time between two of its answers.
	heard     map[string]time.Time
	silence   map[string]time.Duration
	slowest   map[string]time.Duration
	reminders map[string]member
	// mails tells, for each card, whether it was called sent.
	mails map[string]bool
}

// await returns the place of the first post that matches, and calls insist every few seconds until there is one.
func (c *crowd) await(m member, pattern string, insist func()) (int, post) {
	matches := regexp.MustCompile(pattern).MatchString
	for began, insisted := time.Now(), time.Now(); !c.t.Failed(); time.Sleep(100 * time.Millisecond) {
		posts := m.read()
		if at := slices.IndexFunc(posts, func(p post) bool { return strings.Contains(p.text, pattern[:7]) && matches(p.text) }); at >= 0 {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.silence[m.platform] = max(c.silence[m.platform], time.Since(c.heard[m.platform]))
			c.slowest[m.platform] = max(c.slowest[m.platform], time.Since(began))
			c.heard[m.platform] = time.Now()
			return at, posts[at]
		}
		if time.Since(began) > 2*patience {
			assert.Fail(c.t, "lost", "%s: %s, after %v", m.platform, pattern, posts[max(len(posts)-4, 0):])
		}
		if time.Since(insisted) > 8*time.Second {
			insist()
			insisted = time.Now()
		}
	}
	return 0, post{}
}

func (c *crowd) number() string { return strconv.FormatInt(1_000_000+c.sent.Add(1), 10) }

// round is eight sums, a reminder and a mail. Slack's limit on edits allows few cards, and it may reorder what is sent at once.
func (c *crowd) round(m member, withCard bool) {
	for range 4 {
		first, second := c.number(), c.number()
		insist := m.say("what is " + first + " + 0")
		if m.platform == "slack" {
			c.await(m, first, insist)
		}
		insist = m.say("what is " + second + " + 0")
		later, _ := c.await(m, second, insist)
		earlier, _ := c.await(m, first, insist)
		assert.True(c.t, earlier < later || c.t.Failed(), "%s is answered before %s", first, second)
	}
	reminder := c.number()
	c.await(m, reminder, m.say("/remind in 3 seconds parcel"+reminder))
	c.mu.Lock()
	c.reminders[reminder] = m
	if c.mu.Unlock(); !withCard {
		return
	}
	mail := c.number()
	_, card := c.await(m, mail, m.say("email bo@example.org that parcel "+mail+" is ready"))
	if c.t.Failed() || !assert.Contains(c.t, card.labels, "Send", card.text) {
		return
	}
	tap := func() { _ = card.tap(0) } // Slack keeps no tap for later
	tap()
	tap()
	c.awaitOutcome(m, mail, tap)
}

func (c *crowd) awaitOutcome(m member, mail string, tap func()) {
	outcomes := member{platform: m.platform, read: func() []post {
		return slices.DeleteFunc(m.read(), func(p post) bool {
			return !strings.Contains(p.text, "Sent to") && !strings.Contains(p.text, mayHaveGone)
		})
	}}
	_, outcome := c.await(outcomes, mail, tap)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.mails[mail] = strings.Contains(outcome.text, "Sent to")
}

// With NOD_TEST_LONG set, it runs to 10,000 messages and has each fault three times.
func TestThreeNodesOutlastKillsAFreezeAndARestartOfPostgres(t *testing.T) {
	t.Parallel()
	messages, people, laps := int64(200), 3, int64(1)
	if os.Getenv("NOD_TEST_LONG") != "" {
		messages, people, laps = 10_000, 30, 3
	}
	h, database := newHome(t), testserver.Postgres(t)
	telegram, slack := h.telegram(), h.slack()
	telegram.EnforceRates(time.Second)
	slack.Spread()
	var members []member
	accounts := "accounts:\n"
	for i := range people {
		telegramID, slackID := int64(5000+i), fmt.Sprint("UMEMBER", i)
		slack.AddUser(fakeslack.User{ID: slackID, Name: "Member"})
		members = append(members, telegramMember(telegram, telegramID), slackMember(slack, slackID))
		h.env["NOD_TELEGRAM_ALLOW"] += fmt.Sprint(",", telegramID)
		h.env["NOD_SLACK_ALLOW"] += "," + slackID
		accounts += fmt.Sprintf("  m%d: {person: [\"telegram:%d\", \"slack:%s\"], mail: {address: m@example.com, smtp: %q}}\n", i, telegramID, slackID, h.smtp.URL)
	}
	h.env["NOD_STORE_POSTGRES_URL"], h.env["NOD_PEOPLE_RATE"], h.env["NOD_MODEL_EMBED"] = database.Database(t), "1000", "absent"
	config := h.write("nodes.yaml", accounts)
	h.ok("ask", "what is 1 + 1") // the router's cache

	var nodes [3]*process
	launch := func(i int) { nodes[i] = slack.launch(h.node(), "--config", config) }
	for i := range nodes {
		launch(i)
	}
	// speaker is the node that last took a platform over.
	speaker := func(platform string) (found int) {
		line, latest := regexp.MustCompile(`time=(\S+) .*speaks for the installation" platform=`+platform), ""
		for i, node := range nodes {
			for _, m := range line.FindAllStringSubmatch(node.stderr.String(), -1) {
				if m[1] > latest {
					found, latest = i, m[1]
				}
			}
		}
		return found
	}
	kill := func(i int) {
		nodes[i].signal(syscall.SIGKILL)
		time.Sleep(2 * time.Second)
		launch(i)
	}
	faults := []func(){
		func() { kill(speaker("telegram")) },
		func() {
			frozen := speaker("telegram")
			require.NoError(t, nodes[frozen].Process.Signal(syscall.SIGSTOP))
			eventually(t, "another node to poll", func() bool { return speaker("telegram") != frozen })
			time.Sleep(2 * time.Second)
			require.NoError(t, nodes[frozen].Process.Signal(syscall.SIGCONT))
		},
		func() { database.Restart(2 * time.Second) },
		func() { kill(speaker("slack")) },
	}

	began := time.Now()
	c := &crowd{
		t: t, heard: map[string]time.Time{"telegram": began, "slack": began},
		silence: map[string]time.Duration{}, slowest: map[string]time.Duration{},
		reminders: map[string]member{}, mails: map[string]bool{},
	}
	var talking sync.WaitGroup
	defer talking.Wait()
	defer c.stop.Store(true)
	for i, m := range members {
		talking.Go(func() {
			for round := i; !c.stop.Load() && !t.Failed(); round++ {
				c.round(m, m.platform == "telegram" || round%people == 1)
			}
		})
	}
	steps := laps*int64(len(faults)) + 1
	for step := range steps {
		for after := c.sent.Load() + 10; c.sent.Load() < max(after, messages*(step+1)/steps) && !t.Failed(); {
			time.Sleep(10 * time.Millisecond)
		}
		if step < steps-1 && !t.Failed() {
			faults[step%int64(len(faults))]()
		}
	}
	c.stop.Store(true)
	talking.Wait()
	require.False(t, t.Failed())
	took := time.Since(began)
	for platform, silence := range c.silence {
		assert.Less(t, silence, resumeWithin, platform)
	}
	t.Logf("%d messages in %v; the longest silences: %v; the slowest answers: %v; refused for their rate: %d", c.sent.Load(), took, c.silence, c.slowest, telegram.Throttled())
	assert.Less(t, int64(telegram.Throttled()), 10+c.sent.Load()/200, "only a takeover forgets the rates")

	for reminder, m := range c.reminders {
		c.await(member{platform: m.platform, read: func() []post {
			return slices.DeleteFunc(m.read(), func(p post) bool { return !strings.Contains(p.text, "⏰") })
		}}, reminder, func() {})
	}
	for _, node := range nodes {
		assert.Zero(t, node.signal(syscall.SIGTERM).status)
	}
	fired, arrived, unknown := h.ok("audit", "--json", "--tool", "show_reminder"), map[string]int{}, 0
	assert.Equal(t, len(c.reminders), strings.Count(fired, "\n"), "each reminder fires once")
	for _, mail := range h.smtp.Messages() {
		arrived[regexp.MustCompile(`\d{7}`).FindString(mail.Body)]++
	}
	for mail, sent := range c.mails {
		assert.True(t, arrived[mail] == 1 || arrived[mail] == 0 && !sent, "mail %s arrived %d times", mail, arrived[mail])
		if !sent {
			unknown++
		}
	}
	t.Logf("%d reminders; %d cards, of which %d ended as unknown; %d mails arrived", len(c.reminders), len(c.mails), unknown, len(h.smtp.Messages()))
}
