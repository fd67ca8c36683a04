package mail

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/pending"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const (
	// maxFilesMB is the most that one mail carries.
	maxFilesMB = 25
	// answerTime is how long a request's files wait for the answer to a question.
	answerTime = time.Hour
)

var pointsAtFile = lazy.Compile(`(?i)\battach|\b(?:this|that|these|those|the) (?:file|photo|picture|image|pdf|doc|document|scan)s?\b|` +
	`附件|附上|(?:这|那|刚才).{0,3}(?:文件|图片|照片|文档|表格)`)

// attachment is a file on a card. One that is forwarded has no Path.
type attachment struct {
	Name string `json:"name"`
	Path string `json:"path,omitempty"`
	Size int64  `json:"size"`
}

func (a attachment) label() string {
	return fmt.Sprintf("%s (%d KB)", words.Clip(words.Flat(a.Name), 80), (a.Size+1023)/1024)
}

// meant leaves out the files of an earlier message, unless the request points at them.
func meant(call tools.Call, names []string, earlier []attachment) []string {
	if !call.FilesAreOld || call.Message == "" || pointsAtFile.MatchString(call.Message) {
		return names
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return !strings.Contains(call.Message, name) && !slices.ContainsFunc(earlier, func(a attachment) bool { return a.Name == name })
	})
}

// attach finds files among the caller's own, and nowhere else.
func attach(call tools.Call, names []string) ([]attachment, error) {
	for _, name := range names {
		if !slices.ContainsFunc(call.Files, func(f tools.File) bool { return f.Name == name }) {
			return nil, noFile(call.Lang, name, nil)
		}
	}
	var files []attachment
	for _, file := range call.Files {
		if slices.Contains(names, file.Name) {
			info, err := os.Stat(file.Path)
			if err != nil {
				return nil, noFile(call.Lang, file.Name, err)
			}
			files = append(files, attachment{Name: file.Name, Path: file.Path, Size: info.Size()})
		}
	}
	return files, checkSize(call.Lang, files)
}

func checkSize(lang locales.Lang, files []attachment) error {
	var total int64
	for _, file := range files {
		total += file.Size
	}
	if total > maxFilesMB<<20 {
		return &tools.Error{Code: tools.Failed, Text: lang.T("send_email.large_files", "Limit", maxFilesMB), Hint: "the files are too large"}
	}
	return nil
}

func noFile(lang locales.Lang, name string, err error) *tools.Error {
	return &tools.Error{Code: tools.Failed, Text: lang.T("send_email.no_file", "Name", words.Clip(words.Flat(name), 80)), Hint: "the user sent no such file", Err: err}
}

func readFiles(lang locales.Lang, files []attachment) ([]tools.Made, error) {
	made := make([]tools.Made, len(files))
	for i, file := range files {
		content, err := os.ReadFile(file.Path)
		if err != nil {
			return nil, noFile(lang, file.Name, err)
		}
		made[i] = tools.Made{Name: file.Name, Content: content}
	}
	return made, nil
}

// fileKeeper lets a request keep its own files while it waits for an answer, which comes as another message.
type fileKeeper struct {
	tools.Tool
	store store.Store
}

func (o Options) keepingFiles(tool tools.Tool) tools.Tool { return fileKeeper{tool, o.Store} }

func (t fileKeeper) Prepare(ctx context.Context, call tools.Call, args json.RawMessage) (tools.Action, error) {
	key := pending.Key(t.Spec().Name, call.Person, call.Destination)
	if len(call.Files) > 0 {
		_, waiting, err := pending.Get[bool](ctx, t.store, key, call.Now)
		if waiting {
			call.FilesAreOld, err = false, pending.Drop(ctx, t.store, key)
		}
		if err != nil {
			return tools.Action{}, err
		}
	}
	action, err := t.Tool.Prepare(ctx, call, args)
	own := len(call.Files) > 0 && (!call.FilesAreOld || pointsAtFile.MatchString(call.Message) || len(earlierLetter(call).Files) > 0)
	if failure, ok := errors.AsType[*tools.Error](err); ok && failure.Code == tools.Missing && own {
		return action, cmp.Or(pending.Put(ctx, t.store, key, true, call.Now, answerTime), err)
	}
	return action, err
}
