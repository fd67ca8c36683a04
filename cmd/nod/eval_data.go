package main

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/nod/nod/internal/eval"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// addMeasures adds the flags that each run a measurement of their own in the place of the usual one.
func (e *evaluation) addMeasures(cmd *cobra.Command) {
	baseline := cmd.Flags().Bool("baseline", false, e.lang.T("baseline_eval.flag"))
	routing := cmd.Flags().String("routing", "", e.lang.T("routing_eval.flag"))
	toolcalls := cmd.Flags().String("toolcalls", "", e.lang.T("toolcalls_eval.flag"))
	usual := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case *baseline:
			return e.scoreBaseline(cmd.Context())
		case *routing != "":
			return e.scoreRouting(cmd.Context(), *routing)
		case *toolcalls != "":
			return e.scoreCalls(cmd.Context(), *toolcalls)
		}
		return usual(cmd, args)
	}
}

// drawn returns the sample of the cases that --apart and --only select.
func drawn[T any](e *evaluation, cases []T, apart func(T) bool, name, group func(T) string) ([]T, error) {
	if e.sample < 0 {
		return nil, usageError{locales.Fail(nil, "eval.bad_sample")}
	}
	only, err := regexp.Compile(e.only)
	if cases = slices.DeleteFunc(cases, func(c T) bool { return err != nil || apart(c) != e.apart || !only.MatchString(name(c)) }); len(cases) == 0 {
		return nil, usageError{locales.Fail(err, "eval.no_cases", "Pattern", e.only)}
	}
	return eval.Draw(cases, e.sample, name, group), nil
}

func (e *evaluation) scoreRouting(ctx context.Context, dir string) error {
	cases, err := eval.LoadLines[eval.RoutingCase](dir)
	if err != nil {
		return err
	}
	all, err := eval.Route(ctx, e.settings, e.replay, cases)
	if err != nil {
		return err
	}
	for _, r := range all {
		if !r.Right && r.Apart == e.apart {
			e.detail(fmt.Sprint(r.Accept, " → ", r.Got, " ", r.Text))
		}
	}
	scores := eval.ScoreRouting(all)
	if e.json {
		return json.NewEncoder(os.Stdout).Encode(map[string]any{"model": e.settings.Model.Embed, "scores": scores})
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, e.settings.Model.Embed+"\t"+e.lang.T("routing_eval.columns"))
	for _, s := range scores {
		share := func(n int) float64 { return 100 * float64(n) / float64(s.Cases) }
		fmt.Fprintf(table, "%s %s\t%d\t%.1f%%\t%.1f%%\t%.1f%%\n", e.lang.T("routing_eval."+s.Half), s.Lang, s.Cases, share(s.Right), share(s.Asked), share(s.Wrong))
	}
	return table.Flush()
}

type callScore struct {
	Cases int `json:"cases"`
	Nod   int `json:"nod"`
	Plain int `json:"plain"`
}

// scoreCalls prints what it has if it is interrupted.
func (e *evaluation) scoreCalls(ctx context.Context, dir string) error {
	cases, err := eval.LoadLines[eval.CallCase](dir)
	if err != nil {
		return err
	}
	// One group, so that a sample has the data's own mix of categories.
	if cases, err = drawn(e, cases, eval.CallCase.Apart, func(c eval.CallCase) string { return c.ID }, func(eval.CallCase) string { return "" }); err != nil {
		return err
	}
	caller, err := eval.NewCaller(e.settings, e.replay)
	if err != nil {
		return err
	}
	scores, count := map[string]callScore{}, map[bool]int{true: 1}
	for i, c := range cases {
		var plain []eval.Call
		own, err := caller.Nod(ctx, c)
		if err == nil {
			plain, err = caller.Plain(ctx, c)
		}
		if ctx.Err() != nil && i > 0 {
			break
		} else if err != nil {
			return err
		}
		for _, group := range []string{c.Category, "all"} {
			s := scores[group]
			scores[group] = callScore{s.Cases + 1, s.Nod + count[c.Right(own)], s.Plain + count[c.Right(plain)]}
		}
		fmt.Fprintf(os.Stderr, "%d/%d %s\n", i+1, len(cases), c.ID)
		e.detail("> "+c.Request(), string(tools.JSON(c.Expected)),
			e.lang.T("baseline_eval.nod")+" "+string(tools.JSON(own)), e.lang.T("baseline_eval.plain")+" "+string(tools.JSON(plain)))
	}
	if e.json {
		return json.NewEncoder(os.Stdout).Encode(map[string]any{"model": e.settings.Model.Chat, "scores": scores})
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, e.settings.Model.Chat+"\t"+e.lang.T("toolcalls_eval.columns"))
	groups := slices.DeleteFunc(slices.Sorted(maps.Keys(scores)), func(group string) bool { return group == "all" })
	for _, group := range append(groups, "all") {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\n", group, scores[group].Cases, scores[group].Nod, scores[group].Plain)
	}
	return table.Flush()
}
