// Package fakeimap is an IMAP server on loopback with one mailbox in memory.
// It refuses changes in a folder that was opened read-only, and can demand an ID as NetEase's servers do.
package fakeimap

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"net"
	"net/mail"
	"slices"
	"sync/atomic"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
)

// Server is the stand-in. Its methods may be called while it serves, and panic where they fail.
type Server struct {
	// URL is a value for the mail.imap setting.
	URL string
	// DemandID makes new connections advertise ID, and open no folder before they get it.
	DemandID atomic.Bool
	// Bodies counts the fetches of more than a header.
	Bodies atomic.Int64

	user           *imapmemserver.User
	name, password string
	server         *imapserver.Server
	listener       net.Listener
}

// inspector is the login with which the stand-in reads its own folders.
const inspector = "inspector"

// New starts a server with the folders INBOX, Sent, Drafts and Trash. The password also serves as an OAuth token.
func New(user, password string) *Server {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	s := &Server{URL: "imap://" + listener.Addr().String(), user: imapmemserver.NewUser(user, password), name: user, password: password, listener: listener}
	for _, folder := range []string{"INBOX", "Sent", "Drafts", "Trash"} {
		_ = s.user.Create(folder, nil) // they are new
	}
	s.server = imapserver.New(&imapserver.Options{
		NewSession: func(c *imapserver.Conn) (imapserver.Session, *imapserver.GreetingData, error) {
			return &session{UserSession: imapmemserver.NewUserSession(s.user), server: s, conn: c.NetConn().(*conn)}, nil, nil
		},
		Caps:         imap.CapSet{imap.CapIMAP4rev1: {}, imap.CapMove: {}, imap.CapUIDPlus: {}},
		InsecureAuth: true, Logger: log.New(io.Discard, "", 0),
	})
	go func() { _ = s.server.Serve(idListener{listener, s}) }()
	return s
}

// Close stops the server.
func (s *Server) Close() {
	_ = s.server.Close()
	_ = s.listener.Close()
}

// Rename renames a folder.
func (s *Server) Rename(from, to string) { must(0, s.user.Rename(from, to, nil)) }

// Deliver puts a raw mail in the inbox, unread.
func (s *Server) Deliver(raw []byte) { s.Put("INBOX", raw) }

// Put puts a raw mail in a folder.
func (s *Server) Put(folder string, raw []byte, flags ...imap.Flag) {
	options := &imap.AppendOptions{Flags: flags}
	if m, err := mail.ReadMessage(bytes.NewReader(raw)); err == nil {
		options.Time, _ = m.Header.Date()
	}
	must(s.user.Append(folder, bytes.NewReader(raw), options))
}

// Stored is a mail in a folder.
type Stored struct {
	Subject string
	Flags   []imap.Flag
	Raw     []byte
}

// Unread reports a mail that is not marked as read.
func (m Stored) Unread() bool { return !slices.Contains(m.Flags, imap.FlagSeen) }

// Folder returns a folder's mail, oldest first; none if there is no such folder.
func (s *Server) Folder(name string) []Stored {
	client := must(imapclient.DialInsecure(s.listener.Addr().String(), nil))
	defer client.Close()
	must(0, client.Login(inspector, inspector).Wait())
	if data, err := client.Select(name, &imap.SelectOptions{ReadOnly: true}).Wait(); err != nil || data.NumMessages == 0 {
		return nil
	}
	var all []Stored
	options := &imap.FetchOptions{Flags: true, Envelope: true, BodySection: []*imap.FetchItemBodySection{{Peek: true}}}
	for _, m := range must(client.Fetch(imap.SeqSet{{Start: 1}}, options).Collect()) {
		all = append(all, Stored{m.Envelope.Subject, m.Flags, m.BodySection[0].Bytes})
	}
	return all
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(fmt.Sprintf("fakeimap: %v", err))
	}
	return value
}
