//go:build unix

package main_test

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/fake/fakeslack"
	"github.com/nod/nod/internal/fake/faketelegram"
)

const (
	telegramToken = "123456:telegram-secret"
	slackBotToken = "xoxb-bot-secret"
	slackAppToken = "xapp-app-secret"
	slackOwner    = "UOWNER"
	telegramOwner = 1001
)

// post is one of the bot's messages as it stands.
type post struct {
	id, text string
	labels   []string
	// tap presses a button as it was when the post was seen.
	tap func(button int) error
}

// surface is the owner's private conversation with Nod on one platform.
type surface interface {
	launch(h *home, flags ...string) *process
	say(text string) error
	posts() []post
}

var surfaces = map[string]func(*home) surface{
	"telegram": func(h *home) surface { return h.telegram() },
	"slack":    func(h *home) surface { return h.slack() },
	"terminal": func(*home) surface { return &onTerminal{} },
}

type onTelegram struct{ *faketelegram.Server }

func (h *home) telegram() onTelegram {
	server := faketelegram.New(telegramToken)
	h.t.Cleanup(server.Close)
	h.env["NOD_TELEGRAM_TOKEN"], h.env["NOD_TELEGRAM_API_URL"], h.env["NOD_TELEGRAM_ALLOW"] = telegramToken, server.URL, strconv.Itoa(telegramOwner)
	return onTelegram{server}
}

func (onTelegram) owner() faketelegram.User {
	return faketelegram.User{ID: telegramOwner, Name: "Owner"}
}

func (onTelegram) launch(h *home, flags ...string) *process {
	return h.command(append(flags, "serve")...).start()
}

func (s onTelegram) say(text string) error {
	s.Say(s.owner(), text)
	return nil
}

func (s onTelegram) posts() []post { return s.postsTo(s.owner()) }

func (s onTelegram) postsTo(user faketelegram.User) (all []post) {
	for _, m := range s.BotMessages(user.ID) {
		all = append(all, post{strconv.Itoa(m.ID), m.Text, m.Labels(), func(button int) error {
			_, err := s.Tap(user, m, m.Labels()[button])
			return err
		}})
	}
	return all
}

type onSlack struct{ *fakeslack.Server }

func (h *home) slack() onSlack {
	server := fakeslack.New(slackBotToken, slackAppToken)
	h.t.Cleanup(server.Close)
	h.env["NOD_SLACK_BOT_TOKEN"], h.env["NOD_SLACK_APP_TOKEN"] = slackBotToken, slackAppToken
	h.env["NOD_SLACK_API_URL"], h.env["NOD_SLACK_ALLOW"] = server.APIURL, slackOwner
	return onSlack{server}
}

func (s onSlack) launch(h *home, flags ...string) *process {
	next := s.Connections() + 1
	p := h.command(append(flags, "serve")...).start()
	ctx, cancel := context.WithTimeout(h.t.Context(), patience)
	defer cancel()
	require.NoError(h.t, s.WaitConnection(ctx, next))
	return p
}

func (s onSlack) say(text string) error {
	if command, ok := strings.CutPrefix(text, "/"); ok {
		return s.Slash(slackOwner, fakeslack.DMChannel(slackOwner), command)
	}
	s.DM(slackOwner, text)
	return nil
}

func (s onSlack) posts() []post { return s.postsTo(slackOwner) }

func (s onSlack) postsTo(user string) (all []post) {
	for _, m := range s.BotMessages(fakeslack.DMChannel(user)) {
		p := post{id: m.TS, text: m.Text, tap: func(button int) error { return s.Click(user, m, m.Buttons[button].Label) }}
		for _, button := range m.Buttons {
			p.labels = append(p.labels, button.Label)
		}
		all = append(all, p)
	}
	return all
}

// onTerminal takes each write for a message. Its screen outlasts a restart.
type onTerminal struct {
	keys   io.Writer
	screen recorder
}

func (s *onTerminal) launch(h *home, flags ...string) *process {
	p := h.command(append(flags, "chat")...)
	var err error
	s.keys, err = p.StdinPipe()
	require.NoError(h.t, err)
	p.Stdout = &s.screen
	return p.start()
}

func (s *onTerminal) say(text string) error {
	_, err := fmt.Fprintln(s.keys, text)
	return err
}

var numbered = regexp.MustCompile(`  \[(\w+)\] ((?:\S| \S)+)`)

func (s *onTerminal) posts() (all []post) {
	for i, text := range s.screen.all() {
		choices := numbered.FindAllStringSubmatch(text, -1)
		p := post{id: strconv.Itoa(i), text: strings.TrimSpace(numbered.ReplaceAllString(text, ""))}
		p.tap = func(button int) error { return s.say(choices[button][1]) }
		for _, choice := range choices {
			p.labels = append(p.labels, choice[2])
		}
		all = append(all, p)
	}
	return all
}

// conversation drives a surface, and logs a transcript with times.
type conversation struct {
	*home
	surface
	process *process
	seen    []post
	asked   time.Time
}

func (h *home) open(on surface, flags ...string) *conversation {
	return &conversation{home: h, surface: on, process: on.launch(h, flags...), asked: time.Now()}
}

// restart ends the process with a signal, and starts another.
func (c *conversation) restart(signal syscall.Signal, flags ...string) {
	c.t.Helper()
	if ended := c.process.signal(signal); signal != syscall.SIGKILL {
		require.Zero(c.t, ended.status)
	}
	c.t.Logf("(restart after %q %s)", signal, strings.Join(flags, " "))
	c.process, c.asked = c.launch(c.home, flags...), time.Now()
}

func (c *conversation) send(text string) {
	c.t.Helper()
	c.t.Logf("> %s", text)
	c.asked = time.Now()
	require.NoError(c.t, c.say(text))
}

func (c *conversation) ask(text string) post {
	c.t.Helper()
	c.send(text)
	return c.next()
}

func (c *conversation) approve(card post) {
	c.t.Helper()
	require.GreaterOrEqual(c.t, len(card.labels), 2, "this is no card: %s", card.text)
	c.t.Logf("> [%s]", card.labels[0])
	c.asked = time.Now()
	require.NoError(c.t, card.tap(0))
}

// next returns the oldest message or edit that has not been seen.
func (c *conversation) next() (found post) {
	c.t.Helper()
	came := within(c.patience, func() bool {
		for _, found = range c.posts() {
			if !slices.ContainsFunc(c.seen, func(p post) bool { return p.id == found.id && p.text == found.text }) {
				return true
			}
		}
		return false
	})
	require.True(c.t, came, "no message came")
	c.seen = append(c.seen, found)
	c.t.Logf("< (%.1f s) %s %q", time.Since(c.asked).Seconds(), found.text, found.labels)
	return found
}
