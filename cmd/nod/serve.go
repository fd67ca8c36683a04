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
	a, err := c.open(app.Options{Resident: true, Pairing: c.stderr()})
	if err != nil {
		return err
	}
	slog.Info("serving", "version", version(), "model", c.settings.Model.Chat, "data", c.settings.DataDir)
	if err = a.Serve(ctx); err != nil {
		if _, wrongToken := errors.AsType[*locales.Error](err); wrongToken {
			err = usageError{err}
		}
	}
	return errors.Join(err, a.Close())
}
