package egress_test

import (
	"compress/gzip"
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/http/httpproxy"

	"github.com/nod/nod/internal/egress"
	"github.com/nod/nod/internal/fake/fakesite"
	"github.com/nod/nod/locales"
)

func newWeb(t *testing.T) *fakesite.Web {
	web := fakesite.New()
	t.Cleanup(web.Close)
	return web
}

func get(t *testing.T, options egress.Options, text string) (egress.Answer, egress.Kind) {
	t.Helper()
	address, ok := egress.Parse(text)
	require.True(t, ok, text)
	answer, failure := egress.New(options).Get(t.Context(), address)
	if failure != nil {
		return answer, failure.Kind
	}
	return answer, ""
}

func kindOf(t *testing.T, options egress.Options, text string) egress.Kind {
	t.Helper()
	_, kind := get(t, options, text)
	return kind
}

func at(ips ...string) fakesite.Site { return fakesite.Site{IPs: ips} }

func redirect(to string) fakesite.Site {
	return fakesite.Site{Handler: http.RedirectHandler(to, http.StatusFound).ServeHTTP}
}

func TestParse(t *testing.T) {
	for given, want := range map[string]string{
		"Example.ORG/Docs#top": "example.org/Docs", "HTTP://nas:5000": "http://nas:5000", "nas:5000": "nas:5000", "localhost": "localhost",
		"[fd00::1]:8080/x": "[fd00::1]:8080/x", "https://kim:secret@a.example/?q=1": "https://a.example/?q=1", "例子.中国": "例子.中国",
		"a.example/go?to=http://b.example": "a.example/go?to=http://b.example",
	} {
		address, ok := egress.Parse(given)
		assert.True(t, ok, given)
		assert.Equal(t, want, address.String())
		again, _ := egress.Parse(address.Whole())
		assert.Equal(t, address.Key(), again.Key())
	}
	for _, given := range []string{"", "shop", "ftp://a.example", "file:///notes.txt", "kim@a.example", "1.5", "10:30", "a b.example", "a.example:99999", "https://", "a..example"} {
		_, ok := egress.Parse(given)
		assert.False(t, ok, given)
	}
}

func TestPrivateAddressesAreNeverDialled(t *testing.T) {
	web := newWeb(t)
	for _, ip := range []string{"127.0.0.1", "10.1.2.3", "172.16.0.9", "192.168.1.1", "169.254.7.7", "100.64.0.1", "0.0.0.0", "::1", "fd00::1", "::ffff:10.1.2.3", "64:ff9b::a01:203"} {
		literal := "http://" + net.JoinHostPort(ip, "80")
		web.Set("inside.example", at(ip))
		for _, address := range []string{literal, "inside.example"} {
			assert.Equal(t, egress.Private, kindOf(t, web.Options(), address), ip)
		}
		web.Set("hop.example", redirect(literal))
		assert.Equal(t, egress.Private, kindOf(t, web.Options(), "https://hop.example"), ip)
	}
	for _, address := range web.Dialled() {
		assert.Equal(t, fakesite.Public+":443", address)
	}
}

func TestAllowHosts(t *testing.T) {
	web := newWeb(t)
	web.Set("nas.lan", at("192.168.1.5"))
	for entry, want := range map[string]egress.Kind{
		"nas.lan": "", "NAS.lan.": "", "nas.lan:8080": "", "192.168.1.5": "", "192.168.1.5:8080": "", "192.168.0.0/16": "", "http://nas.lan:8080/": "",
		"nas.lan:80": egress.Private, "lan": egress.Private, "192.168.1.6": egress.Private, "192.168.1.5:80": egress.Private, "10.0.0.0/8": egress.Private, "": egress.Private,
	} {
		assert.Equal(t, want, kindOf(t, web.Options(entry), "http://nas.lan:8080"), entry)
	}
	assert.Empty(t, kindOf(t, web.Options("[fd00::1]:8080"), "http://[fd00::1]:8080"))
	assert.Empty(t, kindOf(t, web.Options("nas.lan:80"), "nas.lan"))
}

func TestTheAddressThatWasVettedIsTheOneDialled(t *testing.T) {
	web := newWeb(t)
	site := redirect("/again")
	site.IPs = []string{fakesite.Public, "10.0.0.1"}
	web.Set("turncoat.example", site)
	assert.Equal(t, egress.Private, kindOf(t, web.Options(), "http://turncoat.example:8080"))
	assert.Equal(t, []string{fakesite.Public + ":8080"}, web.Dialled())
}

func TestOnlyAHostsPublicAddressesAreTried(t *testing.T) {
	web := newWeb(t)
	options := web.Options()
	options.Resolve = func(context.Context, string, string) ([]netip.Addr, error) {
		return []netip.Addr{netip.MustParseAddr("10.0.0.1"), netip.MustParseAddr(fakesite.Public)}, nil
	}
	assert.Empty(t, kindOf(t, options, "http://mixed.example"))
	assert.Equal(t, []string{fakesite.Public + ":80"}, web.Dialled())
}

func TestFakeIPDNSIsNamedWithOneNarrowSetting(t *testing.T) {
	web := newWeb(t)
	web.Set("news.example", at("198.18.0.7"))
	web.Set("router.example", at("192.168.1.1"))
	kind := kindOf(t, web.Options(), "news.example")
	assert.True(t, kind.NeverAsked())
	for _, lang := range locales.All() {
		assert.Regexp(t, `fake-IP.*news\.example.*198\.18\.0\.0/15.*web\.allow_hosts`, kind.Cure(lang, "news.example"))
	}
	assert.Empty(t, web.Dialled())

	assert.Empty(t, kindOf(t, web.Options("198.18.0.0/15"), "news.example"))
	assert.Equal(t, egress.Private, kindOf(t, web.Options("198.18.0.0/15"), "router.example"))
}

func TestLimits(t *testing.T) {
	web := newWeb(t)
	web.Set("loop.example", redirect("/"))
	web.Set("files.example", redirect("ftp://files.example/"))
	web.Set("packed.example", fakesite.Site{Handler: func(out http.ResponseWriter, _ *http.Request) {
		out.Header().Set("Content-Encoding", "gzip")
		packer := gzip.NewWriter(out)
		_, _ = packer.Write(make([]byte, egress.MaxBody+1))
		_ = packer.Close()
	}})
	for address, want := range map[string]egress.Kind{"loop.example": egress.Redirects, "files.example": egress.Scheme, "packed.example": egress.TooLarge} {
		assert.Equal(t, want, kindOf(t, web.Options(), address))
	}
}

func TestPlainHTTPIsTriedOnlyWithoutASchemeAndWithoutTLS(t *testing.T) {
	web := newWeb(t)
	web.Set("old.example", fakesite.Site{})
	web.Set("forged.example", fakesite.Site{SelfSigned: true})
	answer, kind := get(t, web.Options(), "old.example:8080")
	require.Empty(t, kind)
	assert.Equal(t, "http://old.example:8080", answer.URL.String())
	assert.Equal(t, egress.TLS, kindOf(t, web.Options(), "https://old.example:8080"))
	assert.Equal(t, egress.TLS, kindOf(t, web.Options(), "forged.example"))
}

// behindProxy returns options whose only way out is a proxy into the web, and a list of what that was asked for.
func behindProxy(t *testing.T, web *fakesite.Web, login string, allow ...string) (egress.Options, func() []string) {
	var mu sync.Mutex
	var asked []string
	options := web.Options(allow...)
	onward := options.Dial
	proxy := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, request *http.Request) {
		if request.Header.Get("Proxy-Authorization") != "Basic a2ltOnB3" {
			out.WriteHeader(http.StatusProxyAuthRequired)
			return
		}
		mu.Lock()
		asked = append(asked, request.Method+" "+request.RequestURI)
		mu.Unlock()
		if request.Method != http.MethodConnect {
			return
		}
		site, err := onward(request.Context(), "tcp", request.Host)
		if err != nil {
			out.WriteHeader(http.StatusBadGateway)
			return
		}
		defer site.Close()
		client, _, _ := http.NewResponseController(out).Hijack()
		defer client.Close()
		_, _ = io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n")
		go func() { _, _ = io.Copy(site, client) }()
		_, _ = io.Copy(client, site)
	}))
	t.Cleanup(proxy.Close)
	options.Proxy = &httpproxy.Config{HTTPProxy: "http://" + login + "@proxy.lan:3128", HTTPSProxy: "http://" + login + "@proxy.lan:3128"}
	options.Dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		assert.Equal(t, "proxy.lan:3128", address)
		return new(net.Dialer).DialContext(ctx, network, proxy.Listener.Addr().String())
	}
	return options, func() []string {
		mu.Lock()
		defer mu.Unlock()
		return asked
	}
}

func TestAProxyCarriesOnlyWhatTheGuardPermits(t *testing.T) {
	web := newWeb(t)
	web.Set("news.example", fakesite.Page(http.StatusOK, "text/plain", "hello"))
	web.Set("inside.example", at("10.0.0.1"))
	web.Set("hop.example", redirect("http://inside.example"))
	options, asked := behindProxy(t, web, "kim:pw", "wiki.corp")

	for _, address := range []string{"https://news.example/a", "http://news.example/a"} {
		answer, kind := get(t, options, address)
		require.Empty(t, kind)
		assert.Equal(t, "hello", string(answer.Body))
		assert.Equal(t, address, answer.URL.String())
	}
	for _, c := range []struct {
		address string
		want    egress.Kind
	}{
		{"http://wiki.corp/", ""}, {"https://hop.example", egress.Private}, {"inside.example", egress.Private},
		{"http://10.0.0.1", egress.Private}, {"other.corp", egress.Unverified}, {"https://news.example:81", egress.Unreachable},
	} {
		assert.Equal(t, c.want, kindOf(t, options, c.address), c.address)
	}
	assert.Equal(t, []string{
		"CONNECT news.example:443", "CONNECT " + fakesite.Public + ":80", "GET http://wiki.corp/", "CONNECT hop.example:443", "CONNECT news.example:81",
	}, asked())
}

func TestAProxysOwnFailureIsNotTheSites(t *testing.T) {
	web := newWeb(t)
	web.Set("news.example", fakesite.Site{})
	wrongLogin, _ := behindProxy(t, web, "kim:no", "wiki.corp")
	stopped := wrongLogin
	stopped.Dial = web.Options().Dial
	for _, options := range []egress.Options{wrongLogin, stopped} {
		for _, address := range []string{"https://news.example", "http://news.example", "http://wiki.corp"} {
			assert.Equal(t, egress.Proxy, kindOf(t, options, address), address)
		}
	}
}
