package telegram

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/fake/faketelegram"
)

const hookURL = "https://nod.example.org/telegram"

func openPort(t *testing.T) net.Listener {
	socket, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	return socket
}

// hooked is a rig whose adapter has a webhook, and its state in a folder.
func hooked(t *testing.T) (r *rig, folder string) {
	r, folder = newRig(t), t.TempDir()
	socket := openPort(t)
	require.NoError(t, socket.Close())
	r.RouteWebhook("http://" + socket.Addr().String() + "/telegram")
	r.restart(folder, Webhook{URL: hookURL, Listen: socket.Addr().String()})
	return r, folder
}

func (r *rig) postPart(name, caption string) {
	r.Post(faketelegram.Input{From: ann, Album: "a", Text: caption, File: &faketelegram.File{Name: name}})
}

func TestAWebhookKeepsOrderAndJoinsAlbums(t *testing.T) {
	r, _ := hooked(t)
	for i := range 20 {
		r.Say(ann, strconv.Itoa(i))
	}
	r.postPart("jan.csv", "compare")
	r.Say(faketelegram.User{ID: 7}, "meanwhile")
	r.postPart("feb.csv", "")
	r.Say(ann, "after")
	r.postPart("mar.csv", "last")
	r.listen("")
	for i := range 20 {
		require.Equal(t, strconv.Itoa(i), r.next().Text)
	}
	assert.Equal(t, "meanwhile", r.next().Text)
	album := r.next()
	assert.Equal(t, "compare", album.Text)
	assert.Len(t, album.Files, 2)
	assert.Equal(t, "after", r.next().Text)
	assert.Equal(t, "last", r.next().Text)
	assert.Empty(t, r.Calls("getUpdates"))
	assert.GreaterOrEqual(t, len(r.Calls("setWebhook")[0].Fields["secret_token"]), 20)
}

func TestGoingBackToPollingLosesNothing(t *testing.T) {
	r, folder := hooked(t)
	stop := r.listenWith(func(ctx context.Context, in bot.Incoming) (string, error) {
		r.inputs <- in
		<-ctx.Done()
		return "", ctx.Err()
	})
	r.postPart("jan.csv", "confirmed, and not yet accepted")
	r.Say(ann, "not confirmed")
	r.next()
	stop()
	assert.Equal(t, 1, r.Pending())

	r.restart(folder, Webhook{})
	_, err := r.adapter.Check(t.Context())
	require.NoError(t, err)
	r.listen("")
	assert.Equal(t, "confirmed, and not yet accepted", r.next().Text)
	assert.Equal(t, "not confirmed", r.next().Text)
	r.quiet()
}

func TestTheWebhookRefusesWhatIsNotTelegrams(t *testing.T) {
	l := &listener{Adapter: New(Options{Token: token, Webhook: Webhook{URL: hookURL, Secret: "right"}})}
	for _, c := range []struct {
		secret, body string
		status       int
	}{
		{"", "{}", http.StatusUnauthorized},
		{"wrong", "{}", http.StatusUnauthorized},
		{"right", "{", http.StatusBadRequest},
		{"right", strings.Repeat(" ", maxUpdate) + "{}", http.StatusRequestEntityTooLarge},
		{"right", `{"message": 5}`, http.StatusOK}, // or it would block those behind it
	} {
		request, answer := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/", strings.NewReader(c.body)), httptest.NewRecorder()
		request.Header.Set(secretHeader, c.secret)
		l.webhookHandler(nil)(answer, request)
		assert.Equal(t, c.status, answer.Code)
	}
}

func TestAWebhooksTroublesAreNamed(t *testing.T) {
	r, folder := hooked(t)
	good := r.adapter.webhook
	broken := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(broken.Close)
	r.adapter.webhookCheck = 5 * time.Millisecond
	r.RouteWebhook(broken.URL)
	stop := r.listen("")
	r.Say(ann, "hi")
	r.awaitHealth("telegram.webhook_failing")
	_, err := r.adapter.Check(t.Context())
	assert.Equal(t, "telegram.webhook_failing", keyOf(err))
	r.RouteWebhook("http://" + good.Listen)
	r.next()
	r.awaitHealth("")
	r.SetWebhook("")
	r.quiet()
	r.SetWebhook("https://other.example.org")
	r.awaitHealth(keyWebhook)
	stop()

	r.restart(folder, Webhook{URL: "https://nod.example.org:9000", Listen: "127.0.0.1:0"})
	r.listen("")
	r.awaitHealth("telegram.webhook_refused")
}

func TestWrongWebhookOptionsAndABrokenStateEndListening(t *testing.T) {
	r, folder := newRig(t), t.TempDir()
	taken := openPort(t)
	defer taken.Close()
	r.restart(folder, Webhook{URL: hookURL, Listen: taken.Addr().String()})
	assert.Equal(t, "telegram.webhook_listen", keyOf(r.adapter.Listen(t.Context(), nil)))
	r.restart(folder, Webhook{URL: hookURL, Secret: "with space"})
	assert.Equal(t, "telegram.webhook_secret", keyOf(r.adapter.Listen(t.Context(), nil)))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "state.json"), []byte("{"), 0o600))
	r.restart(folder, Webhook{})
	assert.Equal(t, "telegram.state", keyOf(r.adapter.Listen(t.Context(), nil)))
}
