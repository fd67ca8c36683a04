// Package setup is "nod init": it gathers settings from questions or flags, tries them and saves them.
package setup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/account"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/locales"
)

// Setup is one run. Nothing is written before its last step.
type Setup struct {
	Draft configs.Draft
	Out   io.Writer
	// Live reports that Out is a terminal, on which a line can be rewritten.
	Live bool
	// ConfigFlag is what the person must add to a command.
	ConfigFlag string

	asker Asker
	// unsound holds the parts whose last check failed.
	unsound map[string]bool
}

// settings may hold a bad value that a later answer mends, so only the last step looks at the error.
func (u *Setup) settings() configs.Settings {
	s, _ := u.Draft.Settings()
	return s
}

func (u *Setup) t(key string, pairs ...any) string { return u.Language().T("setup."+key, pairs...) }

// Language is the one chosen so far.
func (u *Setup) Language() locales.Lang { return u.settings().Language }

func (u *Setup) say(text string) {
	for _, secret := range u.settings().Secrets() {
		const shortest = 4 // blanking out less would spoil ordinary text
		if len(secret) >= shortest {
			text = strings.ReplaceAll(text, secret, "***")
		}
	}
	fmt.Fprintln(u.Out, text)
}

func (u *Setup) explain(err error) string {
	if text, ok := u.Language().Explain(err); ok {
		return text
	}
	return err.Error()
}

func (u *Setup) complain(level app.Level, err error) { u.say(string(level) + " " + u.explain(err)) }

// check shows what the doctor finds of a part, and reports whether it works.
func (u *Setup) check(ctx context.Context, part string) (sound bool, _ error) {
	done := u.status(u.t("trying"))
	findings := app.ExaminePart(ctx, u.settings(), part)
	if done(); ctx.Err() != nil {
		return false, ctx.Err()
	}
	for _, f := range findings {
		u.say(strings.ReplaceAll(f.String(), "\n", "\n  "))
	}
	u.unsound[part] = slices.ContainsFunc(findings, func(f app.Finding) bool { return f.Level == app.Trouble })
	return !u.unsound[part], nil
}

// status shows a passing line on a terminal, until the next takes its place or it is cleared.
func (u *Setup) status(text string) (remove func()) {
	if !u.Live {
		return func() {}
	}
	const wipe = "\r\x1b[K"
	fmt.Fprint(u.Out, wipe+text)
	return func() { fmt.Fprint(u.Out, wipe) }
}

// finish saves, and names the next command.
func (u *Setup) finish(ctx context.Context) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	written, warnings, err := u.Draft.Save()
	if err != nil {
		return err
	}
	u.say("")
	for _, path := range written {
		u.say(u.t("wrote", "Path", path))
	}
	if len(written) == 0 {
		u.say(u.t("unchanged"))
	}
	s, invalid := u.Draft.Settings()
	for _, warning := range append(warnings, s.Warnings...) {
		u.complain(app.Doubt, warning)
	}
	if invalid != nil {
		return invalid
	}
	next := "chat"
	switch {
	case mailLacks(s) == "account.needs.login":
		next = "login"
	case slices.ContainsFunc(parts, func(p part) bool { return u.unsound[p.name] }):
		next = "doctor"
	case app.HasPlatform(s):
		next = "serve"
	}
	u.say("\n" + u.t("next."+next) + "\n  " + strings.TrimSpace("nod "+next+" "+u.ConfigFlag))
	return nil
}

// mailLacks returns the key of the text that says what the owner's mailbox still needs, if anything.
func mailLacks(s configs.Settings) string {
	owner := account.New(s).All()[0]
	_, err := owner.Mail()
	if lack, ok := errors.AsType[*locales.Error](err); ok && owner.HasMail() {
		return lack.Key
	}
	return ""
}
