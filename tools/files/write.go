package files

import (
	"bytes"
	"context"
	"mime"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"

	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/internal/workspace"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const (
	maxContentMB = 2
	shownLines   = 12
	lineLength   = 200
	removal      = "remove"
)

type writeArgs struct {
	Path    string `json:"path" kind:"name" help:"the file's name"`
	Content string `json:"content" kind:"text" help:"the text to save"`
	Append  bool   `json:"append,omitempty" help:"add to the end, and keep what is there"`
	// Old is the part of the file that Content replaces or, if Edit is removal, that is taken out.
	Old  string `json:"old,omitempty" kind:"id"`
	Edit string `json:"edit,omitempty" kind:"id"`
}

type writing struct {
	writeArgs
	// Was is the sum of the file that the card showed, and Change that card.
	Was    string `json:"was,omitempty"`
	Change string `json:"change"`
}

func (f family) writeTool() tools.Tool {
	return tools.New(tools.Definition[writeArgs, writing]{
		Spec:     tools.Spec{Name: "write_file", Description: "Save text in a file, or add text to one.", Extract: dictated, Claims: claimsWrite},
		Examples: examplesOf("write_file"),
		Prepare:  f.prepareWrite,
		Preview:  func(_ tools.Caller, w writing) string { return w.Change },
		Run: func(_ context.Context, call tools.Call, w writing) (tools.Result, error) {
			now, err := f.spaces.Current(call.Caller, w.Path)
			if err != nil {
				return tools.Result{}, err
			}
			data := w.onto(now.Content)
			err = f.spaces.Write(call, workspace.Version{Name: w.Path, Sum: w.Was}, data)
			return changed(call, call.Lang.T("write_file.done", "Name", w.Path, "Size", size(len(data))), map[string]any{"path": w.Path, "size": len(data)}), err
		},
	})
}

func (f family) prepareWrite(ctx context.Context, call tools.Call, a writeArgs) (writing, error) {
	if len(a.Content) > maxContentMB<<20 {
		return writing{}, failure(call.Lang.T("write_file.too_large", "Limit", maxContentMB))
	}
	request := strings.NewReplacer(a.Content, " ", a.Path, " ").Replace(call.Message)
	a.Append = a.Old == "" && (a.Append || words.HasAny(request, locales.Words("write_file.append_words")))
	changes := a.Append || a.Old != ""
	if changes {
		if file, err := f.spaces.Stored(ctx, call.Caller, a.Path); err == nil {
			a.Path = file.Name
		}
	}
	old, err := f.spaces.Current(call.Caller, a.Path)
	if err != nil {
		return writing{}, err
	}
	if isBinary(old.Name) || changes && !isText(old.Content) {
		return writing{}, failure(call.Lang.T("write_file.not_text", "Name", old.Name))
	}
	a.Path = old.Name
	if a.Old != "" {
		if a, err = a.whole(call.Lang, old); err != nil {
			return writing{}, err
		}
	}
	key, lines := "write_file.replace", marked("+ ", a.Content)
	switch {
	case old.Sum == "":
		key, lines = "write_file.new", marked("", a.Content)
	case a.Append:
		key = "write_file.append"
	case string(old.Content) == a.Content:
		lines = []string{call.Lang.T("write_file.same")}
	case isText(old.Content) && len(old.Content) <= maxContentMB<<20:
		lines = difference(string(old.Content), a.Content)
	}
	heading := call.Lang.T(key, "Name", a.Path, "Size", size(len(a.Content)), "Old", size(len(old.Content)))
	return writing{writeArgs: a, Was: old.Sum, Change: heading + "\n" + shortened(call.Lang, lines)}, nil
}

// whole turns a change to a part of a file into the writing of all of it.
func (a writeArgs) whole(lang locales.Lang, file workspace.Version) (writeArgs, error) {
	tooLarge := failure(lang.T("write_file.too_large", "Limit", maxContentMB))
	switch {
	case file.Sum == "":
		return a, failure(lang.T("files.missing", "Name", a.Path))
	case len(file.Content) > maxContentMB<<20, len(a.Old) > maxRequest:
		return a, tooLarge
	case strings.Count(strings.ToLower(string(file.Content)), strings.ToLower(a.Old))*len(a.Content) > maxContentMB<<20:
		return a, tooLarge
	}
	text, found := a.edited(string(file.Content))
	if !found {
		return a, failure(lang.T("write_file.not_in", "Name", a.Path, "Text", words.Clip(a.Old, lineLength)))
	}
	return writeArgs{Path: a.Path, Content: text}, nil
}

// onto returns the bytes of a file that held old. Added text is on lines of its own, which end as the file's do.
func (a writeArgs) onto(old []byte) []byte {
	if !a.Append || len(old) == 0 {
		return []byte(a.Content)
	}
	ending := "\n"
	if bytes.Contains(old, []byte("\r\n")) {
		ending = "\r\n"
	}
	return []byte(strings.TrimSuffix(string(old), ending) + ending + strings.Join(marked("", a.Content), ending) + ending)
}

func marked(mark, text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, mark+strings.TrimRight(line, "\r\n"))
	}
	return lines
}

// difference returns the lines that go and those that come.
func difference(old, text string) []string {
	old, text = strings.Join(marked("", old), "\n")+"\n", strings.Join(marked("", text), "\n")+"\n"
	var lines []string
	for i, line := range marked("", udiff.Unified("", "", old, text)) {
		if i >= 2 && strings.IndexAny(line, "+-") == 0 {
			lines = append(lines, line[:1]+" "+line[1:])
		}
	}
	return lines
}

// shortened fits lines on a card. Where many go, some of those that come are still shown.
func shortened(lang locales.Lang, lines []string) string {
	var shown []string
	going := 0
	comes := slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, "+ ") })
	for _, line := range lines {
		if comes && len(lines) > shownLines && strings.HasPrefix(line, "- ") {
			if going++; going > shownLines/2 {
				continue
			}
		}
		if len(shown) < shownLines {
			shown = append(shown, words.Clip(line, lineLength))
		}
	}
	if left := len(lines) - len(shown); left > 0 {
		shown = append(shown, lang.T("write_file.more_lines", "Count", left))
	}
	return strings.Join(shown, "\n")
}

func isText(data []byte) bool { return utf8.Valid(data) && !bytes.ContainsRune(data, 0) }

// isBinary reports a name under which plain text would be a broken file.
func isBinary(name string) bool {
	ending := strings.ToLower(path.Ext(name))
	kind := mime.TypeByExtension(ending)
	return slices.Contains([]string{".pdf", ".doc", ".docx", ".xls", ".xlsx", ".xlsm", ".ppt", ".pptx", ".zip"}, ending) ||
		strings.HasPrefix(kind, "image/") && ending != ".svg"
}

// isPlain reports a name whose file, if it is text, is shown as it stands.
func isPlain(name string) bool {
	return !isBinary(name) && !strings.HasPrefix(strings.ToLower(path.Ext(name)), ".htm")
}
