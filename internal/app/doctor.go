package app

import (
	"context"
	"errors"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/geo"
	"github.com/nod/nod/internal/model/ollama"
	"github.com/nod/nod/internal/openmeteo"
	"github.com/nod/nod/internal/store"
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
	ctx, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	e := examiner{s, s.Language}
	checks := slices.Concat([]check{e.settings, e.store, e.ollama, e.variants, e.vision, e.speech}, e.platforms(), e.accounts(), e.added(), []check{e.routines, e.weather})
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
		all = append(all, e.verdict("settings", "", warning))
	}
	return all
}

func (e examiner) store(context.Context) []Finding {
	opened, err := openStore(e.DataDir, &clock.Clock{})
	if errors.Is(err, store.ErrLocked) {
		return []Finding{e.finding(Fine, "store", e.lang.T("doctor.store_in_use", "Path", e.DataDir))}
	}
	if err == nil {
		err = opened.Close()
	}
	return []Finding{e.verdict("store", e.DataDir, err)}
}

func (e examiner) ollama(ctx context.Context) []Finding {
	client, err := newOllama(e.Settings)
	if err != nil {
		return []Finding{e.verdict("ollama", "", err)}
	}
	version, err := client.Version(ctx)
	err = e.orUnreachable(err)
	server := e.verdict("ollama", e.lang.T("doctor.version", "Version", version), err)
	if failure, ok := errors.AsType[*locales.Error](err); ok && failure.Key == "model.unreachable" && isDockerTrap(e.Model.URL) {
		server.Text += "\n" + e.lang.T("model.docker_hint")
	}
	if err != nil {
		return []Finding{server}
	}
	return append([]Finding{server}, e.models(ctx, client)...)
}

// orUnreachable words the silence of a server that let the whole check run out of time.
func (e examiner) orUnreachable(err error) error {
	address, badURL := url.Parse(e.Model.URL)
	if badURL != nil || !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	address.User = nil
	return locales.Fail(err, "model.unreachable", "URL", address.String())
}

// isDockerTrap reports an address that fails from a container although Ollama runs on the host.
func isDockerTrap(modelURL string) bool {
	address, err := url.Parse(modelURL)
	if err != nil {
		return false
	}
	host := strings.ToLower(address.Hostname())
	ip, _ := netip.ParseAddr(host)
	return ip.IsLoopback() || ip.IsUnspecified() || host == "localhost" || host == "host.docker.internal"
}

func (e examiner) models(ctx context.Context, client *ollama.Client) []Finding {
	chat, chatErr := client.Chatter(ctx)
	if chatErr == nil && !chat.Tools && plan.Mode(e.Model.Planner) == plan.Open {
		chatErr = locales.Fail(nil, "model.lacks.tools", "Name", e.Model.Chat)
	}
	_, embedErr := client.Embedder(ctx)
	return []Finding{e.verdict("chat", e.Model.Chat, e.orUnreachable(chatErr)), e.verdict("embed", e.Model.Embed, e.orUnreachable(embedErr))}
}

// platforms returns a check for each, so that a silent one does not use up the other's time.
func (e examiner) platforms() []check {
	if !HasPlatform(e.Settings) {
		return []check{func(context.Context) []Finding {
			return []Finding{e.finding(Off, "platforms", e.lang.T("doctor.no_platform"))}
		}}
	}
	var checks []check
	for _, p := range platforms(e.Settings, nil) {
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
