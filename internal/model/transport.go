package model

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"
)

// QuickWait bounds connecting, and the requests that load no model.
const QuickWait = 15 * time.Second

// HTTPClient returns a client for a model server. It sets no limit on an answer's time.
func HTTPClient() *http.Client {
	return &http.Client{Transport: &http.Transport{
		Proxy:               proxy,
		DialContext:         (&net.Dialer{Timeout: QuickWait}).DialContext,
		TLSHandshakeTimeout: QuickWait,
		IdleConnTimeout:     time.Minute,
	}}
}

// proxy keeps prompts for a server on this machine or its network away from the
// environment's proxy, which could not reach that server either.
func proxy(request *http.Request) (*url.URL, error) {
	through, err := http.ProxyFromEnvironment(request)
	host := request.URL.Hostname()
	if (through == nil && err == nil) || IsLocal(host) {
		return nil, nil
	}
	// A name that does not resolve here may be one that only the proxy knows.
	if addresses, _ := net.DefaultResolver.LookupHost(request.Context(), host); slices.ContainsFunc(addresses, IsLocal) {
		return nil, nil
	}
	return through, err
}

// IsLocal reports a host on this machine or its network.
func IsLocal(host string) bool {
	if ip, err := netip.ParseAddr(host); err == nil {
		ip = ip.Unmap()
		overlay := netip.MustParsePrefix("100.64.0.0/10") // as Tailscale uses
		return !ip.IsGlobalUnicast() || ip.IsPrivate() || overlay.Contains(ip)
	}
	labels := strings.Split(strings.ToLower(strings.TrimSuffix(host, ".")), ".")
	return len(labels) == 1 || slices.Contains([]string{"localhost", "local", "lan", "internal", "arpa"}, labels[len(labels)-1])
}

// IsHere reports an address on this machine.
func IsHere(address string) bool {
	parsed, err := url.Parse(address)
	if err != nil {
		return false
	}
	ip, _ := netip.ParseAddr(parsed.Hostname())
	return ip.IsLoopback() || ip.IsUnspecified() || strings.EqualFold(parsed.Hostname(), "localhost")
}
