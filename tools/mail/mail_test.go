package mail

import (
	"context"
	"crypto/tls"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/account"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/contacts"
	"github.com/nod/nod/internal/fake/fakesmtp"
	"github.com/nod/nod/internal/store/bolt"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

func owner() tools.Call {
	now := time.Date(2027, 3, 8, 9, 20, 0, 0, time.FixedZone("", 8*3600))
	return tools.Call{Caller: tools.Caller{Person: "owner", Owner: "owner", Private: true, Admin: true, Lang: locales.English, Now: now}, Key: "abcdefghij0123456789"}
}

func smtpServer(t *testing.T) (*fakesmtp.Server, configs.Mail) {
	server := fakesmtp.New()
	t.Cleanup(server.Close)
	return server, configs.Mail{Address: "me@example.org", SMTP: server.URL}
}

func toolsOn(t *testing.T, own configs.Mail) []tools.Tool {
	s, err := bolt.Open(filepath.Join(t.TempDir(), "nod.db"), clock.At(owner().Now))
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, s.Close()) })
	accounts := account.New(configs.Settings{Mail: own})
	return New(Options{Accounts: accounts, Contacts: contacts.New(s, accounts), Store: s})
}

func hello() sendArgs { return sendArgs{To: "kim@example.org", Body: "See you at six."} }

func prepare(t *testing.T, call tools.Call, l sendArgs) (tools.Action, error) {
	return toolsOn(t, configs.Mail{Address: "me@example.org", SMTP: "smtp://127.0.0.1"})[0].Prepare(t.Context(), call, tools.JSON(l))
}

func send(ctx context.Context, t *testing.T, options configs.Mail, call tools.Call, l sendArgs) (tools.Result, error) {
	tool := toolsOn(t, options)[0]
	action, err := tool.Prepare(ctx, call, tools.JSON(l))
	if err != nil {
		return tools.Result{}, err
	}
	return tool.Run(ctx, call, action)
}

func failure(t *testing.T, err error, code tools.Code) *tools.Error {
	t.Helper()
	var failed *tools.Error
	require.ErrorAs(t, err, &failed)
	assert.Equal(t, code, failed.Code)
	assert.NotEmpty(t, failed.Hint)
	assert.NotContains(t, failed.Text, "<no value>")
	return failed
}

func TestTheMailThatArrivesIsTheOnePreviewed(t *testing.T) {
	server, options := smtpServer(t)
	tool, call := toolsOn(t, options)[0], owner()
	l := sendArgs{To: "kim@example.org, lu@example.net", Subject: "周五例会 & {{.From}}", Body: "你好，\n.\n1 = 1 " + strings.Repeat("长", 900)}
	action, err := tool.Prepare(t.Context(), call, tools.JSON(l))
	require.NoError(t, err)
	assert.Equal(t, "From: me@example.org\nTo: "+l.To+"\nSubject: "+l.Subject+"\n\n"+l.Body, action.Preview)
	assert.Equal(t, tools.Outward, action.Effect)
	assert.Empty(t, server.Messages())

	result, err := tool.Run(t.Context(), call, action)
	require.NoError(t, err)
	assert.Equal(t, "Sent to "+l.To+" at 09:20.\nSubject: "+l.Subject, result.Card)
	require.Len(t, server.Messages(), 1)
	got := server.Messages()[0]
	assert.Equal(t, "me@example.org", got.From)
	assert.Equal(t, []string{"kim@example.org", "lu@example.net"}, got.To)
	assert.Equal(t, l.Subject, got.Subject)
	assert.Equal(t, l.Body, got.Body)
	assert.Equal(t, "<abcdefghij0123456789@example.org>", got.MessageID)
}

func TestTheReceiptIsInThePersonsLanguage(t *testing.T) {
	_, options := smtpServer(t)
	call := owner()
	call.Lang = locales.Chinese
	result, err := send(t.Context(), t, options, call, sendArgs{To: "kim@example.org", Body: "我晚点到。"})
	require.NoError(t, err)
	assert.Equal(t, "已发送给 kim@example.org（09:20）。\n主题：我晚点到", result.Card)
}

func TestAMissingSubjectComesFromTheBody(t *testing.T) {
	for body, want := range map[string]string{
		"I'll be there":                       "I'll be there",
		"Hi Kim,\nThe roof is fixed. Thanks!": "The roof is fixed",
		"Dr. Wu moved it to 3.30. Is that ok": "Dr. Wu moved it to 3.30",
		"Are you free? I am.":                 "Are you free?",
		"王老师您好，论文已提交。请查收。":                    "论文已提交",
		"Hello!":                    "Hello!",
		"...":                       "...",
		strings.Repeat("word ", 40): strings.Repeat("word ", 10) + "word…",
		strings.Repeat("长", 40):     strings.Repeat("长", 24) + "…",
	} {
		assert.Equal(t, want, subjectOf(body))
	}
}

func TestACorrectionRenewsOnlyADerivedSubject(t *testing.T) {
	for subject, want := range map[string]string{"See you at 3": "See you at 4", "Coffee": "Coffee"} {
		call := owner()
		call.Earlier = tools.JSON(sendArgs{To: "kim@example.org", Subject: subject, Body: "See you at 3"})
		action, err := prepare(t, call, sendArgs{To: "kim@example.org", Subject: subject, Body: "See you at 4"})
		require.NoError(t, err)
		assert.Contains(t, action.Preview, "Subject: "+want+"\n")
	}
}

func TestARecipientWithoutAnAddressIsAskedAbout(t *testing.T) {
	for list, name := range map[string]string{
		"Alice": "Alice", "小王": "小王", "kim@example.org and Alice": "Alice",
		"kim@example": "kim@example", "müller@example.org": "müller@example.org", "a..b@example.org": "a..b@example.org",
	} {
		_, err := prepare(t, owner(), sendArgs{To: list, Body: "hello"})
		failed := failure(t, err, tools.Missing)
		assert.Equal(t, "to", failed.Param)
		assert.Contains(t, failed.Text, "“"+name+"”")
	}
}

func TestALineBreakAddsNoHeader(t *testing.T) {
	server, options := smtpServer(t)
	_, err := send(t.Context(), t, options, owner(), sendArgs{To: "kim@example.org\r\nBcc: x@example.net", Body: "hello"})
	assert.Equal(t, "to", failure(t, err, tools.Invalid).Param)

	_, err = send(t.Context(), t, options, owner(), sendArgs{To: "kim@example.org", Subject: "Hi\r\nBcc: x@example.net", Body: "hello"})
	require.NoError(t, err)
	require.Len(t, server.Messages(), 1)
	got := server.Messages()[0]
	assert.Equal(t, "Hi Bcc: x@example.net", got.Subject)
	assert.Empty(t, got.Header.Get("Bcc"))
	assert.Equal(t, []string{"kim@example.org"}, got.To)
}

func TestLimitsAreStated(t *testing.T) {
	var crowd string
	for i := range contacts.MaxPeople + 1 {
		crowd += fmt.Sprintf("p%d@example.org,", i)
	}
	for limit, l := range map[string]sendArgs{
		"3000": {To: "kim@example.org", Body: strings.Repeat("长", maxBody+1)},
		"200":  {To: "kim@example.org", Subject: strings.Repeat("s", maxSubject+1), Body: "hello"},
		"20":   {To: crowd, Body: "hello"},
	} {
		_, err := prepare(t, owner(), l)
		assert.Contains(t, failure(t, err, tools.Invalid).Text, limit)
	}
}

func TestLogin(t *testing.T) {
	server, options := smtpServer(t)
	server.RequireLogin("me@example.org", "secret")
	_, err := send(t.Context(), t, options, owner(), hello())
	assert.Contains(t, failure(t, err, tools.Failed).Text, "wants a login")

	options.Password = "hunter2"
	_, err = send(t.Context(), t, options, owner(), hello())
	assert.Contains(t, failure(t, err, tools.Failed).Text, "mail.password")
	assert.NotContains(t, err.Error(), "hunter2")
	advice, _ := locales.Chinese.Explain(Check(t.Context(), account.Mail{Address: options.Address, Password: options.Password, SMTP: options.SMTP}))
	assert.Contains(t, advice, "授权码")

	options.Password = "secret"
	require.NoError(t, Check(t.Context(), account.Mail{Address: options.Address, Password: options.Password, SMTP: options.SMTP}))
	assert.Empty(t, server.Messages())

	server.RequireLogin("me", "secret")
	options.User = "me"
	_, err = send(t.Context(), t, options, owner(), hello())
	require.NoError(t, err)
	assert.Len(t, server.Messages(), 1)
}

func TestCertainFailuresSayNotSent(t *testing.T) {
	server, options := smtpServer(t)
	server.Refuse("gone@example.org")
	_, err := send(t.Context(), t, options, owner(), sendArgs{To: "kim@example.org, gone@example.org", Body: "hello"})
	assert.Contains(t, failure(t, err, tools.Failed).Text, "Not sent. The mail server refused the recipient gone@example.org")

	server.OnData(func(fakesmtp.Message) fakesmtp.Fate { return fakesmtp.Reject })
	_, err = send(t.Context(), t, options, owner(), hello())
	assert.Contains(t, failure(t, err, tools.Failed).Text, "Rejected as spam")
	assert.Empty(t, server.Messages())

	server.Close()
	_, err = send(t.Context(), t, options, owner(), hello())
	assert.Contains(t, failure(t, err, tools.Failed).Text, "couldn't reach the mail server 127.0.0.1:")
}

func TestABreakAfterTheDataIsUnknown(t *testing.T) {
	server, options := smtpServer(t)
	server.OnData(func(fakesmtp.Message) fakesmtp.Fate { return fakesmtp.Drop })
	_, err := send(t.Context(), t, options, owner(), hello())
	assert.Contains(t, failure(t, err, tools.Unknown).Text, "may have gone out")
	assert.Len(t, server.Messages(), 1)
}

func TestStoppingWhileTheServerIsSilentIsUnknown(t *testing.T) {
	server, options := smtpServer(t)
	ctx, stop := context.WithCancel(t.Context())
	server.OnData(func(fakesmtp.Message) fakesmtp.Fate {
		stop()
		<-t.Context().Done()
		return fakesmtp.Drop
	})
	_, err := send(ctx, t, options, owner(), hello())
	assert.Contains(t, failure(t, err, tools.Unknown).Text, "may have gone out")
}

func TestABreakAfterAcceptanceIsSuccess(t *testing.T) {
	server, options := smtpServer(t)
	server.OnData(func(fakesmtp.Message) fakesmtp.Fate { return fakesmtp.ConfirmAndDrop })
	result, err := send(t.Context(), t, options, owner(), hello())
	require.NoError(t, err)
	assert.Contains(t, result.Card, "Sent to")
}

// remote treats a loopback server as if it were elsewhere.
func remote(t *testing.T, url string) relay {
	a, err := relayOf(account.Mail{Address: "me@example.org", Password: "secret", SMTP: url})
	require.NoError(t, err)
	a.loopback = false
	return a
}

func TestARemoteServerMustEncrypt(t *testing.T) {
	server, _ := smtpServer(t)
	_, _, err := remote(t, server.URL).connect(t.Context())
	require.ErrorContains(t, err, "offers no encryption")

	named, err := relayOf(account.Mail{Address: "me@example.org", SMTP: "smtp://localhost.example.org"})
	require.NoError(t, err)
	assert.False(t, named.loopback)
}

func TestTLSNeedsATrustedCertificate(t *testing.T) {
	issuer := httptest.NewTLSServer(nil)
	defer issuer.Close()
	for _, scheme := range []string{"smtp", "smtps"} {
		server := fakesmtp.NewTLS(scheme, &tls.Config{Certificates: issuer.TLS.Certificates})
		t.Cleanup(server.Close)
		server.RequireLogin("me@example.org", "secret")
		a := remote(t, server.URL)
		_, message, err := letter{Envelope: Envelope{To: "kim@example.org"}, Body: "hello"}.compose(owner(), "me@example.org", nil)
		require.NoError(t, err)
		require.ErrorContains(t, a.send(t.Context(), []string{"kim@example.org"}, message), "can't be trusted", scheme)

		a.tls.RootCAs = issuer.Client().Transport.(*http.Transport).TLSClientConfig.RootCAs
		require.NoError(t, a.send(t.Context(), []string{"kim@example.org"}, message), scheme)
		assert.Len(t, server.Messages(), 1)
	}
}

func TestOnlyTheOwnerUsesTheMailbox(t *testing.T) {
	server, options := smtpServer(t)
	guest := owner()
	guest.Person, guest.Owner, guest.Admin = "telegram:2", "telegram:2", false
	_, err := send(t.Context(), t, options, guest, sendArgs{})
	assert.Contains(t, failure(t, err, tools.Failed).Text, "not connected")

	action, err := prepare(t, owner(), hello())
	require.NoError(t, err)
	_, err = toolsOn(t, options)[0].Run(t.Context(), guest, action)
	assert.NotContains(t, failure(t, err, tools.Failed).Text, options.Address)
	assert.Empty(t, server.Messages())
}

func TestBadSettingsAreNamedBeforeAnyQuestion(t *testing.T) {
	assert.True(t, toolsOn(t, configs.Mail{})[0].Spec().Unconfigured)
	for options, want := range map[configs.Mail]string{
		{}:                         "mail.address",
		{SMTP: "smtp://127.0.0.1"}: "mail.address",
		{Address: "me", SMTP: "smtp://127.0.0.1"}:                        "mail.address",
		{Address: "me@example.org", SMTP: "127.0.0.1:25"}:                "mail.smtp",
		{Address: "me@example.org", SMTP: "imaps://127.0.0.1:993"}:       "mail.smtp",
		{Address: "me@example.org", SMTP: "smtp://me:hunter2@127.0.0.1"}: "mail.smtp",
	} {
		_, err := send(t.Context(), t, options, owner(), sendArgs{})
		assert.Contains(t, failure(t, err, tools.Failed).Text, want)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}

func TestATokenTakesThePasswordsPlace(t *testing.T) {
	server, options := smtpServer(t)
	server.RequireLogin(options.Address, "fresh")
	with := func(token string) account.Mail {
		return account.Mail{Address: options.Address, SMTP: options.SMTP, Token: func(context.Context) (string, error) { return token, nil }}
	}
	require.NoError(t, Check(t.Context(), with("fresh")))
	require.ErrorContains(t, Check(t.Context(), with("stale")), "refused the login")
	assert.Equal(t, 2, server.Logins())
}

func TestAnInvitationIsACalendarPart(t *testing.T) {
	server, options := smtpServer(t)
	l := hello()
	l.Invitation = "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nMETHOD:REQUEST\r\nBEGIN:VEVENT\r\nUID:1\r\nSUMMARY:例会\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n"
	_, err := send(t.Context(), t, options, owner(), l)
	require.NoError(t, err)
	got := server.Messages()[0]
	assert.Equal(t, []string{l.Body, l.Invitation, "REQUEST"}, []string{got.Body, got.Calendar, got.Method})

	l.Invitation = "lunch at noon"
	_, err = prepare(t, owner(), l)
	assert.Equal(t, "invitation", failure(t, err, tools.Invalid).Param)
}

func TestOnlyTheRequestsOwnFilesAreAttached(t *testing.T) {
	server, options := smtpServer(t)
	call, l := owner(), hello()
	call.Files = []tools.File{{Name: "报价.csv", Path: filepath.Join(t.TempDir(), "1")}}
	require.NoError(t, os.WriteFile(call.Files[0].Path, []byte("a,b"), 0o600))
	l.Files = []string{call.Files[0].Path}
	_, err := prepare(t, call, l)
	assert.Contains(t, failure(t, err, tools.Failed).Text, "don't have the file")

	l.Files = []string{"报价.csv"}
	_, err = send(t.Context(), t, options, call, l)
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"报价.csv": "a,b"}, server.Messages()[0].Files)

	tool := toolsOn(t, options)[0]
	_, err = tool.Prepare(t.Context(), call, tools.JSON(sendArgs{To: l.To, Files: l.Files}))
	assert.Equal(t, "body", failure(t, err, tools.Missing).Param)
	call.FilesAreOld = true
	for _, c := range []struct {
		message  string
		attached bool
	}{{l.Body, true}, {"mail kim that I am late", false}, {"mail kim that file", true}} {
		call.Message = c.message
		action, err := tool.Prepare(t.Context(), call, tools.JSON(l))
		require.NoError(t, err)
		assert.Equal(t, c.attached, strings.Contains(action.Preview, "Attached: 报价.csv (1 KB)"), c.message)
	}
}

func TestAReplyRequestIsCutIntoItsParts(t *testing.T) {
	for message, want := range map[string]request{
		"reply: works for me":                     {head: "reply", body: "works for me"},
		"reply to that mail, say that it is fine": {head: "reply to that mail", body: "it is fine"},
		"answer the 10:30 one that I agree":       {head: "answer the 10:30 one", body: "I agree"},
		"reply and cc Kim and Lu, say thanks":     {head: "reply", cc: "Kim and Lu", body: "thanks"},
		"reply saying thanks, cc kim@example.org": {head: "reply", cc: "kim@example.org", body: "thanks"},
		"reply saying I will cc Kim":              {head: "reply", body: "I will cc Kim"},
		"说退款的那封回一下，就说已经退了 抄送小李":                   {head: "说退款的那封回一下", cc: "小李", body: "已经退了"},
	} {
		assert.Equal(t, want, readRequest(message), message)
	}
}

func TestExamplesCoverBothLanguages(t *testing.T) {
	for _, tool := range toolsOn(t, configs.Mail{}) {
		count := map[locales.Lang]int{}
		for _, example := range tool.Spec().Examples {
			count[example.Lang]++
		}
		assert.GreaterOrEqual(t, min(count[locales.English], count[locales.Chinese]), 38, tool.Spec().Name)
	}
}
