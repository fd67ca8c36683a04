package web

import (
	"net/http"
	"net/url"
	"strings"
)

// policy lets a page load only the dashboard's own files, so that a text which did become markup could still run nothing.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// guarded refuses what another site can make a browser send: a request under a foreign name, or from a foreign page.
func (d *Dashboard) guarded(next http.Handler) http.Handler {
	public, _ := url.Parse(d.opts.URL)
	listen := (&url.URL{Host: d.opts.Listen}).Hostname()
	crossing := http.NewCrossOriginProtection()
	if public.Host != "" { // a proxy may pass on another Host
		_ = crossing.AddTrustedOrigin(public.Scheme + "://" + public.Host)
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range map[string]string{
			"Content-Security-Policy": policy, "X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin",
			"Cross-Origin-Resource-Policy": "same-origin", "Cache-Control": "no-store",
		} {
			w.Header().Set(name, value)
		}
		host := (&url.URL{Host: r.Host}).Hostname()
		ours := isLoopback(host) || host != "" && (strings.EqualFold(host, listen) || strings.EqualFold(host, public.Hostname()))
		// Where other machines are let in, a monitor knows this one by a name of its own.
		watched := !isLoopback(listen) && (r.URL.Path == "/healthz" || r.URL.Path == "/metrics")
		origin, err := url.Parse(r.Header.Get("Origin"))
		foreign := err != nil || *origin != url.URL{} && origin.Host != r.Host && (public.Host == "" || origin.Host != public.Host)
		switch {
		case !ours && !watched:
			http.Error(w, browserLanguage(r).T("dash.refused.host"), http.StatusForbidden)
		case foreign || crossing.Check(r) != nil:
			http.Error(w, browserLanguage(r).T("dash.refused.origin"), http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}
