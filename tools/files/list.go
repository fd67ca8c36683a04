package files

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/document"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/internal/workspace"
	"github.com/nod/nod/tools"
)

const (
	shownFiles = 12
	dataFiles  = 1000
	// A search reads the text of files up to searchedSize, newest first, for searchTime.
	searchedSize = 10 << 20
	searchTime   = 10 * time.Second
)

type listArgs struct {
	Query string `json:"query,omitempty" kind:"name" help:"words in the name or the text; leave out to list all"`
}

type entry struct {
	Path     string    `json:"path"`
	Size     int64     `json:"size"`
	Modified time.Time `json:"modified"`
	// Line is where the text matches.
	Line string `json:"line,omitempty"`
}

func entryOf(file workspace.File) entry {
	return entry{Path: file.Name, Size: file.Size, Modified: file.Modified.Truncate(time.Second)}
}

func (f family) listTool() tools.Tool {
	return tools.New(tools.Definition[listArgs, listArgs]{
		Spec:     tools.Spec{Name: "list_files", Description: "List the user's files, or find some by name or text.", Effect: tools.Read, Command: "files"},
		Examples: examplesOf("list_files"),
		Prepare:  tools.AsGiven[listArgs],
		Run:      f.list,
	})
}

func (f family) list(ctx context.Context, call tools.Call, a listArgs) (tools.Result, error) {
	all, whole := f.spaces.List(ctx, call.Caller)
	found, unread := search(ctx, all, a.Query)
	lines := []string{call.Lang.T("list_files.found", "Count", len(found), "Query", a.Query)}
	switch {
	case len(all) == 0:
		lines[0] = call.Lang.T("files.none")
	case a.Query == "":
		lines[0] = call.Lang.T("list_files.all", "Count", len(found))
	case len(found) == 0:
		lines[0] = call.Lang.T("list_files.nothing", "Query", a.Query)
	}
	for _, e := range found[:min(len(found), shownFiles)] {
		lines = append(lines, "• "+e.Path+" · "+size(e.Size)+" · "+e.Modified.In(call.Now.Location()).Format(time.DateOnly))
		if e.Line != "" {
			lines = append(lines, "  “"+e.Line+"”")
		}
	}
	if len(found) > shownFiles {
		lines = append(lines, call.Lang.T("list_files.more", "Count", len(found)-shownFiles))
	}
	if unread > 0 {
		lines = append(lines, call.Lang.T("list_files.unread", "Count", unread))
	}
	if !whole {
		lines = append(lines, call.Lang.T("files.cut", "Limit", workspace.MaxListed))
	}
	data := map[string]any{"total": len(found), "files": found[:min(len(found), dataFiles)]}
	return tools.Result{Card: strings.Join(lines, "\n"), Data: tools.JSON(data), Outside: len(found) > 0}, nil
}

// search returns the files with all of a query's words in their name, then those with them in their text.
// unread counts the documents whose text it had no time or room for.
func search(ctx context.Context, all []workspace.File, query string) (found []entry, unread int) {
	ctx, cancel := context.WithTimeout(ctx, searchTime)
	defer cancel()
	wanted := strings.Fields(strings.ToLower(strings.NewReplacer("*", " ", `"`, " ", "“", " ", "”", " ").Replace(query)))
	has := func(text string) bool {
		text = strings.ToLower(text)
		return !slices.ContainsFunc(wanted, func(word string) bool { return !strings.Contains(text, word) })
	}
	found = []entry{}
	var inText []entry
	for _, file := range all {
		switch {
		case has(file.Name):
			found = append(found, entryOf(file))
		case file.Size > searchedSize || ctx.Err() != nil:
			if document.Known(file.Name) {
				unread++
			}
		default:
			data, _ := file.Bytes()
			parsed, _ := document.Parse(ctx, file.Name, data) // what has no text has no match
			if text := parsed.Text(); has(text) {
				e := entryOf(file)
				e.Line = around(text, wanted[0])
				inText = append(inText, e)
			}
		}
	}
	return append(found, inText...), unread
}

// around returns the words about the first place where a text has a word in lower case.
func around(text, word string) string {
	const before, length = 25, 80
	for line := range strings.Lines(text) {
		if lead, _, ok := strings.Cut(strings.ToLower(line), word); ok {
			if skipped := len([]rune(lead)) - before; skipped > 0 {
				line = "…" + string([]rune(line)[skipped:])
			}
			return words.Clip(strings.TrimSpace(line), length)
		}
	}
	return ""
}
