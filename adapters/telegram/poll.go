package telegram

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	tg "github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"github.com/nod/nod/internal/clock"
)

const (
	// pollTimeout is under the half minute after which many proxies close a quiet connection.
	pollTimeout = 25 * time.Second
	maxBatch    = 100
	// An album's parts come one by one, with no sign of the last. albumPause is the quiet that ends it.
	albumPause    = 700 * time.Millisecond
	maxAlbumParts = 10
)

// poll confirms the updates before offset, and waits up to timeout for more. Albums come whole.
func (a *Adapter) poll(ctx context.Context, offset int64, timeout time.Duration) ([]models.Update, error) {
	batch, err := a.getUpdates(ctx, offset, timeout)
	for seen, round := 0, 0; err == nil && round < maxAlbumParts && albumParts(batch) > seen; round++ {
		seen = albumParts(batch)
		_ = clock.Sleep(ctx, albumPause)
		batch, err = a.getUpdates(ctx, offset, 0)
	}
	if len(batch) == maxBatch && albumOf(batch[maxBatch-1]) != "" {
		// The rest of this album may be beyond the limit, so all of it waits for the next batch.
		last := albumOf(batch[maxBatch-1])
		if first := slices.IndexFunc(batch, func(u models.Update) bool { return albumOf(u) == last }); first > 0 {
			batch = batch[:first]
		}
	}
	return batch, err
}

func albumOf(u models.Update) string {
	if u.Message == nil || u.Message.MediaGroupID == "" {
		return ""
	}
	return fmt.Sprint(u.Message.Chat.ID, ":", u.Message.MediaGroupID)
}

func albumParts(batch []models.Update) (n int) {
	for _, u := range batch {
		if albumOf(u) != "" {
			n++
		}
	}
	return n
}

// getUpdates is written out because the library's polling confirms an update before it is stored.
func (a *Adapter) getUpdates(ctx context.Context, offset int64, timeout time.Duration) ([]models.Update, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout+callTimeout)
	defer cancel()
	form := url.Values{
		"offset":  {strconv.FormatInt(offset, 10)},
		"limit":   {strconv.Itoa(maxBatch)},
		"timeout": {strconv.Itoa(int(timeout.Seconds()))},

		"allowed_updates": {`["` + strings.Join(allowedUpdates, `","`) + `"]`},
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, a.url+"/bot"+a.token+"/getUpdates", strings.NewReader(form.Encode()))
	if err != nil {
		return nil, fmt.Errorf("get updates: %w", err)
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := a.client.Do(request)
	if err != nil {
		return nil, fmt.Errorf("get updates: %w", err)
	}
	defer func() { _ = response.Body.Close() }()
	var reply pollReply
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil {
		return nil, fmt.Errorf("get updates: read a reply with status %d: %w", response.StatusCode, err)
	}
	return reply.updates()
}

type pollReply struct {
	OK          bool              `json:"ok"`
	Result      []json.RawMessage `json:"result"`
	Code        int               `json:"error_code"`
	Description string            `json:"description"`
	Parameters  struct {
		RetryAfter int `json:"retry_after"`
	} `json:"parameters"`
}

// updates fails with the library's errors. An update that cannot be read keeps
// only its id, so that it is confirmed and does not block the others.
func (r pollReply) updates() ([]models.Update, error) {
	switch {
	case r.OK:
	case r.Code == http.StatusUnauthorized:
		return nil, tg.ErrorUnauthorized
	case r.Code == http.StatusConflict:
		return nil, fmt.Errorf("%w, %s", tg.ErrorConflict, r.Description)
	case r.Code == http.StatusTooManyRequests:
		return nil, &tg.TooManyRequestsError{Message: r.Description, RetryAfter: r.Parameters.RetryAfter}
	default:
		return nil, fmt.Errorf("get updates: %d %s", r.Code, r.Description)
	}
	batch := make([]models.Update, len(r.Result))
	for i, raw := range r.Result {
		if err := json.Unmarshal(raw, &batch[i]); err != nil {
			var head struct {
				ID int64 `json:"update_id"`
			}
			if err := json.Unmarshal(raw, &head); err != nil {
				return nil, fmt.Errorf("get updates: read an id: %w", err)
			}
			slog.Warn("telegram: skipped an update that cannot be read", "update", head.ID, "error", err)
			batch[i] = models.Update{ID: head.ID}
		}
	}
	return batch, nil
}
