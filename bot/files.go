package bot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/disk"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/mirror"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/workspace"
	"github.com/nod/nod/locales"
)

const (
	maxFileMB = workspace.MaxFileMB
	// maxName keeps a file's name within what file systems take, in bytes.
	maxName = 200
)

// keepFiles stores a message's attachments, with a copy in the workspace. If one cannot be had, it returns what to tell the person.
func (b *Bot) keepFiles(ctx context.Context, run agent.Run, files []File) (kept []agent.File, refusal string, _ error) {
	for i, file := range files {
		name := plainName(file.Name)
		for slices.ContainsFunc(kept, func(f agent.File) bool { return strings.EqualFold(f.Name, name) }) {
			name = fmt.Sprintf("%d-%s", i+1, name)
		}
		stored := agent.File{Name: name, Path: path.Join("files", ids.Of(run.Owner), run.ID, name)}
		target := filepath.Join(b.opts.DataDir, stored.Path)
		err := b.opts.Agent.Mirror.Change(ctx, func() (err error) {
			if stored.Size, err = download(ctx, file, target); err == nil {
				err = b.spaces().Take(run.Owner, target)
			}
			return err
		}, mirror.Of(run.Owner))
		if isPassing(ctx, err) {
			return nil, "", err
		}
		if err != nil {
			slog.Warn("cannot keep an attachment", "run", run.ID, "error", err)
			cause, _ := run.Lang.Explain(err)
			return kept, strings.TrimSpace(run.Lang.T("message.file_failed", "Name", name) + " " + cause), nil
		}
		kept = append(kept, stored)
	}
	return kept, "", nil
}

// isPassing reports a failure that is not the file's. The platform then delivers the message again.
func isPassing(ctx context.Context, err error) bool {
	return err != nil && (ctx.Err() != nil || errors.Is(err, store.ErrUnreachable) || errors.Is(err, mirror.ErrConflict))
}

func (b *Bot) spaces() workspace.Spaces {
	return workspace.Spaces{DataDir: b.opts.DataDir, Mirror: b.opts.Agent.Mirror}
}

// plainName makes a sender's name for a file safe as one element of a path.
func plainName(name string) string {
	name = strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`<>:"|?*`, r) {
			return '_'
		}
		return r
	}, name[strings.LastIndexAny(name, `/\`)+1:])
	name = strings.ToValidUTF8(name[max(0, len(name)-maxName):], "")
	if strings.Trim(name, ". ") == "" || !filepath.IsLocal(name) {
		return "file"
	}
	return name
}

// download writes a file whole or not at all, and leaves one that an earlier delivery stored.
func download(ctx context.Context, file File, target string) (int64, error) {
	const limit = maxFileMB << 20
	tooLarge := locales.Fail(nil, "message.file_too_large", "Limit", maxFileMB)
	if info, err := os.Stat(target); err == nil {
		return info.Size(), nil
	}
	if file.Size > limit {
		return 0, tooLarge
	}
	from, err := file.Open(ctx)
	if err != nil {
		return 0, err
	}
	defer from.Close()
	var size int64
	err = disk.Replace(target, 0o600, func(to io.Writer) (err error) {
		if size, err = io.Copy(to, io.LimitReader(from, limit+1)); size > limit {
			return tooLarge
		}
		return err
	})
	return size, err
}
