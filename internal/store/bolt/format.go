package bolt

import (
	"fmt"
	"strconv"

	"go.etcd.io/bbolt"

	"github.com/nod/nod/internal/store"
)

const (
	metaBucket    = "meta"
	recordsBucket = "records"
	jobsBucket    = "jobs" // kind, key: the job's ticket and its count of failures
	dueBucket     = "due"  // kind, ticket: the job's key
	versionKey    = "version"
)

type migration func(*bbolt.Tx) error

// migrations lists the steps from an empty file to the current format, whose version
// is their number. A new format appends a step; released steps never change.
func migrations() []migration { return []migration{createBuckets} }

func createBuckets(tx *bbolt.Tx) error {
	for _, name := range []string{metaBucket, recordsBucket, jobsBucket, dueBucket} {
		if _, err := tx.CreateBucket([]byte(name)); err != nil {
			return err
		}
	}
	return nil
}

// version returns the file's format, which is zero for an empty one.
func version(tx *bbolt.Tx, newest int) (int, error) {
	if first, _ := tx.Cursor().First(); first == nil {
		return 0, nil
	}
	var found int
	if meta := tx.Bucket([]byte(metaBucket)); meta != nil {
		found, _ = strconv.Atoi(string(meta.Get([]byte(versionKey))))
	}
	switch {
	case found < 1:
		return 0, fmt.Errorf("%w: it has no format version", ErrDamaged)
	case found > newest:
		return 0, fmt.Errorf("%w: its format is %d, and this one reads up to %d", store.ErrNewer, found, newest)
	}
	return found, nil
}

// migrate takes all the steps that the file lacks, or none.
func migrate(db *bbolt.DB, steps []migration) error {
	var from int
	err := db.View(func(tx *bbolt.Tx) (err error) {
		from, err = version(tx, len(steps))
		return err
	})
	if err != nil || from == len(steps) {
		return err
	}
	return db.Update(func(tx *bbolt.Tx) error {
		for i := from; i < len(steps); i++ {
			if err := steps[i](tx); err != nil {
				return fmt.Errorf("migrate to format %d: %w", i+1, err)
			}
		}
		return tx.Bucket([]byte(metaBucket)).Put([]byte(versionKey), []byte(strconv.Itoa(len(steps))))
	})
}
