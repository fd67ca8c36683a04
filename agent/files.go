package agent

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"

	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/mirror"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/tools"
)

// attachedRuns is how far back a message reaches for the files that it is about.
const attachedRuns = 8

// attached returns a run's files, or else the last that its person sent in the conversation.
func (a *Agent) attached(tx store.Tx, run Run) (files []tools.File, earlier bool, err error) {
	if run.Parent != nil {
		if run, _, err = store.Get[Run](tx, runKey(run.Parent.Run)); err != nil {
			return nil, false, err
		}
	}
	own := run.Files
	if len(own) == 0 && run.Due.IsZero() {
		runs, err := runsBefore(tx, run, attachedRuns)
		if err != nil {
			return nil, false, err
		}
		for _, other := range runs {
			if len(own) == 0 && other.Person == run.Person {
				own = other.Files
			}
		}
	}
	for _, file := range own {
		files = append(files, tools.File{Name: file.Name, Path: filepath.Join(a.opts.DataDir, filepath.FromSlash(file.Path))})
	}
	return files, len(run.Files) == 0, nil
}

// made returns the files that a plan's steps have made so far.
func (a *Agent) made(s *state) (files []tools.File) {
	for _, st := range s.where(func(st *step) bool { return st.result != nil && st.serves == nil }) {
		for _, file := range st.result.Files {
			files = append(files, tools.File{Name: file.Name, Path: filepath.Join(a.opts.DataDir, filepath.FromSlash(file.Stored))})
		}
	}
	return files
}

// keepFiles moves the content of a result's files to disk, so that the journal holds only their names.
func (a *Agent) keepFiles(ctx context.Context, call tools.Call, result tools.Result) (tools.Result, error) {
	if len(result.Files) == 0 {
		return result, nil
	}
	return result, a.opts.Mirror.Change(ctx, func() error {
		for i, file := range result.Files {
			name := filepath.Base(file.Name)
			stored := path.Join("files", ids.Of(call.Owner), call.Key, name)
			target := filepath.Join(a.opts.DataDir, filepath.FromSlash(stored))
			if err := errors.Join(os.MkdirAll(filepath.Dir(target), 0o700), os.WriteFile(target, file.Content, 0o600)); err != nil {
				return err
			}
			result.Files[i] = tools.Made{Name: name, Stored: stored, Size: int64(len(file.Content))}
		}
		return nil
	}, mirror.Of(call.Owner))
}
