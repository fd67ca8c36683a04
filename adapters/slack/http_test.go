package slack_test

import (
	"context"
	"errors"
	"io"
	"math"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/adapters/slack"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/fake/fakeslack"
)

const (
	signingSecret = "signing-secret"
	directMessage = `{"type":"event_callback","event":{"type":"message","channel":"DBOTUANN","user":"UANN","ts":"1.5","text":"hello"}}`
)

func (w *workspace) adapterOn(address string) *slack.Adapter {
	return slack.New(slack.Options{BotToken: botToken, APIURL: w.APIURL, Listen: address, SigningSecret: signingSecret, RateScale: math.Inf(1)})
}

// serve is listen over HTTP. It returns the adapter's address.
func (w *workspace) serve(accept bot.Accept) string {
	w.t.Helper()
	free, err := new(net.ListenConfig).Listen(w.ctx, "tcp", "127.0.0.1:0")
	require.NoError(w.t, err)
	address := free.Addr().String()
	require.NoError(w.t, free.Close())
	w.adapter = w.adapterOn(address)
	w.SetRequestURL("http://"+address+"/slack", signingSecret)
	w.listen(accept)
	require.Eventually(w.t, func() bool { return w.adapter.Health() == nil }, patience, tick)
	return address
}

func bothWays(t *testing.T, test func(*testing.T, *workspace)) {
	t.Helper()
	t.Run("socket", func(t *testing.T) { test(t, newWorkspace(t).listen(nil)) })
	t.Run("http", func(t *testing.T) {
		w := newWorkspace(t)
		w.serve(nil)
		test(t, w)
	})
}

func (w *workspace) request(address, body string, header http.Header) (status int, answer string) {
	w.t.Helper()
	request, err := http.NewRequestWithContext(w.ctx, http.MethodPost, "http://"+address, strings.NewReader(body))
	require.NoError(w.t, err)
	request.Header = header
	response, err := http.DefaultClient.Do(request)
	require.NoError(w.t, err)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	require.NoError(w.t, err)
	return response.StatusCode, string(content)
}

func signed(body string) http.Header { return fakeslack.Sign(signingSecret, body, time.Now()) }

func TestOnlyWhatSlackLatelySignedIsTaken(t *testing.T) {
	w := newWorkspace(t)
	address := w.serve(nil)
	refused := func() {
		for name, header := range map[string]http.Header{
			"unsigned":       {},
			"another secret": fakeslack.Sign("another", directMessage, time.Now()),
			"another body":   signed("{}"),
			"old":            fakeslack.Sign(signingSecret, directMessage, time.Now().Add(-6*time.Minute)),
			"future":         fakeslack.Sign(signingSecret, directMessage, time.Now().Add(6*time.Minute)),
		} {
			status, _ := w.request(address, directMessage, header)
			assert.Equal(t, http.StatusUnauthorized, status, name)
		}
	}
	refused()
	assertExplains(t, w.adapter.Health(), "NOD_SLACK_SIGNING_SECRET")

	const check = `{"type":"url_verification","challenge":"abc"}`
	_, answer := w.request(address, check, signed(check))
	assert.JSONEq(t, `{"challenge":"abc"}`, answer)
	refused()
	assert.NoError(t, w.adapter.Health(), "the secret has proved right")

	huge := strings.Repeat(" ", 2<<20) + directMessage
	status, _ := w.request(address, huge, signed(huge))
	assert.Equal(t, http.StatusRequestEntityTooLarge, status)
	assert.Empty(t, w.inputs)
}

func TestARequestSucceedsOnlyOnceItIsStoredAndItsRetryIsDropped(t *testing.T) {
	var tries atomic.Int32
	release := make(chan struct{})
	w := newWorkspace(t)
	address := w.serve(func(context.Context, bot.Incoming) (string, error) {
		if tries.Add(1) == 1 {
			return "", errors.New("disk full")
		}
		<-release
		return "", nil
	})
	try := func() int {
		status, _ := w.request(address, directMessage, signed(directMessage))
		return status
	}
	assert.Equal(t, http.StatusServiceUnavailable, try(), "not stored")
	assert.Equal(t, http.StatusServiceUnavailable, try(), "not stored in time")
	close(release)
	assert.Equal(t, http.StatusOK, try())
	assert.Equal(t, "hello", w.next().Text)
	assert.EqualValues(t, 2, tries.Load())
}

func TestCheckTellsARunningNodFromAnotherProgram(t *testing.T) {
	w := newWorkspace(t)
	for _, address := range []string{"127.0.0.1:0", w.serve(nil)} {
		_, err := w.adapterOn(address).Check(w.ctx)
		assert.NoError(t, err)
	}
	other := httptest.NewServer(http.NotFoundHandler())
	defer other.Close()
	for _, address := range []string{other.Listener.Addr().String(), "3000"} {
		_, err := w.adapterOn(address).Check(w.ctx)
		assertExplains(t, err, "NOD_SLACK_LISTEN")
		assertExplains(t, w.adapterOn(address).Listen(w.ctx, nil), "NOD_SLACK_LISTEN")
	}
	w.Uninstall()
	assertExplains(t, <-w.ended, "NOD_SLACK_BOT_TOKEN")
	assert.Zero(t, w.Calls("apps.connections.open"))
}
