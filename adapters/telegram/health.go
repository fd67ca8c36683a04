package telegram

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"time"

	tg "github.com/go-telegram/bot"

	"github.com/nod/nod/locales"
)

const (
	keyWrongToken  = "telegram.wrong_token"
	keyWebhook     = "telegram.webhook"
	keyInterrupted = "telegram.interrupted"

	// A restart causes a conflict or two. So many, each within conflictGap of the last, mean a rival.
	lastingConflicts = 3
	conflictGap      = 30 * time.Second

	// maxCause keeps a proxy's error page out of the log.
	maxCause = 300
)

// health is the outcome of the latest poll, or look at the webhook.
type health struct {
	mu        sync.Mutex
	err       *locales.Error
	conflicts int
	// expires is when a conflict is taken to be over. The poll that wins stays open, and says nothing.
	expires time.Time
}

// Health returns nil while updates can arrive, and otherwise a *locales.Error.
func (a *Adapter) Health() error {
	if a.unusable != nil {
		return a.unusable
	}
	return a.health.at(time.Now())
}

func (h *health) at(now time.Time) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.err == nil || errors.Is(h.err, tg.ErrorConflict) && now.After(h.expires) {
		return nil
	}
	return h.err
}

func (h *health) forget() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.err = nil
}

// record notes an outcome, and logs only a change.
func (h *health) record(now time.Time, err *locales.Error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if err != nil && err.Key == keyInterrupted {
		// Two copies take turns at winning, so a success in between does not reset the count.
		if now.After(h.expires) {
			h.conflicts = 0
		}
		h.conflicts++
		h.expires = now.Add(conflictGap)
		if h.conflicts >= lastingConflicts {
			err = locales.Fail(err.Err, "telegram.conflict")
		}
	}
	switch {
	case err == nil && h.err != nil:
		slog.Info("telegram: connected again")
	case err != nil && (h.err == nil || h.err.Key != err.Key):
		slog.Warn("telegram: not receiving", "error", err)
	}
	h.err = err
}

// explain names the cause and the cure of a failed request.
func (a *Adapter) explain(err error) *locales.Error {
	cause := a.redact(err)
	if flood, ok := errors.AsType[*tg.TooManyRequestsError](err); ok {
		return locales.Fail(cause, "telegram.throttled", "Seconds", flood.RetryAfter)
	}
	switch {
	case errors.Is(err, tg.ErrorUnauthorized), errors.Is(err, tg.ErrorNotFound): // a malformed token gets 404
		return locales.Fail(cause, keyWrongToken)
	case errors.Is(err, tg.ErrorBadRequest) && says(err, "webhook"):
		return locales.Fail(cause, "telegram.webhook_refused", "Cause", cause.Error())
	case errors.Is(err, tg.ErrorConflict) && says(err, "webhook"):
		return locales.Fail(cause, keyWebhook)
	case errors.Is(err, tg.ErrorConflict):
		return locales.Fail(tg.ErrorConflict, keyInterrupted)
	}
	return locales.Fail(cause, "telegram.unreachable", "Host", a.host)
}

// redact returns err's text without the token. It ends the chain, whose links may hold it too.
func (a *Adapter) redact(err error) error {
	for _, harmless := range []error{context.Canceled, context.DeadlineExceeded} {
		if errors.Is(err, harmless) {
			return harmless
		}
	}
	// The secret follows the colon, which an echoed URL may have escaped.
	secret := a.token[strings.LastIndex(a.token, ":")+1:]
	if secret == "" {
		secret = a.token
	}
	return errors.New(shorten(strings.ReplaceAll(err.Error(), secret, "***"), maxCause))
}

// says reports whether err holds any of the phrases. Telegram tells its refusals apart only by their words.
func says(err error, phrases ...string) bool {
	for _, phrase := range phrases {
		if err != nil && strings.Contains(strings.ToLower(err.Error()), phrase) {
			return true
		}
	}
	return false
}
