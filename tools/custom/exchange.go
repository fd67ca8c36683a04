package custom

import (
	"context"
	"errors"
	"io"
	"mime"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strings"
	"sync/atomic"

	"github.com/nod/nod/internal/document"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const (
	maxAnswerMB  = 2
	maxRedirects = 5
)

// SameOrigin reports an address that another one's secrets may be sent to.
func SameOrigin(a, b *url.URL) bool { return a.Scheme == b.Scheme && strings.EqualFold(a.Host, b.Host) }

// exchange makes a request, and follows a redirect only to an address that is permitted.
func exchange(lang locales.Lang, request *http.Request, read bool, permitted func(*url.URL) bool) (any, error) {
	host := request.URL.Host
	client := http.Client{CheckRedirect: func(next *http.Request, earlier []*http.Request) error {
		if len(earlier) > maxRedirects || !permitted(next.URL) {
			return http.ErrUseLastResponse
		}
		return nil
	}}
	var connected atomic.Bool
	ctx := httptrace.WithClientTrace(request.Context(), &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }})
	if request.Header.Get("Accept") == "" {
		request.Header.Set("Accept", "application/json, */*;q=0.5")
	}
	response, err := client.Do(request.WithContext(ctx))
	if err != nil {
		if failure, ok := errors.AsType[*url.Error](err); ok {
			err = failure.Err
		}
		return nil, Broken(lang, lang.T("own.silent", "Target", host), read, connected.Load(), err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxAnswerMB<<20+1))
	status := lang.T("own.status", "Target", host, "Status", response.StatusCode)
	switch code := response.StatusCode; {
	case err != nil:
		return nil, Broken(lang, lang.T("own.silent", "Target", host), read, true, err)
	case code >= http.StatusInternalServerError:
		return nil, Broken(lang, status, read, true, nil)
	case code >= http.StatusBadRequest:
		return nil, Refused(lang, lang.T("own.with_status", "Target", host, "Status", code), content(ctx, lang, response, body))
	case code >= http.StatusMultipleChoices && read:
		return nil, &tools.Error{Code: tools.Failed, Text: lang.T("own.redirect", "Target", host), Hint: "redirected to a host that is not allowed"}
	case code >= http.StatusMultipleChoices:
		return nil, Broken(lang, lang.T("own.redirect", "Target", host), false, true, nil)
	}
	return content(ctx, lang, response, body), nil
}

// Broken is the failure of a call that got no proper answer. A change that was sent may have been made.
func Broken(lang locales.Lang, text string, read, sent bool, cause error) error {
	if !read && sent {
		return &tools.Error{Code: tools.Unknown, Text: text + "\n" + lang.T("own.unknown"), Hint: "no answer; it may have happened", Err: cause}
	}
	code := tools.Temporary
	if errors.Is(cause, context.DeadlineExceeded) {
		code = tools.Failed
	}
	return &tools.Error{Code: code, Text: text, Hint: "the service does not answer", Err: cause}
}

func content(ctx context.Context, lang locales.Lang, response *http.Response, body []byte) string {
	media, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
	name := "answer.txt"
	switch {
	case len(body) > maxAnswerMB<<20:
		return lang.T("own.too_large", "Limit", maxAnswerMB)
	case len(body) == 0, strings.HasSuffix(media, "json"):
		return strings.TrimPrefix(string(body), "\ufeff")
	case strings.HasSuffix(media, "html"), strings.HasSuffix(media, "xml"):
		name = "answer.html"
	case media != "" && !strings.HasPrefix(media, "text/"):
		return lang.T("own.not_text")
	}
	parsed, err := document.Parse(ctx, name, body)
	if err != nil {
		return lang.T("own.not_text")
	}
	return parsed.Text()
}
