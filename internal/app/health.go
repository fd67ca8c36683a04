package app

import (
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/nod/nod/adapters/terminal"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/store"
)

const (
	checkEvery = 15 * time.Second
	// checkWait is how long a part may take to answer before it counts as down.
	checkWait = 5 * time.Second
	// firstWait is how long a request waits for the first check of all.
	firstWait = 500 * time.Millisecond
)

// The parts beside the platforms.
const (
	storePart    = "store"
	chatPart     = "chat_model"
	embedPart    = "embedding_model"
	fallbackPart = "fallback_model"
)

// health keeps the latest check of the parts that take time to ask.
type health struct {
	app      *App
	checking singleflight.Group
	last     atomic.Pointer[checkup]
}

type checkup struct {
	at time.Time
	up map[string]bool
}

func (h *health) keepFresh(ctx context.Context) error {
	for {
		// The wait comes first, since a starting bot has other things to do.
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(checkEvery):
			h.refresh()
		}
	}
}

// refresh starts a check, unless one is under way.
func (h *health) refresh() <-chan singleflight.Result {
	return h.checking.DoChan("", func() (any, error) {
		h.last.Store(h.check())
		return nil, nil
	})
}

func (h *health) check() *checkup {
	ctx, cancel := context.WithTimeout(context.Background(), checkWait)
	defer cancel()
	a := h.app
	var storeErr, chatErr, embedErr, spareErr error
	var asking sync.WaitGroup
	asking.Go(func() { _, chatErr = a.backends.Chatter(ctx) })
	asking.Go(func() { _, embedErr = a.backends.Embedder(ctx) })
	if a.fallback != nil {
		asking.Go(func() { _, spareErr = a.backends.Chatter(model.Named(ctx, a.settings.Model.Fallback)) })
	}
	_, storeErr = store.Read(ctx, a.Store, func(tx store.Tx) ([]byte, error) { return tx.Get("health") })
	asking.Wait()
	up := map[string]bool{storePart: storeErr == nil, chatPart: chatErr == nil, embedPart: embedErr == nil}
	if a.fallback != nil {
		up[fallbackPart] = spareErr == nil
	}
	return &checkup{time.Now(), up}
}

// chatFails reports what the latest calls have shown of the chat model.
func (a *App) chatFails() bool {
	if a.fallback != nil {
		return a.fallback.StandsIn()
	}
	return a.backends.meter.failing()
}

// parts returns whether each part is up, and when that was checked: the zero time while the first check lasts.
func (h *health) parts() (map[string]bool, time.Time) {
	if last := h.last.Load(); last == nil {
		select {
		case <-h.refresh():
		case <-time.After(firstWait):
		}
	} else if time.Since(last.at) > checkEvery {
		h.refresh()
	}
	up, at := map[string]bool{}, time.Time{}
	if last := h.last.Load(); last != nil {
		up, at = maps.Clone(last.up), last.at
		up[chatPart] = up[chatPart] && !h.app.chatFails()
	}
	for _, adapter := range h.app.adapters {
		if adapter.Platform() != terminal.Platform {
			up[adapter.Platform()] = adapter.Health() == nil
		}
	}
	return up, at
}

func (h *health) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	up, at := h.parts()
	report := struct {
		Status  string            `json:"status"`
		Down    []string          `json:"down"`
		Parts   map[string]string `json:"parts"`
		Checked time.Time         `json:"checked,omitzero"`
	}{"ok", []string{}, map[string]string{}, at.UTC().Truncate(time.Second)}
	for _, part := range slices.Sorted(maps.Keys(up)) {
		if report.Parts[part] = "up"; !up[part] {
			report.Parts[part], report.Down = "down", append(report.Down, part)
		}
	}
	code := http.StatusServiceUnavailable
	switch {
	case len(report.Down) == 0 && at.IsZero():
		report.Status = "starting"
	case len(report.Down) == 0:
		code = http.StatusOK
	case len(report.Down) == 1 && up[chatPart] != up[fallbackPart] && h.app.fallback != nil: // people still get answers
		report.Status, code = "degraded", http.StatusOK
	default:
		report.Status = "down"
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(code)
	_ = json.NewEncoder(w).Encode(report) // the asker has gone
}
