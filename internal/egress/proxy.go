package egress

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// throughProxy sends a request that a proxy must carry. A proxy looks names up for itself, so the
// target is vetted here first, and is then held to that: by its certificate, or else by its address.
func (c *Client) throughProxy(request *http.Request, proxy *url.URL) (*http.Response, error) {
	host, port := canonical(request.URL.Hostname()), portOf(request.URL)
	transport := c.transport(c.dial)
	transport.Proxy = http.ProxyURL(proxy)
	transport.OnProxyConnectResponse = func(_ context.Context, _ *url.URL, _ *http.Request, answer *http.Response) error {
		return tunnelFailure(answer)
	}
	if c.guard.lists(host, netip.Addr{}, port) {
		return transport.RoundTrip(request)
	}
	permitted, refusal, err := c.guard.vet(request.Context(), host, port)
	if err != nil {
		return nil, &Failure{Kind: Unverified, Host: host, Err: err}
	}
	if refusal != nil {
		return nil, refusal
	}
	if _, err := netip.ParseAddr(host); err == nil || request.URL.Scheme == "https" {
		return transport.RoundTrip(request)
	}
	pinned := request.Clone(request.Context())
	pinned.Host, pinned.URL.Host = request.URL.Host, net.JoinHostPort(permitted[0].String(), port)
	if !strings.HasPrefix(proxy.Scheme, "socks") {
		// An HTTP proxy takes a plain request's target from its host name, so only a tunnel can fix the address.
		transport = c.transport(func(ctx context.Context, _, address string) (net.Conn, error) { return c.tunnel(ctx, proxy, address) })
	}
	response, err := transport.RoundTrip(pinned)
	if err == nil {
		response.Request = request
	}
	return response, err
}

func (c *Client) tunnel(ctx context.Context, proxy *url.URL, address string) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	raw, err := c.dial(ctx, "tcp", net.JoinHostPort(proxy.Hostname(), portOf(proxy)))
	if err != nil {
		return nil, &Failure{Kind: Proxy, Err: err}
	}
	defer context.AfterFunc(ctx, func() { _ = raw.Close() })()
	conn := raw
	if proxy.Scheme == "https" {
		conn = tls.Client(raw, &tls.Config{ServerName: proxy.Hostname(), RootCAs: c.roots})
	}
	connect := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: address}, Host: address, Header: http.Header{}}
	if password, _ := proxy.User.Password(); proxy.User != nil {
		connect.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(proxy.User.Username()+":"+password)))
	}
	var answer *http.Response
	if err = connect.Write(conn); err == nil {
		answer, err = http.ReadResponse(bufio.NewReader(conn), connect) //nolint:bodyclose // its body is the tunnel
	}
	if err != nil {
		err = &Failure{Kind: Proxy, Err: err}
	}
	if err = cmp.Or(err, tunnelFailure(answer)); err != nil {
		_ = raw.Close()
		return nil, err
	}
	return conn, nil
}

// tunnelFailure tells a proxy that could not reach the site from one that would not try.
func tunnelFailure(answer *http.Response) error {
	switch {
	case answer == nil || answer.StatusCode == http.StatusOK:
		return nil
	case answer.StatusCode >= http.StatusInternalServerError:
		return &Failure{Kind: Unreachable, Err: errors.New(answer.Status)}
	}
	return &Failure{Kind: Proxy, Err: errors.New(answer.Status)}
}
