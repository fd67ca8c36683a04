package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"time"
)

// Format numbers the layout of records and jobs. Items of a higher format must not be loaded.
const Format = 1

// Item is a record or a job, in the form in which it passes from one store to another.
type Item struct {
	// Kind is a job's. It is empty for a record.
	Kind string
	Key  string
	// Value is a record's, and Due a job's.
	Value []byte
	Due   time.Time
}

// Dump visits all records in key order and then all jobs, as they stood at one moment.
// An item's Value is valid only during its visit.
func Dump(ctx context.Context, s Store, visit func(Item) error) error {
	return s.View(ctx, func(tx Tx) error {
		var failure error
		pass := func(item Item) bool {
			failure = cmp.Or(ctx.Err(), visit(item))
			return failure == nil
		}
		if err := tx.Scan("", func(key string, value []byte) bool { return pass(Item{Key: key, Value: value}) }); err != nil || failure != nil {
			return cmp.Or(failure, err)
		}
		err := tx.ScanJobs(func(kind, key string, due time.Time) bool { return pass(Item{Kind: kind, Key: key, Due: due}) })
		return cmp.Or(failure, err)
	})
}

// Load stores items until next returns io.EOF. It commits in batches, so that memory stays
// level: load into a store that can be thrown away if it fails.
func Load(ctx context.Context, s Store, next func() (Item, error)) error {
	const batchBytes, perItem = 8 << 20, 256
	for ended := false; !ended; {
		err := s.Update(ctx, func(tx Tx) error {
			for size := 0; size < batchBytes; {
				item, err := next()
				if ended = errors.Is(err, io.EOF); ended {
					return nil
				}
				switch {
				case err != nil:
				case item.Kind == "":
					err = tx.Put(item.Key, item.Value)
				default:
					err = tx.Enqueue(item.Kind, item.Key, item.Due)
				}
				if err != nil {
					return err
				}
				size += len(item.Key) + len(item.Value) + perItem
			}
			return nil
		})
		if err != nil {
			return fmt.Errorf("load the store: %w", err)
		}
	}
	return nil
}

// Copy loads all that one store holds into another.
func Copy(ctx context.Context, from, to Store) error {
	var failure error
	next, stop := iter.Pull(func(yield func(Item) bool) {
		failure = Dump(ctx, from, func(item Item) error {
			if !yield(item) {
				return io.EOF
			}
			return nil
		})
	})
	defer stop()
	return Load(ctx, to, func() (Item, error) {
		item, more := next()
		if !more {
			return item, cmp.Or(failure, io.EOF)
		}
		return item, nil
	})
}

// Digest is the same for two stores that hold the same.
type Digest struct {
	Records, Jobs int
	sum           [sha256.Size]byte
}

// DigestOf reads a whole store, but for the records under a prefix.
func DigestOf(ctx context.Context, s Store, but string) (d Digest, _ error) {
	err := Dump(ctx, s, func(item Item) error {
		switch {
		case item.Kind != "":
			d.Jobs++
		case strings.HasPrefix(item.Key, but):
			return nil
		default:
			d.Records++
		}
		one := sha256.Sum256(append(fmt.Appendf(nil, "%q %q %d ", item.Kind, item.Key, Micros(item.Due)), item.Value...))
		subtle.XORBytes(d.sum[:], d.sum[:], one[:]) // jobs that are due together may come in any order
		return nil
	})
	return d, err
}
