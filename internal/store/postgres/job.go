package postgres

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/riverqueue/river"

	"github.com/nod/nod/internal/store"
)

// A job is a row of nod_jobs, which makes it one for its kind and key, and a River job that wakes it.
// River's own uniqueness would drop a job that is enqueued while it runs, and could not move one.

// wakeUp is that River job. Its id is the row's ticket, so one that has been replaced finds no row.
type wakeUp struct{}

func (wakeUp) Kind() string { return "nod" }

func queueOf(kind string) string { return strings.ReplaceAll(kind, "/", "-") }

// waking is a job that is to get a new ticket.
type waking struct {
	Kind     string
	Key      []byte
	Due      int64
	Failures uint32
}

func (t *tx) Enqueue(kind, key string, at time.Time) error {
	err := t.writable(kind + key)
	if err == nil {
		t.wakings = slices.DeleteFunc(t.wakings, func(w waking) bool { return w.Kind == kind && string(w.Key) == key })
		t.wakings = append(t.wakings, waking{Kind: kind, Key: []byte(key), Due: store.Micros(at)})
	}
	return err
}

// wake gives River the wakings, and leaves their rows pending.
func (t *tx) wake() {
	wakings := t.wakings
	if t.wakings = nil; len(wakings) == 0 || t.err != nil {
		return
	}
	params := make([]river.InsertManyParams, len(wakings))
	for i, w := range wakings {
		params[i] = river.InsertManyParams{Args: wakeUp{}, InsertOpts: &river.InsertOpts{Queue: queueOf(w.Kind)}}
		if wait := time.UnixMicro(w.Due).Sub(t.store.clock.Now()); wait > 0 {
			params[i].InsertOpts.ScheduledAt = time.Now().Add(wait)
		}
	}
	t.err = classify(within(t.ctx, func(ctx context.Context) error {
		inserted, err := t.store.inserter.InsertManyTx(ctx, t.conn, params)
		for i, one := range inserted {
			t.pending.Queue(`with replaced as (
					delete from river_job where id = (
						select r.id from nod_jobs j join river_job r on r.id = j.ticket
						where j.kind = $1 and j.key = $2 and r.state = 'scheduled' for update of r skip locked))
				insert into nod_jobs (kind, key, due, failures, ticket) values ($1, $2, $3, $4, $5)
				on conflict (kind, key) do update set due = $3, failures = $4, ticket = $5`,
				wakings[i].Kind, wakings[i].Key, wakings[i].Due, wakings[i].Failures, one.Job.ID)
		}
		return err
	}))
}

func (t *tx) ScanJobs(visit func(kind, key string, due time.Time) bool) error {
	t.wake()
	jobs, err := query[waking](t, `select kind, key, due, failures from nod_jobs order by kind, due, ticket`)
	for _, j := range jobs {
		if !visit(j.Kind, string(j.Key), time.UnixMicro(j.Due)) {
			break
		}
	}
	return err
}
