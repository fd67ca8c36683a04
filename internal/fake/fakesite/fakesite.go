// Package fakesite is a small internet on loopback: names, certificates and the sites behind them.
// A client with its Options looks up and dials nothing else.
package fakesite

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"sync"
	"syscall"
	"time"

	"golang.org/x/net/http/httpproxy"

	"github.com/nod/nod/internal/egress"
)

// Public is where a name resolves by default. It is only ever compared, never dialled.
const Public = "100.128.0.1"

var longAgo, farOff = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC), time.Date(2099, 1, 1, 0, 0, 0, 0, time.UTC)

// Site is what stands behind a name, with http on port 80 and 8080 and https on 443. Other ports refuse.
type Site struct {
	// Handler defaults to an empty answer with status 200.
	Handler http.HandlerFunc
	// IPs are the answers to successive lookups; the last one stays.
	IPs []string
	// Expires is the certificate's end.
	Expires    time.Time
	SelfSigned bool
}

// Web holds the sites.
type Web struct {
	plain, secure *httptest.Server
	key           ed25519.PrivateKey
	authority     *x509.Certificate

	mu      sync.Mutex
	sites   map[string]Site
	dialled []string
}

// New starts a web with no sites.
func New() *Web {
	w := &Web{sites: map[string]Site{}, key: ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))}
	root := &x509.Certificate{NotBefore: longAgo, NotAfter: farOff, IsCA: true, BasicConstraintsValid: true}
	root.Subject.CommonName = "fakesite"
	der, _ := x509.CreateCertificate(rand.Reader, root, root, w.key.Public(), w.key)
	w.authority, _ = x509.ParseCertificate(der)
	w.plain, w.secure = httptest.NewServer(http.HandlerFunc(w.serve)), httptest.NewUnstartedServer(http.HandlerFunc(w.serve))
	w.secure.TLS, w.secure.Config.ErrorLog = &tls.Config{GetCertificate: w.certificate}, log.New(io.Discard, "", 0)
	w.secure.StartTLS()
	return w
}

// Close stops the servers.
func (w *Web) Close() {
	w.plain.Close()
	w.secure.Close()
}

// Set puts a site behind a name, or replaces it.
func (w *Web) Set(name string, site Site) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.sites[name] = site
}

// Page is a site that always gives one answer.
func Page(status int, contentType, body string) Site {
	return Site{Handler: func(out http.ResponseWriter, _ *http.Request) {
		out.Header().Set("Content-Type", contentType)
		out.WriteHeader(status)
		_, _ = io.WriteString(out, body)
	}}
}

// Dialled returns the addresses that clients asked to connect to.
func (w *Web) Dialled() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.dialled)
}

// Options confine a client to this web.
func (w *Web) Options(allowHosts ...string) egress.Options {
	roots := x509.NewCertPool()
	roots.AddCert(w.authority)
	return egress.Options{AllowHosts: allowHosts, Resolve: w.resolve, Dial: w.dial, Proxy: &httpproxy.Config{}, Roots: roots}
}

func (w *Web) site(name string) Site {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.sites[name]
}

func (w *Web) resolve(_ context.Context, _, name string) ([]netip.Addr, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	site, ok := w.sites[name]
	if !ok {
		return nil, &net.DNSError{Err: "no such host", Name: name, IsNotFound: true}
	}
	ip := Public
	if len(site.IPs) > 0 {
		ip, site.IPs = site.IPs[0], site.IPs[min(1, len(site.IPs)-1):]
		w.sites[name] = site
	}
	return []netip.Addr{netip.MustParseAddr(ip)}, nil
}

func (w *Web) dial(ctx context.Context, network, address string) (net.Conn, error) {
	w.mu.Lock()
	w.dialled = append(w.dialled, address)
	w.mu.Unlock()
	_, port, _ := net.SplitHostPort(address)
	server, open := map[string]*httptest.Server{"80": w.plain, "8080": w.plain, "443": w.secure}[port]
	if !open {
		return nil, &net.OpError{Op: "dial", Net: network, Err: syscall.ECONNREFUSED}
	}
	return new(net.Dialer).DialContext(ctx, "tcp", server.Listener.Addr().String())
}

func (w *Web) serve(out http.ResponseWriter, request *http.Request) {
	name, _, err := net.SplitHostPort(request.Host)
	if err != nil {
		name = request.Host
	}
	if handler := w.site(name).Handler; handler != nil {
		handler(out, request)
	}
}

func (w *Web) certificate(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
	site, issuer := w.site(hello.ServerName), w.authority
	leaf := &x509.Certificate{DNSNames: []string{hello.ServerName}, NotBefore: longAgo, NotAfter: site.Expires}
	if site.Expires.IsZero() {
		leaf.NotAfter = farOff
	}
	if site.SelfSigned {
		issuer = leaf
	}
	der, err := x509.CreateCertificate(rand.Reader, leaf, issuer, w.key.Public(), w.key)
	return &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: w.key}, err
}
