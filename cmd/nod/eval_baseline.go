package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"text/tabwriter"
	"time"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/eval"
)

// scoreBaseline plays a sample with Nod and then with the plain loop, each from a cold cache and with no recorded answers.
// If the loop is interrupted, the cases that both have played are compared.
func (e *evaluation) scoreBaseline(ctx context.Context) error {
	cases, err := eval.BuiltIn()
	if err != nil {
		return err
	}
	name, lang := func(c eval.Case) string { return c.Suite + "/" + c.Name }, func(c eval.Case) string { return string(c.Lang) }
	if cases, err = drawn(e, cases, func(c eval.Case) bool { return c.Apart }, name, lang); err != nil {
		return err
	}
	if err := app.WarmModels(ctx, e.settings); err != nil {
		return err
	}
	own, err := e.playCold(ctx, "nod", e.settings, cases)
	if err != nil {
		return err
	}
	plain, err := e.playCold(ctx, "plain", eval.PlainLoop(e.settings), cases)
	if err != nil && (ctx.Err() == nil || len(plain) == 0) {
		return err
	}
	sides := []eval.Side{eval.SideOf("nod", e.settings.Language, cases, own[:len(plain)]), eval.SideOf("plain", e.settings.Language, cases, plain)}
	if e.json {
		return json.NewEncoder(os.Stdout).Encode(map[string]any{"model": e.settings.Model.Chat, "sides": sides})
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, e.settings.Model.Chat+"\t"+e.lang.T("baseline_eval.columns"))
	for _, s := range sides {
		fmt.Fprintf(table, "%s\t%d/%d\t%d/%d\t%d\t%d\t%d\t%d\t%.1f s\t%.1f s\t%.2f s\t%.1f s\n", e.lang.T("baseline_eval."+s.Name),
			s.Passed, s.Cases, s.EndedRight, s.Cases, s.Unapproved, s.Messages, s.ModelCalls, s.PromptTokens, s.First, s.FirstWithModel, s.P50, s.P95)
	}
	return table.Flush()
}

func (e *evaluation) playCold(ctx context.Context, side string, settings configs.Settings, cases []eval.Case) (outcomes []eval.Outcome, _ error) {
	if err := eval.Chill(ctx, settings); err != nil {
		return nil, err
	}
	for i, c := range cases {
		outcome, err := eval.Play(ctx, settings, c, func(o *app.Options) { o.Settings.Run.Timeout = time.Hour }) // slow is not wrong
		if err != nil {
			return outcomes, err
		}
		outcomes = append(outcomes, outcome)
		fmt.Fprintf(os.Stderr, "%s %d/%d %s %.1f\n", e.lang.T("baseline_eval."+side), i+1, len(cases), c.Lang, outcome.Seconds)
		e.detail(append(outcome.Transcript, outcome.Faults...)...)
	}
	return outcomes, nil
}

// detail prints a case's own texts, which only --verbose shows.
func (e *evaluation) detail(lines ...string) {
	for _, line := range lines {
		if e.verbose {
			fmt.Fprintln(os.Stderr, "    "+line)
		}
	}
}
