package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/logs"
	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/internal/store"
)

// auditScreen is how many runs a person gets who has named neither a limit nor a start.
const auditScreen = 20

// audit is one use of the command.
type audit struct {
	*cli
	since, until, person, tool, status, variant string
	outward, private, asJSON                    bool
	limit                                       int
	// names holds everybody's, by id.
	names map[string]string
	blank func(string) string
}

func (c *cli) auditCommand() *cobra.Command {
	a := &audit{cli: c}
	cmd := &cobra.Command{Use: "audit", Short: c.lang.T("audit.help"), Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error { return a.run(cmd) }}
	flags := cmd.Flags()
	flags.StringVar(&a.since, "since", "", c.lang.T("audit.flag.since"))
	flags.StringVar(&a.until, "until", "", c.lang.T("audit.flag.until"))
	flags.StringVar(&a.person, "person", "", c.lang.T("audit.flag.person"))
	flags.StringVar(&a.tool, "tool", "", c.lang.T("audit.flag.tool"))
	flags.StringVar(&a.status, "status", "", c.lang.T("audit.flag.status", "Known", knownStatuses()))
	flags.StringVar(&a.variant, "variant", "", c.lang.T("audit.flag.variant"))
	flags.BoolVar(&a.outward, "outward", false, c.lang.T("audit.flag.outward"))
	flags.BoolVar(&a.private, "private", false, c.lang.T("audit.flag.private"))
	flags.BoolVar(&a.asJSON, "json", false, c.lang.T("audit.flag.json"))
	flags.IntVar(&a.limit, "limit", 0, c.lang.T("audit.flag.limit", "Limit", auditScreen))
	return cmd
}

func (a *audit) run(cmd *cobra.Command) (err error) {
	ctx := cmd.Context()
	filter, err := a.filter()
	if err != nil {
		return usageError{err}
	}
	if !cmd.Flags().Changed("limit") && !a.asJSON && filter.Since.IsZero() {
		a.limit = auditScreen
	}
	opened, err := app.OpenStore(a.settings, a.clock)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, opened.Close()) }()
	// A log that lacked the runs of an earlier version would mislead.
	if err := (agent.Upkeep{Options: agent.Options{Store: opened, Clock: a.clock, Zone: a.settings.Zone()}}).Index(ctx); err != nil {
		return err
	}
	if a.names, err = store.Read(ctx, opened, bot.People); err != nil {
		return err
	}
	if filter.Person, err = a.personNamed(); err != nil {
		return usageError{err}
	}
	a.blank = logs.Redactor(a.settings)
	out := bufio.NewWriter(cmd.OutOrStdout())
	shown, more, err := a.stream(ctx, agent.NewLedger(opened, nil), filter, out)
	switch {
	case err != nil:
	case more:
		fmt.Fprintln(cmd.ErrOrStderr(), a.lang.T("audit.more", "Number", shown))
	case shown == 0:
		fmt.Fprintln(cmd.ErrOrStderr(), a.lang.T("audit.none"))
	}
	return err
}

// stream writes the runs a page at a time. No transaction is open while it waits for its reader.
func (a *audit) stream(ctx context.Context, ledger record.Ledger, filter record.Filter, out *bufio.Writer) (shown int, more bool, err error) {
	write := a.writeJSON
	if !a.asJSON {
		write = a.writeText
		a.writeSpan(out, filter)
	}
	for {
		filter.Limit = cmp.Or(max(a.limit-shown, 0), record.MaxPage)
		page, err := ledger.Page(ctx, filter)
		if err != nil {
			return shown, false, err
		}
		for _, run := range page.Runs {
			write(out, a.lineOf(run))
		}
		shown += len(page.Runs)
		if err := errors.Join(out.Flush(), ctx.Err()); err != nil || page.Next == "" || a.limit > 0 && shown == a.limit {
			return shown, page.Next != "", err
		}
		filter.Cursor = page.Next
	}
}
