package agent

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/nod/nod/agent/route"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
)

// Erased is what Erase took out of the store.
type Erased struct {
	Runs int
	// Files are documents that no record names any more, relative to the data folder. The caller deletes them.
	Files []string
}

// Erase takes what has been forgotten out of the journal, the summaries and the indexes. A run that is under way is ended.
func Erase(tx store.Tx, clk *clock.Clock) (Erased, error) {
	runs, err := store.List[Run](tx, runKey(""))
	if err != nil {
		return Erased{}, err
	}
	a := New(Options{Clock: clk}, nil)
	gone, blanked := map[string]memory.Gone{}, map[string]bool{}
	for _, run := range runs {
		if _, known := gone[run.Owner]; !known {
			if gone[run.Owner], err = memory.Forgotten(tx, run.Owner); err != nil {
				return Erased{}, err
			}
		}
		if gone[run.Owner].Version == "" {
			continue
		}
		j, err := a.journal(tx, run.ID)
		if err == nil && !j.isBlank() && j.holds(gone[run.Owner]) {
			j.blank()
			blanked[run.ID], err = true, j.err
		}
		if err != nil {
			return Erased{}, err
		}
	}
	erased := Erased{Runs: len(blanked)}
	for _, owner := range slices.Sorted(maps.Keys(gone)) {
		files, err := memory.Erase(tx, owner, blanked)
		if err != nil {
			return Erased{}, err
		}
		erased.Files = append(erased.Files, files...)
	}
	return erased, errors.Join(
		record.EraseRoutines(tx, gone, blanked),
		erasePrompts(tx, gone, blanked),
		rewrite(tx, spokenKey(""), func(m spoken) (spoken, bool) { return spoken{Run: m.Run}, blanked[m.Run] }),
		rewrite(tx, summaryKey(""), func(s summary) (summary, bool) {
			return s.without(gone[s.Owner]).without(memory.Gone{Runs: blanked}), true
		}))
}

func (s *state) isBlank() bool { return s.ended && s.events == 1 && s.Text == "" }

// holds reports a forgotten fact anywhere in a run: its messages as they ever stood, its calls, results and undo records.
func (j *journal) holds(gone memory.Gone) bool {
	events, err := store.List[event](j.tx, eventPrefix(j.ID))
	j.check(err)
	texts := []string{j.Quote}
	for _, e := range events {
		if e.Message != nil {
			texts = append(texts, e.Message.Text)
		}
		if e.Result != nil {
			texts = append(texts, e.Result.Card, e.Result.Brief)
		}
		for _, part := range []any{e.Plan, e.Action, e.Result, e.Undo} {
			var decoded any
			j.check(json.Unmarshal(tools.JSON(part), &decoded))
			texts = appendStrings(texts, decoded)
		}
	}
	return j.hiddenBy(gone) || slices.ContainsFunc(texts, func(text string) bool { return gone.Hides(j.ID, j.At, text) })
}

func appendStrings(texts []string, value any) []string {
	switch v := value.(type) {
	case string:
		return append(texts, v)
	case map[string]any:
		return appendStrings(texts, slices.Collect(maps.Values(v)))
	case []any:
		for _, item := range v {
			texts = appendStrings(texts, item)
		}
	}
	return texts
}

// blank ends a run and leaves only who sent it, where and when, so that a second delivery is still dropped.
func (j *journal) blank() {
	lessons, has, err := store.Get[[]route.Lesson](j.tx, lessonKey(j.Person))
	if j.check(err); has {
		lessons = slices.DeleteFunc(lessons, func(l route.Lesson) bool { return strings.EqualFold(l.Text, j.Text) })
		j.check(store.Put(j.tx, lessonKey(j.Person), lessons))
	}
	for n := range j.events {
		j.check(j.tx.Delete(numbered(eventPrefix(j.ID), n)))
	}
	run := j.Run
	run.Text, run.Quote, run.Files, run.Request, run.Steps, run.Task = "", "", nil, nil, nil, nil
	run.Typed, run.Thread, run.Erased, run.Tries = "", "", true, j.tries
	j.check(store.Put(j.tx, runKey(run.ID), run))
	j.state = &state{Run: run, tries: run.Tries}
	j.leave()
}

// rewrite stores again each record under a prefix that change reports.
func rewrite[T any](tx store.Tx, prefix string, change func(T) (T, bool)) error {
	changed := map[string]T{}
	var bad error
	err := tx.Scan(prefix, func(key string, value []byte) bool {
		var record T
		if bad = json.Unmarshal(value, &record); bad != nil {
			return false
		}
		if next, differs := change(record); differs {
			changed[key] = next
		}
		return true
	})
	for key, record := range changed {
		err = errors.Join(err, store.Put(tx, key, record))
	}
	return errors.Join(err, bad)
}
