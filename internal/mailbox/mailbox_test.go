package mailbox_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/mail"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/account"
	"github.com/nod/nod/internal/fake/fakeimap"
	"github.com/nod/nod/internal/mailbox"
	"github.com/nod/nod/internal/testserver"
	"github.com/nod/nod/tools"
)

func open(t testing.TB, a account.Mail) *mailbox.Box {
	t.Helper()
	box, err := mailbox.Open(t.Context(), a, tools.Caller{Now: time.Now()})
	require.NoError(t, err)
	t.Cleanup(box.Close)
	return box
}

func login(server testserver.IMAP) account.Mail {
	return account.Mail{Address: "me@example.org", User: server.User, Password: server.Password, IMAP: server.URL}
}

func put(t testing.TB, server testserver.IMAP, n int, raw []byte) {
	t.Helper()
	require.NoError(t, os.WriteFile(filepath.Join(server.Maildir, "new", fmt.Sprintf("%d.test", 1_000_000+n)), raw, 0o644))
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }

func TestPublicMessagesReadRightFromDovecot(t *testing.T) {
	if os.Getenv("NOD_TEST_DATA") == "" {
		t.Skip("NOD_TEST_DATA is not set")
	}
	dir, server := filepath.Join(os.Getenv("NOD_TEST_DATA"), "mail"), testserver.Dovecot(t)
	expected, err := os.ReadFile(filepath.Join(dir, "expected.jsonl"))
	require.NoError(t, err)
	n := 0
	for line := range bytes.Lines(expected) {
		var want struct {
			File, Subject, Text, HTML string
			Name                      string `json:"from_name"`
			Address                   string `json:"from_address"`
			Date                      string
			Filenames                 []string
		}
		require.NoError(t, json.Unmarshal(line, &want))
		raw, err := os.ReadFile(filepath.Join(dir, want.File))
		require.NoError(t, err)
		n++
		put(t, server, n, raw)
		t.Run(filepath.Base(want.File), func(t *testing.T) {
			box := open(t, login(server))
			headers, total, err := box.List(mailbox.Query{Unread: true, Limit: 1})
			require.NoError(t, err)
			require.Equal(t, n, total, "earlier messages stay unread")
			m, err := box.Fetch(headers[0].ID)
			require.NoError(t, err)
			assert.Equal(t, squeeze(want.Subject), squeeze(m.Subject))
			assert.Equal(t, squeeze(want.Name), squeeze(m.From.Name))
			assert.Equal(t, want.Address, m.From.Address)
			if date, err := time.Parse(time.RFC3339, want.Date); err == nil {
				assert.WithinDuration(t, date, m.Date, 0)
			}
			assert.Contains(t, squeeze(m.Text), squeeze(want.Text))
			if want.Text == "" && want.HTML != "" {
				assert.NotEmpty(t, m.Text)
				assert.NotRegexp(t, `(?i)</(?:p|div|html)>|\x{FFFD}`, m.Text)
			}
			var names []string
			for _, file := range m.Attachments {
				names = append(names, squeeze(file.Name))
			}
			for _, name := range want.Filenames {
				assert.Contains(t, names, squeeze(name))
			}
		})
	}
}

func TestFilingOnDovecot(t *testing.T) {
	server := testserver.Dovecot(t)
	put(t, server, 1, fakeimap.Mail{From: "Kim <kim@example.org>", Subject: "Lease", Date: time.Now().Add(-time.Hour), Headers: map[string]string{"References": "<a@x> <b@x>"}}.Bytes())
	box := open(t, login(server))
	sent := fakeimap.Mail{From: "me@example.org", To: "KIM@example.org", Subject: "Re: Lease", Date: time.Now()}.Bytes()
	require.NoError(t, box.Append(mailbox.Sent, sent))
	require.NoError(t, box.Append(mailbox.Sent, sent))

	people, err := box.Correspondents()
	require.NoError(t, err)
	require.Len(t, people, 1)
	assert.Equal(t, []any{"Kim", 1, 1, []string{"Re: Lease", "Lease"}}, []any{people[0].Name, people[0].Sent, people[0].Received, people[0].Subjects})

	headers, _, err := box.List(mailbox.Query{From: "kim"})
	require.NoError(t, err)
	assert.Equal(t, []string{"<a@x>", "<b@x>"}, headers[0].References)
	require.NoError(t, box.Move(mailbox.Trash, headers[0].ID))
	_, err = box.Fetch(headers[0].ID)
	assert.ErrorContains(t, err, "gone")
}

func TestATokenAnIDAndAChineseFolderName(t *testing.T) {
	server := fakeimap.New("me@example.org", "token")
	t.Cleanup(server.Close)
	server.DemandID.Store(true)
	server.Rename("Sent", "已发送")
	box := open(t, account.Mail{Address: "me@example.org", IMAP: server.URL, Token: func(context.Context) (string, error) { return "token", nil }})

	require.NoError(t, box.Append(mailbox.Sent, fakeimap.Mail{Subject: "Hello"}.Bytes()))

	assert.Len(t, server.Folder("已发送"), 1)
	_, err := mailbox.Open(t.Context(), account.Mail{Address: "me@example.org", Password: "wrong", IMAP: server.URL}, tools.Caller{})
	var refusal *tools.Error
	require.ErrorAs(t, err, &refusal)
	assert.Equal(t, tools.Failed, refusal.Code, "a refused login is not retried")
}

func TestAHeaderHasNoLineBreak(t *testing.T) {
	m := mailbox.Parse([]byte("From: =?utf-8?q?A=0D=0AB?= <a@example.org>\r\nSubject: =?utf-8?q?Hi=0D=0ABcc:_x@example.org?=\r\n\r\nText"))
	assert.Equal(t, "Hi Bcc: x@example.org", m.Subject)
	assert.Equal(t, mail.Address{Name: "A B", Address: "a@example.org"}, m.From)
}

func TestPlaces(t *testing.T) {
	for text, want := range map[string][]int{
		"the second one": {2}, "第二封回一下": {2}, "第 12 封": {12}, "open #3": {3}, "2 and 4": {2, 4}, "the first and third ones": {1, 3},
		"the first quarter report": nil, "第三季度的邮件": nil, "order 7781": nil,
	} {
		places, _ := mailbox.Places(text)
		assert.Equal(t, want, places, text)
	}
}

// BenchmarkListUnread is what a digest asks of the server before it reads any body, from the login on.
func BenchmarkListUnread(b *testing.B) {
	const messages = 20_000
	server := testserver.Dovecot(b)
	for n := range messages {
		put(b, server, n, fakeimap.Mail{From: "kim@example.org", Subject: fmt.Sprint("Mail ", n), Body: strings.Repeat("Text. ", 300), Date: time.Now()}.Bytes())
	}
	list := func() {
		box := open(b, login(server))
		defer box.Close()
		headers, total, err := box.List(mailbox.Query{Unread: true, Limit: 200})
		require.NoError(b, err)
		require.Equal(b, messages, total)
		var ids []string
		for _, h := range headers {
			ids = append(ids, h.ID)
		}
		_, err = box.WithCalendar(ids)
		require.NoError(b, err)
	}
	list() // Dovecot indexes the new files
	for b.Loop() {
		list()
	}
}
