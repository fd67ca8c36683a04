package setup

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/model/ollama"
	"github.com/nod/nod/internal/model/sizing"
	"github.com/nod/nod/locales"
)

// Choices among models that are not models. No model's name has a space.
const (
	another = "another model"
	measure = "measure it"
)

const measureTime = 3 * time.Minute

func (u *Setup) client(chat string) (*ollama.Client, error) {
	s := u.settings().Model
	return ollama.New(ollama.Options{URL: s.Hosts()[0], Chat: chat, Embed: s.Embed, Window: s.Context, KeepAlive: s.KeepAlive})
}

func (u *Setup) installed(ctx context.Context) (chat, embed []string, _ error) {
	client, err := u.client("")
	if err != nil {
		return nil, nil, err
	}
	defer u.status(u.t("trying"))()
	return client.Installed(ctx)
}

func (u *Setup) models(ctx context.Context) error {
	if err := u.text(ctx, "model.url", optional); err != nil {
		return err
	}
	chats, embedders, err := u.installed(ctx)
	if err != nil { // the check that follows gives the cause and the cure
		return ctx.Err()
	}
	usual, err := configs.Defaults()
	if err != nil {
		return err
	}
	if err := u.model(ctx, "model.chat", chats, sizing.Unmeasured(app.ModelMemory(u.settings())), usual.Model.Chat); err != nil {
		return err
	}
	if err := u.model(ctx, "model.embed", embedders, usual.Model.Embed, usual.Model.Embed); err != nil {
		return err
	}
	names := missing(u.settings(), slices.Concat(chats, embedders))
	if len(names) == 0 {
		return nil
	}
	choice, err := u.choose(ctx, u.t("pull", "Names", strings.Join(names, ", ")), u.t("pull_help"), "pull", "later")
	if err != nil || choice == "later" {
		return err
	}
	if err := u.pullMissing(ctx); err != nil && ctx.Err() == nil {
		u.complain(app.Trouble, err)
	}
	return ctx.Err()
}

// model offers what is installed, what is set and what is recommended. It starts at the one that is set,
// unless that is only the default and is not installed.
func (u *Setup) model(ctx context.Context, key string, installed []string, recommended, usual string) error {
	current := u.settings().Value(key)
	if current == usual && !has(installed, current) {
		current = recommended
	}
	for {
		q := Question{Title: u.t("ask." + key + ".title"), Help: u.t("ask." + key + ".help"), Current: current}
		names := slices.Clone(installed)
		for _, name := range []string{recommended, current} {
			if i := slices.IndexFunc(names, func(listed string) bool { return same(listed, name) }); i >= 0 {
				names[i] = name
			} else {
				names = slices.Insert(names, 0, name)
			}
		}
		for _, name := range names {
			label := u.t("model", "Name", name, "Recommended", same(name, recommended), "Missing", isOllamas(name) && !has(installed, name))
			q.Options = append(q.Options, Option{label, name})
		}
		q.Options = append(q.Options, Option{u.t("choice.another"), another})
		sample := current
		if key == "model.chat" && len(installed) > 0 {
			if !has(installed, sample) {
				sample = installed[0]
			}
			q.Options = append(q.Options, Option{u.t("choice.measure", "Name", sample), measure})
		}
		switch chosen, err := u.pick(ctx, q); {
		case err != nil:
			return err
		case chosen == another:
			return u.textWith(ctx, key, u.t("model_name"), needed)
		case chosen != measure:
			return u.set(key, chosen, "nod init")
		}
		if name, err := u.measure(ctx, sample); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			u.complain(app.Doubt, err)
		} else {
			recommended, current = name, name
		}
	}
}

// measure times one model, and returns the one that suits a machine of that speed.
func (u *Setup) measure(ctx context.Context, sample string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, measureTime)
	defer cancel()
	client, err := u.client(sample)
	if err != nil {
		return "", err
	}
	done := u.status(u.t("measuring"))
	info, err := client.Chatter(ctx)
	var pace ollama.Pace
	if err == nil {
		pace, err = client.Pace(ctx)
	}
	switch done(); {
	case ctx.Err() != nil:
		return "", locales.Fail(err, "measure.too_slow")
	case err != nil:
		return "", err
	case pace.Read == 0 || pace.Write == 0:
		return "", locales.Fail(nil, "measure.untimed")
	case info.Parameters == 0:
		return "", locales.Fail(nil, "measure.no_size")
	}
	choice := sizing.Recommend(sizing.Speed{Read: pace.Read, Write: pace.Write}, info.Parameters/1e9, app.ModelMemory(u.settings()))
	u.say(string(app.Fine) + " " + u.t("measured", "Name", choice.Name, "Seconds", fmt.Sprintf("%.0f", max(choice.Seconds, 1))))
	return choice.Name, nil
}

func (u *Setup) pullMissing(ctx context.Context) error {
	chats, embedders, err := u.installed(ctx)
	if err != nil {
		return err
	}
	client, err := u.client("")
	if err != nil {
		return err
	}
	for _, name := range missing(u.settings(), slices.Concat(chats, embedders)) {
		u.say(u.t("pulling", "Name", name))
		err := client.Pull(ctx, name, func(done, total int64) {
			u.status(fmt.Sprintf("  %d%%  %s / %s", done*100/total, humanize.Bytes(uint64(done)), humanize.Bytes(uint64(total))))
		})
		if u.status(""); err != nil {
			return err
		}
	}
	return nil
}

func missing(s configs.Settings, installed []string) []string {
	return slices.DeleteFunc([]string{s.Model.Chat, s.Model.Embed}, func(name string) bool { return !isOllamas(name) || has(installed, name) })
}

func isOllamas(name string) bool { return !strings.HasPrefix(name, "openai:") }

func same(a, b string) bool {
	return strings.EqualFold(strings.TrimSuffix(a, ":latest"), strings.TrimSuffix(b, ":latest"))
}

func has(installed []string, name string) bool {
	return slices.ContainsFunc(installed, func(listed string) bool { return same(listed, name) })
}
