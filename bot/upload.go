package bot

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/locales"
)

// unsentFile is a file that waits in an outbox, behind its message.
type unsentFile struct {
	agent.File
	// Lang is for the news that it could not be sent.
	Lang locales.Lang `json:"lang"`
}

// uploadKey names one file of one message.
func uploadKey(message string, file agent.File) string { return "upload/" + ids.Of(message, file.Path) }

// newFiles returns the outbox's entries for those of a message's files that no earlier form of it had.
func newFiles(tx store.Tx, run agent.Run, message agent.Message, to Address) ([]unsent, error) {
	var entries []unsent
	for _, file := range message.Files {
		key := uploadKey(message.Key, file)
		_, queued, err := store.Get[bool](tx, key)
		if err = errors.Join(err, store.Put(tx, key, true)); err != nil {
			return nil, err
		}
		if !queued {
			entries = append(entries, unsent{Key: message.Key, Message: Outgoing{To: to}, File: &unsentFile{File: file, Lang: run.Lang}})
		}
	}
	return entries, nil
}

// Locate returns the full path of a message's file.
func (b *Bot) Locate(file agent.File) string {
	path := filepath.Join(b.opts.DataDir, filepath.FromSlash(file.Path))
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

func (b *Bot) sendFile(ctx context.Context, adapter Adapter, to Address, file agent.File) error {
	path := b.Locate(file)
	info, err := os.Stat(path)
	if err != nil {
		return errors.Join(ErrUndeliverable, locales.Fail(err, "upload.gone"))
	}
	return adapter.SendFile(ctx, to, Upload{Name: file.Name, Path: path, Size: info.Size()})
}

// apology is the message that takes the place of a file that was given up on.
func (u unsent) apology(failure error) unsent {
	cause, _ := u.File.Lang.Explain(failure)
	text := strings.TrimSpace(u.File.Lang.T("upload.failed", "Name", u.File.Name) + " " + cause)
	return unsent{Key: uploadKey(u.Key, u.File.File), Message: Outgoing{To: u.Message.To, Text: text}}
}
