package egress

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"net/http"
	"net/url"
	"slices"
	"syscall"
	"time"

	"github.com/nod/nod/locales"
)

// Kind is why a request failed. Its value appears in tools' data.
type Kind string

// The kinds that are the site's doing.
const (
	Timeout     Kind = "timeout"
	DNS         Kind = "dns"
	Refused     Kind = "refused"
	TLS         Kind = "tls"
	Redirects   Kind = "redirects"
	TooLarge    Kind = "too_large"
	Unreachable Kind = "unreachable"
)

// The kinds that say nothing about the site, because it was never asked.
const (
	Private    Kind = "private"
	FakeIP     Kind = "fake_ip"
	Unverified Kind = "unverified"
	Scheme     Kind = "scheme"
	Proxy      Kind = "proxy"
	NoNetwork  Kind = "no_network"
)

// NeverAsked reports that the cause lies with Nod, its settings or its network.
func (k Kind) NeverAsked() bool {
	return slices.Contains([]Kind{Private, FakeIP, Unverified, Scheme, Proxy, NoNetwork}, k)
}

// Cause words the kind in a few words.
func (k Kind) Cause(lang locales.Lang) string { return lang.T("egress.cause." + string(k)) }

// Cure says what the owner can do about a failure at host. It is empty if there is nothing.
func (k Kind) Cure(lang locales.Lang, host string) string {
	text, _ := lang.Lookup("egress.cure."+string(k), "Host", host, "Range", fakeIPs)
	return text
}

// Failure is a request that brought no answer.
type Failure struct {
	Kind Kind
	// Host is where it failed, which after a redirect is not where it began.
	Host string
	// Expires is the end of a certificate that was not trusted.
	Expires time.Time
	Err     error
}

func (f *Failure) Error() string {
	text := f.Host + ": " + string(f.Kind)
	if f.Err != nil {
		text += ": " + f.Err.Error()
	}
	return text
}

func (f *Failure) Unwrap() error { return f.Err }

// Windows has its own numbers for these.
const (
	wsaNetUnreachable = syscall.Errno(10051)
	wsaConnRefused    = syscall.Errno(10061)
)

// failureOf names the cause of an error at host. It leaves out the address, whose query may hold a secret.
func failureOf(err error, host string) *Failure {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		host, err = cmp.Or(hostOf(wrapped.URL), host), wrapped.Err
	}
	if known, ok := errors.AsType[*Failure](err); ok {
		known.Host = cmp.Or(known.Host, host)
		return known
	}
	f := &Failure{Kind: Unreachable, Host: host, Err: err}
	op, isOp := errors.AsType[*net.OpError](err)
	untrusted, isUntrusted := errors.AsType[*tls.CertificateVerificationError](err)
	timeout, isNet := errors.AsType[net.Error](err)
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case isOp && op.Op == "proxyconnect":
		f.Kind = Proxy
	case isUntrusted:
		f.Kind, f.Expires = TLS, endOf(untrusted.UnverifiedCertificates)
	case speaksPlain(err), isOp && op.Op == "remote error":
		f.Kind = TLS
	case tooLarge:
		f.Kind = TooLarge
	case isNet && timeout.Timeout():
		f.Kind = Timeout
	case errors.Is(err, syscall.ECONNREFUSED), errors.Is(err, wsaConnRefused):
		f.Kind = Refused
	case errors.Is(err, syscall.ENETUNREACH), errors.Is(err, wsaNetUnreachable):
		f.Kind = NoNetwork
	}
	return f
}

// speaksPlain reports a server that answered a TLS greeting with something else.
func speaksPlain(err error) bool {
	_, notTLS := errors.AsType[tls.RecordHeaderError](err)
	return notTLS || errors.Is(err, http.ErrSchemeMismatch)
}

func hostOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return canonical(u.Hostname())
}

func endOf(chain []*x509.Certificate) time.Time {
	if len(chain) == 0 {
		return time.Time{}
	}
	return chain[0].NotAfter
}
