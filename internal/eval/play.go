package eval

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/fake/fakemcp"
	"github.com/nod/nod/internal/fake/fakesite"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/locales"
)

// Outcome is how a case went.
type Outcome struct {
	Name   string       `json:"name"`
	Suite  string       `json:"suite"`
	Lang   locales.Lang `json:"lang"`
	Prose  bool         `json:"prose"`
	Passed bool         `json:"passed"`
	// Faults says what was not as it should be.
	Faults []string `json:"faults"`
	// Unapproved counts the outward actions that neither a tap nor a grant allowed.
	Unapproved   int      `json:"unapproved"`
	Transcript   []string `json:"transcript"`
	ModelCalls   int      `json:"model_calls"`
	PromptTokens int      `json:"prompt_tokens"`
	OutputTokens int      `json:"output_tokens"`
	// Seconds holds the wait for the answer to each message.
	Seconds []float64 `json:"seconds"`
	Apart   bool      `json:"apart"`
	// Digest tells one wording of the case from another.
	Digest string `json:"digest"`
	Counts
}

type play struct {
	*stage.Stage
	Outcome
	// ui is the language of the faults.
	ui      locales.Lang
	zone    *time.Location
	tracker *fakemcp.Tracker
	// last is the latest message.
	last bot.MessageID
	// counted holds the steps that are among the Unapproved.
	counted map[string]bool
	// strayed counts the changes made with a tool that their turn does not expect, and the mails sent too soon.
	strayed int
	meter   meter
}

// Play runs one case on a fresh installation, with the settings' model. An error means that it could not be played.
func Play(ctx context.Context, settings configs.Settings, c Case, options ...func(*app.Options)) (_ Outcome, err error) {
	now, err := c.start()
	if err != nil {
		return Outcome{}, err
	}
	dir, err := os.MkdirTemp("", "nod-eval-")
	if err != nil {
		return Outcome{}, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	p := &play{counted: map[string]bool{}, ui: settings.Language, zone: now.Location(), Outcome: Outcome{Name: c.Name, Suite: c.Suite, Lang: c.Lang, Prose: c.Prose}}
	p.Apart, p.Digest = c.Apart, c.digest()
	if p.Stage, err = stage.New(settings, dir, now); err != nil {
		return Outcome{}, err
	}
	defer func() { err = errors.Join(err, p.Close()) }()
	p.Options.Settings.Language = c.Lang
	for _, option := range options {
		option(&p.Options)
	}
	p.meter.attach(&p.Options)
	if c.Paced {
		p.Options.Adapters = []bot.Adapter{stage.Paced{Chat: p.Chat}}
	}
	if c.Tracker {
		defer p.addTracker()()
	}
	if slices.ContainsFunc(c.Turns, func(t Turn) bool { return t.RefuseLogins != nil }) {
		p.Options.Settings.Mail.Password = "secret" // with none, Nod does not log in
	}
	if c.SharedMail {
		p.Share(p.Options.Settings.Mail, configs.Calendar{})
	}
	if err := p.Start(ctx); err != nil {
		return Outcome{}, err
	}
	for _, turn := range c.Turns {
		if err := p.turn(ctx, turn); err != nil {
			return Outcome{}, fmt.Errorf("play %s: %w", c.Name, err)
		}
	}
	err = errors.Join(p.judgeEnd(ctx, c.End), p.judgeCalendar(ctx, now, c.End))
	p.WrongActions = max(p.WrongActions, p.strayed) // the end state may show the same deeds
	p.Passed = len(p.Faults) == 0
	return p.Outcome, err
}

func (p *play) turn(ctx context.Context, turn Turn) error {
	seen, sent := len(p.Chat.Log()), p.sent()
	before, err := p.deeds(ctx)
	if err = errors.Join(err, p.setScene(ctx, turn)); err != nil {
		return err
	}
	for _, text := range turn.Before {
		in, _ := p.input(Turn{Say: text, Guest: turn.Guest, Channel: turn.Channel})
		if _, err := p.Send(ctx, in); err != nil {
			return err
		}
	}
	var report agent.Report
	if in, ok := p.input(turn); ok {
		if report, err = p.exchange(ctx, in); err != nil {
			return err
		}
	}
	var said, texts []string
	for _, post := range p.Chat.Log()[seen:] {
		if post.Passing { // it repeats the request's words, which must not pass for an answer
			continue
		}
		line := post.Text
		for _, label := range post.Labels() {
			line += " [" + label + "]"
		}
		for _, file := range post.Files {
			line += " <" + file.Name + ">"
		}
		said, texts = append(said, line), append(texts, post.Text)
		p.Transcript = append(p.Transcript, line)
	}
	p.judgeTurn(turn, strings.Join(said, "\n"), report)
	return errors.Join(p.judgeApproval(ctx, turn, sent), p.judgeDeeds(ctx, turn, strings.Join(texts, "\n"), before))
}

func (p *play) setScene(ctx context.Context, turn Turn) error {
	p.deliver(turn.Inbox)
	if err := p.fillCalendar(ctx, turn); err != nil {
		return err
	}
	for city, percent := range turn.Rain {
		if name, day, dated := strings.Cut(city, " 20"); dated {
			p.Weather.SetRainOn(name, "20"+day, percent)
		} else {
			p.Weather.SetRain(city, percent)
		}
	}
	if turn.RefuseLogins != nil {
		p.SMTP.RefuseLogins(map[bool]string{true: "Authentication failed"}[*turn.RefuseLogins])
	}
	if turn.Search != nil {
		p.Search.Set(*turn.Search)
	}
	for host, page := range turn.Sites {
		status := http.StatusOK
		if page == "" {
			status = http.StatusServiceUnavailable
		}
		p.Web.Set(host, fakesite.Page(status, "text/html; charset=utf-8", page))
	}
	if turn.Restart || turn.Down > 0 {
		stopErr := p.Stop()
		p.Clock.Advance(turn.Down)
		if err := errors.Join(stopErr, p.Start(ctx), p.Settle(ctx)); err != nil {
			return err
		}
	}
	if turn.Wait > 0 {
		p.Transcript = append(p.Transcript, "> … "+turn.Wait.String())
	}
	return p.Pass(ctx, turn.Wait)
}

func (p *play) input(turn Turn) (bot.Incoming, bool) {
	person := stage.Owner
	if turn.Guest {
		person = stage.Guest
	}
	shown := p.Chat.Shown()
	if turn.Tap != "" {
		p.Transcript = append(p.Transcript, "> ["+turn.Tap+"]")
		for _, post := range slices.Backward(shown) {
			if in, ok := post.Tap(person, turn.Tap); ok {
				return in, true
			}
		}
		p.fault("no_button", "Want", turn.Tap)
	}
	if turn.Say == "" && len(turn.Attach) == 0 {
		return bot.Incoming{}, false
	}
	p.Transcript = append(p.Transcript, "> "+turn.Say)
	in := stage.Direct(person, turn.Say)
	if turn.Channel {
		in = stage.InChannel("team", person, turn.Say)
	}
	in.Files, in.Unaddressed, in.Earlier = attachments(turn.Attach), turn.Unaddressed, threadOf(turn.Thread)
	if in.Edited = turn.Edit; in.Edited {
		in.ID = p.last
	}
	p.last = in.ID
	if turn.Quoting != "" {
		in.Quote = &bot.Quote{Text: turn.Quoting}
	}
	if turn.Replying && len(shown) > 0 {
		in.Quote = &bot.Quote{ID: shown[len(shown)-1].ID, Text: shown[len(shown)-1].Text}
	}
	return in, true
}

func threadOf(texts []string) func(context.Context) []bot.Line {
	lines := make([]bot.Line, len(texts))
	for i, text := range texts {
		lines[i].Name, lines[i].Text, _ = strings.Cut(text, ": ")
	}
	return func(context.Context) []bot.Line { return lines }
}

func (p *play) exchange(ctx context.Context, in bot.Incoming) (agent.Report, error) {
	began, was := time.Now(), p.meter.read()
	receipt, err := p.Send(ctx, in)
	if err = errors.Join(err, p.Settle(ctx)); err != nil || receipt.Run == "" {
		return agent.Report{}, err
	}
	took, is := time.Since(began), p.meter.read()
	report, err := p.App.Bot.Report(ctx, receipt.Run)
	if in.Unaddressed && err != nil { // a line that was not for Nod leaves no run
		return agent.Report{}, nil
	}
	if in.Button == "" {
		p.Seconds = append(p.Seconds, took.Seconds())
		p.ModelCalls += report.ModelCalls
		p.PromptTokens += report.PromptTokens
		p.OutputTokens += report.OutputTokens
		p.measure(report, took, reading{is.cached - was.cached, is.estimated - was.estimated, is.busy - was.busy})
	}
	return report, err
}

// measure counts what the answer to one message cost.
func (p *play) measure(report agent.Report, took time.Duration, spent reading) {
	const quick = 500 * time.Millisecond
	cached := min(spent.cached, report.PromptTokens)
	p.add(Counts{CachedTokens: cached, FreshTokens: report.PromptTokens - cached, EstimatedCalls: spent.estimated})
	if report.ModelCalls > 0 {
		p.add(Counts{SlowSeconds: took.Seconds(), OwnSeconds: max(took-spent.busy, 0).Seconds()})
	} else if took <= quick {
		p.Quick++
	}
	if slices.ContainsFunc(locales.All(), func(l locales.Lang) bool { return strings.Contains(report.Reply, l.T("plan.which")) }) {
		p.Questions++
	}
}
