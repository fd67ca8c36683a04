package fakeimap

import (
	"bufio"
	"bytes"
	"net"
	"regexp"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
	"github.com/emersion/go-sasl"
)

type session struct {
	*imapmemserver.UserSession
	server               *Server
	conn                 *conn
	readOnly, inspecting bool
}

func no(text string) error { return &imap.Error{Type: imap.StatusResponseTypeNo, Text: text} }

func (s *session) Login(user, password string) error {
	if s.inspecting = user == inspector; s.inspecting {
		return nil
	}
	return s.UserSession.Login(user, password)
}

func (*session) AuthenticateMechanisms() []string { return []string{"XOAUTH2"} }

func (s *session) Authenticate(mechanism string) (sasl.Server, error) {
	if mechanism != "XOAUTH2" {
		return nil, no("Unsupported mechanism")
	}
	return bearer("user=" + s.server.name + "\x01auth=Bearer " + s.server.password + "\x01\x01"), nil
}

// bearer is the one XOAUTH2 response that logs in.
type bearer string

func (b bearer) Next(response []byte) ([]byte, bool, error) {
	if response != nil && string(response) != string(b) {
		return nil, true, imapserver.ErrAuthFailed
	}
	return nil, response != nil, nil
}

func (s *session) Select(name string, options *imap.SelectOptions) (*imap.SelectData, error) {
	if s.conn.demanding && !s.conn.named && !s.inspecting {
		return nil, no("SELECT Unsafe Login")
	}
	s.readOnly = options.ReadOnly
	return s.UserSession.Select(name, options)
}

func (s *session) Fetch(w *imapserver.FetchWriter, set imap.NumSet, options *imap.FetchOptions) error {
	for _, section := range options.BodySection {
		if section.Specifier != imap.PartSpecifierHeader && !s.inspecting {
			s.server.Bodies.Add(1)
		}
	}
	return s.UserSession.Fetch(w, set, options)
}

func (s *session) Store(w *imapserver.FetchWriter, set imap.NumSet, flags *imap.StoreFlags, options *imap.StoreOptions) error {
	if s.readOnly {
		return no("Mailbox is read-only")
	}
	return s.UserSession.Store(w, set, flags, options)
}

func (s *session) Move(w *imapserver.MoveWriter, set imap.NumSet, folder string) error {
	if s.readOnly {
		return no("Mailbox is read-only")
	}
	return s.UserSession.Move(w, set, folder)
}

type idListener struct {
	net.Listener
	server *Server
}

func (l idListener) Accept() (net.Conn, error) {
	c, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &conn{Conn: c, lines: bufio.NewReader(c), demanding: l.server.DemandID.Load()}, nil
}

// conn advertises and answers ID, which go-imap's server does not know.
type conn struct {
	net.Conn
	lines            *bufio.Reader
	pending          []byte
	demanding, named bool
}

var (
	idCommand    = regexp.MustCompile(`^(\w+) ID \(.+\)\r\n$`)
	capabilities = regexp.MustCompile(`^(?:\w+ OK \[|\* OK \[|\* )CAPABILITY `)
)

func (c *conn) Read(p []byte) (int, error) {
	for len(c.pending) == 0 {
		line, err := c.lines.ReadBytes('\n')
		if err != nil {
			return 0, err
		}
		if m := idCommand.FindSubmatch(line); m == nil || !c.demanding {
			c.pending = line
		} else {
			c.named = true
			if _, err := c.Conn.Write([]byte("* ID NIL\r\n" + string(m[1]) + " OK ID completed\r\n")); err != nil {
				return 0, err
			}
		}
	}
	n := copy(p, c.pending)
	c.pending = c.pending[n:]
	return n, nil
}

func (c *conn) Write(p []byte) (int, error) {
	if !c.demanding || !capabilities.Match(p) {
		return c.Conn.Write(p)
	}
	_, err := c.Conn.Write(bytes.Replace(p, []byte("CAPABILITY "), []byte("CAPABILITY ID "), 1))
	return len(p), err
}
