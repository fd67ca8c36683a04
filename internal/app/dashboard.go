package app

import (
	"context"
	"time"

	"github.com/nod/nod/adapters/web"
	"github.com/nod/nod/agent"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/login"
	"github.com/nod/nod/locales"
)

const inviteCall = "invite"

func (a *App) wireDashboard(o Options, parts *bot.Options) error {
	if s := a.settings; o.Resident && s.Dashboard.Listen != "off" {
		a.dashboard = web.New(web.Options{
			Listen: s.Dashboard.Listen, URL: s.Dashboard.URL, Logins: login.Book{Store: a.Store, Now: time.Now},
			Ledger: agent.NewLedger(a.Store, a.Tools), Zone: s.Zone(), DataDir: filesDir(s), Mirror: mirrorOf(s, a.Store),
			Redact: a.filter.Hide, Monitor: a.monitor.routes,
		})
		parts.Dashboard = a.dashboard
	}
	return nil
}

// Invite returns a login link to the dashboard that this process serves.
func (a *App) Invite(ctx context.Context) (string, error) {
	if a.dashboard == nil {
		return "", locales.Fail(nil, "dash.invite.not_served")
	}
	link, _, err := a.dashboard.Invite(ctx)
	return link, err
}

// Invite asks the running Nod for a login link, since only that knows where it listens. Of several nodes, any takes the link.
func Invite(ctx context.Context, s configs.Settings) (string, error) {
	if !Running(s) && !isShared(s) {
		return "", locales.Fail(nil, "dash.not_running")
	}
	opened, err := openStore(s, &clock.Clock{})
	if err != nil {
		return "", err
	}
	defer func() { _ = opened.Close() }()
	switch {
	case opened.lender != nil:
		return call[string](ctx, opened, inviteCall)
	case opened.shared == nil:
		return "", locales.Fail(nil, "dash.not_running")
	case s.Dashboard.Listen == "off" && s.Dashboard.URL == "":
		return "", locales.Fail(nil, "dash.invite.not_served")
	}
	return login.Book{Store: opened, Now: time.Now}.Link(ctx, login.Base(s.Dashboard.Listen, s.Dashboard.URL))
}

// LogOut ends every session of the dashboard.
func LogOut(ctx context.Context, s configs.Settings) error {
	opened, err := OpenStore(s, &clock.Clock{})
	if err != nil {
		return err
	}
	defer func() { _ = opened.Close() }()
	return login.Book{Store: opened, Now: time.Now}.CloseAll(ctx)
}
