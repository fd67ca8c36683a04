package main

import (
	"context"

	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/locales"
)

// await is open that an interrupt cuts short, since it may be waiting for another command. The process must then end.
func (c *cli) await(ctx context.Context, o app.Options) (*app.App, error) {
	var opened *app.App
	done := make(chan error, 1)
	go func() {
		var err error
		opened, err = c.open(o)
		done <- err
	}()
	select {
	case err := <-done:
		return opened, err
	case <-ctx.Done():
		return nil, locales.Fail(ctx.Err(), "cli.interrupted")
	}
}

// interrupted words the failure of a command that a signal has ended.
func interrupted(ctx context.Context, err error) error {
	if err != nil && ctx.Err() != nil {
		return locales.Fail(err, "cli.interrupted")
	}
	return err
}
