package account

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

func private(person string) tools.Caller {
	return tools.Caller{Person: person, Owner: person, Private: true, Lang: locales.English, Now: time.Date(2027, 3, 10, 9, 0, 0, 0, time.UTC)}
}

func inChannel(chat, person string) tools.Caller {
	c := private(person)
	c.Owner, c.Private = "chat:slack:"+chat+":", false
	return c
}

func text(t *testing.T, err error) string {
	t.Helper()
	failure, ok := errors.AsType[*tools.Error](err)
	require.True(t, ok, "%v", err)
	return failure.Text
}

func team() *Book {
	mail := func(name string) configs.Mail { return configs.Mail{Address: name + "@qq.com", Password: "secret"} }
	return New(configs.Settings{Mail: mail("own"), Calendar: configs.Calendar{URL: "/own.ics"}, Accounts: []configs.Account{
		{Name: "second", Person: []string{"slack:U2", "telegram:2"}, Mail: mail("second"), Calendar: configs.Calendar{URL: "/second.ics"}},
		{Name: "support", Channel: []string{"slack:C1"}, Mail: mail("support"), Calendar: configs.Calendar{URL: "/support.ics"}},
	}})
}

func TestEachConversationReachesOnlyItsOwnAccounts(t *testing.T) {
	admin := private("slack:U3")
	admin.Admin = true
	for _, c := range []struct {
		caller       tools.Caller
		reads, sends string
	}{
		{private("owner"), "own", "own"},
		{private("slack:U2"), "second", "second"},
		{private("telegram:2"), "second", "second"},
		{private("slack:U3"), "", ""},
		{admin, "", ""},
		{inChannel("C1", "owner"), "support", "support"},
		{inChannel("C1", "slack:U3"), "support", "support"},
		{inChannel("C2", "owner"), "", "own"},
		{inChannel("C2", "slack:U2"), "", "second"},
		{inChannel("C2", "slack:U3"), "", ""},
	} {
		box, err := team().Mail(c.caller)
		calendar := Calendar{Owner: c.caller.Owner}
		if assert.Equal(t, c.reads == "", err != nil, c) && err == nil {
			assert.Equal(t, c.reads+"@qq.com", box.Address)
			assert.Equal(t, c.caller.Owner, box.Owner)
			calendar.URL = "/" + c.reads + ".ics"
		}
		assert.Equal(t, calendar, team().Calendar(c.caller))
		box, err = team().Sender(c.caller)
		if assert.Equal(t, c.sends == "", err != nil, c) && err == nil {
			assert.Equal(t, c.sends+"@qq.com", box.Address)
			assert.Equal(t, c.reads == "", box.Personal)
		}
	}
}

func TestAMissingMailboxSaysWhatIsConnectedAndHowToConnect(t *testing.T) {
	_, err := team().Mail(private("slack:U3"))
	assert.Regexp(t, `(?s)not connected.*person: slack:U3.*support`, text(t, err))
	assert.NotRegexp(t, `second|own@`, text(t, err))
	_, err = team().Mail(inChannel("C2", "owner"))
	assert.Regexp(t, `(?s)no shared mailbox.*privately.*channel: slack:C2”`, text(t, err))
	_, err = New(configs.Settings{}).Mail(private("owner"))
	assert.Contains(t, text(t, err), "mail.address")
}

func ownMail(m configs.Mail) (Mail, error) {
	return New(configs.Settings{Mail: m}).Mail(private("owner"))
}

func TestServersFollowFromTheAddress(t *testing.T) {
	for address, want := range map[string]Mail{
		"A@GMail.com":      {IMAP: "imaps://imap.gmail.com", SMTP: "smtps://smtp.gmail.com", KeepsSent: true},
		"a@me.com":         {IMAP: "imaps://imap.mail.me.com", SMTP: "smtp://smtp.mail.me.com:587"},
		"a@fastmail.fm":    {IMAP: "imaps://imap.fastmail.com", SMTP: "smtps://smtp.fastmail.com"},
		"a@foxmail.com":    {IMAP: "imaps://imap.qq.com", SMTP: "smtps://smtp.qq.com"},
		"a@163.com":        {IMAP: "imaps://imap.163.com", SMTP: "smtps://smtp.163.com"},
		"a@126.com":        {IMAP: "imaps://imap.126.com", SMTP: "smtps://smtp.126.com"},
		"a@yahoo.co.uk":    {IMAP: "imaps://imap.mail.yahoo.com", SMTP: "smtps://smtp.mail.yahoo.com"},
		"a@rocketmail.com": {IMAP: "imaps://imap.mail.yahoo.com", SMTP: "smtps://smtp.mail.yahoo.com"},
	} {
		got, err := ownMail(configs.Mail{Address: address, Password: "p"})
		require.NoError(t, err)
		assert.Equal(t, want, Mail{IMAP: got.IMAP, SMTP: got.SMTP, KeepsSent: got.KeepsSent})
		assert.Equal(t, address, got.User)
	}
}

func TestAServerThatIsSetTurnsThePresetsOff(t *testing.T) {
	got, err := ownMail(configs.Mail{Address: "a@gmail.com", Password: "p", SMTP: "smtp://127.0.0.1:2525"})
	require.NoError(t, err)
	assert.Empty(t, got.IMAP)
	assert.False(t, got.KeepsSent)
	got, err = ownMail(configs.Mail{Address: "a@example.org", Password: "p", SMTP: "smtp://smtp.gmail.com:587"})
	require.NoError(t, err)
	assert.True(t, got.KeepsSent)
}

func TestIncompleteSettingsSayWhatTheProviderNeeds(t *testing.T) {
	for set, want := range map[configs.Mail]string{
		{Address: "a@gmail.com"}:                            "app password",
		{Address: "a@163.com"}:                              "授权码",
		{Address: "a@hotmail.co.uk", Password: "p"}:         "mail.client_id",
		{Address: "a@example.org", ClientID: "app"}:         "nod login",
		{Address: "a@gmail.com.example.org", Password: "p"}: "mail.imap",
		{Address: "a@notgmail.com", Password: "p"}:          "mail.imap",
		{Address: "a@yahoo.co.jp", Password: "p"}:           "mail.imap",
	} {
		_, err := ownMail(set)
		assert.Contains(t, text(t, err), want, set.Address)
	}
}

func TestTheProvidersCalendarIsUsedOnlyWithItsOwnPassword(t *testing.T) {
	s := configs.Settings{Mail: configs.Mail{Address: "a@icloud.com", Password: "p"}}
	assert.Equal(t, Calendar{Owner: "owner"}, New(s).Calendar(private("owner")))
	s.Calendar.Password = "c"
	assert.Equal(t, Calendar{"owner", "https://caldav.icloud.com/", "a@icloud.com", "c"}, New(s).Calendar(private("owner")))
}
