// Package fakesmtp is a real SMTP server on loopback that keeps what it is sent.
package fakesmtp

import (
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"net"
	"net/mail"
	"slices"
	"strings"
	"sync"

	"github.com/emersion/go-smtp"
)

// Message is a mail that the server accepted, decoded.
type Message struct {
	// From and To are the envelope: who really gets it.
	From    string
	To      []string
	Subject string
	// Body has "\n" line ends, and none after its last line.
	Body string
	// MessageID keeps its angle brackets.
	MessageID string
	Header    mail.Header
	// Files are the attachments, by name.
	Files map[string]string
	// Calendar is the text/calendar part, and Method the method that its header names.
	Calendar, Method string
}

// Fate is what the server does once it has a mail's data.
type Fate int

// The fates. After each but Reject, the mail is among Messages.
const (
	// Confirm replies that the mail is accepted.
	Confirm Fate = iota
	// Drop closes the connection without a reply.
	Drop
	// ConfirmAndDrop replies, then closes the connection before QUIT.
	ConfirmAndDrop
	// Reject refuses the mail as spam.
	Reject
)

// Server is the stand-in. Its methods may be called while it serves.
type Server struct {
	// URL is a value for the mail.smtp setting.
	URL      string
	smtp     *smtp.Server
	listener net.Listener

	mu             sync.Mutex
	messages       []*Message
	user, password string
	refused        []string
	loginRefusal   string
	logins         int
	onData         func(Message) Fate
}

// New starts a server without TLS that needs no login. It panics if it cannot listen.
func New() *Server { return NewTLS("smtp", nil) }

// NewTLS starts a server that speaks TLS at once for the scheme "smtps", or after STARTTLS for "smtp".
func NewTLS(scheme string, config *tls.Config) *Server {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		panic(fmt.Sprintf("fakesmtp: %v", err))
	}
	if scheme == "smtps" {
		listener = tls.NewListener(listener, config)
	}
	s := &Server{URL: scheme + "://" + listener.Addr().String(), listener: listener}
	s.smtp = smtp.NewServer(smtp.BackendFunc(func(conn *smtp.Conn) (smtp.Session, error) {
		return &session{server: s, conn: conn}, nil
	}))
	s.smtp.Domain = "localhost"
	s.smtp.TLSConfig = config
	s.smtp.AllowInsecureAuth = config == nil
	s.smtp.ErrorLog = log.New(io.Discard, "", 0)
	go func() { _ = s.smtp.Serve(listener) }() // it ends with Close
	return s
}

// Close stops the server and drops its connections.
func (s *Server) Close() {
	_ = s.listener.Close() // Serve may not have taken it over yet
	_ = s.smtp.Close()
}

// Messages returns the accepted mails, oldest first.
func (s *Server) Messages() []Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	messages := make([]Message, len(s.messages))
	for i, message := range s.messages {
		messages[i] = *message
	}
	return messages
}

// RequireLogin refuses mail from anyone who has not logged in so. Until then any login passes.
// The password also serves as an OAuth token.
func (s *Server) RequireLogin(user, password string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.user, s.password = user, password
}

// RefuseLogins answers every login with code 535 and a text, which need not be UTF-8.
func (s *Server) RefuseLogins(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.loginRefusal = text
}

// Logins counts the attempts to log in.
func (s *Server) Logins() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.logins
}

// Refuse makes an address an unknown recipient.
func (s *Server) Refuse(address string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refused = append(s.refused, strings.ToLower(address))
}

// OnData sets a hook that runs when a mail is among Messages but the client has no reply yet.
// It may block. Nil removes it.
func (s *Server) OnData(hook func(Message) Fate) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.onData = hook
}

type session struct {
	server   *Server
	conn     *smtp.Conn
	loggedIn bool
	from     string
	to       []string
}

func (s *session) Mail(from string, _ *smtp.MailOptions) error {
	s.server.mu.Lock()
	defer s.server.mu.Unlock()
	if s.server.user != "" && !s.loggedIn {
		return &smtp.SMTPError{Code: 530, EnhancedCode: smtp.EnhancedCode{5, 7, 0}, Message: "Authentication required"}
	}
	s.from = from
	return nil
}

func (s *session) Rcpt(to string, _ *smtp.RcptOptions) error {
	s.server.mu.Lock()
	defer s.server.mu.Unlock()
	if slices.Contains(s.server.refused, strings.ToLower(to)) {
		return &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode{5, 1, 1}, Message: "No such user"}
	}
	s.to = append(s.to, to)
	return nil
}

func (s *session) Data(data io.Reader) error {
	message, err := decode(data)
	if err != nil {
		return &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode{5, 6, 0}, Message: err.Error()}
	}
	message.From, message.To = s.from, s.to
	s.server.mu.Lock()
	s.server.messages = append(s.server.messages, message)
	hook := s.server.onData
	s.server.mu.Unlock()
	if hook == nil {
		return nil
	}
	switch hook(*message) {
	case Confirm:
	case ConfirmAndDrop:
		_, _ = io.WriteString(s.conn.Conn(), "250 2.0.0 OK\r\n")
		return s.conn.Conn().Close()
	case Drop:
		return s.conn.Conn().Close()
	case Reject:
		s.server.mu.Lock()
		defer s.server.mu.Unlock()
		s.server.messages = slices.DeleteFunc(s.server.messages, func(m *Message) bool { return m == message })
		return &smtp.SMTPError{Code: 554, EnhancedCode: smtp.EnhancedCode{5, 7, 1}, Message: "Rejected as spam"}
	}
	return nil
}

func (s *session) Reset() { s.from, s.to = "", nil }

func (*session) Logout() error { return nil }
