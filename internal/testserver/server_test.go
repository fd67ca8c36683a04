package testserver

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDovecotServesItsMaildirAndEndsWithTheTest(t *testing.T) {
	var box IMAP
	t.Run("running", func(t *testing.T) {
		box = Dovecot(t)
		require.NoError(t, os.WriteFile(filepath.Join(box.Maildir, "new", "1"), []byte("Subject: lunch\r\n\r\nnoon\r\n"), 0o644))
		conn, err := net.Dial("tcp", box.Addr)
		require.NoError(t, err)
		defer func() { _ = conn.Close() }()
		_, err = fmt.Fprintf(conn, "a LOGIN %s wrong\r\nb LOGIN %[1]s %s\r\nc LIST \"\" *\r\nd SELECT INBOX\r\ne FETCH 1 BODY[]\r\nf MOVE 1 Trash\r\ng LOGOUT\r\n", box.User, box.Password)
		require.NoError(t, err)
		said, err := io.ReadAll(conn)
		require.NoError(t, err)
		for _, want := range []string{"a NO", "b OK", `\Sent`, `\Drafts`, `\Trash`, `\Archive`, "Subject: lunch", "f OK"} {
			assert.Contains(t, string(said), want)
		}
	})
	assert.NoDirExists(t, box.Maildir)
}

func TestRadicaleKeepsAnEventFromStrangers(t *testing.T) {
	dav := Radicale(t)
	dav.Put(t, "a.ics", "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:test\r\nBEGIN:VEVENT\r\nUID:a\r\nDTSTAMP:20270101T000000Z\r\nDTSTART:20270312T140000Z\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n")
	assert.Equal(t, http.StatusOK, dav.status(http.MethodGet, dav.CalendarURL+"a.ics", ""))
	dav.Password = "wrong"
	assert.Equal(t, http.StatusUnauthorized, dav.status(http.MethodGet, dav.CalendarURL+"a.ics", ""))
}
