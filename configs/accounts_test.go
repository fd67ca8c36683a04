package configs

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAccountsTakeTheirSecretsFromAnySource(t *testing.T) {
	s := mustLoad(t, files{
		"nod/.env": "NOD_ACCOUNTS_HELP_DESK_CALENDAR_PASSWORD=from$file",
		"nod/nod.yaml": `
accounts:
  Ben:
    person: [Slack:U0BEN, "telegram： 42"]
    mail: {address: ben@qq.com, password: old}
    calendar: {url: "webcal://example.org/private-123/basic.ics"}
  help-desk:
    channel: telegram:-1001
    calendar: {url: "https://dav.example.org", pasword: x}
`}, "NOD_ACCOUNTS_BEN_MAIL_PASSWORD=from-env")
	const feed = "https://example.org/private-123/basic.ics"
	assert.Equal(t, []Account{
		{Name: "ben", Person: []string{"slack:U0BEN", "telegram:42"}, Mail: Mail{Address: "ben@qq.com", Password: "from-env"}, Calendar: Calendar{URL: feed}},
		{Name: "help_desk", Channel: []string{"telegram:-1001"}, Calendar: Calendar{URL: "https://dav.example.org", Password: "from$file"}},
	}, s.Accounts)
	assert.ElementsMatch(t, []string{"from-env", "from$file", feed}, s.Secrets())
	assert.Zero(t, s.Mail)
	require.Len(t, s.Warnings, 1)
	assert.ErrorContains(t, s.Warnings[0], "Did you mean accounts.help_desk.calendar.password?")
}

func TestABadAccountNamesItsFault(t *testing.T) {
	for text, want := range map[string]string{
		`[{person: "slack:U1"}]`:                             "give each account a name",
		`{person: "slack:U1"}`:                               "give each account a name",
		`{a.b: {person: "slack:U1"}}`:                        "give each account a name",
		`{a: {mail: {address: a@b.c}}}`:                      "accounts.a must have either",
		`{a: {person: "slack:U1", channel: "slack:C1"}}`:     "accounts.a must have either",
		`{a: {person: "@ben"}}`:                              "accounts.a.person cannot be “@ben”",
		`{a: {channel: "slack:U1"}}`:                         "accounts.a.channel cannot be",
		`{a: {person: "slack:U1"}, b: {person: "slack:U1"}}`: "in both accounts.a.person and accounts.b.person",
		`{a: {person: "slack:U1"}, A: {person: "slack:U2"}}`: "set twice",
		`{a: {person: "slack:U1", mail: {imap: host}}}`:      "accounts.a.mail.imap cannot be",
		`{a: {person: "slack:U1", calendar: {url: host}}}`:   "accounts.a.calendar.url cannot be read",
	} {
		_, err := load(t, files{"nod/nod.yaml": "accounts: " + text})
		assert.ErrorContains(t, err, want, text)
	}
}

func TestAnAccountForTheOwnerIsPointedToTheTopLevel(t *testing.T) {
	s := mustLoad(t, files{"nod/nod.yaml": `accounts: {a: {person: "telegram:1"}, b: {person: "telegram:2"}}`}, "NOD_TELEGRAM_ALLOW=1,2")
	require.Len(t, s.Warnings, 1)
	assert.ErrorContains(t, s.Warnings[0], "accounts.a is for telegram:1")
}

func TestACalendarFileStartsAtTheSettingsFolder(t *testing.T) {
	s := mustLoad(t, files{"nod/nod.yaml": "calendar: {url: Work.ICS}"})
	assert.Equal(t, here(t, "nod/Work.ICS"), s.Calendar.URL)
	assert.Equal(t, "/a b.ics", mustLoad(t, nil, "NOD_CALENDAR_URL=file:///a%20b.ics").Calendar.URL)
}
