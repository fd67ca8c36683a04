// Package openmeteo asks an Open-Meteo endpoint, and words its failures.
package openmeteo

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"time"

	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const (
	timeout   = 10 * time.Second
	maxAnswer = 4 << 20
)

// errRefused marks a failure that another try will not cure.
var errRefused = errors.New("not answered as Open-Meteo would")

// Get decodes the endpoint's answer into answer. The endpoint's own query, such as a key,
// is sent too, and appears in no error.
func Get(ctx context.Context, endpoint string, params url.Values, answer any) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, endpoint, nil)
	if err != nil || request.URL.Host == "" {
		return fmt.Errorf("%w: the endpoint is not a URL", errRefused)
	}
	query := request.URL.Query()
	maps.Copy(query, params)
	request.URL.RawQuery = query.Encode()
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return fmt.Errorf("reach %s: %w", request.URL.Host, errors.Unwrap(err))
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxAnswer))
	switch status := response.StatusCode; {
	case err != nil:
		return fmt.Errorf("read from %s: %w", request.URL.Host, err)
	case status >= http.StatusInternalServerError || status == http.StatusTooManyRequests || status == http.StatusRequestTimeout:
		return fmt.Errorf("%s answered %s", request.URL.Host, response.Status)
	case status != http.StatusOK:
		var refusal struct{ Reason string }
		_ = json.Unmarshal(body, &refusal) // the status is enough where there is no reason
		return fmt.Errorf("%w: %s %s", errRefused, response.Status, refusal.Reason)
	}
	if err := json.Unmarshal(body, answer); err != nil {
		return fmt.Errorf("%w: %w", errRefused, err)
	}
	return nil
}

// Explain words an error from Get. setting is the name of the endpoint's setting.
func Explain(err error, lang locales.Lang, setting string) *tools.Error {
	if errors.Is(err, errRefused) {
		return &tools.Error{
			Code: tools.Failed, Text: lang.T("openmeteo.refused", "Setting", setting), Hint: "the weather service refused the request", Err: err,
		}
	}
	return &tools.Error{
		Code: tools.Temporary, Text: lang.T("openmeteo.down", "Setting", setting), Hint: "the weather service is not answering", Err: err,
	}
}
