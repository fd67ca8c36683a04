package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/eval"
	"github.com/nod/nod/locales"
)

type evaluation struct {
	*cli
	cases, out       string
	against          []string
	sample           int
	tuning, planners bool
	only, memory     string
	office, replay   string
	apart            bool
	json, verbose    bool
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
	cmd.Flags().IntVar(&e.sample, "sample", 0, c.lang.T("eval.flag.sample"))
	e.addMeasures(cmd)
	cmd.Flags().BoolVar(&e.tuning, "tuning", false, c.lang.T("eval.flag.tuning"))
	cmd.Flags().StringVar(&e.cases, "cases", "", c.lang.T("eval.flag.cases"))
	cmd.Flags().StringVar(&e.out, "out", "", c.lang.T("eval.flag.out"))
	cmd.Flags().StringArrayVar(&e.against, "against", nil, c.lang.T("eval.flag.against"))
	cmd.Flags().BoolVar(&e.planners, "planners", false, c.lang.T("eval.flag.planners"))
	cmd.MarkFlagsMutuallyExclusive("apart", "tuning", "cases")
	cmd.AddCommand(c.evalAddCommand(), c.evalCompareCommand())
	return cmd
}

func (e *evaluation) run(ctx context.Context) error {
	if e.office != "" {
		return e.scoreOffice(ctx)
	}
	if e.memory != "" {
		return e.scoreMemory(ctx)
	}
	cases, err := e.chosen()
	if err != nil {
		return usageError{err}
	}
	variants, err := e.variants()
	if err != nil {
		return err
	}
	results, err := eval.Begin(e.out, variants, cases)
	if err != nil {
		return usageError{err}
	}
	failure := e.playAll(ctx, variants, cases, results)
	if ctx.Err() != nil {
		if failure = errReported; e.out != "" {
			fmt.Fprintln(os.Stderr, e.lang.T("eval.stopped", "Path", e.out))
		}
	} else if failure != nil && len(results[0].Cases) == 0 {
		return failure
	}
	if e.json {
		return cmp.Or(json.NewEncoder(os.Stdout).Encode(results), failure)
	}
	fmt.Print(results.Table(e.lang))
	return failure
}

// chosen returns the cases that the flags ask for.
func (e *evaluation) chosen() ([]eval.Case, error) {
	if e.sample < 0 {
		return nil, locales.Fail(nil, "eval.bad_sample")
	}
	cases, err := e.known()
	if err != nil {
		return nil, err
	}
	only, err := regexp.Compile(e.only)
	if cases = slices.DeleteFunc(cases, func(c eval.Case) bool {
		wanted := c.Apart == e.apart || !e.apart && !e.tuning
		return err != nil || !wanted || !only.MatchString(c.Suite+"/"+c.Name)
	}); len(cases) == 0 {
		return nil, locales.Fail(err, "eval.no_cases", "Pattern", cmp.Or(e.only, e.cases))
	}
	return eval.Sample(cases, e.sample), nil
}

func (e *evaluation) known() ([]eval.Case, error) {
	if e.cases != "" {
		return eval.Load(e.cases)
	}
	cases, err := eval.BuiltIn()
	if _, absent := os.Stat(e.ownCases()); err != nil || absent != nil || e.apart || e.tuning {
		return cases, err
	}
	own, err := eval.Load(e.ownCases())
	return append(cases, own...), err
}

// playAll plays what the results lack: one variant after the other, so that each keeps the server's prompt cache.
func (e *evaluation) playAll(ctx context.Context, variants []eval.Variant, cases []eval.Case, results eval.Results) error {
	done := 0
	for _, result := range results {
		done += len(result.Cases)
	}
	if done > 0 {
		fmt.Fprintln(os.Stderr, e.lang.T("eval.resumed", "Done", done, "Path", e.out))
	}
	total := len(variants) * len(cases)
	for i, v := range variants {
		left := slices.DeleteFunc(slices.Clone(cases), results[i].Has)
		if len(left) == 0 {
			continue
		}
		if err := cmp.Or(e.save(results), app.WarmModels(ctx, v.Settings)); err != nil {
			return err
		}
		if len(variants) > 1 {
			fmt.Fprintln(os.Stderr, v.Name)
		}
		began := time.Now()
		for played, c := range left {
			outcome, err := v.Play(ctx, c)
			if err = cmp.Or(ctx.Err(), err); err != nil {
				return err
			}
			if c.Apart && (!e.apart || !e.verbose) {
				outcome.Transcript, outcome.Faults = nil, nil
			}
			results[i].Add(outcome)
			done++
			e.progress(done, total, outcome, time.Since(began)/time.Duration(played+1))
			if err := e.save(results); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e *evaluation) save(results eval.Results) error {
	if e.out == "" {
		return nil
	}
	return results.Save(e.out)
}

func (e *evaluation) progress(done, total int, outcome eval.Outcome, each time.Duration) {
	mark, left := app.Fine, ""
	if !outcome.Passed {
		mark = app.Trouble
	}
	if done < total {
		left = " · " + e.lang.T("eval.left", "Time", (each*time.Duration(total-done)).Round(time.Second).String())
	}
	fmt.Fprintf(os.Stderr, "%d/%d %s %s/%s %.1f%s\n", done, total, mark, outcome.Suite, outcome.Name, outcome.Seconds, left)
	if lines := strings.Join(slices.Concat(outcome.Transcript, outcome.Faults), "\n"); lines != "" && (e.verbose || !outcome.Passed) {
		fmt.Fprintln(os.Stderr, "    "+strings.ReplaceAll(lines, "\n", "\n    "))
	}
}
