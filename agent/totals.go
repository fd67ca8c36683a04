package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/internal/store"
)

const (
	totalPrefix = "total/"
	// totalShards is how many keys a day's totals are spread over, so that conversations seldom write the same one.
	totalShards = 16
	// unknownTool stands for a name that a model made up.
	unknownTool = "unknown"
)

// counts reports a run that stands for a request, and not for a message that went to another.
func (s *state) counts() bool {
	return s.Parent == nil && s.Moved == "" && (s.into == nil || len(s.steps) > 0)
}

// counted returns what a run adds to the totals, or nil. It stays on the day that it was first counted for.
func (j *journal) counted(family []*state, was *record.Day) *record.Day {
	var t record.Totals
	for _, s := range family {
		for _, score := range s.ratings {
			t.Up, t.Down = t.Up+max(score, 0), t.Down+max(-score, 0)
		}
	}
	if j.ended && j.counts() {
		t.Runs = map[record.Status]int{j.state.standing(): 1}
		t.ModelCalls, t.PromptTokens, t.OutputTokens = j.usage.Calls, j.usage.PromptTokens, j.usage.OutputTokens
		if j.Due.IsZero() {
			t.Latency = record.Sample(took(family))
		}
		for _, s := range family {
			for _, st := range s.where(func(st *step) bool { return st.Role == "" && in(finished, undone, failed)(st) }) {
				one := map[string]int{j.agent.toolOf(st): 1}
				if t.Add(record.Totals{Calls: one}); st.state == failed {
					t.Add(record.Totals{Errors: one})
				}
			}
		}
	}
	if t.Runs == nil && t.Up+t.Down == 0 {
		return nil
	}
	if was != nil {
		return &record.Day{Date: was.Date, Variant: j.Variant, Totals: t}
	}
	return &record.Day{Date: j.At.In(cmp.Or(j.agent.opts.Zone, time.UTC)).Format(time.DateOnly), Variant: j.Variant, Totals: t}
}

func (a *Agent) toolOf(st *step) string {
	if st.action == nil && a.opts.Tools != nil {
		if _, known := a.opts.Tools.Find(st.Tool); !known {
			return unknownTool
		}
	}
	return st.Tool
}

// took is how long a run has been under way, less its own and its sub-agents' waits for a person.
func took(family []*state) time.Duration {
	total := family[0].elapsed
	for _, s := range family {
		total -= s.waited
	}
	return max(total, 0)
}

// pass notes the time up to an event.
func (s *state) pass(until time.Time) {
	if s.ended {
		return
	}
	gap := max(until.Sub(cmp.Or(s.updated, s.At)), 0)
	s.elapsed += gap
	if s.asksWhich() || s.any(in(asked)) && !s.any(in(planned, started)) && !s.any((*step).ready) {
		s.waited += gap
	}
}

// recount puts one share of a day's totals in the place of another.
func (j *journal) recount(was, now *record.Day) {
	if reflect.DeepEqual(was, now) {
		return
	}
	of := cmp.Or(now, was)
	key := fmt.Sprintf("%s%s/%s/%d", totalPrefix, of.Date, ids.Of(of.Variant)[:10], ids.Of(j.Conversation)[0]%totalShards)
	day, _, err := store.Get[record.Day](j.tx, key)
	j.check(err)
	if day.Date, day.Variant = of.Date, of.Variant; was != nil {
		day.Remove(was.Totals)
	}
	if now != nil {
		day.Add(now.Totals)
	}
	if day.Count()+day.Up+day.Down == 0 {
		j.check(j.tx.Delete(key))
	} else {
		j.check(store.Put(j.tx, key, day))
	}
}

func (l ledger) Totals(ctx context.Context, since, until time.Time) ([]record.Day, error) {
	first, last := since.Format(time.DateOnly), until.Format(time.DateOnly)
	shared := 0
	for shared < min(len(first), len(last)) && first[shared] == last[shared] {
		shared++
	}
	days, err := store.Read(ctx, l.opts.Store, func(tx store.Tx) (days []record.Day, bad error) {
		err := tx.Scan(totalPrefix+first[:shared], func(key string, value []byte) bool {
			if date := key[len(totalPrefix):][:len(time.DateOnly)]; date < first || date > last {
				return date < first
			}
			var shard record.Day
			bad = json.Unmarshal(value, &shard)
			if n := len(days) - 1; n >= 0 && days[n].Date == shard.Date && days[n].Variant == shard.Variant {
				days[n].Add(shard.Totals)
			} else {
				days = append(days, shard)
			}
			return bad == nil
		})
		return days, errors.Join(err, bad)
	})
	if err != nil {
		return nil, fmt.Errorf("read the totals: %w", err)
	}
	slices.SortFunc(days, func(x, y record.Day) int {
		return cmp.Or(cmp.Compare(x.Date, y.Date), cmp.Compare(x.Variant, y.Variant))
	})
	return days, nil
}
