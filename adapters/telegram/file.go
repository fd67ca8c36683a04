package telegram

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"

	tg "github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/locales"
)

// maxDownload is the most that Telegram hands to a bot.
const maxDownload = 20 << 20

// files lists a message's attachment. One without a name is named after the message, to tell an album's apart.
func (a *Adapter) files(m *models.Message) []bot.File {
	one := func(id, name, fallback string, size int64) []bot.File {
		name = cmp.Or(name, fmt.Sprintf(fallback, m.ID))
		return []bot.File{{Name: name, Size: size, Voice: m.Voice != nil || m.VideoNote != nil, Open: func(ctx context.Context) (io.ReadCloser, error) {
			return a.open(ctx, id, name, size)
		}}}
	}
	switch {
	case m.Document != nil:
		return one(m.Document.FileID, m.Document.FileName, "file_%d", m.Document.FileSize)
	case len(m.Photo) > 0:
		largest := slices.MaxFunc(m.Photo, func(a, b models.PhotoSize) int { return a.Width*a.Height - b.Width*b.Height })
		return one(largest.FileID, "", "photo_%d.jpg", int64(largest.FileSize))
	case m.Voice != nil:
		return one(m.Voice.FileID, "", "voice_%d.ogg", m.Voice.FileSize)
	case m.Audio != nil:
		return one(m.Audio.FileID, m.Audio.FileName, "audio_%d.mp3", m.Audio.FileSize)
	case m.Video != nil:
		return one(m.Video.FileID, m.Video.FileName, "video_%d.mp4", m.Video.FileSize)
	case m.VideoNote != nil:
		return one(m.VideoNote.FileID, "", "video_%d.mp4", int64(m.VideoNote.FileSize))
	}
	return nil
}

func (a *Adapter) open(ctx context.Context, id, name string, size int64) (io.ReadCloser, error) {
	tooBig := locales.Fail(nil, "telegram.file_too_big", "Name", name)
	if size > maxDownload {
		return nil, tooBig
	}
	body, err := a.download(ctx, id)
	switch {
	case says(err, "file is too big"):
		return nil, tooBig
	case err != nil:
		return nil, locales.Fail(a.redact(err), "telegram.file_failed", "Name", name)
	}
	return body, nil
}

// download's errors may hold the token, which is part of a file's link.
func (a *Adapter) download(ctx context.Context, id string) (io.ReadCloser, error) {
	call, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	file, err := a.api.GetFile(call, &tg.GetFileParams{FileID: id})
	if err != nil {
		return nil, fmt.Errorf("find the file: %w", err)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, a.api.FileDownloadLink(file), http.NoBody)
	if err != nil {
		return nil, fmt.Errorf("download the file: %w", err)
	}
	response, err := a.client.Do(request)
	if err != nil {
		return nil, fmt.Errorf("download the file: %w", err)
	}
	if response.StatusCode != http.StatusOK {
		_ = response.Body.Close()
		return nil, fmt.Errorf("download the file: status %d", response.StatusCode)
	}
	return response.Body, nil
}
