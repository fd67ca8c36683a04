package app

import (
	"context"
	"errors"
	"net/url"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/account"
	"github.com/nod/nod/internal/geo"
	"github.com/nod/nod/internal/openmeteo"
	"github.com/nod/nod/locales"
)

// Level is how a part stands.
type Level string

// The levels, as the marks that show them.
const (
	Fine    Level = "✓"
	Off     Level = "–"
	Doubt   Level = "!"
	Trouble Level = "✗"
)

// Finding is the state of one part: what works, or the cause and the cure.
type Finding struct {
	Level Level
	Part  string
	Text  string
}

func (f Finding) String() string { return string(f.Level) + " " + f.Part + f.Text }

type check func(context.Context) []Finding

type examiner struct {
	configs.Settings
	lang locales.Lang
}

func (e examiner) finding(level Level, part, text string) Finding {
	return Finding{level, e.lang.T("doctor.heading", "Part", e.lang.T("doctor.part."+part)), text}
}

// verdict is Fine with a text, or Trouble with the error's.
func (e examiner) verdict(part, text string, err error) Finding {
	if err == nil {
		return e.finding(Fine, part, text)
	}
	text, ok := e.lang.Explain(err)
	if !ok && errors.Is(err, context.DeadlineExceeded) {
		text = e.lang.T("doctor.silent")
	} else if !ok {
		text = e.lang.T("doctor.failed", "Cause", err.Error())
	}
	return e.finding(Trouble, part, text)
}

// Examine tries every part that the settings name, side by side.
func Examine(ctx context.Context, s configs.Settings) []Finding {
	e := examiner{s, s.Language}
	return runChecks(ctx, slices.Concat(
		[]check{e.settings, e.secretFiles, e.store, e.disk, e.ollama, e.variants, e.vision, e.speech}, e.platforms(), e.accounts(),
		e.added(), []check{e.routines, e.weather}, e.searches(), e.databases(), []check{e.folders, e.dashboard},
	))
}

// ExaminePart tries the owner's model, telegram, slack, mail or calendar alone. Any other part has no findings.
func ExaminePart(ctx context.Context, s configs.Settings, part string) []Finding {
	e := examiner{s, s.Language}
	owner := account.New(s).All()[0]
	var checks []check
	switch part {
	case "model":
		checks = []check{e.ollama}
	case "telegram":
		e.Slack = configs.Slack{}
		checks = e.platforms()
	case "slack":
		e.Telegram = configs.Telegram{}
		checks = e.platforms()
	case "mail":
		checks = e.mailChecks(owner)
	case "calendar":
		checks = []check{func(ctx context.Context) []Finding { return []Finding{e.calendar(ctx, owner)} }}
	}
	return runChecks(ctx, checks)
}

// ModelMemory returns the memory, in GB, of the machine that runs Ollama, or zero where that is another.
func ModelMemory(s configs.Settings) float64 { return serverMemory(s.Model.Hosts()[0]) }

func runChecks(ctx context.Context, checks []check) []Finding {
	ctx, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	results := make([][]Finding, len(checks))
	var running sync.WaitGroup
	for i, check := range checks {
		running.Go(func() { results[i] = check(ctx) })
	}
	running.Wait()
	return slices.Concat(results...)
}

func (e examiner) settings(context.Context) []Finding {
	all := []Finding{e.finding(Fine, "settings", e.lang.T("doctor.settings", "Zone", e.Zone().String(), "Language", string(e.Language)))}
	for _, warning := range e.Warnings {
		f := e.verdict("settings", "", warning)
		if cause, ok := errors.AsType[*locales.Error](warning); ok && cause.Key == "settings.unknown_variable" {
			f.Level = Doubt // it may be another program's
		}
		all = append(all, f)
	}
	return all
}

// platforms returns a check for each, so that a silent one does not use up the other's time.
func (e examiner) platforms() []check {
	if !HasPlatform(e.Settings) {
		return []check{func(context.Context) []Finding {
			return []Finding{e.finding(Off, "platforms", e.lang.T("doctor.no_platform"))}
		}}
	}
	var checks []check
	for _, p := range platforms(e.Settings, nil, nil) {
		checks = append(checks, func(ctx context.Context) []Finding {
			name, err := p.Check(ctx)
			return append([]Finding{e.verdict(p.Platform(), e.lang.T("doctor.connected", "Name", name), err)}, e.allowList(p.Platform())...)
		})
	}
	return checks
}

var userID = map[string]*regexp.Regexp{"telegram": regexp.MustCompile(`^\d+$`), "slack": regexp.MustCompile(`^[UW][A-Z0-9]+$`)}

func (e examiner) allowList(platform string) []Finding {
	list := allowed(e.Settings)[platform]
	if len(list) == 0 {
		return []Finding{e.finding(Fine, platform, e.lang.T("doctor.joining"))}
	}
	var all []Finding
	for _, id := range list {
		if shape, ok := userID[platform]; ok && !shape.MatchString(id) {
			all = append(all, e.finding(Doubt, platform, e.lang.T("doctor.not_an_id", "Value", id, "Key", platform+".allow")))
		}
	}
	return all
}

// weather only doubts: a machine that is offline for the moment has nothing to mend.
func (e examiner) weather(ctx context.Context) []Finding {
	if _, err := geo.New(e.Weather.GeocodingURL).Find(ctx, "London", locales.English); err != nil && !errors.Is(err, geo.ErrNotFound) {
		return []Finding{e.finding(Doubt, "weather", e.lang.T("doctor.no_weather", "Key", "weather.geocoding_url"))}
	}
	london := url.Values{"latitude": {"51.5085"}, "longitude": {"-0.1257"}, "daily": {"weather_code"}, "timezone": {"auto"}}
	if err := openmeteo.Get(ctx, e.Weather.ForecastURL, london, &struct{}{}); err != nil {
		return []Finding{e.finding(Doubt, "weather", e.lang.T("doctor.no_weather", "Key", "weather.forecast_url"))}
	}
	return []Finding{e.finding(Fine, "weather", e.lang.T("doctor.answers"))}
}
