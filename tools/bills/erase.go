package bills

import (
	"errors"
	"path"
	"slices"

	"github.com/nod/nod/internal/store"
)

// Erase takes erased attachments off their owners' shelves, with what was learned from them. Files are paths below the data folder.
func Erase(tx store.Tx, files []string) error {
	var keys []string
	prefix := path.Dir(shelfKey("")) + "/"
	if err := tx.Scan(prefix, func(key string, _ []byte) bool { keys = append(keys, key); return true }); err != nil {
		return err
	}
	var err error
	for _, key := range keys {
		s, _, readErr := store.Get[shelf](tx, key)
		if readErr != nil {
			return readErr
		}
		erased := func(from source) bool {
			return slices.ContainsFunc(files, func(file string) bool {
				copied := from.Attached == "" && from.Name == path.Base(file) && path.Dir(path.Dir(file)) == path.Join("files", path.Base(key))
				return from.Attached == file || copied
			})
		}
		left := shelf{Last: slices.DeleteFunc(slices.Clone(s.Last), erased), Earlier: slices.DeleteFunc(slices.Clone(s.Earlier), erased), Run: s.Run}
		switch count := len(left.Last) + len(left.Earlier); {
		case count == len(s.Last)+len(s.Earlier):
		case count == 0:
			err = errors.Join(err, tx.Delete(key))
		default:
			err = errors.Join(err, store.Put(tx, key, left))
		}
	}
	return err
}
