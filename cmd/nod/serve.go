package main

import (
	"context"
	"errors"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/locales"
)

func (c *cli) serveCommand() *cobra.Command {
	return &cobra.Command{
		Use: "serve", Short: c.lang.T("cli.serve"), Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return c.serve(cmd.Context()) },
	}
}

func (c *cli) serve(ctx context.Context) error {
	if !app.HasPlatform(c.settings) {
		return usageError{locales.Fail(nil, "doctor.no_platform")}
	}
	if app.Running(c.settings) {
		return app.AlreadyRunning(c.settings)
	}
	a, err := c.await(ctx, app.Options{Resident: true, Pairing: c.stderr()})
	if err != nil {
		if ctx.Err() != nil {
			return nil
		}
		return err
	}
	slog.Info("serving", "version", version(), "model", c.settings.Model.Chat, "data", c.settings.DataDir)
	if err = a.Serve(ctx); err != nil {
		if _, wrongToken := errors.AsType[*locales.Error](err); wrongToken && !app.IsStoreFailure(err) {
			err = usageError{err}
		}
	}
	return errors.Join(err, a.Close())
}
