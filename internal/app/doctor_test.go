package app

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/fake/fakeslack"
	"github.com/nod/nod/internal/fake/fakesmtp"
	"github.com/nod/nod/internal/fake/faketelegram"
	"github.com/nod/nod/internal/fake/fakeweather"
	"github.com/nod/nod/locales"
)

// rig is a sound installation among stand-ins.
type rig struct {
	configs.Settings
	ollama   *fakeollama.Server
	telegram *faketelegram.Server
	slack    *fakeslack.Server
	smtp     *fakesmtp.Server
	weather  *fakeweather.Server
}

func newRig(t *testing.T) *rig {
	settings, err := configs.Defaults()
	require.NoError(t, err)
	r := &rig{settings, fakeollama.New(), faketelegram.New("1:secret"), fakeslack.New("xoxb-secret", "xapp-secret"), fakesmtp.New(), fakeweather.New(time.Now)}
	for _, stop := range []func(){r.ollama.Close, r.telegram.Close, r.slack.Close, r.smtp.Close, r.weather.Close} {
		t.Cleanup(stop)
	}
	r.DataDir = t.TempDir()
	r.Model.URL, r.Model.Chat, r.Model.Embed = r.ollama.URL, fakeollama.ChatModel, fakeollama.EmbedModel
	r.Telegram = configs.Telegram{Token: "1:secret", APIURL: r.telegram.URL, Allow: []string{"1001"}}
	r.Slack = configs.Slack{BotToken: "xoxb-secret", AppToken: "xapp-secret", APIURL: r.slack.APIURL, Allow: []string{"U01AB"}}
	r.Mail = configs.Mail{Address: "owner@example.com", SMTP: r.smtp.URL}
	r.Weather = configs.Weather{ForecastURL: r.weather.ForecastURL, GeocodingURL: r.weather.GeocodingURL}
	return r
}

func (r *rig) open(t *testing.T) *App {
	a, err := Open(Options{Settings: r.Settings, Clock: &clock.Clock{}})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, a.Close()) })
	return a
}

func complaints(findings []Finding) []Finding {
	return slices.DeleteFunc(findings, func(f Finding) bool { return f.Level == Fine || f.Level == Off })
}

func TestDoctorNamesOneCauseAndItsCure(t *testing.T) {
	for name, c := range map[string]struct {
		spoil func(*rig)
		level Level
		says  string
	}{
		"Ollama down":          {func(r *rig) { r.ollama.Close() }, Trouble, `(?s)http://127.0.0.1:\d+.*ollama serve.*host.docker.internal.*OLLAMA_HOST=0.0.0.0`},
		"not Ollama":           {func(r *rig) { r.Model.URL = r.ollama.URL + "/v1" }, Trouble, `^[^\n]*NOD_MODEL_URL[^\n]*$`},
		"chat model missing":   {func(r *rig) { r.ollama.Remove(fakeollama.ChatModel) }, Trouble, "ollama pull fake-chat"},
		"embedder missing":     {func(r *rig) { r.ollama.Remove(fakeollama.EmbedModel) }, Trouble, "ollama pull fake-embed"},
		"models mixed up":      {func(r *rig) { r.Model.Chat = r.Model.Embed }, Trouble, "model.chat"},
		"Telegram token":       {func(r *rig) { r.Telegram.Token = "1:other-secret" }, Trouble, "@BotFather"},
		"Telegram webhook":     {func(r *rig) { r.telegram.SetWebhook("https://example.org/hook") }, Trouble, "deleteWebhook"},
		"Telegram down":        {func(r *rig) { r.telegram.Close() }, Trouble, "NOD_PROXY"},
		"Slack tokens swapped": {func(r *rig) { r.Slack.BotToken, r.Slack.AppToken = r.Slack.AppToken, r.Slack.BotToken }, Trouble, "NOD_SLACK_BOT_TOKEN"},
		"Slack scope":          {func(r *rig) { r.slack.RemoveScope("chat:write") }, Trouble, "chat:write"},
		"a name for an id":     {func(r *rig) { r.Telegram.Allow = []string{"@owner"} }, Doubt, "@owner"},
		"no forecasts":         {func(r *rig) { r.Weather.ForecastURL += "/typo" }, Doubt, "weather.forecast_url"},
		"no weather":           {func(r *rig) { r.weather.SetFailing(true) }, Doubt, "weather.geocoding_url"},
		"mail login": {func(r *rig) {
			r.smtp.RequireLogin(r.Mail.Address, "right-secret")
			r.Mail.Password = "wrong-secret"
		}, Trouble, "mail.password"},
		"open planner without tools": {func(r *rig) {
			r.Model.Planner = "open"
			r.ollama.Install(fakeollama.ChatModel, fakeollama.Model{Capabilities: []string{"completion"}, Window: 8192})
		}, Trouble, "model.planner"},
		"damaged store": {func(r *rig) {
			require.NoError(t, os.WriteFile(filepath.Join(r.DataDir, "nod.db"), []byte("not a store"), 0o600))
		}, Trouble, "nod.db"},
		"a file for the data folder": {func(r *rig) {
			r.DataDir = filepath.Join(r.DataDir, "file")
			require.NoError(t, os.WriteFile(r.DataDir, nil, 0o600))
		}, Trouble, "NOD_DATA_DIR"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			c.spoil(r)
			for _, r.Language = range locales.All() {
				found := complaints(Examine(t.Context(), r.Settings))
				require.Len(t, found, 1)
				assert.Equal(t, c.level, found[0].Level)
				assert.Regexp(t, c.says, found[0].Text)
				assert.NotRegexp(t, `secret|doctor\.`, found[0].String())
				assert.Equal(t, r.Language == locales.Chinese, strings.Contains(found[0].Text, "。"), found[0].Text)
			}
		})
	}
}

func TestWhatIsNotSetUpIsNoFault(t *testing.T) {
	r := newRig(t)
	r.Telegram, r.Slack, r.Mail = configs.Telegram{}, configs.Slack{}, configs.Mail{}
	assert.Empty(t, complaints(Examine(t.Context(), r.Settings)))
}

func TestASilentOllamaIsNamedWithoutItsPassword(t *testing.T) {
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer silent.Close()
	r := newRig(t)
	r.Model.URL = "http://me:secret@" + silent.Addr().String()
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	e := examiner{r.Settings, locales.English}
	client, err := newOllama(r.Settings)
	require.NoError(t, err)
	for _, finding := range append(e.ollama(ctx), e.models(ctx, client)...) {
		assert.Contains(t, finding.Text, "can't reach Ollama at http://"+silent.Addr().String())
	}
}

func TestOnlyThisMachinesAddressesGetTheDockerFixes(t *testing.T) {
	for address, want := range map[string]bool{
		"http://127.0.0.1:11434": true, "http://LOCALHOST": true, "http://[::1]:1": true, "http://0.0.0.0:1": true, "http://host.docker.internal:1": true,
		"http://192.0.2.1:11434": false, "https://ollama.example.org": false,
	} {
		assert.Equal(t, want, isDockerTrap(address), address)
	}
}

func TestStatusGivesCuresOnlyToTheOwner(t *testing.T) {
	r := newRig(t)
	r.Telegram, r.Slack = configs.Telegram{}, configs.Slack{}
	r.ollama.Close()
	a := r.open(t)
	owners := a.status(t.Context(), locales.English, true)
	require.Len(t, owners, 1, "one cause is given once")
	assert.Contains(t, owners[0], r.ollama.URL)
	assert.Equal(t, []string{"✗ Chat model: not working; the owner's /status says why"}, a.status(t.Context(), locales.English, false))
}

func TestAnEmptyAllowListIsNothingToMend(t *testing.T) {
	r := newRig(t)
	r.Slack.Allow, r.Language = nil, locales.English

	found := Examine(t.Context(), r.Settings)

	assert.Empty(t, complaints(slices.Clone(found)))
	assert.True(t, slices.ContainsFunc(found, func(f Finding) bool { return strings.Contains(f.Text, "pairing link") }), found)
}
