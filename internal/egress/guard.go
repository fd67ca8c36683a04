package egress

import (
	"cmp"
	"context"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"code.dny.dev/ssrf"
)

// perAddress bounds an attempt while a host has more addresses to try.
const perAddress = 3 * time.Second

var (
	public = ssrf.New()
	// fakeIPs is where proxies such as Clash and Surge put every name.
	fakeIPs = netip.MustParsePrefix("198.18.0.0/15")
)

// rule is one entry of web.allow_hosts: a name or a network, on one port or on any.
type rule struct {
	name, port string
	network    netip.Prefix
}

func ruleOf(entry string) rule {
	entry = strings.TrimSpace(entry)
	if network, err := netip.ParsePrefix(entry); err == nil {
		return rule{network: network}
	}
	if u, err := url.Parse(entry); err == nil && isWeb(u) {
		entry = u.Host
	}
	host, port, err := net.SplitHostPort(entry)
	if err != nil {
		host = strings.Trim(entry, "[]")
	}
	if ip, err := netip.ParseAddr(host); err == nil {
		return rule{network: netip.PrefixFrom(ip.Unmap(), ip.Unmap().BitLen()), port: port}
	}
	return rule{name: canonical(host), port: port}
}

type guard struct {
	rules   []rule
	resolve func(ctx context.Context, network, host string) ([]netip.Addr, error)
}

// lists reports whether the owner allows a name, or an address, on a port.
func (g guard) lists(host string, ip netip.Addr, port string) bool {
	return slices.ContainsFunc(g.rules, func(r rule) bool {
		return (r.port == "" || r.port == port) && (r.name != "" && r.name == host || r.network.Contains(ip))
	})
}

// vet returns those of a host's addresses that may be reached, IPv4 first, and the refusal of any other.
func (g guard) vet(ctx context.Context, host, port string) (permitted []netip.Addr, refusal, err error) {
	literal, err := netip.ParseAddr(host)
	all, name := []netip.Addr{literal}, canonical(host)
	if err != nil {
		if all, err = g.resolve(ctx, "ip", host); err != nil || len(all) == 0 {
			return nil, nil, &Failure{Kind: DNS, Host: name, Err: err}
		}
	}
	for _, ip := range all {
		switch ip = ip.Unmap(); {
		case public.SafeAddr(ip) == nil || g.lists(name, ip, port):
			permitted = append(permitted, ip)
		case fakeIPs.Contains(ip) && !literal.IsValid():
			refusal = &Failure{Kind: FakeIP, Host: name}
		case refusal == nil:
			refusal = &Failure{Kind: Private, Host: name}
		}
	}
	slices.SortStableFunc(permitted, func(a, b netip.Addr) int { return cmp.Compare(a.BitLen(), b.BitLen()) })
	return permitted, refusal, nil
}

type dialFunc = func(ctx context.Context, network, address string) (net.Conn, error)

// around returns a dialer that connects to the very addresses that it vetted, so a second DNS answer has no say.
func (g guard) around(dial dialFunc) dialFunc {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		host, port, err := net.SplitHostPort(address)
		if err != nil {
			return nil, err
		}
		permitted, refusal, err := g.vet(ctx, host, port)
		if len(permitted) == 0 {
			return nil, cmp.Or(err, refusal)
		}
		return dialAny(ctx, dial, network, permitted, port)
	}
}

// dialAny returns the first connection that opens, or else the first error.
func dialAny(ctx context.Context, dial dialFunc, network string, ips []netip.Addr, port string) (net.Conn, error) {
	var first error
	for i, ip := range ips {
		limit := perAddress
		if i == len(ips)-1 {
			limit = connectTimeout
		}
		attempt, cancel := context.WithTimeout(ctx, limit)
		conn, err := dial(attempt, network, net.JoinHostPort(ip.String(), port))
		cancel()
		if err == nil {
			return conn, nil
		}
		first = cmp.Or(first, err)
	}
	return nil, first
}
