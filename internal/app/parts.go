package app

import (
	"context"
	"path/filepath"

	"github.com/nod/nod/adapters/slack"
	"github.com/nod/nod/adapters/telegram"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/account"
	"github.com/nod/nod/internal/contacts"
	"github.com/nod/nod/internal/egress"
	"github.com/nod/nod/internal/mirror"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/assistant"
	"github.com/nod/nod/tools/bills"
	"github.com/nod/nod/tools/calc"
	"github.com/nod/nod/tools/calendar"
	"github.com/nod/nod/tools/data"
	"github.com/nod/nod/tools/files"
	"github.com/nod/nod/tools/lists"
	"github.com/nod/nod/tools/mail"
	"github.com/nod/nod/tools/recall"
	"github.com/nod/nod/tools/remember"
	"github.com/nod/nod/tools/reminder"
	"github.com/nod/nod/tools/sites"
	"github.com/nod/nod/tools/watch"
	"github.com/nod/nod/tools/weather"
)

// ownTools lists Nod's tools, a family to a line. /help takes its examples from the first that are set up,
// and of two that claim a message the first has it.
func (a *App) ownTools(o Options) [][]tools.Tool {
	s := a.settings
	way := egress.Options{}
	if o.Egress != nil {
		way = *o.Egress
	}
	way.AllowHosts = s.Web.AllowHosts
	guarded := egress.New(way)
	accounts := account.New(s)
	a.routines = a.newRoutines(accounts)
	people := contacts.New(a.Store, accounts)
	post := mail.Options{Accounts: accounts, Contacts: people, Store: a.Store}
	diary := calendar.Options{Store: a.Store, Accounts: accounts, Contacts: people}
	past := recall.Options{Store: a.Store, Memory: a.memory, DataDir: filesDir(s), Fence: s.DataDir, Notes: s.Notes.Folder}
	sky := weather.Options{ForecastURL: s.Weather.ForecastURL, GeocodingURL: s.Weather.GeocodingURL}
	return [][]tools.Tool{
		{weather.New(sky), weather.Here(sky)},
		watch.New(a.Store, a.Tools),
		reminder.New(reminder.Options{Store: a.Store, Tools: a.Tools, GeocodingURL: sky.GeocodingURL, ForecastURL: sky.ForecastURL, IsEvent: diary.Has}),
		lists.New(a.Store),
		a.inboxTools(accounts),
		mail.New(post),
		people.Tools(),
		calendar.New(diary),
		planningTools(accounts, people),
		remember.New(a.memory),
		bills.New(bills.Options{Store: a.Store, Memory: a.memory, Spaces: a.spaces()}),
		data.New(data.Options{Spaces: a.spaces(), Databases: s.Databases}),
		a.recordTools(),
		a.savedRoutines(),
		recall.History(past),
		recall.Documents(past),
		files.New(a.spaces()),
		a.senseTools(),
		{calc.New()},
		sites.New(guarded, post),
		a.webTools(guarded),
		assistant.New(assistant.Options{
			Store: a.Store, Tools: a.Tools, Commands: func() []string { return bot.Commands(a.Tools) },
			Status: a.status, People: bot.People, GeocodingURL: sky.GeocodingURL, ForecastURL: sky.ForecastURL,
		}),
	}
}

// platform is an adapter whose settings can be tried out.
type platform interface {
	bot.Adapter
	Check(context.Context) (botName string, err error)
}

// HasPlatform reports whether the settings hold a platform's token.
func HasPlatform(s configs.Settings) bool { return s.Telegram.Token != "" || s.Slack.BotToken != "" }

func platforms(s configs.Settings, commands []string, files *mirror.Mirror) []platform {
	var all []platform
	if s.Telegram.Token != "" {
		options := telegram.Options{
			Token: s.Telegram.Token, APIURL: s.Telegram.APIURL, Commands: commands, StateFile: filepath.Join(filesDir(s), mirror.TelegramState),
			Webhook: telegram.Webhook{URL: s.Telegram.WebhookURL, Listen: s.Telegram.WebhookListen, Secret: s.Telegram.WebhookSecret},
		}
		if files != nil {
			options.ShareState = func(use func() error) error { return files.Change(context.Background(), use, mirror.Platform) }
		}
		all = append(all, telegram.New(options))
	}
	if s.Slack.BotToken != "" {
		all = append(all, slack.New(slack.Options{
			BotToken: s.Slack.BotToken, AppToken: s.Slack.AppToken, APIURL: s.Slack.APIURL, Commands: commands,
			Listen: s.Slack.Listen, SigningSecret: s.Slack.SigningSecret,
		}))
	}
	return all
}
