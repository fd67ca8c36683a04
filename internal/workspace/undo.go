package workspace

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/mirror"
	"github.com/nod/nod/tools"
)

// KeptDays is how long a change can be undone.
const KeptDays = 30

// kept is the stored form of an edit. The old bytes lie beside it, in a file named after its index.
type kept struct {
	// Folder is an added folder, or empty for the workspace.
	Folder   string      `json:"folder,omitempty"`
	Path     string      `json:"path"`
	Old      string      `json:"old,omitempty"`
	New      string      `json:"new,omitempty"`
	Mode     fs.FileMode `json:"mode,omitempty"`
	Modified time.Time   `json:"modified,omitzero"`
}

const keptIndex = "change.json"

func (s Spaces) keptOf(owner, key string) folder {
	return folder{dir: filepath.Join(s.DataDir, "undo", ids.Of(owner), ids.Of(key))}
}

// keep stores what some edits replace, and drops what has been kept long enough.
func (s Spaces) keep(call tools.Call, edits []edit) error {
	in := s.keptOf(call.Owner, call.Key)
	others, _ := os.ReadDir(filepath.Dir(in.dir))
	for _, other := range others {
		if info, err := other.Info(); err == nil && time.Since(info.ModTime()) > KeptDays*24*time.Hour {
			_ = os.RemoveAll(filepath.Join(filepath.Dir(in.dir), other.Name())) // the next change tries again
		}
	}
	index := make([]kept, len(edits))
	for i, e := range edits {
		if index[i] = (kept{Path: e.file.path, Old: e.from.sum(), New: e.to.sum()}); e.file.in.label != "" {
			index[i].Folder = e.file.in.dir
		}
		if e.from != nil {
			index[i].Mode, index[i].Modified = e.from.mode, e.from.modified
			if err := in.file(strconv.Itoa(i)).set(&content{data: e.from.data, mode: 0o600}); err != nil {
				return err
			}
		}
	}
	return in.file(keptIndex).set(&content{data: tools.JSON(index), mode: 0o600})
}

// Undo takes back the caller's change of that key, unless one of its files has changed since.
// It returns the names of the files that it put back, and of those that it removed.
func (s Spaces) Undo(c tools.Caller, key string) (restored, removed []string, err error) {
	err = s.alter(func() (err error) {
		restored, removed, err = s.undo(c, key)
		return err
	}, mirror.Of(c.Owner))
	return restored, removed, err
}

func (s Spaces) undo(c tools.Caller, key string) (restored, removed []string, err error) {
	in := s.keptOf(c.Owner, key)
	var index []kept
	if data, err := in.file(keptIndex).Bytes(); err != nil || json.Unmarshal(data, &index) != nil {
		return nil, nil, refusal(c, "files.not_kept", "", "Days", KeptDays)
	}
	var edits []edit
	for i, k := range slices.Backward(index) {
		e, err := s.reversal(c, k, in.file(strconv.Itoa(i)))
		if err != nil {
			return nil, nil, err
		}
		if edits = append(edits, e); e.to == nil {
			removed = append(removed, e.file.Name)
		} else {
			restored = append(restored, e.file.Name)
		}
	}
	for _, e := range edits {
		if e.from.sum() == e.to.sum() { // an undo that was cut short got this far
			continue
		}
		if err := e.file.set(e.to); err != nil {
			return nil, nil, worded(c, e.file.Name, err)
		}
	}
	_ = os.RemoveAll(in.dir) // what stays is dropped in its time
	return restored, removed, nil
}

func (s Spaces) reversal(c tools.Caller, k kept, old File) (e edit, err error) {
	e.file = s.own(c.Owner).file(k.Path)
	if k.Folder != "" {
		added := s.added(c)
		i := slices.IndexFunc(added, func(f folder) bool { return f.dir == k.Folder && f.writable })
		if i < 0 {
			return e, refusal(c, "files.read_only", k.Path)
		}
		e.file = added[i].file(k.Path)
	}
	e.from, err = e.file.content()
	if now := e.from.sum(); errors.Is(err, errTooLarge) || err == nil && now != k.New && now != k.Old {
		return e, refusal(c, "files.changed_since", e.file.Name)
	}
	if err == nil && k.Old != "" {
		e.to = &content{mode: k.Mode, modified: k.Modified}
		e.to.data, err = old.Bytes()
	}
	return e, worded(c, e.file.Name, err)
}
