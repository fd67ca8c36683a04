package slack

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/slack-go/slack"

	"github.com/nod/nod/locales"
)

const (
	// maxBody is several times the largest message with its blocks.
	maxBody = 2 << 20
	// answerWithin leaves a part of ackWindow to the network.
	answerWithin = ackWindow - 300*time.Millisecond
	// serverName tells a running Nod from another program on its address.
	serverName = "nod"
)

// endpoint is the app's request URL. Events, commands and interactions may all use any path.
type endpoint struct {
	secret string
	// dispatch takes a delivery. Its work outlives the request, so that a retry finds it stored.
	dispatch  func(delivery)
	setHealth func(error)
	trusted   atomic.Bool // set once a signature has matched
	warn      sync.Once
}

// serveHTTP takes Slack's requests until ctx ends or a token is revoked.
func (l *listener) serveHTTP(ctx context.Context) error {
	port, err := new(net.ListenConfig).Listen(ctx, "tcp", l.address)
	if err != nil {
		return locales.Fail(err, badAddress, "Address", l.address)
	}
	serving, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	server := &http.Server{
		ReadTimeout: callTimeout, WriteTimeout: callTimeout, MaxHeaderBytes: 64 << 10,
		Handler: &endpoint{secret: l.secret, setHealth: l.setHealth, dispatch: func(d delivery) {
			if err := l.dispatch(ctx, d); err != nil {
				stop(err)
			}
		}},
	}
	l.setHealth(nil)
	go func() { stop(locales.Fail(server.Serve(port), "slack.connecting")) }()
	<-serving.Done()
	closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), ackWindow)
	defer cancel()
	if server.Shutdown(closing) != nil {
		_ = server.Close()
	}
	return context.Cause(serving)
}

func (e *endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	late := time.After(answerWithin)
	w.Header().Set("Server", serverName)
	body, refusal := e.read(w, r)
	if refusal != 0 {
		http.Error(w, http.StatusText(refusal), refusal)
		return
	}
	d, challenge := unwrap(r.Header.Get("Content-Type"), body)
	if challenge != "" {
		reply(w, map[string]string{"challenge": challenge})
		return
	}
	answers := make(chan func(), 1)
	unavailable := func() { http.Error(w, "not stored", http.StatusServiceUnavailable) }
	d.ack = func(value any) { answers <- func() { reply(w, value) } }
	d.refuse = func() { answers <- unavailable }
	e.dispatch(d)
	select {
	case answer := <-answers:
		answer()
	case <-late:
		unavailable()
	}
}

// read returns the body of a request that Slack has lately signed, or else the status that refuses it.
func (e *endpoint) read(w http.ResponseWriter, r *http.Request) (body []byte, refusal int) {
	if r.Method != http.MethodPost {
		return nil, http.StatusMethodNotAllowed
	}
	verifier, err := slack.NewSecretsVerifier(r.Header, e.secret)
	if err == nil {
		if body, err = io.ReadAll(io.TeeReader(http.MaxBytesReader(w, r.Body, maxBody), &verifier)); err != nil {
			if _, tooBig := errors.AsType[*http.MaxBytesError](err); tooBig {
				return nil, http.StatusRequestEntityTooLarge
			}
			return nil, http.StatusBadRequest
		}
		err = verifier.Ensure()
	}
	if err == nil {
		if !e.trusted.Swap(true) {
			e.setHealth(nil)
		}
		return body, 0
	}
	// Once the secret has proved right, a forgery says nothing about the settings.
	if !e.trusted.Load() && !errors.Is(err, slack.ErrMissingHeaders) {
		mismatch := locales.Fail(nil, "slack.signature")
		e.warn.Do(func() { slog.Warn("Slack request refused", "error", mismatch) })
		e.setHealth(mismatch)
	}
	return nil, http.StatusUnauthorized
}

// unwrap gives a request's body the form that it has in Socket Mode, or returns the challenge of a url_verification.
func unwrap(contentType string, body []byte) (d delivery, challenge string) {
	if strings.HasPrefix(contentType, "application/json") {
		var check struct{ Type, Challenge string }
		if json.Unmarshal(body, &check) == nil && check.Type == "url_verification" {
			challenge = check.Challenge
		}
		return delivery{kind: kindEvent, payload: body}, challenge
	}
	form, _ := url.ParseQuery(string(body))
	if form.Has("payload") {
		return delivery{kind: kindInteraction, payload: []byte(form.Get("payload"))}, ""
	}
	fields := map[string]string{}
	for name := range form {
		fields[name] = form.Get(name)
	}
	payload, _ := json.Marshal(fields)
	return delivery{kind: kindCommand, payload: payload}, ""
}

func reply(w http.ResponseWriter, value any) {
	if value != nil {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(value)
	}
}

// checkAddress reports an address that is neither free nor held by a running Nod.
func (a *Adapter) checkAddress(ctx context.Context) error {
	port, err := new(net.ListenConfig).Listen(ctx, "tcp", a.address)
	if err == nil {
		return port.Close()
	}
	if host, number, _ := net.SplitHostPort(a.address); errors.Is(err, syscall.EADDRINUSE) {
		direct := http.Client{Timeout: ackWindow, Transport: &http.Transport{DisableKeepAlives: true}}
		request, _ := http.NewRequestWithContext(ctx, http.MethodHead, "", nil)
		request.URL = &url.URL{Scheme: "http", Host: net.JoinHostPort(cmp.Or(host, "localhost"), number)}
		if answer, err := direct.Do(request); err == nil {
			defer answer.Body.Close()
			if answer.Header.Get("Server") == serverName {
				return nil
			}
		}
	}
	return locales.Fail(err, badAddress, "Address", a.address)
}
