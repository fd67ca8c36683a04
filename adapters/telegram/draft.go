package telegram

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"strconv"
	"sync"
	"time"

	tg "github.com/go-telegram/bot"
)

const (
	// draftRefresh gives two tries within the half minute for which Telegram shows a draft.
	draftRefresh = 12 * time.Second
	// maxRefreshes lets go of a draft whose answer never comes.
	maxRefreshes = 25
)

// drafts are the previews that private chats show, each with a Stop button, until a message follows.
type drafts struct {
	refresh time.Duration
	open    sync.Map // place to *draft
	// refused holds the chats that take no drafts, and everyChat if the server knows none.
	refused sync.Map
}

const everyChat int64 = 0

type draft struct {
	id string
	// mu is held during a request, so that no draft lands after the answer.
	mu        sync.Mutex
	text      richText
	refreshes int
	timer     *time.Timer
	ended     bool
}

func (d *drafts) work(in place) bool {
	_, unknown := d.refused.Load(everyChat)
	_, refused := d.refused.Load(in.chat)
	return !in.isGroup() && !unknown && !refused
}

// end stops keeping a chat's draft alive.
func (d *drafts) end(in place) {
	if open, ok := d.open.LoadAndDelete(in); ok {
		open := open.(*draft)
		open.mu.Lock()
		defer open.mu.Unlock()
		open.ended = true
	}
}

// sendDraft shows the text as a draft. It reports false, and remembers it, where Telegram has none.
func (a *Adapter) sendDraft(ctx context.Context, to place, text richText) (offered bool, err error) {
	if err := a.rates.take(ctx, to, true); err != nil {
		return true, err
	}
	// A Stop is known by its draft's id, so that differs after a restart too.
	open, _ := a.drafts.open.LoadOrStore(to, &draft{id: strconv.Itoa(1 + rand.IntN(math.MaxInt32-1))}) //nolint:gosec // no secret
	d := open.(*draft)
	d.mu.Lock()
	defer d.mu.Unlock()
	d.text, d.refreshes = text, 0
	if err = a.showDraft(ctx, to, d); errors.Is(err, tg.ErrorBadRequest) && len(text.entities()) > 0 {
		d.text = text.plain(false).split()[0]
		err = a.showDraft(ctx, to, d)
	}
	switch {
	case errors.Is(err, tg.ErrorNotFound):
		a.drafts.refused.Store(everyChat, true)
		return false, nil
	case errors.Is(err, tg.ErrorBadRequest):
		a.drafts.refused.Store(to.chat, true)
		return false, nil
	case err == nil && d.timer == nil:
		d.timer = time.AfterFunc(a.drafts.refresh, func() { a.refreshDraft(context.WithoutCancel(ctx), to, d) })
	case err == nil:
		d.timer.Reset(a.drafts.refresh)
	}
	return true, err
}

// refreshDraft keeps a draft on the screen while a slow model writes its next sentence.
func (a *Adapter) refreshDraft(ctx context.Context, to place, d *draft) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.refreshes++; d.ended || d.refreshes > maxRefreshes {
		return
	}
	if a.backlog.wait(to.chat) == 0 && a.rates.take(ctx, to, true) == nil {
		_ = a.pauseFor(to, a.showDraft(ctx, to, d)) // the next refresh makes up for any other failure
	}
	d.timer.Reset(a.drafts.refresh)
}

func (a *Adapter) showDraft(ctx context.Context, to place, d *draft) error {
	ctx, cancel := context.WithTimeout(ctx, noticeTimeout)
	defer cancel()
	_, err := a.api.SendMessageDraft(ctx, &tg.SendMessageDraftParams{
		ChatID: to.chat, MessageThreadID: to.topic, DraftID: d.id, Text: d.text.String(), Entities: d.text.entities(), CanStop: true,
	})
	return err
}
