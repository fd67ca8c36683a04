// Package egress fetches addresses that people and pages name, and keeps them from reaching private networks.
package egress

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/netip"
	"net/url"
	"time"

	"golang.org/x/net/http/httpproxy"
	"golang.org/x/net/publicsuffix"
)

// MaxBody is the most that is read of an answer, in bytes after unpacking.
const MaxBody = 10 << 20

const (
	maxRedirects   = 10
	maxHeaders     = 256 << 10
	connectTimeout = 20 * time.Second
	userAgent      = "Mozilla/5.0 (compatible; Nod)"
)

// Options configure a Client. Each that is unset means the machine's own.
type Options struct {
	// AllowHosts are the private hosts that may be reached: names, name:port, IP addresses and CIDR ranges.
	AllowHosts []string
	Resolve    func(ctx context.Context, network, host string) ([]netip.Addr, error)
	Dial       func(ctx context.Context, network, address string) (net.Conn, error)
	Proxy      *httpproxy.Config
	Roots      *x509.CertPool
}

// Client is the guarded HTTP client. It is safe for concurrent use.
type Client struct {
	guard   guard
	dial    dialFunc
	proxyOf func(*url.URL) (*url.URL, error)
	roots   *x509.CertPool
}

// New returns a client.
func New(o Options) *Client {
	if o.Resolve == nil {
		o.Resolve = net.DefaultResolver.LookupNetIP
	}
	if o.Dial == nil {
		o.Dial = (&net.Dialer{Timeout: connectTimeout}).DialContext
	}
	if o.Proxy == nil {
		o.Proxy = httpproxy.FromEnvironment()
	}
	c := &Client{guard: guard{resolve: o.Resolve}, dial: o.Dial, proxyOf: o.Proxy.ProxyFunc(), roots: o.Roots}
	for _, entry := range o.AllowHosts {
		c.guard.rules = append(c.guard.rules, ruleOf(entry))
	}
	return c
}

// Answer is what a site said, whatever its status.
type Answer struct {
	// URL is where the redirects ended, without any login.
	URL         *url.URL
	Status      int
	ContentType string
	// Expires is the first end among the certificates on the way; zero without TLS.
	Expires time.Time
	Body    []byte
}

// Get fetches an address. One without a scheme is tried with https and, if nothing there speaks it, with http.
func (c *Client) Get(ctx context.Context, address Address) (Answer, *Failure) {
	return c.get(ctx, address, true)
}

// Probe is Get without reading the body.
func (c *Client) Probe(ctx context.Context, address Address) (Answer, *Failure) {
	return c.get(ctx, address, false)
}

func (c *Client) get(ctx context.Context, address Address, withBody bool) (Answer, *Failure) {
	answer, failure := c.exchange(ctx, address.url, withBody)
	// A host may be allowed on port 80 alone.
	if failure != nil && address.Bare && (failure.Kind == Refused || failure.Kind == Private || speaksPlain(failure)) {
		address.url.Scheme = "http"
		plain, again := c.exchange(ctx, address.url, withBody)
		if again == nil || again.Kind != Private {
			return plain, again
		}
	}
	return answer, failure
}

func (c *Client) exchange(ctx context.Context, target url.URL, withBody bool) (Answer, *Failure) {
	host := canonical(target.Hostname())
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, target.String(), nil)
	if err != nil {
		return Answer{}, failureOf(err, host)
	}
	request.Header.Set("User-Agent", userAgent)
	request.Header.Set("Accept", "text/html,application/xhtml+xml,*/*;q=0.8")
	// Some sites redirect until a cookie comes back. None outlives the request.
	jar, _ := cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List})
	client := http.Client{Transport: roundTripper(c.roundTrip), Jar: jar, CheckRedirect: checkRedirect}
	response, err := client.Do(request)
	if err != nil {
		return Answer{}, failureOf(err, host)
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusProxyAuthRequired {
		return Answer{}, &Failure{Kind: Proxy, Host: host}
	}
	final := *response.Request.URL
	final.User = nil
	answer := Answer{URL: &final, Status: response.StatusCode, ContentType: response.Header.Get("Content-Type"), Expires: firstEnd(response)}
	if withBody {
		if answer.Body, err = io.ReadAll(http.MaxBytesReader(nil, response.Body, MaxBody)); err != nil {
			return Answer{}, failureOf(err, host)
		}
	}
	return answer, nil
}

func checkRedirect(_ *http.Request, earlier []*http.Request) error {
	if len(earlier) > maxRedirects {
		return &Failure{Kind: Redirects}
	}
	return nil
}

func firstEnd(response *http.Response) (first time.Time) {
	for hop := response; hop != nil; hop = hop.Request.Response {
		if hop.TLS == nil {
			continue
		}
		if end := endOf(hop.TLS.PeerCertificates); first.IsZero() || end.Before(first) {
			first = end
		}
	}
	return first
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }

// roundTrip sees every request, so each redirect is judged as the first address was.
func (c *Client) roundTrip(request *http.Request) (*http.Response, error) {
	if !isWeb(request.URL) {
		return nil, &Failure{Kind: Scheme}
	}
	proxy, err := c.proxyOf(request.URL)
	if err != nil {
		return nil, &Failure{Kind: Proxy}
	}
	if proxy != nil {
		return c.throughProxy(request, proxy)
	}
	// The transport would let a dial outlive its request.
	ctx, dial := request.Context(), c.guard.around(c.dial)
	return c.transport(func(_ context.Context, network, address string) (net.Conn, error) { return dial(ctx, network, address) }).RoundTrip(request)
}

// transport serves one request. It keeps no connection, so that a check measures a whole visit.
func (c *Client) transport(dial dialFunc) *http.Transport {
	return &http.Transport{
		DialContext: dial, DisableKeepAlives: true, ForceAttemptHTTP2: true, MaxResponseHeaderBytes: maxHeaders,
		TLSClientConfig: &tls.Config{RootCAs: c.roots}, TLSHandshakeTimeout: connectTimeout,
	}
}
