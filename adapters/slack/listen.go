package slack

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/slack-go/slack/socketmode"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/locales"
)

const (
	// Slack wants an acknowledgement within ackWindow. Lookups get a part of it, counted from
	// arrival; an input that has spent that in the queue still gets a moment.
	ackWindow    = 3 * time.Second
	lookupBudget = time.Second
	lateLookups  = 400 * time.Millisecond

	firstRetry = 250 * time.Millisecond
	lastRetry  = 30 * time.Second
)

// listener is one call of Listen.
type listener struct {
	*Adapter
	socket *socketmode.Client
	accept bot.Accept
	work   sync.WaitGroup

	turns sync.Mutex
	// latest holds, for each chat, a channel that closes when its latest input is done.
	latest map[string]chan struct{}
}

// Listen passes inputs to accept until ctx ends, and then returns nil. One chat's inputs come in
// order; different chats do not wait for each other, so one download makes nobody else late.
// It returns a *locales.Error if Slack refuses a token, or if Options.Listen cannot be opened.
func (a *Adapter) Listen(ctx context.Context, accept bot.Accept) error {
	l := &listener{Adapter: a, socket: socketmode.New(a.api), accept: accept, latest: map[string]chan struct{}{}}
	defer l.work.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	for wait := firstRetry; ; wait = min(2*wait, lastRetry) {
		began := time.Now()
		err := l.connect(ctx)
		if ctx.Err() != nil {
			a.setHealth(locales.Fail(nil, "slack.connecting"))
			return nil
		}
		a.setHealth(err)
		if known, ok := errors.AsType[*locales.Error](err); ok && (known.Key == badBotToken || known.Key == badAppToken || known.Key == badAddress) {
			return err
		}
		slog.Warn("Slack connection lost; retrying", "error", err)
		if time.Since(began) > lastRetry {
			wait = firstRetry
		}
		if asked, ok := pause(err); ok {
			wait = max(wait, asked)
		}
		_ = clock.Sleep(ctx, wait)
	}
}

// connect takes deliveries, by socket or by HTTP, until that fails.
func (l *listener) connect(ctx context.Context) error {
	if _, err := l.identify(ctx); err != nil {
		return err
	}
	if l.address != "" {
		return l.serveHTTP(ctx)
	}
	return l.serveSocket(ctx)
}

// The kinds of delivery, as Socket Mode names them.
const (
	kindEvent       = socketmode.RequestTypeEventsAPI
	kindCommand     = socketmode.RequestTypeSlashCommands
	kindInteraction = socketmode.RequestTypeInteractive
)

// delivery is one payload from Slack, whichever way it came.
type delivery struct {
	kind    string
	payload json.RawMessage
	// One of ack and refuse is called, once, within ackWindow. A reply that is not nil goes to Slack as JSON.
	// After a refusal Slack sends an event again, or shows the sender an error.
	ack    func(reply any)
	refuse func()
}

// dispatch starts the work on a delivery, and does not wait for it. An error ends the connection.
func (l *listener) dispatch(ctx context.Context, d delivery) error {
	if l.view(ctx, d) {
		return nil
	}
	if in := decode(d, l.identity()); in != nil {
		l.enqueue(ctx, d, in)
		return nil
	}
	d.ack(nil)
	if revokes(d) {
		_, err := l.identify(ctx) // it may have been another token than ours
		return err
	}
	return nil
}

// enqueue stores an input after the earlier ones of its chat, and then acknowledges it.
func (l *listener) enqueue(ctx context.Context, d delivery, in input) {
	arrived := time.Now()
	earlier, done := l.takeTurn(in.chat())
	l.work.Go(func() {
		if earlier != nil {
			<-earlier
		}
		incoming, notice, err := l.store(ctx, in, arrived)
		done()
		switch c, isCommand := in.(*command); {
		case err != nil:
			slog.Warn("Slack input not stored", "chat", in.chat(), "error", err)
			d.refuse()
		case notice != "":
			d.ack(nil)
			l.notify(ctx, incoming.From, in.user(), notice)
		case isCommand && incoming.ID != "":
			d.ack(c.receipt(incoming))
		default:
			d.ack(nil)
		}
	})
}

// takeTurn returns a channel that closes when a chat's earlier inputs are done, or nil if there are none.
func (l *listener) takeTurn(chat string) (earlier <-chan struct{}, done func()) {
	l.turns.Lock()
	defer l.turns.Unlock()
	own := make(chan struct{})
	earlier, l.latest[chat] = l.latest[chat], own
	return earlier, func() {
		l.turns.Lock()
		defer l.turns.Unlock()
		close(own)
		if l.latest[chat] == own {
			delete(l.latest, chat)
		}
	}
}

// store passes an input to the bot, and returns it with the notice for its sender. A repeat returns neither.
func (l *listener) store(ctx context.Context, in input, arrived time.Time) (bot.Incoming, string, error) {
	// The bot drops a second delivery too, but only after the lookups, and a stranger would be told twice.
	key := in.chat() + "/" + string(in.id())
	if _, again := l.stored.get(key); again || ctx.Err() != nil {
		return bot.Incoming{}, "", ctx.Err()
	}
	lookups, cancel := context.WithTimeout(ctx, max(lookupBudget-time.Since(arrived), lateLookups))
	defer cancel()
	incoming, err := in.incoming(lookups, l.Adapter)
	if err != nil {
		return bot.Incoming{}, "", err
	}
	notice, err := l.accept(ctx, incoming)
	if err == nil {
		l.stored.put(key, true, cacheLife)
	}
	return incoming, notice, err
}
