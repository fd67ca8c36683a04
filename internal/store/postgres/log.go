package postgres

import (
	"context"
	"log/slog"
	"time"

	"golang.org/x/time/rate"
)

// riverLog keeps River's warnings, and few of those: in an outage every queue has one each second.
func riverLog() *slog.Logger {
	return slog.New(sparing{slog.Default().Handler(), rate.NewLimiter(rate.Every(time.Minute), 3)})
}

type sparing struct {
	slog.Handler
	allowance *rate.Limiter
}

func (s sparing) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && s.Handler.Enabled(ctx, level)
}

func (s sparing) Handle(ctx context.Context, record slog.Record) error {
	if !s.allowance.Allow() {
		return nil
	}
	return s.Handler.Handle(ctx, record)
}
