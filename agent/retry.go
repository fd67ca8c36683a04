package agent

import (
	"context"
	"errors"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/sony/gobreaker/v2"

	"github.com/nod/nod/tools"
)

const (
	retries    = 3
	firstPause = 200 * time.Millisecond
	// After so many calls in a row have used up their retries, a tool rests.
	tripAfter = 3
	rest      = 30 * time.Second
)

var errResting = errors.New("the circuit breaker is open")

// retried makes a call that changes nothing outside the store, with back-off, behind the tool's circuit breaker.
func retried[T any](ctx context.Context, a *Agent, spec tools.Spec, phase string, do func(context.Context) (T, error)) (T, error) {
	var value T
	_, err := a.breaker(spec.Name + "/" + phase).Execute(func() (_ struct{}, err error) {
		pauses := backoff.NewExponentialBackOff()
		pauses.InitialInterval, pauses.Multiplier = firstPause, 2
		value, err = backoff.Retry(ctx, func() (T, error) {
			value, err := attempt(ctx, spec, do)
			if err != nil && !isTemporary(err) {
				return value, backoff.Permanent(err)
			}
			return value, err
		}, backoff.WithBackOff(pauses), backoff.WithMaxTries(1+retries), backoff.WithMaxElapsedTime(timeoutOf(spec)))
		return struct{}{}, err
	})
	if errors.Is(err, gobreaker.ErrOpenState) || errors.Is(err, gobreaker.ErrTooManyRequests) {
		err = &tools.Error{Code: tools.Temporary, Hint: "the service is down; do not call it again now", Err: errResting}
	}
	return value, err
}

// attempt makes one call within the tool's timeout, even if the tool ignores its context.
func attempt[T any](ctx context.Context, spec tools.Spec, do func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, timeoutOf(spec))
	defer cancel()
	type outcome struct {
		value T
		err   error
	}
	done := make(chan outcome, 1)
	go func() {
		var o outcome
		defer func() { done <- o }()
		defer recoverAs(&o.err)
		o.value, o.err = do(ctx)
	}()
	var o outcome
	select {
	case o = <-done:
	case <-ctx.Done():
		select { // a tool that heeds its context knows best what became of the call
		case o = <-done:
		case <-time.After(firstPause):
			o.err = ctx.Err()
		}
	}
	return o.value, o.err
}

func isTemporary(err error) bool {
	known, ok := errors.AsType[*tools.Error](err)
	return ok && known.Code == tools.Temporary || !ok && errors.Is(err, context.DeadlineExceeded)
}

func (a *Agent) breaker(name string) *gobreaker.CircuitBreaker[struct{}] {
	breaker, _ := a.breakers.LoadOrStore(name, gobreaker.NewCircuitBreaker[struct{}](gobreaker.Settings{
		Timeout:      rest,
		MaxRequests:  tripAfter,
		ReadyToTrip:  func(counts gobreaker.Counts) bool { return counts.ConsecutiveFailures >= tripAfter },
		IsSuccessful: func(err error) bool { return !isTemporary(err) },
	}))
	return breaker.(*gobreaker.CircuitBreaker[struct{}])
}
