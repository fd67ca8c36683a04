package remote

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/store"
)

// Lent is a store that can work jobs by another process's clock.
type Lent interface {
	store.Store
	WorkAt(context.Context, *clock.Clock, map[string]store.Handler) error
}

// Server lends a store.
type Server struct {
	Store Lent
	// WritePause and ReadPause are how long a client may be silent inside a transaction before it is rolled back.
	WritePause, ReadPause time.Duration
	// Calls are what a client may have this process do, by name. Their context ends if the client leaves.
	Calls map[string]func(context.Context) ([]byte, error)
	// Held are the names that this process holds itself.
	Held []string

	names sync.Map // a name → a channel that is full while it is held
}

// Serve answers on a socket until ctx ends. Then it cuts off its clients and removes the socket.
func (s *Server) Serve(ctx context.Context, path string) error {
	for _, name := range s.Held {
		s.seat(name) <- struct{}{}
	}
	listener, err := listen(path)
	if err != nil {
		return fmt.Errorf("listen on %s: %w", path, err)
	}
	defer func() { _, _ = os.Remove(path), os.Remove(filepath.Dir(path)) }()
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	var clients sync.WaitGroup
	defer clients.Wait()
	for ctx.Err() == nil {
		conn, err := listener.Accept()
		if err == nil {
			clients.Go(func() { s.attend(ctx, newLink(conn)) })
		} else if ctx.Err() == nil { // out of file descriptors, for the moment
			slog.Warn("cannot accept a command", "error", err)
			time.Sleep(time.Second)
		}
	}
	return nil
}

func (s *Server) attend(ctx context.Context, l *link) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = l.Close() })
	for {
		l.allow(0)
		request, err := l.receive()
		if err != nil {
			return
		}
		switch request.Op {
		case opHello:
			_ = l.send(message{Number: version})
		case opView:
			transact(ctx, l, s.Store.View, s.ReadPause)
		case opUpdate:
			transact(ctx, l, s.Store.Update, s.WritePause)
		case opWork:
			s.work(ctx, l, request)
			return
		case opHold, opTryHold:
			s.hold(whileOpen(ctx, l), l, request)
			return
		case opCall:
			value, err := []byte(nil), errors.ErrUnsupported
			if call := s.Calls[request.Key]; call != nil {
				value, err = call(whileOpen(ctx, l))
			}
			_ = l.send(message{Item: store.Item{Value: value}, Err: failureOf(err)})
			return
		default:
			return
		}
	}
}

// whileOpen returns a context that ends when a client, which has nothing more to say, leaves.
func whileOpen(ctx context.Context, l *link) context.Context {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		_, _ = l.receive()
		cancel()
	}()
	return ctx
}

func (s *Server) seat(name string) chan struct{} {
	seat, _ := s.names.LoadOrStore(name, make(chan struct{}, 1))
	return seat.(chan struct{})
}

func (s *Server) hold(ctx context.Context, l *link, request message) {
	var tooLong <-chan time.Time
	if request.Op == opTryHold { // the last holder may have only just left
		tooLong = time.After(250 * time.Millisecond)
	}
	seat := s.seat(request.Key)
	select {
	case seat <- struct{}{}:
		_ = l.send(message{})
		<-ctx.Done()
		<-seat
	case <-tooLong:
		_ = l.send(message{Err: failureOf(store.ErrHeld)})
	case <-ctx.Done():
	}
}
