package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/eval"
	"github.com/nod/nod/locales"
)

type evaluation struct {
	*cli
	only, memory   string
	office, replay string
	apart          bool
	json, verbose  bool
	// rivals each give the variants, if any, that a flag asks to have played beside the settings' own.
	rivals []func(own eval.Variant) ([]eval.Variant, error)
}

func (c *cli) evalCommand() *cobra.Command {
	e := &evaluation{cli: c}
	cmd := &cobra.Command{
		Use: "eval", Short: c.lang.T("eval.short"), Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return e.run(cmd.Context()) },
	}
	cmd.Flags().StringVar(&e.only, "only", "", c.lang.T("eval.flag.only"))
	cmd.Flags().StringVar(&e.memory, "memory", "", c.lang.T("memory_eval.flag"))
	cmd.Flags().StringVar(&e.office, "office", "", c.lang.T("office_eval.flag"))
	cmd.Flags().StringVar(&e.replay, "replay", "", c.lang.T("eval.flag.replay"))
	cmd.Flags().BoolVar(&e.apart, "apart", false, c.lang.T("eval.flag.apart"))
	cmd.Flags().BoolVar(&e.json, "json", false, c.lang.T("cli.flag.json"))
	cmd.Flags().BoolVarP(&e.verbose, "verbose", "v", false, c.lang.T("eval.flag.verbose"))
	return cmd
}

func (e *evaluation) run(ctx context.Context) error {
	if e.office != "" {
		return e.scoreOffice(ctx)
	}
	if e.memory != "" {
		return e.scoreMemory(ctx)
	}
	cases, err := eval.BuiltIn()
	if err != nil {
		return err
	}
	only, err := regexp.Compile(e.only)
	if cases = slices.DeleteFunc(cases, func(c eval.Case) bool {
		return err != nil || c.Apart != e.apart || !only.MatchString(c.Suite+"/"+c.Name)
	}); len(cases) == 0 {
		return usageError{locales.Fail(err, "eval.no_cases", "Pattern", e.only)}
	}
	if err := app.WarmModels(ctx, e.settings); err != nil {
		return err
	}
	var outcomes []eval.Outcome
	for i, c := range cases {
		outcome, err := eval.Play(ctx, e.settings, c, func(o *app.Options) { o.Recorded = e.replay })
		if err != nil {
			return err
		}
		outcomes = append(outcomes, outcome)
		e.progress(i+1, len(cases), outcome)
	}
	scores := eval.Summarize(outcomes)
	if e.json {
		return json.NewEncoder(os.Stdout).Encode(map[string]any{"model": e.settings.Model.Chat, "scores": scores, "cases": outcomes})
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, e.settings.Model.Chat+"\t"+e.lang.T("eval.columns"))
	for _, s := range scores {
		fmt.Fprintf(table, "%s\t%d/%d\t%d\t%d\t%.1f s\t%.1f s\n", s.Group, s.Passed, s.Cases, s.Messages, s.ModelCalls, s.P50, s.P95)
	}
	return table.Flush()
}

func (e *evaluation) progress(done, total int, outcome eval.Outcome) {
	mark := app.Fine
	if !outcome.Passed {
		mark = app.Trouble
	}
	fmt.Fprintf(os.Stderr, "%d/%d %s %s/%s %.1f\n", done, total, mark, outcome.Suite, outcome.Name, outcome.Seconds)
	if e.verbose || !outcome.Passed {
		lines := strings.Join(slices.Concat(outcome.Transcript, outcome.Faults), "\n")
		fmt.Fprintln(os.Stderr, "    "+strings.ReplaceAll(lines, "\n", "\n    "))
	}
}
