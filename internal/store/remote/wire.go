// Package remote lends a store to the owner's other processes, over a Unix socket.
//
// A connection carries one thing at a time: a transaction, a call of Work, a held
// name, or a call. Whatever it holds is given up when it closes.
package remote

import (
	"encoding/gob"
	"errors"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/nod/nod/internal/store"
)

// What can go wrong between the two processes.
var (
	ErrGone    = errors.New("the process that holds the store does not answer")
	ErrVersion = errors.New("the process that holds the store is of another version")
)

// version changes with the protocol, and with the format of what is stored.
const version = 100 + store.Format

type op int

const (
	opHello op = iota + 1
	opView
	opUpdate
	opGet
	opPut
	opDelete
	opEnqueue
	opScan
	opScanBack
	opScanJobs
	opMore // a scan goes on
	opStop // a scan, or Work, ends
	opCommit
	opRollback
	opWork
	opClock
	opJob // a job starts, or has ended
	opHold
	opTryHold
	opCall
)

// message is a request or its answer.
type message struct {
	Op op
	// Number is the version in a hello, and a job's number in Work.
	Number int
	store.Item
	// Found tells an empty value from a missing one.
	Found bool
	Kinds []string
	// Items are a piece of a scan. Op is opMore if more may follow.
	Items []store.Item
	Err   *failure
}

// failure is an error on its way to the other process.
type failure struct {
	Text string
	// Cause counts from 1 in causes.
	Cause int
}

func causes() []error { return []error{store.ErrFull, store.ErrDamaged, store.ErrHeld} }

func failureOf(err error) *failure {
	if err == nil {
		return nil
	}
	return &failure{Text: err.Error(), Cause: 1 + slices.IndexFunc(causes(), func(cause error) bool { return errors.Is(err, cause) })}
}

func (f *failure) Error() string { return f.Text }

func (f *failure) Is(target error) bool {
	return f.Cause > 0 && f.Cause <= len(causes()) && errors.Is(causes()[f.Cause-1], target)
}

func (m message) err() error {
	if m.Err == nil {
		return nil
	}
	return m.Err
}

// link is a connection. Any goroutine may send, and one receives.
type link struct {
	net.Conn
	in      *gob.Decoder
	sending sync.Mutex
	out     *gob.Encoder
}

func newLink(conn net.Conn) *link {
	return &link{Conn: conn, in: gob.NewDecoder(conn), out: gob.NewEncoder(conn)}
}

// send closes the link if it fails, and so does receive: a stream that has lost its place is of no more use.
func (l *link) send(m message) error {
	l.sending.Lock()
	defer l.sending.Unlock()
	m.Due = m.Due.UTC() // not every zone can be encoded
	return l.check(l.out.Encode(m))
}

func (l *link) receive() (m message, err error) {
	err = l.check(l.in.Decode(&m))
	return m, err
}

func (l *link) check(err error) error {
	if err == nil {
		return nil
	}
	_ = l.Close()
	return errors.Join(ErrGone, errors.New(err.Error())) // unwrapped, an io.EOF would pass for the end of something
}

func (l *link) ask(request message) (message, error) {
	if err := l.send(request); err != nil {
		return message{}, err
	}
	answer, err := l.receive()
	if err != nil {
		return answer, err
	}
	return answer, answer.err()
}

// allow bounds what is sent and received from now on. Zero lifts the bound.
func (l *link) allow(d time.Duration) {
	var deadline time.Time
	if d > 0 {
		deadline = time.Now().Add(d)
	}
	_ = l.SetDeadline(deadline) // if the link is closed, its next use says so
}
