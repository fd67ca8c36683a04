package bolt

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"
	"time"

	"github.com/nod/nod/internal/store"
)

// job is one enqueueing of a kind and key.
type job struct {
	kind, key string
	ticket    ticket
}

// ticket is a due time in microseconds and then a serial number. Tickets sort in the
// order to run in, and tell one enqueueing of a job from the next.
type ticket [16]byte

func newTicket(at time.Time, serial uint64) ticket {
	var t ticket
	binary.BigEndian.PutUint64(t[:8], uint64(store.Micros(at)))
	binary.BigEndian.PutUint64(t[8:], serial)
	return t
}

func (t ticket) due() time.Time { return time.UnixMicro(int64(binary.BigEndian.Uint64(t[:8]))) }

func under(kind, rest string) []byte { return []byte(kind + "\x00" + rest) }

func (t *tx) Enqueue(kind, key string, at time.Time) error {
	if kind == "" || strings.ContainsRune(kind, 0) {
		return fmt.Errorf("enqueue: the kind %q is empty or holds a zero byte", kind)
	}
	if t.enqueued == nil {
		t.enqueued = map[string]bool{}
	}
	t.enqueued[kind] = true
	return t.try(func() error { return t.putJob(kind, key, at, 0) })
}

func (t *tx) putJob(kind, key string, at time.Time, failures uint32) error {
	jobs, due := t.bolt.Bucket([]byte(jobsBucket)), t.bolt.Bucket([]byte(dueBucket))
	serial, err := jobs.NextSequence()
	if err != nil {
		return err
	}
	if err := t.deleteJob(kind, key); err != nil {
		return err
	}
	next := newTicket(at, serial)
	if err := jobs.Put(under(kind, key), binary.BigEndian.AppendUint32(next[:], failures)); err != nil {
		return err
	}
	return due.Put(under(kind, string(next[:])), []byte(key))
}

func (t *tx) deleteJob(kind, key string) error {
	held, _, found := t.getJob(kind, key)
	if !found {
		return nil
	}
	if err := t.bolt.Bucket([]byte(dueBucket)).Delete(under(kind, string(held[:]))); err != nil {
		return err
	}
	return t.bolt.Bucket([]byte(jobsBucket)).Delete(under(kind, key))
}

func (t *tx) getJob(kind, key string) (held ticket, failures uint32, found bool) {
	value := t.bolt.Bucket([]byte(jobsBucket)).Get(under(kind, key))
	if value == nil {
		return held, 0, false
	}
	return ticket(value), binary.BigEndian.Uint32(value[len(held):]), true
}

func (t *tx) ScanJobs(visit func(kind, key string, due time.Time) bool) error {
	cursor := t.bolt.Bucket([]byte(dueBucket)).Cursor()
	return t.walk(nil, cursor.First, cursor.Next, func(at string, key []byte) bool {
		kind, rest, _ := strings.Cut(at, "\x00")
		var held ticket
		copy(held[:], rest)
		return visit(kind, string(key), held.due())
	})
}

// scanJobs visits the jobs of a kind, soonest first, until visit returns false.
func (t *tx) scanJobs(kind string, visit func(job) bool) error {
	return t.try(func() error {
		cursor, prefix := t.bolt.Bucket([]byte(dueBucket)).Cursor(), under(kind, "")
		for at, key := cursor.Seek(prefix); bytes.HasPrefix(at, prefix); at, key = cursor.Next() {
			if !visit(job{kind: kind, key: string(key), ticket: ticket(at[len(prefix):])}) {
				break
			}
		}
		return nil
	})
}
