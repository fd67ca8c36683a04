package app

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nod/nod/adapters/terminal"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/geo"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/model/ollama"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools/mail"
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
	if !ok {
		text = e.lang.T("doctor.failed", "Cause", err.Error())
	}
	return e.finding(Trouble, part, text)
}

// Examine tries every part that the settings name, side by side.
func Examine(ctx context.Context, s configs.Settings) []Finding {
	ctx, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	e := examiner{s, s.Language}
	checks := []func(context.Context) []Finding{e.settings, e.store, e.ollama, e.platforms, e.mail, e.weather}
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
	server := e.verdict("ollama", e.lang.T("doctor.version", "Version", version), err)
	if errors.Is(err, model.ErrUnreachable) {
		server.Text += "\n" + e.lang.T("model.docker_hint")
	}
	if err != nil {
		return []Finding{server}
	}
	return append([]Finding{server}, e.models(ctx, client)...)
}

func (e examiner) models(ctx context.Context, client *ollama.Client) []Finding {
	_, chatErr := client.Chatter(ctx)
	_, embedErr := client.Embedder(ctx)
	return []Finding{e.verdict("chat", e.Model.Chat, chatErr), e.verdict("embed", e.Model.Embed, embedErr)}
}

func (e examiner) platforms(ctx context.Context) []Finding {
	if !HasPlatform(e.Settings) {
		return []Finding{e.finding(Off, "platforms", e.lang.T("doctor.no_platform"))}
	}
	var all []Finding
	for _, p := range platforms(e.Settings, nil) {
		name, err := p.Check(ctx)
		all = append(all, e.verdict(p.Platform(), e.lang.T("doctor.connected", "Name", name), err))
		if len(allowed(e.Settings)[p.Platform()]) == 0 {
			all = append(all, e.finding(Doubt, p.Platform(), NobodyAllowed(e.lang, p.Platform())))
		}
	}
	return all
}

// NobodyAllowed says how to let the first person in.
func NobodyAllowed(lang locales.Lang, platform string) string {
	return lang.T("doctor.nobody_allowed", "Key", platform+".allow", "Variable", "NOD_"+strings.ToUpper(platform)+"_ALLOW")
}

func (e examiner) mail(ctx context.Context) []Finding {
	if e.Mail.SMTP == "" && e.Mail.Address == "" {
		return []Finding{e.finding(Off, "mail", e.lang.T("doctor.no_mail"))}
	}
	return []Finding{e.verdict("mail", e.Mail.Address, mail.Check(ctx, mailOptions(e.Settings)))}
}

// weather only doubts: a machine that is offline for the moment has nothing to mend.
func (e examiner) weather(ctx context.Context) []Finding {
	if _, err := geo.New(e.Weather.GeocodingURL).Find(ctx, "London", locales.English); err != nil && !errors.Is(err, geo.ErrNotFound) {
		return []Finding{e.finding(Doubt, "weather", e.lang.T("doctor.no_weather"))}
	}
	return []Finding{e.finding(Fine, "weather", e.lang.T("doctor.answers"))}
}

// status is the quick look that /status takes from inside a running bot.
func (a *App) status(ctx context.Context, lang locales.Lang, detailed bool) []string {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	e := examiner{a.settings, lang}
	findings := e.models(ctx, a.ollama)
	if findings[0].Text == findings[1].Text && findings[0].Level == Trouble {
		findings = findings[:1]
	}
	for _, adapter := range a.adapters {
		if adapter.Platform() != terminal.Platform {
			findings = append(findings, e.verdict(adapter.Platform(), lang.T("doctor.answers"), adapter.Health()))
		}
	}
	if detailed && e.Mail.SMTP == "" {
		findings = append(findings, e.finding(Off, "mail", lang.T("doctor.no_mail")))
	}
	lines := make([]string, len(findings))
	for i, finding := range findings {
		lines[i] = finding.String()
	}
	return lines
}
