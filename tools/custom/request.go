package custom

import (
	"cmp"
	"context"
	"encoding/json"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/tools"
)

const requestExamples = `
send a GET request to [https://api.example.org/v1/status](url)
POST [{"on": true}](body) to [https://hub.example.org/api/scene](url) | method=POST
call the endpoint [https://example.org/api/jobs/7](url) with DELETE | method=DELETE
make an http request to [http://nas.example.org:8080/health](url)
向 [https://api.example.org/v1/status](url) 发一个 GET 请求
调用接口 [https://example.org/api/jobs](url)，用 POST | method=POST`

// Request returns the general HTTP request tool. It reaches only the hosts in the settings.
func Request(s configs.Requests, secrets []string) (tools.Tool, error) {
	method := func(args Values) string { return plain(args["method"]) }
	reads := func(args Values) bool { return s.Read && method(args) == http.MethodGet }
	listed := func(address *url.URL) bool { return isListed(s.Hosts, address) }
	build := func(ctx context.Context, c tools.Caller, args Values) (*http.Request, error) {
		body, _ := args["body"].(string)
		request, err := http.NewRequestWithContext(ctx, method(args), plain(args["url"]), strings.NewReader(body))
		if err != nil || !listed(request.URL) {
			return nil, &tools.Error{Code: tools.Failed, Text: c.Lang.T("own.not_listed"), Hint: "the host is not among those that the owner listed"}
		}
		if json.Valid([]byte(body)) {
			request.Header.Set("Content-Type", "application/json")
		}
		return request, nil
	}
	return Foreign{
		Use: configs.Use{
			Name: "http_request", Label: "HTTP", Description: "Send an HTTP request to an API endpoint.", Allow: s.Allow,
			Examples: []string{requestExamples}, Defaults: map[string]string{"method": http.MethodGet},
		},
		Args: []Arg{
			{Param: tools.Param{Name: "method", Kind: tools.Choice, Help: "the HTTP method", Choices: []string{"GET", "POST", "PUT", "PATCH", "DELETE"}}},
			{Param: tools.Param{Name: "url", Kind: tools.Link, Help: "the whole address"}},
			{Param: tools.Param{Name: "body", Kind: tools.Piece, Help: "what to send", Optional: true}},
		},
		Secrets: Blanker(secrets), Reads: reads,
		Vet: func(c tools.Caller, args Values) error {
			if !strings.Contains(plain(args["url"]), "://") {
				args["url"] = "https://" + plain(args["url"])
			}
			_, err := build(context.Background(), c, args)
			return err
		},
		Do: func(ctx context.Context, c tools.Caller, args Values) (any, error) {
			request, err := build(ctx, c, args)
			if err != nil {
				return nil, err
			}
			return exchange(c.Lang, request, reads(args), listed)
		},
	}.Tool()
}

// isListed reports a web address on one of the hosts. A host without a port stands for the usual one.
func isListed(hosts []string, address *url.URL) bool {
	usual := map[string]string{"http": "80", "https": "443"}[address.Scheme]
	return usual != "" && address.User == nil && slices.ContainsFunc(hosts, func(entry string) bool {
		host, port, err := net.SplitHostPort(entry)
		if err != nil {
			host, port = strings.Trim(entry, "[]"), usual
		}
		return strings.EqualFold(host, address.Hostname()) && port == cmp.Or(address.Port(), usual)
	})
}
