package configs

import (
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/nod/nod/locales"
)

type files map[string]string

// load reads the settings in a fresh folder that is both the working and the home one.
// The data folder is "nod" in it.
func load(t *testing.T, saved files, environ ...string) (Settings, error) {
	home := t.TempDir()
	t.Chdir(home)
	for name, text := range saved {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o700))
		require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
	}
	return Load("", append([]string{"HOME=" + home, "XDG_DATA_HOME=" + home, "TZ=UTC"}, environ...))
}

func mustLoad(t *testing.T, saved files, environ ...string) Settings {
	t.Helper()
	s, err := load(t, saved, environ...)
	require.NoError(t, err)
	return s
}

func here(t *testing.T, path string) string {
	path, err := filepath.Abs(path)
	require.NoError(t, err)
	return path
}

func TestNothingNeedsSetting(t *testing.T) {
	s := mustLoad(t, nil)
	assert.Equal(t, here(t, "nod"), s.DataDir)
	assert.Equal(t, Model{URL: "http://127.0.0.1:11434", Chat: "qwen3:4b-instruct", Embed: "qwen3-embedding:0.6b", Planner: "auto", Context: 8192, KeepAlive: 24 * time.Hour}, s.Model)
	assert.Equal(t, Run{10, 10 * time.Minute, true}, s.Run)
	assert.Equal(t, Confirm{false, 24 * time.Hour}, s.Confirm)
	assert.Equal(t, locales.English, s.Language)
	assert.Empty(t, s.Secrets())
}

func TestTheNearestSourceWins(t *testing.T) {
	s := mustLoad(t, files{
		".env":         "NOD_MODEL_CHAT=working\nNOD_MODEL_EMBED=working\nNOD_MAIL_ADDRESS=",
		"nod/.env":     "NOD_MODEL_CHAT=data\nNOD_MODEL_EMBED=data\nNOD_MAIL_USER=data",
		"nod/nod.yaml": "model: {chat: file, embed: file}\nmail: {user: file, address: file}",
	}, "NOD_MODEL_CHAT=environment", "NOD_MAIL_USER=")
	assert.Equal(t, []string{"environment", "working", "data", "file"}, []string{s.Model.Chat, s.Model.Embed, s.Mail.User, s.Mail.Address})
	assert.Empty(t, s.Warnings)
}

func TestFilesAreFoundInAMovedDataFolder(t *testing.T) {
	s := mustLoad(t, files{".env": "NOD_DATA_DIR=~/moved", "moved/nod.yaml": "cache_dir: quick"})
	assert.Equal(t, []string{here(t, "moved"), here(t, "moved/quick")}, []string{s.DataDir, s.CacheDir})
	s = mustLoad(t, files{"nod/nod.yaml": "data_dir: ../moved", "moved/.env": "NOD_MODEL_CHAT=found"})
	assert.Equal(t, "found", s.Model.Chat)
}

func TestValuesAreReadAsPeopleWriteThem(t *testing.T) {
	s := mustLoad(t, files{"nod/nod.yaml": `
Timezone: america/new york
language: ZH-cn
log-level: DEBUG
model.planner: Open
model: {keep_alive: -1, context: "4096"}
telegram: {token: " 1:abc\n", allow: [7000000001, "0042"]}
mail: {password: " 0123 ", smtp: "SMTPS://mail.example.org"}
confirm: {local: Yes, expiry: 1h 30m}
web:
  allow_hosts: nas.lan, [fd00::1]:8080
`}, "NOD_SLACK_ALLOW= U1，U2, ")
	assert.Equal(t, "America/New_York", s.Zone().String())
	assert.Equal(t, locales.Chinese, s.Language)
	assert.Equal(t, slog.LevelDebug, s.LogLevel)
	assert.Equal(t, "open", s.Model.Planner)
	assert.Negative(t, s.Model.KeepAlive)
	assert.Equal(t, 4096, s.Model.Context)
	assert.Equal(t, Telegram{Token: "1:abc", Allow: []string{"7000000001", "0042"}, WebhookListen: "127.0.0.1:8480"}, s.Telegram)
	assert.Equal(t, Mail{Password: " 0123 ", SMTP: "smtps://mail.example.org"}, s.Mail)
	assert.Equal(t, Confirm{true, 90 * time.Minute}, s.Confirm)
	assert.Equal(t, []string{"U1", "U2"}, s.Slack.Allow)
	assert.Equal(t, []string{"nas.lan", "[fd00::1]:8080"}, s.Web.AllowHosts)
}

func TestFilesSavedOnWindowsReadTheSame(t *testing.T) {
	for _, encode := range []func(string) (string, error){
		unicode.UTF8BOM.NewEncoder().String,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String,
	} {
		env, _ := encode("NOD_MAIL_PASSWORD=pa$SWORD\r\nexport NOD_MAIL_USER = \"李\" # mine\r\n")
		yaml, _ := encode("telegram:\r\n  allow: 42\r\n")
		s := mustLoad(t, files{".env": env, "nod/nod.yaml": yaml})
		assert.Equal(t, Mail{User: "李", Password: "pa$SWORD"}, s.Mail)
		assert.Equal(t, []string{"42"}, s.Telegram.Allow)
	}
}

func TestAnotherProgramsDotenvDoesNoHarm(t *testing.T) {
	assert.Equal(t, "mine", mustLoad(t, files{".env": "source ./x.sh\nKEY=\"open\nNOD_MODEL_CHAT=mine"}).Model.Chat)
	mustLoad(t, files{".env/bin/python": ""})
}

func TestOllamaHostIsReadInAllItsForms(t *testing.T) {
	for given, want := range map[string]string{
		"0.0.0.0":                  "http://127.0.0.1:11434",
		":8080":                    "http://127.0.0.1:8080",
		"gpu.lan":                  "http://gpu.lan:11434",
		`"gpu.lan:1234"`:           "http://gpu.lan:1234",
		"gpu.lan/ollama":           "http://gpu.lan:11434/ollama",
		"http://gpu.lan":           "http://gpu.lan",
		"https://u:p@gpu.lan/a/":   "https://u:p@gpu.lan/a",
		"http://gpu.lan:11434/v1/": "http://gpu.lan:11434",
		"::1":                      "http://[::1]:11434",
		"[::]":                     "http://[::1]:11434",
		"[fd00::1]:1337":           "http://[fd00::1]:1337",
		"ollama.com":               "https://ollama.com",
	} {
		assert.Equal(t, want, mustLoad(t, nil, "OLLAMA_HOST="+given).Model.URL, given)
	}
	assert.Equal(t, "http://mine:1", mustLoad(t, files{"nod/nod.yaml": "model.url: mine:1"}, "OLLAMA_HOST=x:y").Model.URL)
}

func TestABadSettingNamesItsCauseAndCureButNoSecret(t *testing.T) {
	for given, want := range map[string][]string{
		"NOD_TIMEZONE=Beijing":               {"timezone", "Beijing", "NOD_TIMEZONE", "Asia/Shanghai"},
		"NOD_LANGUAGE=fr":                    {"language", "fr", "zh"},
		"NOD_MODEL_PLANNER=smart":            {"model.planner", "smart", "auto, guided, open"},
		"NOD_MODEL_CONTEXT=8k":               {"model.context", "8k"},
		"NOD_RUN_TIMEOUT=10":                 {"run.timeout", "10m"},
		"NOD_RUN_TIMEOUT=forever":            {"run.timeout", "30d"},
		"NOD_AUDIT_RETENTION=90":             {"audit.retention", "90d", "forever"},
		"NOD_AUDIT_RETENTION=999999999d":     {"audit.retention"},
		"NOD_DASHBOARD_LISTEN=localhost":     {"dashboard.listen", "127.0.0.1:8470"},
		"NOD_DASHBOARD_LISTEN=70000":         {"dashboard.listen", "off"},
		"NOD_VARIANTS_SHARE=101":             {"variants.share", "100"},
		"\nfilter.patterns: [ok, 'a(b']":     {"filter.patterns", "“a(b”", "nod.yaml:2"},
		"NOD_CONFIRM_LOCAL=maybe":            {"confirm.local", "true"},
		"OLLAMA_HOST=gpu:99999":              {"model.url", "OLLAMA_HOST", "gpu:99999"},
		"NOD_MODEL_URL=ftp://u:SECRET@gpu":   {"model.url", "ftp://***@gpu"},
		"NOD_MAIL_SMTP=smtp.example.org:465": {"mail.smtp", "smtps://"},
		"NOD_SLACK_BOT_TOKEN=SECRET":         {"slack.app_token", "NOD_SLACK_APP_TOKEN"},
		"NOD_SLACK_SIGNING_SECRET=SECRET":    {"slack.listen", "NOD_SLACK_LISTEN"},
		"NOD_SLACK_LISTEN=127.0.0.1:3000":    {"slack.bot_token", "NOD_SLACK_BOT_TOKEN"},
		"NOD_SLACK_APP_TOKEN=SECRET":         {"slack.bot_token", "NOD_SLACK_BOT_TOKEN"},
		"NOD_MAIL_PASSWORD='SECRET":          {".env:1"},
		"\ntimezone: Mars":                   {"nod.yaml:2", "Mars"},
		"\nmail:\n\tpassword: SECRET":        {"nod.yaml:3", "YAML"},
		"\nmail:\n  password: *SECRET":       {"nod.yaml", "YAML"},
		"\nmail:\n  password: !SECRET":       {"nod.yaml:3", "mail.password"},
		"\nmail:\n  password: [SECRET]":      {"nod.yaml:3", "mail.password"},
		"\ntelegram:\n  token:SECRET":        {"nod.yaml:3", "telegram.token"},
		"\nlanguage: en\nlanguage: zh":       {"nod.yaml:2", "nod.yaml:3"},
		"\n#" + strings.Repeat("x", 2<<20):   {"nod.yaml", "1 MB"},
	} {
		var err error
		switch {
		case given[0] == '\n':
			_, err = load(t, files{"nod/nod.yaml": given})
		case strings.Contains(given, "'"):
			_, err = load(t, files{".env": given})
		default:
			_, err = load(t, nil, given)
		}
		require.Error(t, err, want)
		assert.NotContains(t, err.Error(), "SECRET")
		for _, lang := range locales.All() {
			text, _ := lang.Explain(err)
			for _, part := range want {
				assert.Contains(t, text, part)
			}
		}
	}
}

func TestAMissingNamedFileIsAnErrorInTheUsersLanguage(t *testing.T) {
	t.Chdir(t.TempDir())
	s, err := Load("absent.yaml", []string{"HOME=" + t.TempDir(), "LANG=zh_CN.UTF-8"})
	text, _ := s.Language.Explain(err)
	assert.Contains(t, text, "找不到设置文件 "+here(t, "absent.yaml"))
}

func TestAnUnknownKeyIsAWarningWithTheNearestOne(t *testing.T) {
	s := mustLoad(t, files{"nod/nod.yaml": "telegarm:\n  allow: 1\nmodel:\n  chta: x\n  embed: kept\ntoken: x\nfavourite_colour: red"})
	require.Len(t, s.Warnings, 4)
	for i, want := range []string{
		`yaml:1: .* telegarm, .* mean telegram\?`, `yaml:4: .* model.chta, .* mean model.chat\?`,
		`yaml:6: .* mean telegram.token\?`, `yaml:7: .* docs/settings.md`,
	} {
		assert.Regexp(t, want, s.Warnings[i].Error())
	}
	assert.Equal(t, "kept", s.Model.Embed)
}

func TestSecretsAreListed(t *testing.T) {
	s := mustLoad(t, nil, "NOD_TELEGRAM_TOKEN=t", "NOD_SLACK_BOT_TOKEN=b", "NOD_SLACK_APP_TOKEN=a",
		"NOD_MAIL_PASSWORD=p", "NOD_MAIL_USER=me", "NOD_MODEL_URL=https://me:inside@gpu.lan")
	assert.ElementsMatch(t, []string{"t", "b", "a", "p", "inside"}, s.Secrets())
}

func TestTheMachinesZoneGetsItsName(t *testing.T) {
	assert.Equal(t, "Asia/Shanghai", mustLoad(t, nil, "TZ=:Asia/Shanghai").Zone().String())

	// A zone file with no transitions and one offset, eight hours east.
	east := "TZif" + strings.Repeat("\x00", 32) + "\x00\x00\x00\x01\x00\x00\x00\x04" + "\x00\x00\x70\x80\x00\x00CST\x00"
	for name, want := range map[string]string{"Asia/Shanghai": "Asia/Shanghai", "Etc/UTC": ""} {
		etc := t.TempDir()
		file := filepath.Join(etc, "zoneinfo", name)
		require.NoError(t, os.MkdirAll(filepath.Dir(file), 0o700))
		require.NoError(t, os.WriteFile(file, []byte(east), 0o600))
		require.NoError(t, os.Symlink(file, filepath.Join(etc, "localtime")))
		assert.Equal(t, want, machineZone("", etc))
		assert.Equal(t, want, machineZone(file, etc))
	}
}

func TestTheExampleAndTheManualCoverEveryKey(t *testing.T) {
	example, err := os.ReadFile("nod.example.yaml")
	require.NoError(t, err)
	manual, err := os.ReadFile("../docs/settings.md")
	require.NoError(t, err)

	folders := []string{"NOD_DATA_DIR=" + t.TempDir(), "NOD_CACHE_DIR=" + t.TempDir()}
	defaults := mustLoad(t, nil, folders...)
	require.NoError(t, os.WriteFile("example.yaml", example, 0o600))
	s, err := Load("example.yaml", append(folders, "TZ=UTC"))
	require.NoError(t, err)
	assert.Equal(t, defaults, s)

	uncommented := regexp.MustCompile(`# ([a-z_]+: )`).ReplaceAllString(string(example), "$1")
	assert.Empty(t, mustLoad(t, files{"nod/nod.yaml": uncommented}).Warnings)
	file, err := readYAML("nod/nod.yaml")
	require.NoError(t, err)
	for _, f := range fields(&s) {
		assert.Contains(t, file.entries, variable(f.key))
		assert.Contains(t, string(manual), "`"+f.key+"`")
	}
}
