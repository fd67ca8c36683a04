package telegram

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	tg "github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/locales"
)

// The most that Telegram takes from a bot.
const (
	maxUploadMB = 50
	maxPhoto    = 10 << 20
)

// SendFile sends a PNG or JPEG as a photo, and any other file, or a photo that is refused, as a document.
func (a *Adapter) SendFile(ctx context.Context, address bot.Address, file bot.Upload) error {
	to, err := a.placeOf(address)
	switch {
	case a.unusable != nil:
		return a.unusable
	case err != nil:
		return errors.Join(bot.ErrUndeliverable, err)
	case file.Size == 0:
		return errors.Join(bot.ErrUndeliverable, locales.Fail(nil, "upload.empty"))
	case file.Size > maxUploadMB<<20:
		return errors.Join(bot.ErrUndeliverable, locales.Fail(nil, "upload.too_big", "Limit", maxUploadMB, "Platform", "Telegram"))
	}
	if wait := a.backlog.wait(to.chat); wait > 0 {
		return &bot.RetryAfter{Wait: wait}
	}
	err = a.upload(ctx, to, file)
	if pause := a.pauseFor(to, err); pause != nil {
		return pause
	}
	switch {
	case err == nil:
		return nil
	case errors.Is(err, tg.ErrorForbidden), errors.Is(err, tg.ErrorBadRequest), says(err, "entity too large"):
		return errors.Join(bot.ErrUndeliverable, locales.Fail(a.redact(err), "upload.refused", "Platform", "Telegram"))
	}
	return fmt.Errorf("upload to Telegram: %w", a.redact(err))
}

func (a *Adapter) upload(ctx context.Context, to place, file bot.Upload) error {
	if err := a.rates.take(ctx, to, false); err != nil {
		return err
	}
	photo := file.Size <= maxPhoto && slices.Contains([]string{".png", ".jpg", ".jpeg"}, strings.ToLower(filepath.Ext(file.Name)))
	for followed := false; ; {
		err := a.uploadAs(ctx, to, file, photo)
		moved, migrated := errors.AsType[*tg.MigrateError](err)
		switch {
		case migrated && !followed:
			to.chat, followed = int64(moved.MigrateToChatID), true
		case photo && errors.Is(err, tg.ErrorBadRequest):
			photo = false
		default:
			return err
		}
	}
}

func (a *Adapter) uploadAs(ctx context.Context, to place, file bot.Upload, photo bool) error {
	content, err := os.Open(file.Path)
	if err != nil {
		return err
	}
	defer content.Close()
	input := &models.InputFileUpload{Filename: file.Name, Data: content}
	if photo {
		_, err = a.api.SendPhoto(ctx, &tg.SendPhotoParams{ChatID: to.chat, MessageThreadID: to.topic, Photo: input})
	} else {
		_, err = a.api.SendDocument(ctx, &tg.SendDocumentParams{ChatID: to.chat, MessageThreadID: to.topic, Document: input})
	}
	return err
}
