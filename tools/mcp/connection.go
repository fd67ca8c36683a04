package mcp

import (
	"context"
	"errors"
	"net/http"
	"os/exec"
	"strings"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools/custom"
)

const (
	// connectTimeout leaves time for a program that downloads itself when it is first started.
	connectTimeout = 2 * time.Minute
	// grace is how long a program gets to end by itself.
	grace    = 500 * time.Millisecond
	maxTools = 500
	maxCause = 300
)

// connection is one attempt to reach a server, which all who wait for it share.
type connection struct {
	ready   chan struct{}
	session *sdk.ClientSession
	offered []offer
	err     error
	// end gives the connection up.
	end context.CancelFunc
	ctx context.Context
}

// connect returns the server's connection, and makes one if the last has ended.
func (s *Server) connect(ctx context.Context) (*connection, error) {
	s.mu.Lock()
	if s.life.Err() != nil {
		s.mu.Unlock()
		return nil, s.life.Err()
	}
	if s.current == nil || s.current.ctx.Err() != nil {
		fresh := &connection{ready: make(chan struct{})}
		fresh.ctx, fresh.end = context.WithCancel(s.life)
		s.current = fresh
		s.running.Go(func() { s.keep(fresh) })
	}
	c := s.current
	s.mu.Unlock()
	select {
	case <-c.ready:
		return c, c.err
	case <-ctx.Done():
		return nil, locales.Fail(ctx.Err(), "own.mcp.slow")
	}
}

// keep opens a connection and holds it until either side ends it.
func (s *Server) keep(c *connection) {
	defer c.end()
	ctx, cancel := context.WithTimeout(c.ctx, connectTimeout)
	defer cancel()
	var complaints tail
	if c.err = s.own.Unset(s.settings.Where, s.settings.Texts()); c.err == nil {
		if err := s.open(ctx, c, &complaints); err != nil {
			cause := s.secrets.Replace(strings.TrimSpace(err.Error() + "\n" + complaints.lastLine()))
			c.err = locales.Fail(nil, "own.mcp.failed", "Cause", words.Clip(cause, maxCause), "Where", s.settings.Where)
		}
	}
	if c.err != nil {
		c.end()
	} else {
		s.cache.Save(c.offered, "tools", s.cacheKey()...)
	}
	close(c.ready)
	if c.session != nil {
		s.running.Go(func() {
			_ = c.session.Wait() // a call that this cuts short reports it
			c.end()
		})
		<-c.ctx.Done()
		_ = c.session.Close()
	}
}

func (s *Server) open(ctx context.Context, c *connection, complaints *tail) (err error) {
	client := sdk.NewClient(&sdk.Implementation{Name: "nod", Version: "1"}, &sdk.ClientOptions{Capabilities: &sdk.ClientCapabilities{}})
	if c.session, err = client.Connect(ctx, s.transport(complaints), nil); err != nil {
		return err
	}
	for tool, err := range c.session.Tools(ctx, nil) {
		if err != nil {
			return err
		}
		if c.offered = append(c.offered, s.offerOf(tool)); len(c.offered) > maxTools {
			return locales.Fail(nil, "own.mcp.too_many", "Limit", maxTools)
		}
	}
	return nil
}

func (s *Server) transport(complaints *tail) sdk.Transport {
	if s.settings.URL != "" {
		return &sdk.StreamableClientTransport{
			Endpoint: s.own.Expand(s.settings.URL), DisableStandaloneSSE: true, MaxRetries: -1,
			HTTPClient: &http.Client{Transport: signer{s}, CheckRedirect: func(next *http.Request, earlier []*http.Request) error {
				if len(earlier) > 5 || !custom.SameOrigin(next.URL, earlier[0].URL) {
					return errors.New("redirected to another address")
				}
				return nil
			}},
		}
	}
	cmd := exec.Command(s.own.Expand(s.settings.Command))
	for _, arg := range s.settings.Args {
		cmd.Args = append(cmd.Args, s.own.Expand(arg))
	}
	// A nil Env would hand over all of Nod's.
	cmd.Env, cmd.Dir, cmd.Stderr, cmd.WaitDelay = []string{}, s.settings.Dir, complaints, grace
	for _, name := range s.settings.PassEnv {
		if value, set := s.own.Passed[name]; set {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	for name, value := range s.settings.Env {
		cmd.Env = append(cmd.Env, name+"="+s.own.Expand(value))
	}
	return &sdk.CommandTransport{Command: cmd, TerminateDuration: grace}
}

// signer adds the owner's headers to each request.
type signer struct{ *Server }

func (s signer) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	for name, value := range s.settings.Headers {
		request.Header.Set(name, s.own.Expand(value))
	}
	return http.DefaultTransport.RoundTrip(request)
}

// tail keeps the end of what a program writes to standard error.
type tail struct {
	mu   sync.Mutex
	text string
}

func (t *tail) Write(p []byte) (int, error) {
	const kept = 4096
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text += string(p)
	if len(t.text) > kept { // a whole line goes, so that no secret is cut in two
		_, t.text, _ = strings.Cut(t.text[len(t.text)-kept:], "\n")
	}
	return len(p), nil
}

func (t *tail) lastLine() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	text := strings.TrimSpace(t.text)
	return text[strings.LastIndex(text, "\n")+1:]
}
