// Package stage runs a whole bot among stand-in services, for tests and evals that talk to it.
package stage

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/fake/fakeimap"
	"github.com/nod/nod/internal/fake/fakesearch"
	"github.com/nod/nod/internal/fake/fakesite"
	"github.com/nod/nod/internal/fake/fakesmtp"
	"github.com/nod/nod/internal/fake/fakeweather"
	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/store"
)

// The people on the stage. The first is the owner.
const (
	Owner = "ann"
	Guest = "ben"
)

// Stage is a bot, its clock and its services.
type Stage struct {
	// Options may be changed while the bot is stopped.
	Options app.Options
	Clock   *clock.Clock
	Weather *fakeweather.Server
	SMTP    *fakesmtp.Server
	IMAP    *fakeimap.Server
	Web     *fakesite.Web
	Search  *fakesearch.Server
	Chat    *Chat
	// App is nil while the bot is stopped.
	App *app.App

	stop func() error
}

// New sets a stage with the clock at now. Of the given settings it keeps the model, the cache and run.plans:
// nothing else of a real installation is within its reach. dataDir should be empty.
func New(installed configs.Settings, dataDir string, now time.Time) (*Stage, error) {
	s := &Stage{Clock: clock.At(now), SMTP: fakesmtp.New(), Web: fakesite.New(), Search: fakesearch.New(), Chat: &Chat{}}
	s.Weather = fakeweather.New(s.Clock.Now)
	s.IMAP = fakeimap.New(Owner+"@example.com", "")
	settings, err := configs.Defaults()
	settings.Run.Plans = installed.Run.Plans
	settings.Model, settings.CacheDir, settings.DataDir, settings.Timezone = installed.Model, installed.CacheDir, dataDir, now.Location().String()
	settings.Weather = configs.Weather{ForecastURL: s.Weather.ForecastURL, GeocodingURL: s.Weather.GeocodingURL}
	settings.People.Rate = 0 // a script types faster than any person
	settings.Search = searchSettings(s.Search)
	settings.Mail = configs.Mail{Address: Owner + "@example.com", SMTP: s.SMTP.URL, IMAP: s.IMAP.URL}
	s.Options = app.Options{Settings: settings, Clock: s.Clock, Adapters: []bot.Adapter{s.Chat}, Allow: map[string][]string{Platform: {Owner, Guest}}}
	s.Options.Egress = new(s.Web.Options())
	return s, err
}

// Start starts the bot, with its router prepared if the embedding model is there.
func (s *Stage) Start(ctx context.Context) error {
	opened, err := app.Open(s.Options)
	if err != nil {
		return err
	}
	_ = opened.Router.Prepare(ctx, nil) // words alone are part of what is staged
	ctx, cancel := context.WithCancel(ctx)
	stopped := make(chan error, 1)
	go func() { stopped <- opened.Bot.Run(ctx) }()
	s.App, s.stop = opened, func() error {
		cancel()
		return errors.Join(<-stopped, opened.Close())
	}
	return nil
}

// Stop stops the bot, if it runs.
func (s *Stage) Stop() error {
	if s.App == nil {
		return nil
	}
	s.App = nil
	return s.stop()
}

// Close stops the bot and the services.
func (s *Stage) Close() error {
	err := s.Stop()
	s.Weather.Close()
	s.SMTP.Close()
	s.IMAP.Close()
	s.Web.Close()
	s.Search.Close()
	return err
}

// Send passes an input to the bot, and does not wait for the answer.
func (s *Stage) Send(ctx context.Context, in bot.Incoming) (bot.Receipt, error) {
	s.Chat.visit(in.From)
	s.Chat.visit(bot.Address{Chat: in.Sender.ID}) // the answer may be private
	return s.App.Bot.Accept(ctx, Platform, in)
}

// Settle waits until nothing is due, running or unsent.
func (s *Stage) Settle(ctx context.Context) error {
	// A run may make something due at once, as a task's trial does.
	if err := s.settleOnce(ctx); err != nil {
		return err
	}
	return s.settleOnce(ctx)
}

func (s *Stage) settleOnce(ctx context.Context) error {
	for {
		next, err := s.nextDue(ctx)
		if err != nil {
			return err
		}
		if next.IsZero() || next.After(s.Clock.Now()) {
			break
		}
		time.Sleep(2 * time.Millisecond)
	}
	for _, at := range s.Chat.places() {
		if err := s.App.Bot.Settle(ctx, Platform, at); err != nil {
			return err
		}
	}
	return nil
}

// Pass lets time pass, with the bot running at each due time on the way.
func (s *Stage) Pass(ctx context.Context, d time.Duration) error {
	for end := s.Clock.Now().Add(d); s.Clock.Now().Before(end); {
		next, err := s.nextDue(ctx)
		if next.IsZero() || next.After(end) {
			next = end
		}
		s.Clock.Advance(max(next.Sub(s.Clock.Now()), 0))
		if err = errors.Join(err, s.Settle(ctx)); err != nil {
			return err
		}
	}
	return nil
}

// Schedules returns everybody's reminders and other schedules, soonest first.
func (s *Stage) Schedules(ctx context.Context) ([]schedule.Entry, error) {
	entries, err := Records[schedule.Entry](ctx, s, "schedule/")
	slices.SortFunc(entries, func(a, b schedule.Entry) int { return a.Next.Compare(b.Next) })
	return entries, err
}

func (s *Stage) nextDue(ctx context.Context) (time.Time, error) {
	entries, err := s.Schedules(ctx)
	var first time.Time
	for _, entry := range entries {
		if at, runs := entry.Due(); runs && (first.IsZero() || at.Before(first)) {
			first = at
		}
	}
	return first, err
}

// Runs returns the record of the owner's and the team channel's runs.
func (s *Stage) Runs(ctx context.Context) ([]record.Run, error) {
	reader := agent.NewReader(s.App.Store, s.App.Tools)
	own, err := reader.Runs(ctx, record.Query{Owner: "owner"})
	team, teamErr := reader.Runs(ctx, record.Query{Owner: "chat:" + Platform + ":team:"})
	return append(own, team...), errors.Join(err, teamErr)
}

// Records returns the stored records under a prefix.
func Records[T any](ctx context.Context, s *Stage, prefix string) ([]T, error) {
	return store.Read(ctx, s.App.Store, func(tx store.Tx) ([]T, error) { return store.List[T](tx, prefix) })
}
