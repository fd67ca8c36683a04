// Package slack connects the bot to a Slack workspace through Socket Mode or the Events API over HTTP.
package slack

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/slack-go/slack"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/locales"
)

const (
	callTimeout     = 20 * time.Second
	transferTimeout = 2 * time.Minute
)

// Options are the settings of an Adapter.
type Options struct {
	// BotToken starts with xoxb-, and AppToken with xapp-.
	BotToken, AppToken string
	// Listen, if set, is the host:port on which Slack's requests arrive in place of Socket Mode.
	// They are checked against SigningSecret, and AppToken is not needed.
	Listen, SigningSecret string
	// APIURL replaces https://slack.com/api/.
	APIURL string
	// Commands are the bot's commands, such as "remind", that may follow the slash command.
	Commands []string
	// RateScale multiplies the rates that sending keeps to. Zero means Slack's own, and math.Inf(1) lifts them.
	RateScale float64
}

// Adapter is a bot.Adapter for Slack.
type Adapter struct {
	api, transfers  *slack.Client
	http            *http.Client
	commands        []string
	address, secret string // of the Events API over HTTP

	users     cache[profile]
	channels  cache[string] // names
	dms       cache[string] // each user's DM with the bot
	stored    cache[bool]   // inputs that the bot has lately accepted
	askers    cache[asker]  // by chat and message
	streams   cache[string] // what each open stream holds, by chat and message
	noStreams cache[bool]   // chats in which Slack has lately refused a stream
	spent     cache[bool]   // response URLs that have carried a passing state
	rates     *rates

	desk     *bot.Desk
	statuses cache[string] // the pane's status in each DM's language
	lacks    cache[bool]   // what the app or the plan has lately refused

	mu     sync.Mutex
	self   identity
	health error
}

var (
	_ bot.Adapter = (*Adapter)(nil)
	_ bot.Paced   = (*Adapter)(nil)
)

// identity is the bot's own account.
type identity struct{ user, name, team string }

// New returns an Adapter. It does not touch the network.
func New(o Options) *Adapter {
	client := func(h *http.Client) *slack.Client {
		return slack.New(strings.TrimSpace(o.BotToken),
			slack.OptionAppLevelToken(strings.TrimSpace(o.AppToken)),
			slack.OptionAPIURL(strings.TrimRight(cmp.Or(o.APIURL, slack.APIURL), "/")+"/"),
			slack.OptionHTTPClient(h))
	}
	a := &Adapter{http: &http.Client{Timeout: callTimeout}, health: locales.Fail(nil, "slack.connecting")}
	a.api, a.transfers = client(a.http), client(&http.Client{Timeout: transferTimeout})
	a.address, a.secret = strings.TrimSpace(o.Listen), strings.TrimSpace(o.SigningSecret)
	a.rates = newRates(o.RateScale)
	for _, name := range o.Commands {
		a.commands = append(a.commands, strings.ToLower(strings.TrimPrefix(name, "/")))
	}
	return a
}

// Platform returns "slack".
func (a *Adapter) Platform() string { return "slack" }

// Check tries the tokens, and the address if there is one, and returns the bot's name. Its error is a *locales.Error.
// It opens no socket, so it takes no messages from a bot that is running.
func (a *Adapter) Check(ctx context.Context) (botName string, err error) {
	scopes, err := a.identify(ctx)
	if err != nil {
		return "", err
	}
	if a.address != "" {
		if err := a.checkAddress(ctx); err != nil {
			return "", err
		}
	} else if _, _, err := a.api.StartSocketModeContext(ctx); err != nil {
		return "", explain(err, badAppToken)
	}
	missing := slices.DeleteFunc(
		[]string{"app_mentions:read", "chat:write", "commands", "im:history", "im:write", "users:read"},
		func(scope string) bool { return slices.Contains(scopes, scope) })
	if len(scopes) > 0 && len(missing) > 0 {
		return "", locales.Fail(nil, "slack.scopes", "Scopes", strings.Join(missing, ", "))
	}
	return a.identity().name, nil
}

// identify learns who the bot is, and returns its scopes if Slack tells them.
func (a *Adapter) identify(ctx context.Context) ([]string, error) {
	auth, err := a.api.AuthTestContext(ctx)
	if err != nil {
		return nil, explain(err, badBotToken)
	}
	if auth.UserID == "" || auth.BotID == "" { // a valid token of another kind
		return nil, locales.Fail(nil, badBotToken)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.self = identity{user: auth.UserID, name: auth.User, team: auth.TeamID}
	return strings.Fields(strings.ReplaceAll(auth.Header.Get("X-OAuth-Scopes"), ",", " ")), nil
}

func (a *Adapter) identity() identity {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.self
}

// Health returns nil while the socket or the address is open, and otherwise a *locales.Error.
func (a *Adapter) Health() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.health
}

func (a *Adapter) setHealth(err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.health = err
}
