package calendar

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/nod/nod/internal/account"
)

// link is the way to an address from the settings. Its errors never hold the address, which may be a secret.
type link struct {
	address        *url.URL
	user, password string
}

func newLink(address *url.URL, a account.Calendar) *link {
	l := &link{address: new(*address), user: a.User, password: a.Password}
	if strings.HasPrefix(address.Scheme, "webcal") {
		l.address.Scheme = "https"
	}
	if password, ok := address.User.Password(); ok {
		l.user, l.password = address.User.Username(), password
	}
	l.address.User = nil
	return l
}

var client = &http.Client{CheckRedirect: func(next *http.Request, via []*http.Request) error {
	const maxRedirects = 10
	first := via[0]
	if len(via) > maxRedirects || first.URL.Scheme == "https" && next.URL.Scheme != "https" {
		return ErrRefused
	}
	if next.Method == first.Method {
		return nil
	}
	// net/http turns a redirected PROPFIND or PUT into a GET.
	if next.URL.Host != first.URL.Host || first.GetBody == nil && first.Body != nil {
		return ErrRefused
	}
	var err error
	if next.Method, next.Header = first.Method, first.Header; first.GetBody != nil {
		next.ContentLength = first.ContentLength
		next.Body, err = first.GetBody()
	}
	return err
}}

// Do sends a request with the login, and turns a refusal into an error.
func (l *link) Do(request *http.Request) (*http.Response, error) {
	if l.user != "" {
		request.SetBasicAuth(l.user, l.password)
	}
	response, err := client.Do(request) //nolint:gosec // the address is from the owner's settings
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return nil, failure.Err
	}
	switch status := response.StatusCode; {
	case status < http.StatusBadRequest:
		response.Body = http.MaxBytesReader(nil, response.Body, MaxSize)
		return response, nil
	case status == http.StatusUnauthorized:
		err = ErrLogin
	case status == http.StatusPreconditionFailed:
		err = ErrChanged
	case status == http.StatusNotFound, status == http.StatusMethodNotAllowed:
		err = ErrNotCalendar
	case status < http.StatusInternalServerError:
		err = fmt.Errorf("%w: status %d", ErrRefused, status)
	default:
		err = fmt.Errorf("status %d", status)
	}
	return nil, errors.Join(err, response.Body.Close())
}
