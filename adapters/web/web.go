// Package web is the owner's dashboard: server-rendered pages behind a login link, and a chat.
package web

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync/atomic"
	"time"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/login"
	"github.com/nod/nod/internal/mirror"
	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/locales"
)

// Options are the dashboard's parts and settings.
type Options struct {
	// Listen is a host and port. URL, if set, is where a proxy or a tunnel shows it.
	Listen, URL string
	Logins      login.Book
	Ledger      record.Ledger
	// Zone is that of the ledger's days.
	Zone    *time.Location
	DataDir string
	Mirror  *mirror.Mirror
	// Redact takes the secrets out of a text.
	Redact func(string) string
	// Monitor serves /healthz and /metrics, with no login.
	Monitor http.Handler
}

// Dashboard is a bot.Dashboard.
type Dashboard struct {
	opts     Options
	desk     *bot.Desk
	overview bot.Overview
	accept   bot.Accept
	passing  passing
	// listening is closed once bound, or else failure, says what came of it.
	listening chan struct{}
	bound     string
	failure   atomic.Pointer[locales.Error]
}

var (
	_ bot.Dashboard = (*Dashboard)(nil)
	_ bot.Viewer    = (*Dashboard)(nil)
	_ bot.Paced     = (*Dashboard)(nil)
)

// New returns a dashboard that is not listening yet.
func New(o Options) *Dashboard { return &Dashboard{opts: o, listening: make(chan struct{})} }

// Platform implements bot.Adapter.
func (*Dashboard) Platform() string { return bot.DashboardPlatform }

// UseDesk implements bot.Viewer.
func (d *Dashboard) UseDesk(desk *bot.Desk) { d.desk, d.overview = desk, desk.Overview() }

// Health implements bot.Adapter.
func (d *Dashboard) Health() error {
	if failure := d.failure.Load(); failure != nil {
		return failure
	}
	return nil
}

// Listen implements bot.Adapter. It may be called once.
func (d *Dashboard) Listen(ctx context.Context, accept bot.Accept) error {
	d.accept = accept
	listener, err := net.Listen("tcp", d.opts.Listen)
	if err != nil {
		d.failure.Store(locales.Fail(nil, "doctor.dashboard_taken", "Address", d.opts.Listen, "Cause", err.Error()))
		close(d.listening)
		return d.Health()
	}
	d.bound = listener.Addr().String()
	close(d.listening)
	server := &http.Server{Handler: d.routes(), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute, MaxHeaderBytes: 64 << 10}
	stopped := make(chan struct{})
	defer context.AfterFunc(ctx, func() {
		defer close(stopped)
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		_, _ = server.Shutdown(grace), server.Close()
	})()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	<-stopped
	return nil
}

// Invite implements bot.Dashboard.
func (d *Dashboard) Invite(ctx context.Context) (string, time.Duration, error) {
	select {
	case <-d.listening:
	case <-ctx.Done():
		return "", 0, ctx.Err()
	}
	if err := d.Health(); err != nil {
		return "", 0, err
	}
	link, err := d.opts.Logins.Link(ctx, login.Base(d.bound, d.opts.URL))
	return link, login.LinkLasts, err
}

func (d *Dashboard) routes() http.Handler {
	pages := http.NewServeMux()
	for pattern, handle := range map[string]func(*visit) error{
		"GET /{$}":       d.charts,
		"GET /chat":      d.chat,
		"GET /chat/log":  d.chatLog,
		"GET /chat/file": d.chatFile,
		"POST /chat":     d.say,
		"GET /runs":      d.runs,
		"GET /runs/{id}": d.run,
		"GET /cards":     d.cards,
		"POST /cards":    d.decide,
		"GET /schedules": d.schedules,
		"GET /memories":  d.memories,
		"POST /remove":   d.remove,
		"GET /people":    d.people,
		"POST /logout":   d.logOut,
		"/":              func(*visit) error { return errNotFound },
	} {
		pages.Handle(pattern, d.page(handle, true))
	}
	pages.Handle("GET /login", d.page(d.loginForm, false))
	pages.Handle("POST /login", d.page(d.logIn, false))
	pages.Handle("GET /static/", http.FileServerFS(static))
	pages.Handle("GET /healthz", d.opts.Monitor)
	pages.Handle("GET /metrics", d.opts.Monitor)
	return d.guarded(pages)
}

func isLoopback(host string) bool {
	ip, _ := netip.ParseAddr(strings.Trim(host, "[]"))
	return ip.IsLoopback() || strings.EqualFold(host, "localhost")
}
