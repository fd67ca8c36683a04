package web

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/markdown"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
)

const (
	languageCookie = "nod_language"
	// maxForm bounds a request's body, but for the chat's attachments.
	maxForm = 1 << 20
)

var (
	//go:embed static
	static embed.FS
	//go:embed pages
	pages embed.FS

	templates = lazy.Func(func() *template.Template {
		funcs := template.FuncMap{"markdown": markdown.Render, "join": strings.Join, "about": func(v *visit, item any) about { return about{v, item} }}
		return template.Must(template.New("").Funcs(funcs).ParseFS(pages, "pages/*.html"))
	})

	errNotFound = errors.New("no such page")
)

// visit is one request, and what its templates read.
type visit struct {
	w      http.ResponseWriter
	r      *http.Request
	redact func(string) string

	// In reports a login. Now is in the owner's zone.
	In     bool
	Lang   locales.Lang
	Now    time.Time
	Page   string
	Notice string
	Data   any
}

// about gives a part of a page one item, and the visit to word it by.
type about struct {
	*visit
	Item any
}

func browserLanguage(r *http.Request) locales.Lang {
	for _, tag := range []string{r.URL.Query().Get("lang"), cookieValue(r, languageCookie), r.Header.Get("Accept-Language")} {
		if lang, ok := locales.Parse(tag); ok {
			return lang
		}
	}
	return locales.English
}

// page turns a function into a handler that shows its failure as a page.
func (d *Dashboard) page(handle func(*visit) error, needsLogin bool) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		v := &visit{w: w, r: r, redact: d.opts.Redact, Lang: browserLanguage(r)}
		if r.URL.Path != "/chat" {
			r.Body = http.MaxBytesReader(w, r.Body, maxForm)
		}
		err := d.recognize(v)
		switch {
		case err == nil && !v.In && needsLogin:
			err = v.show(http.StatusUnauthorized, "login", nil)
		case err == nil:
			err = handle(v)
		}
		if errors.Is(err, errNotFound) {
			_ = v.show(http.StatusNotFound, "trouble", v.Lang.T("dash.trouble.missing"))
		} else if err != nil && r.Context().Err() == nil {
			slog.Error("cannot serve a page", "page", r.Pattern, "error", err)
			text, worded := v.Lang.Explain(err)
			if !worded || !v.In {
				text = v.Lang.T("dash.trouble.failed")
			}
			_ = v.show(http.StatusInternalServerError, "trouble", text)
		}
	})
}

// recognize checks the login. The pages are in the language that this browser has picked, or else in the owner's.
func (d *Dashboard) recognize(v *visit) (err error) {
	_, picks := locales.Parse(v.r.URL.Query().Get("lang"))
	if picks {
		d.setCookie(v, languageCookie, string(v.Lang), int((365 * 24 * time.Hour).Seconds()))
	}
	if v.In, err = d.opts.Logins.Admits(v.r.Context(), cookieValue(v.r, sessionCookie(v.r))); !v.In {
		return err
	}
	var own locales.Lang
	if own, v.Now, err = d.overview.Owner(v.r.Context()); !picks && cookieValue(v.r, languageCookie) == "" && err == nil {
		v.Lang = own
	}
	return err
}

// show writes a page whole, or not at all.
func (v *visit) show(status int, page string, data any) error {
	v.Page, v.Data = page, data
	var body bytes.Buffer
	if err := templates().ExecuteTemplate(&body, page, v); err != nil {
		return fmt.Errorf("render %s: %w", page, err)
	}
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.WriteHeader(status)
	_, _ = body.WriteTo(v.w) // the browser has gone
	return nil
}

func (v *visit) redirect(to string) error {
	http.Redirect(v.w, v.r, to, http.StatusSeeOther)
	return nil
}

// T returns one of the dashboard's texts.
func (v *visit) T(key string, pairs ...any) string { return v.Lang.T("dash."+key, pairs...) }

// Text returns stored content without secrets.
func (v *visit) Text(content string) string { return v.redact(content) }

// Brief is Text for one line of a list.
func (v *visit) Brief(content string) string { return words.Clip(words.OneLine(v.Text(content)), 120) }

// Status words a run's or a step's.
func (v *visit) Status(status any) string { return v.Lang.T(fmt.Sprint("audit.status.", status)) }

// Time leaves out today's date and this year.
func (v *visit) Time(t time.Time) string {
	switch t = t.In(v.Now.Location()); {
	case t.Year() != v.Now.Year():
		return t.Format("2006-01-02 15:04")
	case t.YearDay() != v.Now.YearDay():
		return t.Format(v.Lang.T("dash.day_layout") + " 15:04")
	}
	return t.Format("15:04")
}

// Took words a length of time.
func (v *visit) Took(d time.Duration) string {
	if d < time.Second {
		return v.Lang.T("dash.millis", "N", d.Milliseconds())
	}
	return v.Lang.T("dash.seconds", "N", fmt.Sprintf("%.1f", d.Seconds()))
}

// Number groups a count's digits.
func (*visit) Number(n int) string { return humanize.Comma(int64(n)) }

// Nav lists the pages of the menu.
func (*visit) Nav() []string {
	return []string{"charts", "chat", "runs", "cards", "schedules", "memories", "people"}
}

// Other is this page's address in the other language.
func (v *visit) Other() string {
	query := v.r.URL.Query()
	query.Set("lang", v.Lang.T("dash.switch.code"))
	return "?" + query.Encode()
}
