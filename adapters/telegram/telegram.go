// Package telegram connects the bot to Telegram by long polling, which needs no public address, or by a webhook.
package telegram

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	tg "github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"
	"golang.org/x/net/http/httpproxy"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/locales"
)

const (
	// callTimeout bounds a request that is neither a poll nor a file's transfer.
	callTimeout = 20 * time.Second
	// transferTimeout bounds any request: it allows 20 MB on a slow line.
	transferTimeout = 3 * time.Minute
	// typingEvery is under the five seconds for which Telegram shows it.
	typingEvery = 4 * time.Second
)

// Options are an Adapter's settings.
type Options struct {
	// Token comes from @BotFather.
	Token string
	// APIURL is the Bot API's address. Empty means https://api.telegram.org.
	APIURL string
	// Commands names the entries of the command menu, without the "/".
	// Each is described by the locale key "command.NAME".
	Commands []string
	// StateFile keeps upgraded groups' ids and the webhook's state. Without it, a restart forgets them.
	StateFile string
	// ShareState, if set, brings StateFile up to date with other nodes, calls use, and passes on what that has changed.
	ShareState func(use func() error) error
	// Webhook is used if it has a URL.
	Webhook Webhook
	// RateUnit is how long a second lasts in Telegram's rate limits; zero means a second.
	// A nanosecond lifts them, for a server that has none.
	RateUnit time.Duration
}

// Adapter is a bot.Adapter for Telegram. None of its errors holds the token.
type Adapter struct {
	token    string
	url      string
	host     string
	commands []string
	client   *http.Client
	api      *tg.Bot
	typing   time.Duration
	// unusable is set, and api is nil, where the options can never work.
	unusable error
	health   health
	backlog  backlog
	rates    *rates
	drafts   drafts
	state    state

	webhook      Webhook
	webhookCheck time.Duration
}

var (
	_ bot.Adapter = (*Adapter)(nil)
	_ bot.Paced   = (*Adapter)(nil)
	_ bot.Sole    = (*Adapter)(nil)
)

var tokenShape = lazy.Compile(`^[\w:-]+$`)

// New returns an Adapter without using the network. Check and Listen report wrong options.
// Requests and downloads go through the proxy that HTTPS_PROXY or HTTP_PROXY names.
func New(options Options) *Adapter {
	a := &Adapter{
		token:    strings.TrimSpace(options.Token),
		url:      cmp.Or(strings.TrimRight(strings.TrimSpace(options.APIURL), "/"), "https://api.telegram.org"),
		commands: options.Commands,
		client:   newClient(),
		typing:   typingEvery,
		rates:    newRates(cmp.Or(options.RateUnit, time.Second)),
		drafts:   drafts{refresh: draftRefresh},
		state:    state{path: options.StateFile, share: options.ShareState},

		webhook: options.Webhook, webhookCheck: webhookCheck,
	}
	if a.webhook.Secret = cmp.Or(a.webhook.Secret, rand.Text()); !secretShape.MatchString(a.webhook.Secret) {
		a.unusable = locales.Fail(nil, "telegram.webhook_secret")
		return a
	}
	if err := a.state.load(); err != nil {
		a.unusable = locales.Fail(err, "telegram.state", "Path", options.StateFile)
		return a
	}
	address, err := url.Parse(a.url)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		a.unusable = locales.Fail(nil, "telegram.wrong_url")
		return a
	}
	a.host = address.Host
	a.api, err = tg.New(a.token, tg.WithSkipGetMe(), tg.WithServerURL(a.url), tg.WithHTTPClient(pollTimeout, a.client))
	if err != nil || !tokenShape.MatchString(a.token) {
		a.api, a.unusable = nil, locales.Fail(nil, keyWrongToken)
	}
	return a
}

func newClient() *http.Client {
	proxy := httpproxy.FromEnvironment().ProxyFunc()
	return &http.Client{Timeout: transferTimeout, Transport: &http.Transport{
		Proxy:               func(r *http.Request) (*url.URL, error) { return proxy(r.URL) },
		TLSHandshakeTimeout: 10 * time.Second,
		IdleConnTimeout:     time.Minute,
		MaxIdleConnsPerHost: 32,
		// Without pings, a connection that died in silence would be reused by every request.
		HTTP2: &http.HTTP2Config{SendPingTimeout: 15 * time.Second},
	}}
}

// Platform returns "telegram".
func (a *Adapter) Platform() string { return "telegram" }

// ListensAlone implements bot.Sole: Telegram ends one poll when another begins.
func (*Adapter) ListensAlone() {}

// Check returns the bot's user name, without the "@", or a *locales.Error that says why
// the bot would get no messages. It does not poll, so it leaves a running bot undisturbed.
func (a *Adapter) Check(ctx context.Context) (botName string, err error) {
	if a.unusable != nil {
		return "", a.unusable
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	me, err := a.api.GetMe(ctx)
	if err != nil {
		return "", a.explain(err)
	}
	webhook, err := a.api.GetWebhookInfo(ctx)
	if err != nil {
		return "", a.explain(err)
	}
	if failure := a.judgeWebhook(webhook); failure != nil {
		return "", failure
	}
	return me.Username, nil
}

// Busy shows "typing…" until ctx ends, and returns then.
func (a *Adapter) Busy(ctx context.Context, to bot.Address) {
	at, err := a.placeOf(to)
	if err != nil || a.unusable != nil {
		return
	}
	ticker := time.NewTicker(a.typing)
	defer ticker.Stop()
	for ctx.Err() == nil {
		if a.backlog.wait(at.chat) == 0 {
			call, cancel := context.WithTimeout(ctx, typingEvery)
			// A failure is ignored, even a 429: typing is limited apart from messages, and must not hold one up.
			_, _ = a.api.SendChatAction(call, &tg.SendChatActionParams{
				ChatID: at.chat, MessageThreadID: at.topic, Action: models.ChatActionTyping,
			})
			cancel()
		}
		select {
		case <-ctx.Done():
		case <-ticker.C:
		}
	}
}

// setMenu sets the command menu in each language. English is the one for everybody else.
func (a *Adapter) setMenu(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	for _, lang := range locales.All() {
		params := &tg.SetMyCommandsParams{}
		if lang != locales.English {
			params.LanguageCode = string(lang)
		}
		for _, name := range a.commands {
			description := cmp.Or(lookup(lang, "command."+name), name)
			params.Commands = append(params.Commands, models.BotCommand{Command: name, Description: shorten(description, maxDescription)})
		}
		if len(params.Commands) == 0 {
			return
		}
		if _, err := a.api.SetMyCommands(ctx, params); err != nil && ctx.Err() == nil {
			slog.Warn("telegram: set the command menu", "language", lang, "error", a.redact(err))
		}
	}
}

func lookup(lang locales.Lang, key string) string {
	text, _ := lang.Lookup(key)
	return text
}

// place is a bot.Address in Telegram's terms.
type place struct {
	chat  int64
	topic int
}

func (p place) isGroup() bool { return p.chat < 0 }

// generalTopic is a forum's first topic, which Telegram refuses to have named.
const generalTopic = 1

func (a *Adapter) placeOf(to bot.Address) (place, error) {
	chat, chatErr := strconv.ParseInt(to.Chat, 10, 64)
	topic, topicErr := strconv.Atoi(cmp.Or(to.Thread, "0"))
	if err := cmp.Or(chatErr, topicErr); err != nil {
		return place{}, fmt.Errorf("read the address: %w", err)
	}
	if topic == generalTopic {
		topic = 0
	}
	return place{chat: cmp.Or(a.state.get().Upgraded[chat], chat), topic: topic}, nil
}

// messageID names the bot and the chat too. Telegram's numbers start again with another
// bot's token and when a group is upgraded, and an old one must not pass for a new one.
func (a *Adapter) messageID(chat int64, number int) bot.MessageID {
	return bot.MessageID(fmt.Sprintf("%d:%d:%d", a.api.ID(), chat, number))
}

// messageNumber undoes messageID. It returns zero for anything but a message in this chat.
func (a *Adapter) messageNumber(chat int64, id bot.MessageID) int {
	number, _ := strconv.Atoi(string(id[strings.LastIndex(string(id), ":")+1:]))
	if a.messageID(chat, number) != id {
		return 0
	}
	return number
}
