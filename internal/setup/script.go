package setup

import (
	"context"
	"slices"
	"strings"

	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/locales"
)

// Answer is a value from the command line.
type Answer struct{ Key, Text, Flag string }

// Script is a run with no questions.
type Script struct {
	Answers []Answer
	// Pull downloads the models that Ollama lacks. Unchecked saves without trying anything.
	Pull, Unchecked bool
}

// Take puts answers in the draft, and refuses them if the settings would then not load.
func (u *Setup) Take(answers []Answer) error {
	for _, a := range answers {
		if err := u.set(a.Key, a.Text, a.Flag); err != nil {
			return err
		}
	}
	_, err := u.Draft.Settings()
	return err
}

// Run saves a script's answers, once taken, if each part that they touch works. The model is always tried, for the next command's sake.
func (u *Setup) Run(ctx context.Context, script Script) error {
	u.unsound = map[string]bool{}
	if err := app.UseProxy(u.settings()); err != nil {
		return err
	}
	// A service often starts with no LANG or TZ, so what the machine gives now is kept.
	for _, key := range []string{"language", "timezone"} {
		if err := u.set(key, u.settings().Value(key), "nod init"); err != nil {
			return err
		}
	}
	if script.Pull {
		if err := u.pullMissing(ctx); err != nil {
			return err
		}
	}
	failed := false
	for _, p := range parts {
		touched := slices.ContainsFunc(script.Answers, func(a Answer) bool { return strings.HasPrefix(strings.ToLower(a.Key), p.name+".") })
		if script.Unchecked || !touched && p.name != "model" {
			continue
		}
		sound, err := u.check(ctx, p.name)
		if err != nil {
			return err
		}
		// "nod login" can only follow the saving.
		failed = failed || touched && !sound && (p.name != "mail" || mailLacks(u.settings()) != "account.needs.login")
	}
	if failed {
		return locales.Fail(nil, "setup.not_written")
	}
	return u.finish(ctx)
}
