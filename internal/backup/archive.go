// Package backup writes an installation into one zip archive, and puts it back.
//
// The archive holds, in this order: a manifest; the store's items, in a form that belongs
// to no one store; the data folder's files; and a digest of all those names and contents.
package backup

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/nod/nod/internal/store"
)

// Why an archive is refused.
var (
	ErrForeign = errors.New("it is not a backup of Nod's")
	ErrDamaged = errors.New("the backup is damaged or incomplete")
	ErrNewer   = errors.New("the backup was written by a newer version")
	ErrUnsafe  = errors.New("the backup names a path that has no place in the data folder")
)

const (
	format = 1

	manifestEntry = "nod-backup.json"
	itemsEntry    = "store.items"
	filesFolder   = "data"
	digestEntry   = "sha256"
)

type manifest struct {
	Format int `json:"format"`
	// Store is the store.Format of the items.
	Store int       `json:"store"`
	Made  time.Time `json:"made"`
}

// Summary is what an archive holds.
type Summary struct {
	Made                 time.Time
	Records, Jobs, Files int
	// Secrets are those of the names in Layout.Secrets that it holds.
	Secrets []string
}

func (s *Summary) count(item store.Item) {
	if item.Kind == "" {
		s.Records++
	} else {
		s.Jobs++
	}
}

// isArchive reports a file that begins as a backup does, whole or not.
func isArchive(path string) bool {
	const nameAt = 30 // in a zip's first header
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	head := make([]byte, nameAt+len(manifestEntry))
	_, err = io.ReadFull(file, head)
	return err == nil && bytes.HasPrefix(head, []byte("PK\x03\x04")) && string(head[nameAt:]) == manifestEntry
}

// writeItem writes a kind, a key and a value, each after its length. A job's value is its due time in microseconds.
func writeItem(w *bufio.Writer, item store.Item) (err error) {
	if item.Kind != "" {
		item.Value = binary.AppendVarint(nil, item.Due.UnixMicro())
	}
	for _, field := range [][]byte{[]byte(item.Kind), []byte(item.Key), item.Value} {
		_, _ = w.Write(binary.AppendUvarint(w.AvailableBuffer(), uint64(len(field)))) // a failure sticks
		_, err = w.Write(field)
	}
	return err
}

// readItem returns io.EOF after the last item.
func readItem(r *bufio.Reader) (store.Item, error) {
	if _, err := r.Peek(1); err != nil {
		return store.Item{}, err
	}
	var fields [3]bytes.Buffer // they grow with what is there, whatever a length claims
	for i := range fields {
		length, err := binary.ReadUvarint(r)
		if err == nil {
			_, err = io.CopyN(&fields[i], r, int64(min(length, 1<<62)))
		}
		if err != nil {
			return store.Item{}, damaged(err)
		}
	}
	item := store.Item{Kind: fields[0].String(), Key: fields[1].String()}
	if item.Kind == "" {
		item.Value = fields[2].Bytes()
		return item, nil
	}
	due, err := binary.ReadVarint(&fields[2])
	item.Due = time.UnixMicro(due)
	return item, damaged(err)
}

// damaged keeps only the cause's text, so that an io.EOF in it ends nothing.
func damaged(cause error) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("%w: %s", ErrDamaged, cause.Error())
}
