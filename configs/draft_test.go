package configs

import (
	"math/rand/v2"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// edit saves alternating keys and values over some files.
func edit(t *testing.T, saved files, environ []string, changes ...string) (Settings, []error) {
	t.Helper()
	_, _ = load(t, saved)
	environ = append(environ, "HOME="+here(t, "."), "XDG_DATA_HOME="+here(t, "."))
	draft, err := NewDraft("", environ)
	require.NoError(t, err)
	for i := 0; i < len(changes); i += 2 {
		require.NoError(t, draft.Set(changes[i], changes[i+1], "test"))
	}
	_, warnings, err := draft.Save()
	require.NoError(t, err)
	s, err := Load("", environ)
	require.NoError(t, err)
	return s, warnings
}

func content(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

func TestSavingChangesOnlyTheKeysOwnLines(t *testing.T) {
	for _, c := range []struct{ before, key, value, after string }{
		{"", "model.chat", "a:1", "model:\n  chat: a:1\n"},
		{"# mine", "timezone", "asia/tokyo", "# mine\ntimezone: Asia/Tokyo\n"},
		{"# a\n\nModel:\n    chat: x # b\n\n    # c\nrun: {plans: no}\n", "model.chat", "y", "# a\n\nModel:\n    chat: y # b\n\n    # c\nrun: {plans: no}\n"},
		{"model:\n    chat: x\n\n# c\nrun:\n", "model.embed", "null", "model:\n    chat: x\n    embed: \"null\"\n\n# c\nrun:\n"},
		{"mail: # a\n  # user: b\nrun:\n", "mail.user", "me", "mail: # a\n  user: me\n  # user: b\nrun:\n"},
		{"mail: ~\n", "mail.user", "me", "mail: {user: me}\n"},
		{"model: {chat: x, embed: e} # a\n", "model.chat", "z", "model: {chat: z, embed: e} # a\n"},
		{"model: {chat: x, embed: e}\n", "model.chat", "", "model: {embed: e}\n"},
		{"model:\n  embed: e\n---\nmodel.chat: x\r\n", "model.chat", "z", "model:\r\n  embed: e\r\n---\r\nmodel.chat: z\r\n"},
		{"slack:\n  allow:\n  - U1 # me\n  - U2\nrun:\n", "slack.allow", "U1 U3", "slack:\n  allow:\n    - U1 # me\n    - U3\nrun:\n"},
		{"slack:\n  allow: [\n    U1\n  ]\n  api_url: http://a\n", "slack.allow", "", "slack:\n  api_url: http://a\n"},
		{"language:   'ZH-cn'\n", "language", "zh", "language:   'ZH-cn'\n"},
		{"language: klingon\n", "language", "zh", "language: zh\n"},
		{"variants:\n  share: 5\n", "variants.b.chat", "z", "variants:\n  share: 5\n  b:\n    chat: z\n"},
		{"", "audit.retention", "90d", "audit:\n  retention: 90d\n"},
	} {
		edit(t, files{"nod/nod.yaml": c.before}, nil, c.key, c.value)
		assert.Equal(t, c.after, content(t, "nod/nod.yaml"))
	}
}

func TestSecretsGoToAPrivateFileAndAKeyIsInOneFile(t *testing.T) {
	s, warnings := edit(t, files{
		"nod/nod.yaml": "telegram:\n  token: old\n  allow: 1\n",
		"nod/.env":     "# mine\nOTHER=1\nexport NOD_MODEL_CHAT=old\nNOD_MAIL_PASSWORD=old\nLAST=2",
	}, nil, "telegram.token", " 1:new ", "model.chat", "new", "mail.password", "a b", "calendar.url", "webcal://example.org/private.ics")
	assert.Empty(t, warnings)
	assert.Equal(t, "telegram:\n  allow: 1\nmodel:\n  chat: new\n", content(t, "nod/nod.yaml"))
	assert.Equal(t, "# mine\nOTHER=1\nNOD_MAIL_PASSWORD='a b'\nLAST=2\nNOD_TELEGRAM_TOKEN=1:new\nNOD_CALENDAR_URL=https://example.org/private.ics\n", content(t, "nod/.env"))
	assert.Equal(t, []string{here(t, "nod/.env")}, s.SecretFiles)
	if info, err := os.Stat("nod/.env"); assert.NoError(t, err) && runtime.GOOS != "windows" {
		assert.EqualValues(t, 0o600, info.Mode().Perm())
	}
}

func TestAChangeThatANearerSourceHidesIsNamed(t *testing.T) {
	_, warnings := edit(t, files{".env": "NOD_MODEL_CHAT=near"}, []string{"NOD_TIMEZONE=utc", "NOD_LANGUAGE=en"},
		"model.chat", "new", "timezone", "UTC", "language", "zh")
	require.Len(t, warnings, 2)
	assert.Contains(t, warnings[0].Error(), "NOD_LANGUAGE")
	assert.Contains(t, warnings[1].Error(), ".env:1")
}

func TestAnyPasswordComesBackWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{`\`, `"`, "'", "$", "${A}", "#", " ", "\t", "=", "n", "r", "`", "密", ":", "export ", "\u00a0"}
	for range 3000 {
		var password strings.Builder
		for range 1 + random.IntN(7) {
			password.WriteString(pieces[random.IntN(len(pieces))])
		}
		line := setVariable("", "A", password.String())
		pairs, err := readLine(strings.TrimSuffix(line, "\n"))
		require.NoError(t, err, line)
		require.Equal(t, map[string]string{"A": password.String()}, pairs, line)
	}
}

func TestADraftRefusesWhatCannotBeSaved(t *testing.T) {
	_, _ = load(t, files{"broken.yaml": "a: [\n"})
	environ := []string{"HOME=" + here(t, ".")}
	_, err := NewDraft("broken.yaml", environ)
	assert.ErrorContains(t, err, "YAML")
	draft, err := NewDraft("new.yaml", environ)
	require.NoError(t, err)
	assert.ErrorContains(t, draft.Set("model.chta", "x", "--set"), "model.chat?")
	assert.ErrorContains(t, draft.Set("data_dir", "x", "--set"), "NOD_DATA_DIR")
	assert.ErrorContains(t, draft.Set("timezone", "Mars", "--timezone"), "--timezone")
	assert.ErrorContains(t, draft.Set("mail.password", "a\nb", "--set"), "one line")
}
