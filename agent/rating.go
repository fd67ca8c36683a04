package agent

import (
	"context"
	"fmt"
	"slices"

	"github.com/nod/nod/internal/store"
)

// ratedPrefix lists the runs that have a thumb, by time.
const ratedPrefix = "rated/"

// Rate stores a thumb with the run that said the message of a key. It does nothing for an unknown one.
func (a *Agent) Rate(ctx context.Context, key, person string, score int) error {
	err := a.opts.Store.Update(ctx, func(tx store.Tx) error {
		message, known, err := store.Get[spoken](tx, spokenKey(key))
		if !known || err != nil {
			return err
		}
		j, err := a.journal(tx, message.Run)
		if err != nil {
			return err
		}
		j.rate(person, score)
		return j.err
	})
	if err != nil {
		return fmt.Errorf("store a rating: %w", err)
	}
	return nil
}

// RateLatest answers a message that is only a thumb. It counts for the answer that it replies to, or else for the last.
func (a *Agent) RateLatest(ctx context.Context, run Run, score int) error {
	return a.atOnce(ctx, run, func(j *journal) (string, error) {
		earlier, err := before(j.tx, j.Run, followUpRuns)
		if _, quoted, quoteErr := repliedTo(j.tx, j.Run); quoted != nil || quoteErr != nil {
			earlier, err = []*state{quoted}, quoteErr
		}
		if i := slices.IndexFunc(earlier, func(s *state) bool { return err == nil && len(s.rounds) > 0 && len(s.said) > 0 }); i >= 0 {
			j.other(earlier[i].ID, func(rated *journal) { rated.rate(j.Person, score) })
		}
		if score < 0 {
			return j.Lang.T("rating.down"), err
		}
		return j.Lang.T("rating.up"), err
	})
}

func (j *journal) rate(person string, score int) {
	if j.ratings[person] != score {
		j.add(event{Kind: rated, By: person, Score: score})
		j.check(store.Put(j.tx, j.listedAs(ratedPrefix), j.ID))
	}
}

// score is the sum of a run's thumbs.
func (s *state) score() (sum int) {
	for _, score := range s.ratings {
		sum += score
	}
	return sum
}
