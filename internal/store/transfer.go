package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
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
