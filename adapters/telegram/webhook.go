package telegram

import (
	"context"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	tg "github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/locales"
)

const (
	// maxUpdate is in bytes. Files are not part of an update.
	maxUpdate    = 1 << 20
	secretHeader = "X-Telegram-Bot-Api-Secret-Token" //nolint:gosec // a header's name
	// webhookCheck is how often Telegram is asked how its deliveries go.
	webhookCheck = time.Minute
	// recentFailure is how long a failed delivery counts while updates are waiting.
	recentFailure = 10 * time.Minute
)

var secretShape = lazy.Compile(`^[\w-]{1,256}$`)

// Webhook has Telegram bring the updates, in the place of polling.
type Webhook struct {
	// URL is the public address, which something else must lead to Listen.
	URL string
	// Listen is the host and port on which plain HTTP is served.
	Listen string
	// Secret is made up if it is empty.
	Secret string
}

// serveWebhook takes updates until ctx ends or the token is refused.
func (l *listener) serveWebhook(ctx context.Context) error {
	socket, err := new(net.ListenConfig).Listen(ctx, "tcp", l.webhook.Listen)
	if err != nil {
		failure := locales.Fail(err, "telegram.webhook_listen", "Address", l.webhook.Listen)
		l.health.record(time.Now(), failure)
		return failure
	}
	ctx, cancel := context.WithCancel(ctx)
	arrivals := make(chan arrival)
	server := &http.Server{
		Handler: l.webhookHandler(arrivals), ReadTimeout: callTimeout, IdleTimeout: time.Minute,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	var work sync.WaitGroup
	work.Go(func() { _ = server.Serve(socket) })
	work.Go(func() { l.takeArrivals(ctx, arrivals) })
	defer func() {
		cancel()
		_ = server.Close()
		work.Wait()
	}()
	if err := l.persist(ctx, func(bool) error { return l.setWebhook(ctx) }); err != nil {
		return err
	}
	for _ = clock.Sleep(ctx, l.webhookCheck); ctx.Err() == nil; _ = clock.Sleep(ctx, l.webhookCheck) {
		if failure := l.watchWebhook(ctx); ctx.Err() == nil {
			l.health.record(time.Now(), failure)
		}
	}
	return nil
}

// webhookHandler answers 200 only for an update that can no longer be lost. Telegram repeats any other.
func (l *listener) webhookHandler(arrivals chan<- arrival) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if subtle.ConstantTimeCompare([]byte(r.Header.Get(secretHeader)), []byte(l.webhook.Secret)) != 1 {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		raw, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxUpdate))
		if _, tooBig := errors.AsType[*http.MaxBytesError](err); tooBig {
			w.WriteHeader(http.StatusRequestEntityTooLarge)
			return
		}
		if err != nil || !json.Valid(raw) {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		next := arrival{raw: raw, safe: make(chan bool, 1)}
		if err := json.Unmarshal(raw, &next.update); err != nil {
			slog.Warn("telegram: skipped an update that cannot be read", "error", err)
			return
		}
		select {
		case arrivals <- next:
			if <-next.safe {
				return
			}
		case <-r.Context().Done():
		}
		w.WriteHeader(http.StatusServiceUnavailable)
	}
}

func (a *Adapter) setWebhook(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	// Over one connection, updates come in order.
	_, err := a.api.SetWebhook(ctx, &tg.SetWebhookParams{
		URL: a.webhook.URL, SecretToken: a.webhook.Secret, AllowedUpdates: allowedUpdates, MaxConnections: 1,
	})
	if err != nil {
		return err
	}
	return a.state.change(func(s *saved) { s.Webhook = a.webhook.URL })
}

// watchWebhook says what is wrong with the webhook, and sets it again if it is gone.
func (a *Adapter) watchWebhook(ctx context.Context) *locales.Error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	info, err := a.api.GetWebhookInfo(ctx)
	if err == nil && info.URL == "" {
		err = a.setWebhook(ctx)
	}
	if err != nil {
		return a.explain(err)
	}
	return a.judgeWebhook(info)
}

// judgeWebhook finds a webhook that is another program's, or Nod's own and out of reach.
func (a *Adapter) judgeWebhook(info *models.WebhookInfo) *locales.Error {
	switch {
	case info.URL == "":
	case info.URL != a.webhook.URL && info.URL != a.state.get().Webhook:
		return locales.Fail(nil, keyWebhook)
	case info.URL == a.webhook.URL && info.PendingUpdateCount > 0 && time.Since(time.Unix(int64(info.LastErrorDate), 0)) < recentFailure:
		return locales.Fail(nil, "telegram.webhook_failing", "Cause", shorten(info.LastErrorMessage, maxCause), "Address", a.webhook.Listen)
	}
	return nil
}

// leaveWebhook removes a webhook that Nod itself set, and keeps the updates that wait for it.
func (a *Adapter) leaveWebhook(ctx context.Context) error {
	own := a.state.get().Webhook
	if own == "" {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	info, err := a.api.GetWebhookInfo(ctx)
	if err == nil && info.URL == own {
		_, err = a.api.DeleteWebhook(ctx, nil)
	}
	if err != nil {
		return err
	}
	return a.state.change(func(s *saved) { s.Webhook = "" })
}
