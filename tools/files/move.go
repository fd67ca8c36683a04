package files

import (
	"context"
	"path"
	"strings"

	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/internal/workspace"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

type moveArgs struct {
	Path string `json:"path" kind:"message" help:"the file's name"`
	To   string `json:"to,omitempty" kind:"message" help:"its new name, or a folder ending in /"`
}

type moving struct {
	moveArgs
	Was string `json:"was"`
}

func (f family) moveTool() tools.Tool {
	return tools.New(tools.Definition[moveArgs, moving]{
		Spec:     tools.Spec{Name: "move_file", Description: "Rename a file, or move it into a folder.", Claims: claiming(renaming)},
		Examples: examplesOf("move_file"),
		Prepare:  f.prepareMove,
		Preview:  func(_ tools.Caller, m moving) string { return m.Path + " → " + m.To },
		Run: func(_ context.Context, call tools.Call, m moving) (tools.Result, error) {
			err := f.spaces.Move(call, workspace.Version{Name: m.Path, Sum: m.Was}, m.To)
			return changed(call, call.Lang.T("move_file.done", "From", m.Path, "To", m.To), m.moveArgs), err
		},
	})
}

func (f family) prepareMove(ctx context.Context, call tools.Call, a moveArgs) (moving, error) {
	// "Rename this to b.txt" names only the new name.
	source, rest := a.Path, ""
	if at, ok := first(a.Path, "move_file.joints"); ok && call.Message != "" {
		if m, known := f.spaces.Mentioned(ctx, call.Caller, a.Path, false); !known || len(m.Before) >= at.End {
			source, rest = a.Path[:at.Start], a.Path[at.Start:]
		}
	}
	file, mention, err := f.meant(ctx, call.Caller, source, func(name string) tools.Request {
		return tools.Ask("move_file", moveArgs{Path: name, To: f.target(call, name, a.To, rest)})
	})
	if err != nil {
		return moving{}, err
	}
	from, err := f.existing(call.Caller, file.Name)
	if err != nil {
		return moving{}, err
	}
	if a.To = f.target(call, from.Name, a.To, mention.After+rest); a.To == "" {
		return moving{}, &tools.Error{Code: tools.Missing, Param: "to", Hint: "to is required"}
	}
	to, err := f.spaces.Current(call.Caller, a.To)
	if err == nil && to.Sum != "" {
		err = failure(call.Lang.T("move_file.taken", "Name", to.Name))
	}
	return moving{moveArgs{Path: from.Name, To: to.Name}, from.Sum}, err
}

// target returns a file's new path, from what was given or else from the words after its name.
// In a chat, a bare name keeps the file's folder and ending.
func (f family) target(call tools.Call, from, to, after string) string {
	if at, ok := first(after, "move_file.joints"); ok && to == "" {
		to = strings.Trim(after[at.End:], marks)
		if later, ok := first(to, "move_file.joints"); ok && strings.Contains(to[:later.Start], "name") { // "should be renamed to"
			to = strings.Trim(to[later.End:], marks)
		}
	}
	if to == "" {
		return ""
	}
	inChat := call.Message != ""
	name, hasEnding := workspace.LooksNamed(to)
	moves := inChat && !hasEnding && words.HasAny(call.Message, locales.Words("move_file.folder_words"))
	if moves {
		to = bare(to)
	}
	switch {
	case moves || strings.HasSuffix(to, "/") || f.spaces.IsFolder(call.Caller, to):
		return strings.TrimSuffix(to, "/") + "/" + path.Base(from)
	case !inChat:
		return to
	case hasEnding:
		to = name.Before + name.Name
	default:
		to += path.Ext(from)
	}
	if dir := path.Dir(from); dir != "." && !strings.ContainsAny(to, `/\`) {
		return dir + "/" + to
	}
	return to
}

// bare takes words such as "the" and "folder" off both ends of a folder's name.
func bare(name string) string {
	for _, filler := range locales.Words("move_file.filler") {
		at, ok := words.Locate(name, filler)
		if !ok || at.End < len(name) && (at.Start > 0 || name[at.End] != ' ') {
			continue
		}
		if rest := strings.Trim(name[:at.Start]+name[at.End:], marks); rest != "" {
			return bare(rest)
		}
	}
	return name
}
