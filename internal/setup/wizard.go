package setup

import (
	"context"
	"slices"
	"time"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/locales"
)

// Question asks for a line of text or, if it has Options, for one of their values.
type Question struct {
	Title, Help string
	// Current is the answer that Enter alone gives.
	Current string
	Options []Option
	Secret  bool
	// Keys says which keys do what.
	Keys string
}

// Option is one choice.
type Option struct{ Label, Value string }

// Asker puts a question to the person. It returns context.Canceled if they give up.
type Asker func(context.Context, Question) (string, error)

// Ask runs the wizard.
func (u *Setup) Ask(ctx context.Context, asker Asker) error {
	u.asker, u.unsound = asker, map[string]bool{}
	if err := app.UseProxy(u.settings()); err != nil {
		return err
	}
	u.say(u.t("welcome") + "\n")
	if _, err := u.Draft.Settings(); err != nil {
		u.complain(app.Doubt, err)
	}
	for _, step := range []func(context.Context) error{u.language, u.zone} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	for _, p := range parts {
		u.say("")
		if err := u.part(ctx, p); err != nil {
			return err
		}
	}
	return u.finish(ctx)
}

func (u *Setup) language(ctx context.Context) error {
	options := []Option{{"English", string(locales.English)}, {"中文", string(locales.Chinese)}}
	chosen, err := u.pick(ctx, Question{Title: "Language / 语言", Current: string(u.Language()), Options: options})
	if err != nil {
		return err
	}
	return u.set("language", chosen, "nod init")
}

func (u *Setup) zone(ctx context.Context) error {
	if err := u.text(ctx, "timezone", optional); err != nil {
		return err
	}
	zone := u.settings().Zone()
	u.say(string(app.Fine) + " " + u.t("clock", "Zone", zone.String(), "Time", time.Now().In(zone).Format("15:04")))
	return nil
}

// part offers a part, and then asks and tries until it works or the person moves on.
func (u *Setup) part(ctx context.Context, p part) error {
	before, offers := u.Draft, []string{"skip", "set_up"}
	if p.keys == nil {
		offers = []string{"set_up", "skip"}
	} else if p.isSet(u.settings()) {
		offers = []string{"keep", "change", "remove"}
	}
	choice, err := u.choose(ctx, u.t("part."+p.name), u.t("about."+p.name), offers...)
	for err == nil {
		switch choice {
		case "skip", "discard":
			u.Draft, u.unsound[p.name] = before, p.keys == nil && choice == "discard"
			return nil
		case "anyway":
			return nil
		case "remove":
			return u.unset(p.keys...)
		case "set_up", "change", "correct":
			if err := p.ask(u, ctx); err != nil {
				return err
			}
		}
		if p.name == "mail" && mailLacks(u.settings()) == "account.needs.login" { // which can only follow the saving
			return nil
		}
		if sound, err := u.check(ctx, p.name); sound || err != nil {
			return err
		}
		choice, err = u.choose(ctx, u.t("failed"), "", "correct", "again", "anyway", "discard")
	}
	return err
}

// choose offers some of the fixed choices, and starts at the first.
func (u *Setup) choose(ctx context.Context, title, help string, choices ...string) (string, error) {
	q := Question{Title: title, Help: help, Current: choices[0]}
	for _, choice := range choices {
		q.Options = append(q.Options, Option{u.t("choice." + choice), choice})
	}
	return u.pick(ctx, q)
}

func (u *Setup) pick(ctx context.Context, q Question) (string, error) {
	q.Keys = u.t("keys.choose")
	value, err := u.asker(ctx, q)
	if i := slices.IndexFunc(q.Options, func(o Option) bool { return o.Value == value }); err == nil && i >= 0 {
		u.say(u.t("answered", "Title", q.Title, "Answer", q.Options[i].Label))
	}
	return value, err
}

// manner says how a setting is asked for.
type manner struct{ needed, secret bool }

var (
	optional       = manner{}
	needed         = manner{needed: true}
	optionalSecret = manner{secret: true}
	neededSecret   = manner{needed: true, secret: true}
)

func (u *Setup) text(ctx context.Context, key string, m manner) error {
	return u.textWith(ctx, key, u.t("ask."+key+".help"), m)
}

// textWith asks for a setting until the answer can be read. A secret is never shown, so a blank answer keeps it.
func (u *Setup) textWith(ctx context.Context, key, help string, m manner) error {
	current := u.settings().Value(key)
	q := Question{Title: u.t("ask." + key + ".title"), Help: help, Secret: m.secret, Keys: u.t("keys.text")}
	if !m.secret {
		q.Current = current
	} else if current != "" {
		q.Keys = u.t("keys.kept")
	}
	for {
		answer, err := u.asker(ctx, q)
		if err != nil {
			return err
		}
		if m.secret && answer == "" {
			answer = current
		}
		before := u.Draft
		err = u.set(key, answer, "nod init")
		now := u.settings().Value(key)
		if err == nil && m.needed && now == "" {
			err, u.Draft = locales.Fail(nil, "setup.needed"), before
		}
		if err == nil {
			if now != "" && m.secret {
				now = "***"
			}
			if now != "" {
				u.say(u.t("answered", "Title", q.Title, "Answer", now))
			}
			return nil
		}
		if u.complain(app.Trouble, err); !m.secret {
			q.Current = answer
		}
	}
}

func (u *Setup) set(key, text, where string) error {
	return u.Draft.Set(key, withScheme(key, text), where)
}

func (u *Setup) unset(keys ...string) error {
	for _, key := range keys {
		if err := u.set(key, "", "nod init"); err != nil {
			return err
		}
	}
	return nil
}

func (p part) isSet(s configs.Settings) bool {
	return slices.ContainsFunc(p.keys, func(key string) bool { return s.Value(key) != "" })
}
