package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/store"
)

const (
	helloWait = 5 * time.Second
	maxIdle   = 8
)

// Client is a store.Store that another process holds.
type Client struct {
	path  string
	clock *clock.Clock
	idle  chan *link
}

var _ store.Store = (*Client)(nil)

// Dial reaches the store that is lent at a path. Its jobs fall due by clk.
// It fails with ErrGone if nobody answers there, and with ErrVersion.
func Dial(path string, clk *clock.Clock) (*Client, error) {
	c := &Client{path: path, clock: clk, idle: make(chan *link, maxIdle)}
	l, err := c.connect()
	if err != nil {
		return nil, err
	}
	c.keep(l)
	return c, nil
}

func (c *Client) connect() (*link, error) {
	select {
	case l := <-c.idle:
		return l, nil
	default:
	}
	conn, err := dial(c.path)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrGone, err)
	}
	l := newLink(conn)
	l.allow(helloWait)
	hello, err := l.ask(message{Op: opHello})
	if l.allow(0); err == nil && hello.Number != version {
		err = ErrVersion
	}
	if err != nil {
		_ = l.Close()
		return nil, err
	}
	return l, nil
}

func (c *Client) keep(l *link) {
	select {
	case c.idle <- l:
	default:
		_ = l.Close()
	}
}

// open sends a connection's first request, and waits for the answer until ctx ends.
func (c *Client) open(ctx context.Context, request message) (*link, message, error) {
	if err := ctx.Err(); err != nil {
		return nil, message{}, err
	}
	l, err := c.connect()
	if err != nil {
		return nil, message{}, err
	}
	waiting := context.AfterFunc(ctx, func() { _ = l.Close() })
	answer, err := l.ask(request)
	if !waiting() {
		err = ctx.Err()
	}
	if err != nil {
		_ = l.Close()
	}
	return l, answer, err
}

// View implements store.Store.
func (c *Client) View(ctx context.Context, read func(store.Tx) error) error {
	return c.transact(ctx, opView, read)
}

// Update implements store.Store. After ErrGone it may or may not have committed.
func (c *Client) Update(ctx context.Context, write func(store.Tx) error) error {
	return c.transact(ctx, opUpdate, write)
}

func (c *Client) transact(ctx context.Context, begin op, body func(store.Tx) error) error {
	l, _, err := c.open(ctx, message{Op: begin})
	if err != nil {
		return err
	}
	reusable := false
	defer func() {
		if reusable {
			c.keep(l)
		} else { // after a panic too, which this rolls back
			_ = l.Close()
		}
	}()
	end, failure := opCommit, body(tx{l})
	if failure != nil {
		end = opRollback
	}
	_, err = l.ask(message{Op: end})
	reusable = !errors.Is(err, ErrGone)
	return cmp.Or(failure, err)
}

// Hold implements store.Holder.
func (c *Client) Hold(ctx context.Context, name string) (release func(), err error) {
	return c.hold(ctx, opHold, name)
}

// TryHold implements store.Holder.
func (c *Client) TryHold(ctx context.Context, name string) (release func(), err error) {
	return c.hold(ctx, opTryHold, name)
}

func (c *Client) hold(ctx context.Context, how op, name string) (func(), error) {
	l, _, err := c.open(ctx, message{Op: how, Item: store.Item{Key: name}})
	if err != nil {
		return nil, err
	}
	return func() { _ = l.Close() }, nil
}

// Call has the other process do one of its Server's Calls.
func (c *Client) Call(ctx context.Context, name string) ([]byte, error) {
	l, answer, err := c.open(ctx, message{Op: opCall, Item: store.Item{Key: name}})
	if err != nil {
		return nil, err
	}
	return answer.Value, l.Close()
}

// Close implements store.Store. End Work first.
func (c *Client) Close() error {
	for {
		select {
		case l := <-c.idle:
			_ = l.Close()
		default:
			return nil
		}
	}
}

// tx implements store.Tx.
type tx struct{ link *link }

func (t tx) Get(key string) ([]byte, error) {
	answer, err := t.link.ask(message{Op: opGet, Item: store.Item{Key: key}})
	if !answer.Found {
		return nil, err
	}
	return present(answer.Value), err
}

// present undoes gob's turning of an empty value into nil.
func present(value []byte) []byte {
	if value == nil {
		return []byte{}
	}
	return value
}

func (t tx) write(how op, item store.Item) error {
	_, err := t.link.ask(message{Op: how, Item: item})
	return err
}

func (t tx) Put(key string, value []byte) error {
	return t.write(opPut, store.Item{Key: key, Value: value})
}

func (t tx) Delete(key string) error { return t.write(opDelete, store.Item{Key: key}) }

func (t tx) Enqueue(kind, key string, at time.Time) error {
	return t.write(opEnqueue, store.Item{Kind: kind, Key: key, Due: at})
}

func (t tx) Scan(prefix string, visit func(string, []byte) bool) error {
	return t.scan(opScan, prefix, func(item store.Item) bool { return visit(item.Key, present(item.Value)) })
}

func (t tx) ScanBack(prefix string, visit func(string, []byte) bool) error {
	return t.scan(opScanBack, prefix, func(item store.Item) bool { return visit(item.Key, present(item.Value)) })
}

func (t tx) ScanJobs(visit func(kind, key string, due time.Time) bool) error {
	return t.scan(opScanJobs, "", func(item store.Item) bool { return visit(item.Kind, item.Key, item.Due) })
}

func (t tx) scan(how op, prefix string, visit func(store.Item) bool) error {
	request := message{Op: how, Item: store.Item{Key: prefix}}
	for {
		piece, err := t.link.ask(request)
		request = message{Op: opMore}
		for _, item := range piece.Items {
			if !visit(item) {
				request.Op = opStop
				break
			}
		}
		if err != nil || piece.Op != opMore {
			return err
		}
	}
}
