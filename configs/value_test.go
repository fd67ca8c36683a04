package configs

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestModelHostsAreAList(t *testing.T) {
	want := []string{"http://gpu1:11434", "https://me:a,b@gpu2.lan", "http://[::1]:11434"}
	for _, s := range []Settings{
		mustLoad(t, nil, "NOD_MODEL_URL=gpu1,https://me:a,b@gpu2.lan， ::1 , gpu1:11434,"),
		mustLoad(t, files{"nod/nod.yaml": "model:\n  url:\n    - gpu1\n    - https://me:a,b@gpu2.lan\n    - '::1'"}),
	} {
		assert.Equal(t, want, s.Model.Hosts())
		assert.Equal(t, []string{"a,b"}, s.Secrets())
	}
}

func TestLengthsOfTimeTakeDaysAndForever(t *testing.T) {
	const day = 24 * time.Hour
	for given, want := range map[string]time.Duration{
		"90d": 90 * day, "90 Days": 90 * day, "1 day": day, "30天": 30 * day, "1d 12h": 36 * time.Hour, "48h": 2 * day,
		"-1": -time.Second, "Forever": -time.Second, "永久": -time.Second,
	} {
		assert.Equal(t, want, mustLoad(t, nil, "NOD_AUDIT_PROMPTS="+given).Audit.Prompts, given)
	}
	assert.Equal(t, Audit{-time.Second, 7 * day}, mustLoad(t, nil).Audit)
}

func TestTheDashboardStaysOnLoopbackUnlessAHostIsNamed(t *testing.T) {
	for given, want := range map[string]string{
		"9000": "127.0.0.1:9000", `":9000"`: "127.0.0.1:9000", "0.0.0.0:9000": "0.0.0.0:9000", `"[::1]:0"`: "[::1]:0",
		"http://localhost:9000/": "localhost:9000", "OFF": "off", "false": "off", "": "127.0.0.1:8470",
	} {
		assert.Equal(t, want, mustLoad(t, files{"nod/nod.yaml": "dashboard:\n  listen: " + given}).Dashboard.Listen, given)
	}
}

func TestTheFiltersItemsStayWhole(t *testing.T) {
	s := mustLoad(t, files{"nod/nod.yaml": `
filter:
  words: [project falcon, "yes, sir", 内部 资料]
  patterns:
    - '\d{3,4}-[a-z,]+'
    - "a|b"
`})
	assert.Equal(t, Filter{[]string{"project falcon", "yes, sir", "内部 资料"}, []string{`\d{3,4}-[a-z,]+`, "a|b"}}, s.Filter)
	s = mustLoad(t, nil, "NOD_FILTER_WORDS=project falcon, 机密，内部资料、it's", "NOD_FILTER_PATTERNS=\\d{3,4}\r\n\n[a,b]")
	assert.Equal(t, Filter{[]string{"project falcon", "机密", "内部资料", "it's"}, []string{`\d{3,4}`, "[a,b]"}}, s.Filter)
}

func TestAShareMayBeNoneOrAll(t *testing.T) {
	assert.Zero(t, mustLoad(t, nil, "NOD_VARIANTS_SHARE=0").Variants.Share)
	assert.Equal(t, 100, mustLoad(t, nil, "NOD_VARIANTS_SHARE=100%").Variants.Share)
}

func TestAnUnknownVariableIsAWarningWithTheNearestOne(t *testing.T) {
	for given, want := range map[string]string{
		"NOD_TELEGRAM_TOKN":              `^There is no setting NOD_TELEGRAM_TOKN, .* mean NOD_TELEGRAM_TOKEN\?`,
		"NOD_TELEGRAM_BOT_TOKEN":         `mean NOD_TELEGRAM_TOKEN\?`,
		"NOD_CHAT_MODEL":                 `mean NOD_MODEL_CHAT\?`,
		"nod_timezone":                   `mean NOD_TIMEZONE\?`,
		"NOD_FAVOURITE_COLOUR":           `docs/settings.md`,
		"NOD_ACCOUNTS_BEN_MAIL_PASSWORD": `under accounts`,
	} {
		s := mustLoad(t, nil, given+"=SECRET")
		require.Len(t, s.Warnings, 1, given)
		assert.Regexp(t, want, s.Warnings[0].Error())
		assert.NotContains(t, s.Warnings[0].Error(), "SECRET")
	}
	s := mustLoad(t, files{
		"nod/.env":     "NOD_SHOP_KEY=k\nNOD_LANGUAAGE=zh",
		"nod/nod.yaml": "tools:\n  shop: {description: d, url: 'https://example.org/?k=${NOD_SHOP_KEY}'}",
	}, "NOD_TEST_DATA=x", "NOD_BLANK=", "NOD_DATABASES_SHOP=shop.db", "NODE_ENV=x")
	require.Len(t, s.Warnings, 1)
	assert.Regexp(t, `\.env:2: .* mean NOD_LANGUAGE\?`, s.Warnings[0].Error())
}
