// Package configs reads Nod's settings from the environment, .env files and nod.yaml.
package configs

import (
	"log/slog"
	"strings"
	"time"

	"github.com/nod/nod/locales"
)

// Settings is everything that the owner can set. The comment after a field is its line in docs/settings.md.
//
// A field's tags are all that a key needs: yaml names it, and with it the NOD_ variable;
// default is its value when unset; secret keeps it out of messages and logs; as names a
// reader in value.go; oneof and schemes list what it may be.
type Settings struct {
	DataDir  string `yaml:"data_dir" as:"path"`  // Everything that Nod stores. Default: `~/.local/share/nod`, following `XDG_DATA_HOME`; on macOS in `~/Library/Application Support`, on Windows in `~\AppData\Roaming`
	CacheDir string `yaml:"cache_dir" as:"path"` // What can be rebuilt and holds nothing personal. Default: `~/.cache/nod`, following `XDG_CACHE_HOME`; on macOS in `~/Library/Caches`, on Windows in `~\AppData\Local`
	// Timezone is an IANA name, or empty where the machine's zone has none.
	Timezone  string       `yaml:"timezone" as:"zone"`                                     // For people who have set none: an IANA name such as `Asia/Shanghai`. Default: the machine's, which in a container is UTC
	Language  locales.Lang `yaml:"language" as:"language" default:"en"`                    // For people who have set none: `en` or `zh`. It follows `LANG`
	LogLevel  slog.Level   `yaml:"log_level" oneof:"debug info warn error" default:"info"` // The least that is [logged](operations.md#logs)
	LogFormat string       `yaml:"log_format" oneof:"text json" default:"text"`            // The log's format
	Proxy     string       `yaml:"proxy" schemes:"http socks5"`                            // `http://` or `socks5://`, with `user:password@` if needed. It carries all HTTP and Slack's socket, but not IMAP, SMTP or databases. Ollama, the speech server, loopback, private IP addresses and the hosts in `NO_PROXY` stay direct. Default: `HTTPS_PROXY` and `HTTP_PROXY`

	Model    Model    `yaml:"model"`
	OpenAI   OpenAI   `yaml:"openai"`
	Variants Variants `yaml:"variants"`
	Speech   Speech   `yaml:"speech"`
	Telegram Telegram `yaml:"telegram"`
	Slack    Slack    `yaml:"slack"`
	Mail     Mail     `yaml:"mail"`
	Calendar Calendar `yaml:"calendar"`
	Weather  Weather  `yaml:"weather"`
	Search   Search   `yaml:"search"`
	Web      Web      `yaml:"web"`
	Notes    Notes    `yaml:"notes"`
	Files    Files    `yaml:"files"`
	People   People   `yaml:"people"`
	Confirm  Confirm  `yaml:"confirm"`
	Run      Run      `yaml:"run"`
	Roles    Roles    `yaml:"roles"`
	Routines Routines `yaml:"routines"`

	Store     Store     `yaml:"store"`
	Dashboard Dashboard `yaml:"dashboard"`
	Audit     Audit     `yaml:"audit"`
	Filter    Filter    `yaml:"filter"`

	// Accounts are other people's and channels'. Their keys start with "accounts.NAME.".
	Accounts []Account `yaml:"-" keys:"accounts"` // [Other people's and channels' mail and calendars](accounts.md#more-people-and-channels): under each name, `person` or `channel`, and the `mail` and `calendar` keys above

	// Own and Requests are the tools that the owner adds.
	Own      Own      `yaml:"-" keys:"tools mcp functions"` // [Your own tools](own-tools.md); only in `nod.yaml`
	Requests Requests `yaml:"requests"`

	// Databases are those that the owner may query. Their keys are "databases.NAME".
	Databases []Database `yaml:"-" keys:"databases.NAME"` // A SQLite file or a `postgres://` URL that the owner may [query](data.md#your-own-databases)

	// SecretFiles are the settings files that hold a secret.
	SecretFiles []string `yaml:"-"`

	// Warnings holds a *locales.Error for each setting that has no effect, such as an unknown key in nod.yaml.
	Warnings []error `yaml:"-"`
}

// Model says where Ollama is and how to use it.
type Model struct {
	URL     string `yaml:"url" as:"ollama" default:"http://127.0.0.1:11434"` // Ollama's address, or a list of [several hosts](scale.md#several-model-hosts). It follows `OLLAMA_HOST`. A host without `http://` gets port 11434
	Chat    string `yaml:"chat" default:"qwen3:4b-instruct"`                 // The chat model
	Embed   string `yaml:"embed" default:"qwen3-embedding:0.6b"`             // The embedding model
	Small   string `yaml:"small"`                                            // A smaller model, which you pull yourself, for copying a built-in tool's arguments and for choices. `model.chat` takes over when it fails or its answer is refused. Both must fit in memory at once
	Vision  string `yaml:"vision"`                                           // The model for [photos](voice.md). Default: the chat model, if it can see
	Prompts string `yaml:"prompts" as:"path"`                                // A YAML file of `name: text` that replaces system prompts, to compare wordings with `nod eval`: `talk` (answers with no tool), `open` (the open planner), `copy` (copying arguments), `write` (writing a message). `talk.zh` is for one language. An unknown name is refused
	Planner string `yaml:"planner" oneof:"auto guided open" default:"auto"`  // With `open`, every message that is not a command goes to the chat model
	Context int    `yaml:"context" default:"8192"`                           // The context window in tokens, capped at what the model was trained for
	// KeepAlive is negative for ever.
	KeepAlive time.Duration `yaml:"keep_alive" as:"unlimited" default:"24h"` // How long Ollama keeps idle models loaded; `-1` is for ever
	Fallback  string        `yaml:"fallback"`                                // [Answers when the chat model fails](models.md#a-fallback-model)
}

// Hosts returns each address in URL, which has ", " between them.
func (m Model) Hosts() []string { return strings.Split(m.URL, ", ") }

// Store is where the records are. An empty PostgresURL means a file in the data folder.
type Store struct {
	PostgresURL string `yaml:"postgres_url" schemes:"postgres postgresql" secret:"true"` // A database that [several nodes](scale.md#several-nodes) share, in the place of the file in the data folder
}

// OpenAI is an OpenAI-compatible server. It serves the models whose names start with "openai:". An empty URL means none.
type OpenAI struct {
	URL string `yaml:"url" schemes:"https http"` // An [OpenAI-compatible server](models.md#openai-compatible-servers), for the models whose names start with `openai:`
	Key string `yaml:"key" secret:"true"`        // Its bearer token
}

// Variants split live conversations in two, once B differs from A.
type Variants struct {
	A     Variant `yaml:"a"`
	B     Variant `yaml:"b"`
	Share int     `yaml:"share" as:"percent" default:"50"` // The percentage of conversations that get variant b
}

// Variant is a chat model and a file of prompts. An empty one means that of Model.
type Variant struct {
	Name    string `yaml:"name"`              // What the [variant](models.md#ab-variants) is called
	Chat    string `yaml:"chat"`              // Its chat model. Default: `model.chat`
	Prompts string `yaml:"prompts" as:"path"` // Its prompts. Default: `model.prompts`
}

// Dashboard is where the dashboard, the health route and the metrics are served.
type Dashboard struct {
	Listen string `yaml:"listen" as:"listen" default:"127.0.0.1:8470"` // Where the [dashboard](dashboard.md), the health route and the metrics are served, or `off`
	URL    string `yaml:"url" schemes:"https http"`                    // Its public address, behind a proxy or a tunnel
}

// Audit says how long the record is kept. A negative time means for ever.
type Audit struct {
	Retention time.Duration `yaml:"retention" as:"unlimited" default:"forever"` // [How long](audit.md#retention) an ended run is kept
	Prompts   time.Duration `yaml:"prompts" as:"unlimited" default:"7d"`        // How long the text of model calls is kept
}

// Filter is what may be neither asked nor said. Patterns are regular expressions.
type Filter struct {
	Words    []string `yaml:"words" as:"phrases"`     // Words and phrases that the [filter](audit.md#the-content-filter) refuses and masks
	Patterns []string `yaml:"patterns" as:"patterns"` // Regular expressions that it does the same for
}

// Speech is a Whisper-compatible server. An empty URL means none.
type Speech struct {
	URL   string `yaml:"url" schemes:"https http"`  // A Whisper-compatible server, for [voice notes](voice.md): its address, or the whole URL of its route
	Model string `yaml:"model" default:"whisper-1"` // The name that the server knows its model by
	Key   string `yaml:"key" secret:"true"`         // A bearer token, if the server wants one
}

// Telegram is the bot's account there. An empty APIURL means Telegram's own.
type Telegram struct {
	Token  string   `yaml:"token" secret:"true"`          // The token from @BotFather
	APIURL string   `yaml:"api_url" schemes:"https http"` // Another Bot API server
	Allow  []string `yaml:"allow"`                        // User ids that Nod serves beside those who [joined in chat](people.md); the first is the owner

	// An empty WebhookURL means polling, and an empty WebhookSecret a new one at each start.
	WebhookURL    string `yaml:"webhook_url" schemes:"https http"`        // The public address of a [webhook](telegram.md#webhook); without it, Nod polls
	WebhookListen string `yaml:"webhook_listen" default:"127.0.0.1:8480"` // Where Nod takes the webhook's requests, as plain HTTP
	WebhookSecret string `yaml:"webhook_secret" secret:"true"`            // What Telegram must send with each of them. Default: a new one at each start
}

// Slack is the app's account there. An empty APIURL means Slack's own.
type Slack struct {
	BotToken string `yaml:"bot_token" secret:"true"` // The `xoxb-` token
	AppToken string `yaml:"app_token" secret:"true"` // The `xapp-` token, for Socket Mode
	// Listen, a host and port, and SigningSecret take the place of AppToken and Socket Mode.
	Listen        string   `yaml:"listen"`                       // A host and port, for [HTTP in place of Socket Mode](slack.md#http-in-place-of-socket-mode)
	SigningSecret string   `yaml:"signing_secret" secret:"true"` // The app's secret, for the same
	APIURL        string   `yaml:"api_url" schemes:"https http"` // Another Web API server
	Allow         []string `yaml:"allow"`                        // User ids that Nod serves beside those who [joined in chat](people.md); the first is the owner
}

// Mail is a mailbox.
type Mail struct {
	Address  string `yaml:"address"`                              // The address that mail is sent from
	User     string `yaml:"user"`                                 // The mailbox's login
	Password string `yaml:"password" secret:"true" as:"verbatim"` // Its password
	IMAP     string `yaml:"imap" schemes:"imaps imap"`            // For reading: `imaps://host`, or `imap://` with STARTTLS except on loopback. With neither server set, [well-known providers'](accounts.md) follow from the address
	SMTP     string `yaml:"smtp" schemes:"smtps smtp"`            // For sending: `smtps://host` or `smtp://`, likewise. Either server may be set alone
	// ClientID is the app registered for OAuth. An empty OAuthURL means Microsoft's own.
	ClientID string `yaml:"client_id"`                      // The app that `nod login` uses, for [Outlook](accounts.md#outlook-and-microsoft-365)
	OAuthURL string `yaml:"oauth_url" schemes:"https http"` // Another sign-in address than Microsoft's common one, such as one tenant's
}

// Calendar is a CalDAV account, or an .ics address or file. An empty URL means the built-in calendar.
type Calendar struct {
	// URL is an http or https address, or the full path of a file.
	URL      string `yaml:"url" as:"calendar"`                    // A CalDAV server, or the address or path of an `.ics` file, which is read-only. Default: the built-in calendar
	User     string `yaml:"user"`                                 // The calendar's login
	Password string `yaml:"password" secret:"true" as:"verbatim"` // Its password
}

// Weather holds Open-Meteo's two endpoints.
type Weather struct {
	ForecastURL  string `yaml:"forecast_url" schemes:"https http" default:"https://api.open-meteo.com/v1/forecast"`          // Open-Meteo's forecast endpoint
	GeocodingURL string `yaml:"geocoding_url" schemes:"https http" default:"https://geocoding-api.open-meteo.com/v1/search"` // Its geocoding endpoint
}

// Search holds the search services. In WikipediaURL, LANG stands for the language's code.
type Search struct {
	SearXNGURL   string `yaml:"searxng_url" schemes:"https http"`                                                  // A SearXNG instance, for [web search](web.md)
	SerpAPIKey   string `yaml:"serpapi_key" secret:"true"`                                                         // A SerpAPI key, for web search
	SerpAPIURL   string `yaml:"serpapi_url" schemes:"https http" default:"https://serpapi.com/search"`             // SerpAPI's endpoint
	WikipediaURL string `yaml:"wikipedia_url" schemes:"https http" default:"https://LANG.wikipedia.org/w/api.php"` // Wikipedia's endpoint; `LANG` stands for `en` or `zh`
	ArxivURL     string `yaml:"arxiv_url" schemes:"https http" default:"https://export.arxiv.org/api/query"`       // arXiv's endpoint
}

// Web lists the private hosts that tools may reach.
type Web struct {
	AllowHosts []string `yaml:"allow_hosts"` // Private hosts that [page fetches and site checks](sites.md) may reach
}

// Notes names the folder that the owner's questions are answered from.
type Notes struct {
	Folder string `yaml:"folder" as:"path"` // A folder of [notes and documents](conversations.md#documents) that the owner can ask about
}

// Files lists the folders that the owner reaches beside their workspace.
type Files struct {
	ReadOnly []string `yaml:"read_only" as:"paths"` // [Folders](files.md#your-own-folders) that the owner reads from a private chat
	Writable []string `yaml:"writable" as:"paths"`  // Those that they may also change
}

// People holds what applies to each person who is served.
type People struct {
	Rate int `yaml:"rate" default:"120"` // How many messages each [person](people.md#rate-limit) may send in a minute
}

// Confirm says what asks first, and for how long a card can be approved.
type Confirm struct {
	Local  bool          `yaml:"local" default:"false"` // Whether reminders, lists and memories ask first too, instead of showing Undo
	Expiry time.Duration `yaml:"expiry" default:"24h"`  // How long a card can be approved
}

// Run is the budget of one request.
type Run struct {
	MaxSteps int           `yaml:"max_steps" default:"10"` // The most steps for one request
	Timeout  time.Duration `yaml:"timeout" default:"10m"`  // The most time for one request
	Plans    bool          `yaml:"plans" default:"true"`   // `false` does without [plans](plans.md), routines and sub-agents
}

// Roles are the sub-agents that a plan can hand parts to.
type Roles struct {
	Collector  Role `yaml:"collector"`
	Analyst    Role `yaml:"analyst"`
	Programmer Role `yaml:"programmer"`
	Writer     Role `yaml:"writer"`
}

// Role is one sub-agent. Empty Tools mean Nod's choice for it, and an empty Model the chat model.
type Role struct {
	Tools       []string `yaml:"tools"`       // The [sub-agent's](plans.md#sub-agents) tools. Default: Nod's choice
	Model       string   `yaml:"model"`       // Its model. Default: `model.chat`
	Instruction string   `yaml:"instruction"` // What it is told to do
}
