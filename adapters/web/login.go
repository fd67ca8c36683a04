package web

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/nod/nod/internal/login"
)

// sessionCookie has the port in its name: browsers share cookies among ports, and two installations may share a machine.
func sessionCookie(r *http.Request) string { return "nod_session" + (&url.URL{Host: r.Host}).Port() }

func cookieValue(r *http.Request, name string) string {
	if cookie, err := r.Cookie(name); err == nil {
		return cookie.Value
	}
	return ""
}

func (d *Dashboard) setCookie(v *visit, name, value string, seconds int) {
	host := (&url.URL{Host: v.r.Host}).Hostname()
	http.SetCookie(v.w, &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: seconds, HttpOnly: true, SameSite: http.SameSiteStrictMode,
		Secure: strings.HasPrefix(d.opts.URL, "https:") && !isLoopback(host),
	})
}

func (*Dashboard) loginForm(v *visit) error { return v.show(http.StatusOK, "login", nil) }

// logIn takes a link's secret, or the whole link.
func (d *Dashboard) logIn(v *visit) error {
	typed := strings.TrimSpace(v.r.PostFormValue("link"))
	session, err := d.opts.Logins.Open(v.r.Context(), typed[strings.LastIndex(typed, "#")+1:])
	switch {
	case err != nil:
		return err
	case session != "":
		d.setCookie(v, sessionCookie(v.r), session, int(login.SessionLasts.Seconds()))
	case !v.In: // a browser that is logged in may open its link again
		v.Notice = v.Lang.T("dash.login.spent")
		return v.show(http.StatusUnauthorized, "login", nil)
	}
	return v.redirect("/")
}

func (d *Dashboard) logOut(v *visit) error {
	if err := d.opts.Logins.Close(v.r.Context(), cookieValue(v.r, sessionCookie(v.r))); err != nil {
		return err
	}
	d.setCookie(v, sessionCookie(v.r), "", -1)
	return v.redirect("/login")
}
