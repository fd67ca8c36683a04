// Package configs reads Nod's settings from the environment, .env files and nod.yaml.
package configs

import (
	"log/slog"
	"time"

	"github.com/nod/nod/locales"
)

// Settings is everything that the owner can set; docs/settings.md gives the meanings.
//
// A field's tags are all that a key needs: yaml names it, and with it the NOD_ variable;
// default is its value when unset; secret keeps it out of messages and logs; as names a
// reader in value.go; oneof and schemes list what it may be.
type Settings struct {
	DataDir  string `yaml:"data_dir" as:"path"`
	CacheDir string `yaml:"cache_dir" as:"path"`
	// Timezone is an IANA name, or empty where the machine's zone has none.
	Timezone string       `yaml:"timezone" as:"zone"`
	Language locales.Lang `yaml:"language" as:"language" default:"en"`
	LogLevel slog.Level   `yaml:"log_level" oneof:"debug info warn error" default:"info"`
	// LogFormat is "text" or "json".
	LogFormat string `yaml:"log_format" oneof:"text json" default:"text"`
	// Proxy takes the place of HTTP_PROXY and HTTPS_PROXY.
	Proxy string `yaml:"proxy" schemes:"http socks5"`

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

	Dashboard Dashboard `yaml:"dashboard"`
	Audit     Audit     `yaml:"audit"`
	Filter    Filter    `yaml:"filter"`

	// Accounts are other people's and channels'. Their keys start with "accounts.NAME.".
	Accounts []Account `yaml:"-"`

	// Own and Requests are the tools that the owner adds.
	Own      Own      `yaml:"-"`
	Requests Requests `yaml:"requests"`

	// Databases are those that the owner may query. Their keys are "databases.NAME".
	Databases []Database `yaml:"-"`

	// SecretFiles are the settings files that hold a secret.
	SecretFiles []string `yaml:"-"`

	// Warnings holds a *locales.Error for each setting that has no effect, such as an unknown key in nod.yaml.
	Warnings []error `yaml:"-"`
}

// Model says where Ollama is and how to use it.
type Model struct {
	URL     string `yaml:"url" as:"ollama" default:"http://127.0.0.1:11434"`
	Chat    string `yaml:"chat" default:"qwen3:4b-instruct"`
	Embed   string `yaml:"embed" default:"qwen3-embedding:0.6b"`
	Small   string `yaml:"small"`
	Vision  string `yaml:"vision"`
	Prompts string `yaml:"prompts" as:"path"`
	Planner string `yaml:"planner" oneof:"auto guided open" default:"auto"`
	Context int    `yaml:"context" default:"8192"`
	// KeepAlive is negative for ever.
	KeepAlive time.Duration `yaml:"keep_alive" as:"unlimited" default:"24h"`
	// Fallback answers when the chat model fails.
	Fallback string `yaml:"fallback"`
}

// OpenAI is an OpenAI-compatible server. It serves the models whose names start with "openai:". An empty URL means none.
type OpenAI struct {
	URL string `yaml:"url" schemes:"https http"`
	Key string `yaml:"key" secret:"true"`
}

// Variants split live conversations in two, once B differs from A.
type Variants struct {
	A Variant `yaml:"a"`
	B Variant `yaml:"b"`
	// Share is the percentage of conversations that get B.
	Share int `yaml:"share" as:"percent" default:"50"`
}

// Variant is a chat model and a file of prompts. An empty one means that of Model.
type Variant struct {
	Name    string `yaml:"name"`
	Chat    string `yaml:"chat"`
	Prompts string `yaml:"prompts" as:"path"`
}

// Dashboard is where the dashboard, the health route and the metrics are served.
type Dashboard struct {
	// Listen is a host and port, or "off".
	Listen string `yaml:"listen" as:"listen" default:"127.0.0.1:8470"`
	// URL is its public address, behind a proxy or a tunnel.
	URL string `yaml:"url" schemes:"https http"`
}

// Audit says how long the record is kept. A negative time means for ever.
type Audit struct {
	Retention time.Duration `yaml:"retention" as:"unlimited" default:"forever"`
	// Prompts is how long the text of model calls is kept.
	Prompts time.Duration `yaml:"prompts" as:"unlimited" default:"7d"`
}

// Filter is what may be neither asked nor said. Patterns are regular expressions.
type Filter struct {
	Words    []string `yaml:"words" as:"phrases"`
	Patterns []string `yaml:"patterns" as:"patterns"`
}

// Speech is a Whisper-compatible server. An empty URL means none.
type Speech struct {
	URL   string `yaml:"url" schemes:"https http"`
	Model string `yaml:"model" default:"whisper-1"`
	Key   string `yaml:"key" secret:"true"`
}

// Telegram is the bot's account there. An empty APIURL means Telegram's own.
type Telegram struct {
	Token  string   `yaml:"token" secret:"true"`
	APIURL string   `yaml:"api_url" schemes:"https http"`
	Allow  []string `yaml:"allow"`

	// An empty WebhookURL means polling, and an empty WebhookSecret a new one at each start.
	WebhookURL    string `yaml:"webhook_url" schemes:"https http"`
	WebhookListen string `yaml:"webhook_listen" default:"127.0.0.1:8480"`
	WebhookSecret string `yaml:"webhook_secret" secret:"true"`
}

// Slack is the app's account there. An empty APIURL means Slack's own.
type Slack struct {
	BotToken string `yaml:"bot_token" secret:"true"`
	AppToken string `yaml:"app_token" secret:"true"`
	// Listen, a host and port, and SigningSecret take the place of AppToken and Socket Mode.
	Listen        string   `yaml:"listen"`
	SigningSecret string   `yaml:"signing_secret" secret:"true"`
	APIURL        string   `yaml:"api_url" schemes:"https http"`
	Allow         []string `yaml:"allow"`
}

// Mail is a mailbox.
type Mail struct {
	Address  string `yaml:"address"`
	User     string `yaml:"user"`
	Password string `yaml:"password" secret:"true" as:"verbatim"`
	IMAP     string `yaml:"imap" schemes:"imaps imap"`
	SMTP     string `yaml:"smtp" schemes:"smtps smtp"`
	// ClientID is the app registered for OAuth. An empty OAuthURL means Microsoft's own.
	ClientID string `yaml:"client_id"`
	OAuthURL string `yaml:"oauth_url" schemes:"https http"`
}

// Calendar is a CalDAV account, or an .ics address or file. An empty URL means the built-in calendar.
type Calendar struct {
	// URL is an http or https address, or the full path of a file.
	URL      string `yaml:"url" as:"calendar"`
	User     string `yaml:"user"`
	Password string `yaml:"password" secret:"true" as:"verbatim"`
}

// Weather holds Open-Meteo's two endpoints.
type Weather struct {
	ForecastURL  string `yaml:"forecast_url" schemes:"https http" default:"https://api.open-meteo.com/v1/forecast"`
	GeocodingURL string `yaml:"geocoding_url" schemes:"https http" default:"https://geocoding-api.open-meteo.com/v1/search"`
}

// Search holds the search services. In WikipediaURL, LANG stands for the language's code.
type Search struct {
	SearXNGURL   string `yaml:"searxng_url" schemes:"https http"`
	SerpAPIKey   string `yaml:"serpapi_key" secret:"true"`
	SerpAPIURL   string `yaml:"serpapi_url" schemes:"https http" default:"https://serpapi.com/search"`
	WikipediaURL string `yaml:"wikipedia_url" schemes:"https http" default:"https://LANG.wikipedia.org/w/api.php"`
	ArxivURL     string `yaml:"arxiv_url" schemes:"https http" default:"https://export.arxiv.org/api/query"`
}

// Web lists the private hosts that tools may reach.
type Web struct {
	AllowHosts []string `yaml:"allow_hosts"`
}

// Notes names the folder that the owner's questions are answered from.
type Notes struct {
	Folder string `yaml:"folder" as:"path"`
}

// Files lists the folders that the owner reaches beside their workspace.
type Files struct {
	ReadOnly []string `yaml:"read_only" as:"paths"`
	Writable []string `yaml:"writable" as:"paths"`
}

// People holds what applies to each person who is served.
type People struct {
	// Rate is how many messages a person may send in a minute.
	Rate int `yaml:"rate" default:"120"`
}

// Confirm says what asks first, and for how long a card can be approved.
type Confirm struct {
	// Local makes reminders and memories ask too.
	Local  bool          `yaml:"local" default:"false"`
	Expiry time.Duration `yaml:"expiry" default:"24h"`
}

// Run is the budget of one request.
type Run struct {
	MaxSteps int           `yaml:"max_steps" default:"10"`
	Timeout  time.Duration `yaml:"timeout" default:"10m"`
	// Plans is false to do without steps that depend on each other, routines and sub-agents.
	Plans bool `yaml:"plans" default:"true"`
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
	Tools       []string `yaml:"tools"`
	Model       string   `yaml:"model"`
	Instruction string   `yaml:"instruction"`
}
