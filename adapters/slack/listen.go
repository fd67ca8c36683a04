package slack

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/slack-go/slack"
	"github.com/slack-go/slack/socketmode"

	"github.com/nod/nod/bot"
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
	// latest holds, for each chat, a channel that closes when its latest input is done.
	latest map[string]chan struct{}
}

// Listen passes inputs to accept until ctx ends, and then returns nil. One chat's inputs come in
// order; different chats do not wait for each other, so one download makes nobody else late.
// It returns a *locales.Error if Slack refuses a token.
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
		if known, ok := errors.AsType[*locales.Error](err); ok && (known.Key == badBotToken || known.Key == badAppToken) {
			return err
		}
		slog.Warn("Slack connection lost; retrying", "error", err)
		if time.Since(began) > lastRetry {
			wait = firstRetry
		}
		if asked, ok := pause(err); ok {
			wait = max(wait, asked)
		}
		sleep(ctx, wait)
	}
}

// connect serves the socket until it fails. The library replaces a socket that closes, but
// if that fails it would wait up to five minutes, and retry some wrong tokens for ever.
func (l *listener) connect(ctx context.Context) error {
	if _, err := l.identify(ctx); err != nil {
		return err
	}
	running, stop := context.WithCancel(ctx)
	ended := make(chan error, 1)
	var run sync.WaitGroup
	run.Go(func() { ended <- l.socket.RunContext(running) })
	defer run.Wait()
	defer stop()
	for {
		select {
		case err := <-ended:
			return explain(err, badAppToken)
		case event := <-l.socket.Events:
			if err := l.observe(ctx, event); err != nil {
				return err
			}
		}
	}
}

// observe handles one event of the socket. An error ends the connection.
func (l *listener) observe(ctx context.Context, event socketmode.Event) error {
	switch data := event.Data.(type) {
	case *slack.ConnectingEvent:
		if l.Health() == nil {
			l.setHealth(locales.Fail(nil, "slack.connecting"))
		}
	case *slack.ConnectionErrorEvent:
		return explain(data.ErrorObj, badAppToken)
	case *socketmode.ConnectedEvent:
		l.setHealth(nil)
	case *socketmode.ErrorBadMessage:
		// The library gives up on a whole envelope for one field that it does not know.
		var request socketmode.Request
		_ = json.Unmarshal(data.Message, &request)
		event.Request = &request
	}
	if event.Request == nil {
		return nil
	}
	if event.Request.NumConnections > 1 {
		slog.Warn("this Slack app has other connections; if another copy is running, each gets only some messages",
			"connections", event.Request.NumConnections)
	}
	if event.Request.EnvelopeID == "" {
		return nil
	}
	return l.dispatch(ctx, event.Request)
}

// dispatch queues an envelope behind the earlier ones of its chat.
func (l *listener) dispatch(ctx context.Context, request *socketmode.Request) error {
	arrived := time.Now()
	in := decode(request, l.identity())
	if in == nil {
		l.ack(ctx, request)
		if revokes(request) {
			return locales.Fail(nil, "slack.connecting") // connecting anew tries both tokens
		}
		return nil
	}
	earlier, done := l.latest[in.chat()], make(chan struct{})
	l.latest[in.chat()] = done
	l.work.Go(func() {
		if earlier != nil {
			<-earlier
		}
		from, notice, err := l.store(ctx, in, arrived)
		close(done)
		if err != nil {
			// Without an acknowledgement Slack sends an event again, or shows the sender an error.
			slog.Warn("Slack input not stored", "chat", in.chat(), "error", err)
			return
		}
		l.ack(ctx, request)
		if notice != "" {
			l.notify(ctx, from, in.user(), notice)
		}
	})
	return nil
}

// store passes an input to the bot, and returns the notice for its sender.
func (l *listener) store(ctx context.Context, in input, arrived time.Time) (bot.Address, string, error) {
	// The bot drops a second delivery too, but only after the lookups, and a stranger would be told twice.
	key := in.chat() + "/" + string(in.id())
	if _, again := l.stored.get(key); again || ctx.Err() != nil {
		return bot.Address{}, "", ctx.Err()
	}
	lookups, cancel := context.WithTimeout(ctx, max(lookupBudget-time.Since(arrived), lateLookups))
	defer cancel()
	incoming, err := in.incoming(lookups, l.Adapter)
	if err != nil {
		return bot.Address{}, "", err
	}
	notice, err := l.accept(ctx, incoming)
	if err == nil {
		l.stored.put(key, true, cacheLife)
	}
	return incoming.From, notice, err
}

func (l *listener) ack(ctx context.Context, request *socketmode.Request) {
	ctx, cancel := context.WithTimeout(ctx, ackWindow)
	defer cancel()
	if err := l.socket.AckCtx(ctx, request.EnvelopeID, nil); err != nil {
		slog.Debug("Slack envelope not acknowledged", "error", err)
	}
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
