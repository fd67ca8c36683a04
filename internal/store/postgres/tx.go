package postgres

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/nod/nod/internal/store"
)

const (
	// maxKey is what an index entry takes.
	maxKey = 2600
	// Writes wait for the next read or the commit, unless there are this many, or this many bytes of them.
	maxPending = 1000
	maxBytes   = 4 << 20

	firstPage, largestPage = 24, 1536
	// pageQuery stops at maxBytes, since a value may be a large piece of a file.
	pageQuery = `select key, value from (
		select key, value, sum(octet_length(value)) over (order by key %[1]s) - octet_length(value) as ahead
		from (select key, value from nod_records where key >= $1 and key < $2 order by key %[1]s limit $3) page
	) sized where ahead < %[2]d order by key %[1]s`
)

var (
	errReadOnly = errors.New("a view cannot write")
	forward     = fmt.Sprintf(pageQuery, "asc", maxBytes)
	backward    = fmt.Sprintf(pageQuery, "desc", maxBytes)
)

// tx implements store.Tx. The first failure of an exchange sticks.
type tx struct {
	store    *Store
	conn     pgx.Tx
	ctx      context.Context
	readOnly bool
	err      error

	pending pgx.Batch
	size    int
	wakings []waking
}

// send makes one exchange of all that is pending.
func (t *tx) send() error {
	if t.err == nil && t.pending.Len() > 0 {
		t.err = classify(within(t.ctx, func(ctx context.Context) error { return t.conn.SendBatch(ctx, &t.pending).Close() }))
	}
	t.pending, t.size = pgx.Batch{}, 0
	return t.err
}

// flush is send, with the jobs.
func (t *tx) flush() error {
	t.wake()
	return t.send()
}

func (t *tx) writable(key string) error {
	switch {
	case t.readOnly:
		return errReadOnly
	case len(key) > maxKey:
		return fmt.Errorf("a key of %d bytes is too long", len(key))
	case t.pending.Len()+len(t.wakings) >= maxPending || t.size >= maxBytes:
		return t.flush()
	}
	return t.err
}

func (t *tx) Put(key string, value []byte) error {
	err := t.writable(key)
	if err == nil {
		t.size += len(value)
		t.pending.Queue(`insert into nod_records values ($1, $2) on conflict (key) do update set value = excluded.value`, []byte(key), append([]byte{}, value...))
	}
	return err
}

func (t *tx) Delete(key string) error {
	err := t.writable("")
	if err == nil {
		t.pending.Queue(`delete from nod_records where key = $1`, []byte(key))
	}
	return err
}

// query returns the rows of a statement, which goes with the pending writes.
func query[Row any](t *tx, sql string, args ...any) (found []Row, _ error) {
	t.pending.Queue(sql, args...).Query(func(rows pgx.Rows) (err error) {
		found, err = pgx.CollectRows(rows, pgx.RowToStructByPos[Row])
		return err
	})
	err := t.send()
	return found, err
}

func (t *tx) Get(key string) ([]byte, error) {
	found, err := query[struct{ Value []byte }](t, `select value from nod_records where key = $1`, []byte(key))
	if len(found) == 0 {
		return nil, err
	}
	return found[0].Value, err
}

func (t *tx) Scan(prefix string, visit func(string, []byte) bool) error {
	return t.scan(forward, prefix, visit)
}

func (t *tx) ScanBack(prefix string, visit func(string, []byte) bool) error {
	return t.scan(backward, prefix, visit)
}

// scan reads growing pages, so that a short look costs little and a visit may read.
func (t *tx) scan(direction, prefix string, visit func(string, []byte) bool) error {
	low, high := []byte(prefix), store.Successor(prefix)
	if high == nil {
		high = bytes.Repeat([]byte{0xff}, maxKey+1)
	}
	for limit := firstPage; ; limit = min(4*limit, largestPage) {
		page, err := query[struct{ Key, Value []byte }](t, direction, low, high, limit)
		size := 0
		for _, row := range page {
			if size += len(row.Value); !visit(string(row.Key), row.Value) {
				return err
			}
		}
		if err != nil || len(page) < limit && size < maxBytes {
			return err
		}
		if last := page[len(page)-1].Key; direction == forward {
			low = append(last, 0) //nolint:gocritic // the least key after it
		} else {
			high = last
		}
	}
}
