package app

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/locales"
)

// alarmPause is the least time between two alarms. Whatever failed is tried again every few seconds.
const alarmPause = time.Hour

// soundAlarms tells the log and the owner of a full disk or a damaged store, which would otherwise be met with silence.
func (a *App) soundAlarms(ctx context.Context, troubles <-chan *locales.Error) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case trouble := <-troubles:
			slog.Error(a.settings.Language.T(trouble.Key, trouble.Pairs...))
			key := "store.alert_damaged"
			if errors.Is(trouble, store.ErrFull) {
				key = "store.alert_full"
			}
			if err := a.Bot.Alert(ctx, func(lang locales.Lang) string { return lang.T(key) }); err != nil {
				slog.Warn("cannot tell the owner", "error", err)
			}
		}
	}
}
