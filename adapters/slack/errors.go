package slack

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/slack-go/slack"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/locales"
)

// Locale keys of the failures that no retry cures.
const (
	badBotToken = "slack.bot_token"
	badAppToken = "slack.app_token"
	badAddress  = "slack.listen"
)

// code returns Slack's name for a refusal, or "" for any other error.
func code(err error) string {
	refusal, _ := errors.AsType[slack.SlackErrorResponse](err)
	return refusal.Err
}

// status returns the HTTP status of an unexpected answer, or 0 for any other error.
func status(err error) int {
	answer, _ := errors.AsType[slack.StatusCodeError](err)
	return answer.Code
}

func isTokenRefused(err error) bool {
	switch code(err) {
	case "invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive",
		"not_allowed_token_type", "missing_scope":
		return true
	}
	return false
}

// explain names the cause and cure of a failure to connect with the token that tokenKey is about.
func explain(err error, tokenKey string) error {
	if isTokenRefused(err) {
		return locales.Fail(err, tokenKey)
	}
	return locales.Fail(withoutURL(err), "slack.unreachable")
}

// withoutURL drops the address from a network error: a response URL or a socket's is a secret.
func withoutURL(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return failed.Err
	}
	return err
}

// pause returns the wait that a failure asks for, if it is a rate limit.
func pause(err error) (time.Duration, bool) {
	if limited, ok := errors.AsType[*slack.RateLimitedError](err); ok {
		return limited.RetryAfter, true
	}
	return time.Second, status(err) == http.StatusTooManyRequests || code(err) == "ratelimited" || code(err) == "rate_limited"
}

// sendError puts a failure to send in the bot's terms.
func sendError(err error) error {
	if wait, ok := pause(err); ok {
		return &bot.RetryAfter{Wait: wait}
	}
	if isTokenRefused(err) {
		// The message is worth keeping: it can go out once the owner has mended the token.
		return locales.Fail(err, badBotToken)
	}
	switch code(err) {
	case "", "internal_error", "fatal_error", "service_unavailable", "request_timeout",
		"team_added_to_org", "org_login_required", "message_limit_exceeded", "update_failed":
		return fmt.Errorf("send to Slack: %w", withoutURL(err))
	}
	return fmt.Errorf("send to Slack: %w: %w", err, bot.ErrUndeliverable)
}
