package app

import (
	"context"
	"time"

	"github.com/nod/nod/adapters/terminal"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/locales"
)

// status is the quick look that /status takes from inside a running bot.
func (a *App) status(ctx context.Context, lang locales.Lang, detailed bool) []string {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	e := examiner{a.settings, lang}
	findings := a.modelStatus(ctx, e)
	for _, adapter := range a.adapters {
		if adapter.Platform() != terminal.Platform {
			findings = append(findings, e.verdict(adapter.Platform(), lang.T("doctor.answers"), adapter.Health()))
		}
	}
	if detailed && e.Mail == (configs.Mail{}) {
		findings = append(findings, e.finding(Off, "mail", lang.T("account.doctor.no_mail", "Section", "mail")))
	}
	findings = append(findings, a.serverStatus(ctx, e, detailed)...)
	lines := make([]string, len(findings))
	for i, finding := range findings {
		if !detailed && finding.Level == Trouble {
			finding.Text = lang.T("doctor.ask_owner")
		}
		lines[i] = finding.String()
	}
	return lines
}

func (a *App) modelStatus(ctx context.Context, e examiner) []Finding {
	spare := make(chan Finding, 1)
	if a.fallback != nil {
		go func() { spare <- e.chatModel(ctx, a.backends, "fallback", e.Model.Fallback) }()
	}
	findings := e.models(ctx, a.backends)
	if findings[0].Level == Fine && a.chatFails() {
		findings[0] = e.finding(Doubt, "chat", e.lang.T("model.failing", "Name", e.Model.Chat))
	}
	if findings[0].Text == findings[1].Text && findings[0].Level == Trouble {
		findings = findings[:1]
	}
	if a.fallback == nil {
		return findings
	}
	found := <-spare
	if found.Level == Fine && findings[0].Level != Fine {
		found.Text = e.lang.T("model.stands_in", "Name", e.Model.Fallback)
	}
	return append(findings, found)
}
