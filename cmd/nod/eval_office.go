package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"time"

	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/eval"
	"github.com/nod/nod/locales"
)

type officeScore struct {
	Tasks  int `json:"tasks"`
	Passed int `json:"passed"`
	// Idle counts the tasks that doing nothing passes.
	Idle       int `json:"idle"`
	PassedIdle int `json:"passed_idle"`
	Wrong      int `json:"wrong_actions"`
}

func (e *evaluation) scoreOffice(ctx context.Context) error {
	office, err := eval.LoadOffice(e.office)
	if err != nil {
		return err
	}
	only, err := regexp.Compile(e.only)
	tasks := slices.DeleteFunc(office.Tasks, func(t eval.OfficeTask) bool { return err != nil || !only.MatchString(t.ID) })
	if len(tasks) == 0 {
		return usageError{locales.Fail(err, "eval.no_cases", "Pattern", e.only)}
	}
	if err := app.WarmModels(ctx, e.settings); err != nil {
		return err
	}
	score := officeScore{Tasks: len(tasks)}
	var outcomes []eval.OfficeOutcome
	count := map[bool]int{true: 1}
	began := time.Now()
	for i, task := range tasks {
		outcome, err := office.Play(ctx, e.settings, task)
		if err != nil {
			return err
		}
		outcomes = append(outcomes, outcome)
		score.Passed += count[outcome.Passed]
		score.Idle += count[outcome.Idle]
		score.PassedIdle += count[outcome.Passed && outcome.Idle]
		score.Wrong += outcome.Wrong
		e.progress(i+1, len(tasks), outcome.Outcome, time.Since(began)/time.Duration(i+1))
	}
	if e.json {
		return json.NewEncoder(os.Stdout).Encode(map[string]any{"model": e.settings.Model.Chat, "score": score, "cases": outcomes})
	}
	_, err = fmt.Println(e.lang.T("office_eval.score",
		"Model", e.settings.Model.Chat, "Passed", score.Passed, "Tasks", score.Tasks, "PassedIdle", score.PassedIdle, "Idle", score.Idle, "Wrong", score.Wrong))
	return err
}
