//go:build unix

package main_test

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// modelTurn lets one test at a time use the real model.
var modelTurn sync.Mutex

// modelProxy stands in front of the real model, to see its prompts and to make it unreachable.
type modelProxy struct {
	prompts recorder
	// close also gives up the turn at the model.
	close func()
}

// realHome returns an installation on the real model, once it is this test's turn there.
//
// NOD_TEST_CACHE_DIR keeps the router's vectors between runs. NOD_TEST_MODEL_LOCK names a
// file that is locked while the model is in use, for an Ollama that is shared with others.
func realHome(t *testing.T) (*home, *modelProxy) {
	target, err := url.Parse(os.Getenv("NOD_TEST_MODEL_URL"))
	require.NoError(t, err)
	h, proxy := newHome(t), &modelProxy{}
	h.patience = 10 * time.Minute
	_, err = binary()
	require.NoError(t, err)

	forward := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(target)
		if password, ok := target.User.Password(); ok {
			r.Out.SetBasicAuth(target.User.Username(), password)
		}
	}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		var chat struct{ Messages []any }
		if json.Unmarshal(body, &chat) == nil && len(chat.Messages) > 0 {
			_, _ = proxy.prompts.Write(body)
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		forward.ServeHTTP(w, r)
	}))
	var lock *os.File
	modelTurn.Lock()
	proxy.close = sync.OnceFunc(func() {
		server.CloseClientConnections()
		server.Close()
		lock.Close()
		modelTurn.Unlock()
	})
	t.Cleanup(proxy.close)
	if path := os.Getenv("NOD_TEST_MODEL_LOCK"); path != "" {
		lock, err = os.OpenFile(path, os.O_CREATE|os.O_RDONLY, 0o666)
		require.NoError(t, err)
		require.NoError(t, syscall.Flock(int(lock.Fd()), syscall.LOCK_EX))
	}

	h.env["NOD_MODEL_URL"], h.env["NOD_MODEL_CHAT"], h.env["NOD_MODEL_EMBED"] = server.URL, "test-chat", "test-embed"
	h.env["NOD_MODEL_PLANNER"], h.env["NOD_LOG_LEVEL"] = "auto", "debug"
	if dir := os.Getenv("NOD_TEST_CACHE_DIR"); dir != "" {
		h.env["NOD_CACHE_DIR"] = dir
	}
	return h, proxy
}

// ready waits for the router and the probe, which are slow on an empty cache.
func (c *conversation) ready() *conversation {
	c.t.Helper()
	within(c.patience, func() bool { return strings.Contains(c.process.stderr.String(), "the models are") })
	require.Contains(c.t, c.process.stderr.String(), "the models are ready")
	return c
}
