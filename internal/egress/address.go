package egress

import (
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/net/idna"

	"github.com/nod/nod/internal/lazy"
)

const maxAddress = 4096

var (
	dottedName = lazy.Compile(`^(?:[a-z0-9_-]+\.)+(?:[a-z]{2,}|xn--[a-z0-9-]+)$`)
	anyName    = lazy.Compile(`^[a-z0-9_-]+(?:\.[a-z0-9_-]+)*$`)
	hostNames  = idna.New(idna.MapForLookup(), idna.StrictDomainName(false))
)

// Address is a web address as a person gave it.
type Address struct {
	url url.URL
	// Bare reports that it had no scheme.
	Bare bool
}

// Parse reads an http or https address. Without a scheme, a single word needs a port to be one.
func Parse(text string) (Address, bool) {
	text = strings.TrimSpace(text)
	scheme, _, found := strings.Cut(text, "://")
	bare := !found || strings.ContainsAny(scheme, "/?#")
	if bare {
		text = "https://" + text
	}
	u, err := url.Parse(text)
	if err != nil || len(text) > maxAddress || !isWeb(u) || bare && u.User != nil {
		return Address{}, false
	}
	if port, err := strconv.ParseUint(portOf(u), 10, 16); err != nil || port == 0 {
		return Address{}, false
	}
	u.Host, u.Fragment, u.RawFragment = strings.ToLower(strings.TrimSuffix(u.Host, ":")), "", ""
	host := canonical(u.Hostname())
	_, notIP := netip.ParseAddr(host)
	isName := dottedName.MatchString(host) || host == "localhost" ||
		anyName.MatchString(host) && (!bare || u.Port() != "" && host[0] >= 'a')
	return Address{url: *u, Bare: bare}, notIP == nil || isName
}

// Host returns the host's name in ASCII, or its IP address.
func (a Address) Host() string { return canonical(a.url.Hostname()) }

// Whole returns the address with any login in it, as Parse reads it.
func (a Address) Whole() string {
	if a.Bare {
		return a.String()
	}
	return a.url.String()
}

// String returns the address to show, which never has a login.
func (a Address) String() string {
	text := a.url.Host + a.url.EscapedPath()
	if a.url.RawQuery != "" {
		text += "?" + a.url.RawQuery
	}
	if a.Bare {
		return text
	}
	return a.url.Scheme + "://" + text
}

// Key is the same for two spellings of one address.
func (a Address) Key() string {
	return a.url.Scheme + " " + a.Host() + " " + portOf(&a.url) + " " + a.url.RequestURI()
}

func isWeb(u *url.URL) bool { return u.Scheme == "http" || u.Scheme == "https" }

func portOf(u *url.URL) string {
	if u.Port() != "" {
		return u.Port()
	}
	return map[string]string{"http": "80", "https": "443"}[u.Scheme]
}

func canonical(host string) string {
	if _, err := netip.ParseAddr(host); err == nil {
		return host
	}
	if ascii, err := hostNames.ToASCII(host); err == nil {
		host = ascii
	}
	return strings.TrimSuffix(strings.ToLower(host), ".")
}
