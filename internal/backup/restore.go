package backup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// ErrHalfway reports a restore that failed and could not be taken back. Nothing has been deleted.
var ErrHalfway = errors.New("the data folder could not be put back as it was")

// Staged is new data that lies inside the data folder, where a rename can reach it.
type Staged struct {
	// Dir is where the store's file is to be built.
	Dir    string
	layout Layout
	rename func(from, to string) error
}

// Restored is what a restore did with what it found.
type Restored struct {
	// Aside is the folder that holds what was there before, if anything was.
	Aside string
	// Kept are the secrets that stayed in place, although the archive has its own.
	Kept []string
}

// Stage makes an empty one. The caller calls Discard in the end.
func Stage(l Layout) (*Staged, error) {
	dir, err := os.MkdirTemp(l.Dir, stagingPrefix)
	return &Staged{Dir: dir, layout: l, rename: os.Rename}, err
}

// Discard removes what has not been swapped in.
func (s *Staged) Discard() { _ = os.RemoveAll(s.Dir) }

// Swap moves the folder's data aside and the staged data in, or leaves both as they were.
// It only renames, so even a crash in the middle deletes nothing.
func (s *Staged) Swap(now time.Time) (done Restored, err error) {
	present, presentErr := s.names(s.layout.Dir)
	arriving, err := s.names(s.Dir)
	if err = errors.Join(presentErr, err); err != nil {
		return done, err
	}
	stays := func(name string) bool {
		return slices.Contains(s.layout.Secrets, name) && slices.Contains(present, name)
	}
	leaving := slices.DeleteFunc(slices.Clone(present), stays)
	if len(leaving) > 0 {
		if done.Aside, err = s.makeAside(now); err != nil {
			return Restored{}, err
		}
	}
	// The old store leaves last and the new one comes first, so that the folder is hardly ever without one.
	var moves [][2]string
	for _, name := range slices.Backward(leaving) {
		moves = append(moves, [2]string{filepath.Join(s.layout.Dir, name), filepath.Join(done.Aside, name)})
	}
	for _, name := range arriving {
		if stays(name) {
			done.Kept = append(done.Kept, name)
		} else {
			moves = append(moves, [2]string{filepath.Join(s.Dir, name), filepath.Join(s.layout.Dir, name)})
		}
	}
	if err := s.move(moves); err != nil {
		_ = os.Remove(done.Aside) // only if it is empty again
		return done, err
	}
	syncFolder(s.layout.Dir)
	return done, nil
}

// names lists a folder's data, the store first.
func (s *Staged) names(dir string) (names []string, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if name := entry.Name(); name == s.layout.Store {
			names = slices.Insert(names, 0, name)
		} else if !s.layout.isLocal(name) {
			names = append(names, name)
		}
	}
	return names, err
}

func (s *Staged) makeAside(now time.Time) (string, error) {
	for n := 1; ; n++ {
		name := asidePrefix + now.Format("2006-01-02-150405") + strings.TrimSuffix("-"+strconv.Itoa(n), "-1")
		path := filepath.Join(s.layout.Dir, name)
		if err := os.Mkdir(path, 0o700); !errors.Is(err, fs.ErrExist) {
			return path, err
		}
	}
}

func (s *Staged) move(moves [][2]string) error {
	for i, move := range moves {
		err := s.rename(move[0], move[1])
		if err == nil {
			continue
		}
		for _, made := range slices.Backward(moves[:i]) {
			if back := s.rename(made[1], made[0]); back != nil {
				return fmt.Errorf("%w: %w", ErrHalfway, errors.Join(err, back))
			}
		}
		return err
	}
	return nil
}
