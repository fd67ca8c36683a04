package remote

import (
	"bytes"
	"context"
	"errors"
	"time"

	"github.com/nod/nod/internal/store"
)

// A scan's pieces start small, since most scans stop early, and grow up to these bounds.
const (
	firstPiece    = 4
	maxPiece      = 1024
	maxPieceBytes = 256 << 10
)

var errRolledBack = errors.New("rolled back")

// session is a transaction that a client steers.
type session struct {
	link  *link
	tx    store.Tx
	pause time.Duration
}

// transact answers a transaction's beginning, its requests and its end.
func transact(ctx context.Context, l *link, begin func(context.Context, func(store.Tx) error) error, pause time.Duration) {
	err := begin(ctx, func(tx store.Tx) error {
		last, err := session{l, tx, pause}.answer(message{})
		if err == nil && last != opCommit {
			return errRolledBack
		}
		return err
	})
	l.allow(pause)
	_ = l.send(message{Err: failureOf(err)})
}

// answer sends an answer, and then serves requests until one goes on with, or ends, what is under way.
func (s session) answer(answer message) (op, error) {
	for {
		s.link.allow(s.pause)
		if err := s.link.send(answer); err != nil {
			return 0, err
		}
		request, err := s.link.receive()
		if err != nil {
			return 0, err
		}
		answer = message{}
		switch request.Op {
		case opGet:
			answer.Value, err = s.tx.Get(request.Key)
			answer.Found = answer.Value != nil
		case opPut:
			err = s.tx.Put(request.Key, request.Value)
		case opDelete:
			err = s.tx.Delete(request.Key)
		case opEnqueue:
			err = s.tx.Enqueue(request.Kind, request.Key, request.Due)
		case opScan, opScanBack, opScanJobs:
			answer.Items, err = s.scan(request)
		default:
			return request.Op, nil
		}
		answer.Err = failureOf(err)
	}
}

// scan sends all pieces but the last, which it returns. Between them the client may read other things.
func (s session) scan(request message) (piece []store.Item, err error) {
	limit, size := firstPiece, 0
	add := func(item store.Item) bool {
		if piece, size = append(piece, item), size+len(item.Key)+len(item.Value); len(piece) < limit && size < maxPieceBytes {
			return true
		}
		next, _ := s.answer(message{Op: opMore, Items: piece}) // a broken link fails the next answer too
		piece, size, limit = nil, 0, min(4*limit, maxPiece)
		return next == opMore
	}
	record := func(key string, value []byte) bool { return add(store.Item{Key: key, Value: bytes.Clone(value)}) }
	switch request.Op {
	case opScan:
		err = s.tx.Scan(request.Key, record)
	case opScanBack:
		err = s.tx.ScanBack(request.Key, record)
	default:
		err = s.tx.ScanJobs(func(kind, key string, due time.Time) bool {
			return add(store.Item{Kind: kind, Key: key, Due: due.UTC()})
		})
	}
	return piece, err
}
