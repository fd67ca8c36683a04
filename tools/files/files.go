// Package files has the tools that list, read, write, move, delete and send a person's files.
package files

import (
	"context"
	"embed"
	"path"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/internal/workspace"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/gist"
)

//go:embed examples
var examples embed.FS

// offered is how many files a question offers as buttons.
const offered = 4

// latest ends a request that points at the file of a moment ago.
var latest = lazy.Compile(`(?i)^(?:\w+,? ){1,4}(?:(?:that|the last|the latest) file)\W*$|\b(?:rename|move) it$|刚才?(?:那个|的|[建写存]的(?:那个)?)文件`)

type family struct{ spaces workspace.Spaces }

// New returns the file tools.
func New(spaces workspace.Spaces) []tools.Tool {
	f := family{spaces}
	return []tools.Tool{f.listTool(), f.readTool(), f.sendTool(), f.writeTool(), f.moveTool(), f.deleteTool(), f.undoTool()}
}

var examplesOf = gist.Examples(examples)

func size[N int | int64](bytes N) string { return humanize.Bytes(uint64(max(bytes, 0))) }

func failure(text string) *tools.Error {
	return &tools.Error{Code: tools.Failed, Text: text, Hint: text}
}

type pathArgs struct {
	Path string `json:"path" kind:"message" help:"the file's name"`
}

// meant returns the file that given stands for, and the words around its name. given is a name or, from a chat,
// a whole request. Where that names no file, the person is asked, with a button for each call that choice makes.
func (f family) meant(ctx context.Context, c tools.Caller, given string, choice func(name string) tools.Request) (workspace.File, workspace.Mention, error) {
	attached := c.Files
	if c.FilesAreOld { // they are in the workspace, unless they have been moved or deleted since
		c.Files = nil
	}
	file, err := f.spaces.Find(ctx, c, given)
	if err == nil || c.Message == "" {
		return file, workspace.Mention{Name: given}, err
	}
	mention, ok := f.spaces.Mentioned(ctx, c, given, false)
	if !ok {
		mention, ok = workspace.LooksNamed(given)
	}
	if !ok && len(c.Files) != 1 {
		mention, ok = f.spaces.Mentioned(ctx, c, given, true)
	}
	if !ok && len(attached) == 1 {
		mention, ok = workspace.Mention{Name: attached[0].Name, After: given}, true
	}
	if ok {
		file, err = f.spaces.Find(ctx, c, mention.Name)
		return file, mention, err
	}
	all, _ := f.spaces.List(ctx, c)
	if len(all) == 0 {
		return file, mention, failure(c.Lang.T("files.none"))
	}
	if latest.MatchString(strings.TrimSpace(given)) {
		return all[0], workspace.Mention{Name: all[0].Name}, nil
	}
	question := &tools.Error{Code: tools.Missing, Param: "path", Hint: "which file is meant is not clear"}
	for _, file := range all[:min(len(all), offered)] {
		question.Choices = append(question.Choices, tools.Button{Label: words.Clip(path.Base(file.Name), 40), Request: choice(file.Name)})
	}
	return file, mention, question
}

// named resolves the arguments of a tool that takes nothing but a file.
func (f family) named(ctx context.Context, call tools.Call, tool string, a pathArgs) (pathArgs, error) {
	file, _, err := f.meant(ctx, call.Caller, a.Path, func(name string) tools.Request { return tools.Ask(tool, pathArgs{name}) })
	return pathArgs{file.Name}, err
}

func (f family) sendTool() tools.Tool {
	return tools.New(tools.Definition[pathArgs, pathArgs]{
		Spec:     tools.Spec{Name: "send_file", Description: "Give the user one of their files, here in the chat.", Effect: tools.Read},
		Examples: examplesOf("send_file"),
		Prepare: func(ctx context.Context, call tools.Call, a pathArgs) (pathArgs, error) {
			return f.named(ctx, call, "send_file", a)
		},
		Run: func(ctx context.Context, call tools.Call, a pathArgs) (tools.Result, error) {
			file, data, err := f.spaces.Read(ctx, call.Caller, a.Path)
			if err == nil && len(data) == 0 { // the platforms refuse those
				err = failure(call.Lang.T("read_file.empty", "Name", file.Name))
			}
			return tools.Result{
				Card: file.Name + " · " + size(len(data)), Data: tools.JSON(entryOf(file)),
				Files: []tools.Made{{Name: path.Base(file.Name), Content: data}},
			}, err
		},
	})
}
