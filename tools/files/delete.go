package files

import (
	"context"

	"github.com/nod/nod/internal/workspace"
	"github.com/nod/nod/tools"
)

type deleting struct {
	Path string `json:"path"`
	Size int    `json:"size"`
	Was  string `json:"was"`
}

func (f family) deleteTool() tools.Tool {
	return tools.New(tools.Definition[pathArgs, deleting]{
		Spec:     tools.Spec{Name: "delete_file", Description: "Delete one of the user's files.", Claims: claiming(discarding)},
		Examples: examplesOf("delete_file"),
		Prepare: func(ctx context.Context, call tools.Call, a pathArgs) (deleting, error) {
			a, err := f.named(ctx, call, "delete_file", a)
			if err != nil {
				return deleting{}, err
			}
			file, err := f.existing(call.Caller, a.Path)
			return deleting{Path: file.Name, Size: len(file.Content), Was: file.Sum}, err
		},
		Preview: func(_ tools.Caller, d deleting) string { return d.Path + " · " + size(d.Size) },
		Run: func(_ context.Context, call tools.Call, d deleting) (tools.Result, error) {
			err := f.spaces.Delete(call, workspace.Version{Name: d.Path, Sum: d.Was})
			return changed(call, call.Lang.T("delete_file.done", "Name", d.Path), pathArgs{d.Path}), err
		},
	})
}

// existing returns a file that is there, and that the caller may change.
func (f family) existing(c tools.Caller, name string) (workspace.Version, error) {
	file, err := f.spaces.Current(c, name)
	if err == nil && file.Sum == "" {
		err = failure(c.Lang.T("files.missing", "Name", name))
	}
	return file, err
}
