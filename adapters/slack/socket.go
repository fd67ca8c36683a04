package slack

import (
	"context"
	"encoding/json"
	"log/slog"
	"sync"

	"github.com/slack-go/slack"
	"github.com/slack-go/slack/socketmode"

	"github.com/nod/nod/locales"
)

// serveSocket serves the socket until it fails. The library replaces a socket that closes, but
// if that fails it would wait up to five minutes, and retry some wrong tokens for ever.
func (l *listener) serveSocket(ctx context.Context) error {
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
	request := event.Request
	return l.dispatch(ctx, delivery{kind: request.Type, payload: request.Payload, refuse: func() {}, ack: func(reply any) {
		ctx, cancel := context.WithTimeout(ctx, ackWindow)
		defer cancel()
		if err := l.socket.AckCtx(ctx, request.EnvelopeID, reply); err != nil {
			slog.Debug("Slack envelope not acknowledged", "error", err)
		}
	}})
}
