package memory

import (
	"errors"
	"slices"
	"time"

	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
)

const documentKind = "documents"

// Document is a file that was given to Nod. A later one of the same name takes its place.
type Document struct {
	Name string `json:"name"`
	// Path is relative to the data folder.
	Path    string    `json:"path"`
	At      time.Time `json:"at"`
	Removed bool      `json:"removed,omitempty"`
}

func documentPrefix(owner string) string { return "document/" + owner + "/" }

// Key is where an owner's document is stored.
func (d Document) Key(owner string) string { return documentPrefix(owner) + ids.Of(d.Path) }

func (d Document) goneFrom(gone Gone) bool { return d.Removed || !d.At.After(gone.Before) }

// KeepDocument adds a file to its owner's documents. It is read when they are first searched.
func KeepDocument(tx store.Tx, owner string, d Document) error { return store.Put(tx, d.Key(owner), d) }

// Documents returns the files that an owner has given and not removed, newest first, with earlier ones of the same name.
func Documents(tx store.Tx, owner string) ([]Document, error) {
	gone, goneErr := Forgotten(tx, owner)
	all, err := store.List[Document](tx, documentPrefix(owner))
	all = slices.DeleteFunc(all, func(d Document) bool { return d.goneFrom(gone) })
	slices.SortStableFunc(all, func(a, b Document) int { return b.At.Compare(a.At) })
	return all, errors.Join(err, goneErr)
}

// eraseDocuments also drops the index of the documents that stay. The next search makes it again.
func eraseDocuments(tx store.Tx, owner string, gone Gone) (files []string, err error) {
	all, err := store.List[Document](tx, documentPrefix(owner))
	for _, d := range all {
		if d.goneFrom(gone) {
			files, err = append(files, d.Path), errors.Join(err, tx.Delete(d.Key(owner)))
		}
	}
	if len(files) == 0 {
		return nil, err
	}
	return files, errors.Join(err, store.DeleteAll(tx, readingPrefix(owner)), store.DeleteAll(tx, Set{Owner: owner, Kind: documentKind}.prefix()))
}
