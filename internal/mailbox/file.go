package mailbox

import (
	"errors"
	"slices"
	"strings"

	"github.com/emersion/go-imap/v2"

	"github.com/nod/nod/tools"
)

// Folder is a folder's role. Its value is the name that it gets where it has to be created.
type Folder string

// The roles.
const (
	Sent    Folder = "Sent"
	Drafts  Folder = "Drafts"
	Trash   Folder = "Trash"
	Archive Folder = "Archive"
)

// usualNames serve on servers that do not mark their folders' roles.
var usualNames = map[Folder][]string{
	Sent:    {"sent", "sent items", "sent messages", "sent mail", "已发送", "已发送邮件", "寄件備份"},
	Drafts:  {"drafts", "draft", "草稿箱", "草稿"},
	Trash:   {"trash", "deleted items", "deleted messages", "bin", "已删除", "已删除邮件", "废纸篓"},
	Archive: {"archive", "archives", "归档", "存档", "已归档"},
}

// Flag is a mark on a message.
type Flag = imap.Flag

// The marks.
const (
	Seen     = imap.FlagSeen
	Flagged  = imap.FlagFlagged
	Answered = imap.FlagAnswered
)

// find returns the name of the folder with a role, or "" if there is none.
func (b *Box) find(role Folder) (string, error) {
	folders, err := b.client.List("", "*", nil).Collect()
	has := func(f *imap.ListData, attribute string) bool {
		return slices.ContainsFunc(f.Attrs, func(a imap.MailboxAttr) bool { return strings.EqualFold(string(a), `\`+attribute) })
	}
	for _, fits := range []func(*imap.ListData) bool{
		func(f *imap.ListData) bool { return has(f, string(role)) },
		func(f *imap.ListData) bool {
			return !has(f, "Noselect") && slices.Contains(usualNames[role], strings.ToLower(strings.TrimPrefix(f.Mailbox, inbox+string(f.Delim))))
		},
		func(f *imap.ListData) bool { return role == Archive && has(f, "All") }, // Gmail
	} {
		if i := slices.IndexFunc(folders, fits); i >= 0 {
			return folders[i].Mailbox, nil
		}
	}
	return "", b.trouble(err)
}

func (b *Box) findOrCreate(role Folder) (string, error) {
	name, err := b.find(role)
	if name != "" || err != nil {
		return name, err
	}
	return string(role), b.trouble(b.client.Create(string(role), nil).Wait())
}

// Append files a raw mail as read, unless the folder has its Message-ID already. It creates a missing folder.
func (b *Box) Append(role Folder, raw []byte) error {
	folder, err := b.findOrCreate(role)
	if err != nil {
		return err
	}
	if id := parseHeader(raw).MessageID; id != "" {
		if err := b.enter(folder, false); err != nil {
			return err
		}
		// A server that cannot search by header gets its copy.
		copies, _ := b.search(&imap.SearchCriteria{Header: []imap.SearchCriteriaHeaderField{{Key: "Message-ID", Value: id}}})
		headers, err := b.headers(newest(copies, searchDepth))
		if err != nil || slices.ContainsFunc(headers, func(h Header) bool { return h.MessageID == id }) {
			return err
		}
	}
	options := &imap.AppendOptions{Flags: []Flag{Seen}}
	if role == Drafts {
		options.Flags = append(options.Flags, imap.FlagDraft)
	}
	command := b.client.Append(folder, int64(len(raw)), options)
	_, writeErr := command.Write(raw)
	closeErr := command.Close()
	_, err = command.Wait()
	return b.trouble(errors.Join(err, writeErr, closeErr))
}

// Move takes messages out of the inbox. It creates a missing folder.
func (b *Box) Move(role Folder, ids ...string) error {
	folder, err := b.findOrCreate(role)
	if err != nil {
		return err
	}
	set, err := b.changing(ids)
	if err != nil {
		return err
	}
	if b.client.Caps().Has(imap.CapMove) {
		_, err = b.client.Move(set, folder).Wait()
		return b.trouble(err)
	}
	// The library's own fallback deletes without waiting for the copy, and may expunge other mail.
	if _, err = b.client.Copy(set, folder).Wait(); err == nil {
		err = b.client.Store(set, &imap.StoreFlags{Op: imap.StoreFlagsAdd, Silent: true, Flags: []Flag{imap.FlagDeleted}}, nil).Close()
	}
	if err == nil && b.client.Caps().Has(imap.CapUIDPlus) {
		err = b.client.UIDExpunge(set).Close()
	}
	return b.trouble(err)
}

// Mark sets or clears a flag on messages in the inbox.
func (b *Box) Mark(flag Flag, on bool, ids ...string) error {
	set, err := b.changing(ids)
	if err != nil {
		return err
	}
	change := &imap.StoreFlags{Op: imap.StoreFlagsDel, Silent: true, Flags: []Flag{flag}}
	if on {
		change.Op = imap.StoreFlagsAdd
	}
	return b.trouble(b.client.Store(set, change, nil).Close())
}

func (b *Box) changing(ids []string) (imap.UIDSet, error) {
	if err := b.enter(inbox, true); err != nil {
		return nil, err
	}
	uids := b.uids(ids)
	if len(uids) == 0 {
		return nil, b.fail(tools.Failed, "gone", nil)
	}
	return imap.UIDSetNum(uids...), nil
}
