package telegram

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"
	tg "github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/locales"
)

// noticeTimeout is short, because the next input waits for a notice.
const noticeTimeout = 5 * time.Second

// Listen polls, or serves the webhook, until ctx ends, and then returns nil. It returns early, with a
// *locales.Error, only for a wrong token or address. Health shows any other trouble.
func (a *Adapter) Listen(ctx context.Context, accept bot.Accept) error {
	if a.unusable != nil {
		return a.unusable
	}
	for pauses := newPauses(); a.state.share != nil && ctx.Err() == nil; _ = clock.Sleep(ctx, pauses.NextBackOff()) {
		err := a.state.share(a.state.load) // another node may have listened until now
		if err == nil {
			break
		}
		slog.Warn("telegram: cannot read the state; trying again", "error", err)
	}
	defer func() {
		if ctx.Err() != nil && a.state.share != nil { // the trouble is no longer this node's
			a.health.forget()
		}
	}()
	l := &listener{Adapter: a, accept: accept}
	err := a.persist(ctx, func(bool) (err error) {
		ctx, cancel := context.WithTimeout(ctx, callTimeout)
		defer cancel()
		l.me, err = a.api.GetMe(ctx)
		return err
	})
	if err != nil || ctx.Err() != nil {
		return err
	}
	slog.Info("telegram: listening", "bot", "@"+l.me.Username, "sees_mentions_in_groups", l.me.CanReadAllGroupMessages)

	var menu sync.WaitGroup
	defer menu.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	menu.Go(func() { a.setMenu(ctx) })
	l.releaseParts(ctx, func(models.Update) bool { return true })
	if a.webhook.URL != "" {
		return l.serveWebhook(ctx)
	}
	if err := a.persist(ctx, func(bool) error { return a.leaveWebhook(ctx) }); err != nil {
		return err
	}
	return l.run(ctx)
}

type listener struct {
	*Adapter
	me     *models.User
	accept bot.Accept
}

func (l *listener) run(ctx context.Context) error {
	var offset int64
	for ctx.Err() == nil {
		var batch []models.Update
		err := l.persist(ctx, func(probe bool) (err error) {
			timeout := pollTimeout
			if probe {
				timeout = 0
			}
			batch, err = l.poll(ctx, offset, timeout)
			return err
		})
		if err != nil {
			return err
		}
		l.handle(ctx, batch)
		// The offset is not a high-water mark: after an idle week, ids start again at random.
		offset = 0
		if len(batch) > 0 {
			offset = batch[len(batch)-1].ID + 1
		}
	}
	return nil
}

// persist repeats a request until it works, the token is refused or ctx ends, and keeps
// the health. After an outage the request is a probe: it should return at once, to show the recovery.
func (a *Adapter) persist(ctx context.Context, request func(probe bool) error) error {
	pauses, probe := newPauses(), false
	for {
		err := request(probe)
		if ctx.Err() != nil {
			return nil
		}
		if err == nil {
			a.health.record(time.Now(), nil)
			return nil
		}
		explained := a.explain(err)
		a.health.record(time.Now(), explained)
		if explained.Key == keyWrongToken {
			return explained
		}
		probe = explained.Key != keyInterrupted // against a rival, a probe always wins and proves nothing
		pause := pauses.NextBackOff()
		if flood, ok := errors.AsType[*tg.TooManyRequestsError](err); ok {
			pause = max(pause, time.Duration(flood.RetryAfter)*time.Second)
		}
		_ = clock.Sleep(ctx, pause)
	}
}

// handle returns when every input of the batch is accepted, or ctx has ended.
func (l *listener) handle(ctx context.Context, batch []models.Update) {
	albums := map[string][]*models.Message{}
	for _, u := range batch {
		albums[albumOf(u)] = append(albums[albumOf(u)], u.Message)
	}
	for _, u := range batch {
		switch album := albumOf(u); {
		case ctx.Err() != nil:
			return
		case u.CallbackQuery != nil:
			l.handleTap(ctx, u.CallbackQuery)
		case u.Message == nil:
			l.handleEvent(ctx, u)
		case u.Message.MigrateToChatID != 0 || u.Message.MigrateFromChatID != 0:
			l.noteUpgrade(ctx, u.Message)
		case album == "":
			l.handleMessage(ctx, u.Message)
		case albums[album][0] == u.Message:
			l.handleMessage(ctx, albums[album]...)
		}
	}
}

func (l *listener) handleMessage(ctx context.Context, parts ...*models.Message) {
	in, forBot := l.message(parts)
	if !forBot {
		return
	}
	var notice string
	if in.Sender.ID == "" {
		lang, _ := locales.Detect(in.Text)
		notice = lang.T("telegram.anonymous")
	} else if notice, _ = l.deliver(ctx, in); notice == "" {
		return
	}
	l.notify(ctx, bot.Outgoing{To: in.From, Text: notice}, time.Now().Add(time.Minute))
}

// notify sends a notice. One that the rates hold back waits aside, so that the next input need not.
func (l *listener) notify(ctx context.Context, notice bot.Outgoing, until time.Time) {
	call, cancel := context.WithTimeout(ctx, noticeTimeout)
	defer cancel()
	_, err := l.Send(call, notice)
	if pause, ok := errors.AsType[*bot.RetryAfter](err); ok && ctx.Err() == nil && time.Until(until) > pause.Wait {
		time.AfterFunc(pause.Wait, func() { l.notify(ctx, notice, until) })
	} else if err != nil {
		slog.Warn("telegram: send a notice", "error", err)
	}
}

func (l *listener) handleTap(ctx context.Context, query *models.CallbackQuery) {
	var notice string
	if in, ok := l.tap(query); ok {
		if notice, ok = l.deliver(ctx, in); !ok {
			return
		}
	}
	ctx, cancel := context.WithTimeout(ctx, noticeTimeout)
	defer cancel()
	// The button spins until this answer, even an empty one.
	_, err := l.api.AnswerCallbackQuery(ctx, &tg.AnswerCallbackQueryParams{CallbackQueryID: query.ID, Text: shorten(notice, maxToast)})
	if err != nil && !says(err, "query is too old") {
		slog.Warn("telegram: answer a tap", "error", l.redact(err))
	}
}

// deliver offers an input until it is accepted. It reports false if ctx ends first.
func (l *listener) deliver(ctx context.Context, in bot.Incoming) (notice string, accepted bool) {
	for pauses := newPauses(); ctx.Err() == nil; _ = clock.Sleep(ctx, pauses.NextBackOff()) {
		notice, err := l.accept(ctx, in)
		if err == nil {
			return notice, true
		}
		if ctx.Err() == nil {
			slog.Error("telegram: an input was not accepted; trying again", "id", in.ID, "error", err)
		}
	}
	return "", false
}

func newPauses() *backoff.ExponentialBackOff {
	return &backoff.ExponentialBackOff{
		InitialInterval: 100 * time.Millisecond, MaxInterval: 5 * time.Second, Multiplier: 2, RandomizationFactor: 0.2,
	}
}
