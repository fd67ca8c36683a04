package openai

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	api "github.com/sashabaranov/go-openai"

	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
)

var (
	errUnfinished = errors.New("the answer broke off")
	errMalformed  = errors.New("the request was not sent")
)

// complaint is a server's refusal. Servers tell most causes apart only in words.
type complaint struct {
	status int
	text   string // in lower case
}

func complaintIn(err error) complaint {
	if refusal, ok := errors.AsType[*api.APIError](err); ok {
		return complaint{refusal.HTTPStatusCode, strings.ToLower(fmt.Sprint(refusal.Code, " ", refusal.Type, " ", refusal.Message))}
	}
	if refusal, ok := errors.AsType[*api.RequestError](err); ok {
		return complaint{refusal.HTTPStatusCode, strings.ToLower(string(refusal.Body))}
	}
	return complaint{}
}

func (c complaint) says(phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(c.text, phrase) })
}

func (c complaint) is(statuses ...int) bool { return slices.Contains(statuses, c.status) }

func (c complaint) invalid() bool { return c.is(http.StatusBadRequest, http.StatusUnprocessableEntity) }

// diagnose returns the key of the text for a failure, and the sentinel that it wraps, if any.
func diagnose(err error) (key string, sentinel error) {
	c := complaintIn(err)
	_, network := errors.AsType[net.Error](err)
	_, notJSON := errors.AsType[*json.SyntaxError](err)
	switch {
	case network, c.is(http.StatusBadGateway, http.StatusGatewayTimeout), errors.Is(err, io.ErrUnexpectedEOF):
		return "model.openai.unreachable", model.ErrUnreachable
	case c.is(http.StatusPaymentRequired), c.says("insufficient_quota"):
		return "model.openai.no_credit", model.ErrUnreachable
	case c.is(http.StatusTooManyRequests):
		return "model.openai.rate_limit", model.ErrUnreachable
	case c.is(http.StatusServiceUnavailable):
		return "model.openai.busy", model.ErrUnreachable
	case c.says("model_not_found"), (c.invalid() || c.is(http.StatusNotFound)) && c.says("model") && c.says("not found", "not exist", "unknown model", "invalid model", "not a valid model"):
		return "model.openai.missing", model.ErrMissing
	case c.is(http.StatusUnauthorized, http.StatusForbidden), c.says("api key", "api_key"):
		return "model.openai.denied", model.ErrUnreachable
	case c.is(http.StatusRequestEntityTooLarge), c.says("context length", "context_length", "context size", "context window", "too long", "too large", "too many tokens"):
		return "model.openai.too_long", model.ErrTooLong
	case c.says("image", "multimodal") && c.says("support", "not a multimodal"):
		return "model.lacks.vision", model.ErrUnsupported
	case c.says("tool") && c.says("support", "requires"), errors.Is(err, api.ErrReasoningToolsRequireResponses):
		return "model.openai.no_tools", model.ErrUnsupported
	case c.is(http.StatusNotFound, http.StatusMethodNotAllowed), notJSON && c.status == 0:
		return "model.openai.not_api", model.ErrUnreachable
	case c.invalid(), c.is(http.StatusNotImplemented), errors.Is(err, errMalformed), errors.Is(err, api.ErrChatCompletionInvalidModel):
		return "model.openai.refused", model.ErrUnsupported
	}
	return "model.openai.failed", nil
}

// passing reports whether the same request may well succeed.
func passing(err error) bool {
	if err == nil {
		return false
	}
	key, _ := diagnose(err)
	return key == "model.openai.failed" || errors.Is(err, io.ErrUnexpectedEOF)
}

// withoutList reports a server that has no list of models, or a key that may not read it.
func withoutList(err error) bool {
	return complaintIn(err).is(http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusForbidden)
}

// refusesSampling reports a reasoning model's refusal of max_tokens or a temperature. The library knows some by name.
func refusesSampling(err error) bool {
	c := complaintIn(err)
	return errors.Is(err, api.ErrReasoningModelMaxTokensDeprecated) || c.invalid() && c.says("max_tokens", "temperature") && c.says("support")
}

func refusesFormat(err error) bool {
	c := complaintIn(err)
	return c.invalid() && c.says("schema") && c.says("object")
}

// explain gives a failure its cause and cure. The server's own words are only for the log, and without the key.
func (c *Client) explain(ctx context.Context, m *served, err error) error {
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	key, sentinel := diagnose(err)
	if request, ok := errors.AsType[*url.Error](err); ok {
		err = request.Err // without the URL and its user
	}
	said := err.Error()
	if key == "model.openai.denied" { // such a refusal quotes a part of the key
		said = fmt.Sprint("status ", complaintIn(err).status)
	} else if c.options.Key != "" {
		said = strings.ReplaceAll(said, c.options.Key, "***")
	}
	// Only the words are kept: a timeout of ours must not pass for the caller's deadline.
	if err = errors.New(words.Clip(said, 500)); sentinel != nil {
		err = fmt.Errorf("%w: %w", sentinel, err)
	}
	if errors.Is(err, model.ErrUnreachable) || errors.Is(err, model.ErrMissing) {
		m.last.Store(nil)
		m.tried.Store(false)
	}
	return locales.Fail(err, key, "URL", c.address, "Name", m.name)
}
