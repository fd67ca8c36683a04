package ollama

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"regexp"

	"github.com/ollama/ollama/api"

	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/locales"
)

var (
	errSilent     = errors.New("the response was empty")
	errUnfinished = errors.New("the answer broke off")
	errNotOllama  = errors.New("the response is not Ollama's")

	// Ollama tells these apart only in words, which vary with its version.
	saysMissing  = regexp.MustCompile(`(?i)^model .*not found`)
	saysTooLong  = regexp.MustCompile(`(?i)(exceed|longer than).* context`)
	saysNoMemory = regexp.MustCompile(`(?i)more system memory|out of memory|insufficient memory|(unable|failed) to allocate`)
)

// diagnose returns the key of the text for a failure, and the sentinel that it wraps, if any.
func diagnose(err error) (key string, sentinel error) {
	status, _ := errors.AsType[api.StatusError](err)
	_, unauthorized := errors.AsType[api.AuthorizationError](err)
	_, network := errors.AsType[net.Error](err)
	_, notJSON := errors.AsType[*json.SyntaxError](err)
	switch code := status.StatusCode; {
	case network, code == http.StatusBadGateway, code == http.StatusGatewayTimeout,
		errors.Is(err, errSilent), errors.Is(err, io.ErrUnexpectedEOF):
		return "model.unreachable", model.ErrUnreachable
	case unauthorized, code == http.StatusForbidden:
		return "model.denied", model.ErrUnreachable
	case code == http.StatusServiceUnavailable, code == http.StatusTooManyRequests:
		return "model.busy", model.ErrUnreachable
	case code == http.StatusNotFound && saysMissing.MatchString(status.ErrorMessage):
		return "model.missing", model.ErrMissing
	case code == http.StatusNotFound, code == http.StatusMethodNotAllowed, notJSON, errors.Is(err, errNotOllama):
		return "model.not_ollama", model.ErrUnreachable
	case code == http.StatusRequestEntityTooLarge, saysTooLong.MatchString(err.Error()):
		return "model.too_long", model.ErrTooLong
	case saysNoMemory.MatchString(err.Error()):
		return "model.no_memory", nil
	case code == http.StatusBadRequest:
		return "model.refused", model.ErrUnsupported
	}
	return "model.failed", nil
}

// passing reports whether the same request may well succeed: after a crash of the
// runner, a parser's failure or a broken stream.
func passing(err error) bool {
	if err == nil {
		return false
	}
	key, _ := diagnose(err)
	return key == "model.failed" || errors.Is(err, errSilent) || errors.Is(err, io.ErrUnexpectedEOF)
}

// explain gives a failure its cause and cure. The server's own words are only for the
// log, since they may quote the model's raw output.
func (c *Client) explain(ctx context.Context, name string, err error) error {
	if _, explained := errors.AsType[*locales.Error](err); explained || err == nil {
		return err
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	key, sentinel := diagnose(err)
	if request, ok := errors.AsType[*url.Error](err); ok {
		err = request.Err // without the URL and its user
	}
	if sentinel != nil {
		// Only the words are kept: a timeout of ours must not pass for the caller's deadline.
		err = fmt.Errorf("%w: %s", sentinel, err.Error())
	}
	if errors.Is(err, model.ErrUnreachable) || errors.Is(err, model.ErrMissing) {
		c.chat.expire()
		c.embed.expire()
	}
	return locales.Fail(err, key, "URL", c.address, "Name", name)
}
