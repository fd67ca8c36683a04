package mail

import (
	"context"
	"crypto/tls"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/fake/fakesmtp"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

func owner() tools.Call {
	now := time.Date(2027, 3, 8, 9, 20, 0, 0, time.FixedZone("", 8*3600))
	return tools.Call{Caller: tools.Caller{Admin: true, Lang: locales.English, Now: now}, Key: "abcdefghij0123456789"}
}

func mailbox(t *testing.T) (*fakesmtp.Server, Options) {
	server := fakesmtp.New()
	t.Cleanup(server.Close)
	return server, Options{Address: "me@example.org", SMTP: server.URL}
}

func hello() letter { return letter{To: "kim@example.org", Body: "See you at six."} }

func prepare(t *testing.T, call tools.Call, l letter) (tools.Action, error) {
	return New(Options{Address: "me@example.org", SMTP: "smtp://127.0.0.1"})[0].Prepare(t.Context(), call, tools.JSON(l))
}

func send(ctx context.Context, options Options, call tools.Call, l letter) (tools.Result, error) {
	tool := New(options)[0]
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
	server, options := mailbox(t)
	tool, call := New(options)[0], owner()
	l := letter{To: "kim@example.org, lu@example.net", Subject: "周五例会 & {{.From}}", Body: "你好，\n.\n1 = 1 " + strings.Repeat("长", 900)}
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
	_, options := mailbox(t)
	call := owner()
	call.Lang = locales.Chinese
	result, err := send(t.Context(), options, call, letter{To: "kim@example.org", Body: "我晚点到。"})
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
		call.Earlier = tools.JSON(letter{To: "kim@example.org", Subject: subject, Body: "See you at 3"})
		action, err := prepare(t, call, letter{To: "kim@example.org", Subject: subject, Body: "See you at 4"})
		require.NoError(t, err)
		assert.Contains(t, action.Preview, "Subject: "+want+"\n")
	}
}

func TestRecipientsAreReadAsPeopleTypeThem(t *testing.T) {
	for _, list := range []string{
		"a@example.org,b@example.org", "a@example.org and b@example.org.", "a@example.org b@example.org",
		"a＠example.org；b@example.org", "小王<a@example.org>和b@example.org。", `"Li, Al" <a@example.org>, mailto:b@example.org`,
		"a@example.org, b@example.org, A@example.org,",
	} {
		got, err := recipientsOf(locales.English, list)
		require.NoError(t, err, list)
		assert.Equal(t, []string{"a@example.org", "b@example.org"}, got, list)
	}
}

func TestARecipientWithoutAnAddressIsAskedAbout(t *testing.T) {
	for list, name := range map[string]string{
		"Alice": "Alice", "小王": "小王", "kim@example.org and Alice": "Alice",
		"kim@example": "kim@example", "müller@example.org": "müller@example.org", "a..b@example.org": "a..b@example.org",
	} {
		_, err := prepare(t, owner(), letter{To: list, Body: "hello"})
		failed := failure(t, err, tools.Missing)
		assert.Equal(t, "to", failed.Param)
		assert.Contains(t, failed.Text, "“"+name+"”")
	}
}

func TestALineBreakAddsNoHeader(t *testing.T) {
	server, options := mailbox(t)
	_, err := send(t.Context(), options, owner(), letter{To: "kim@example.org\r\nBcc: x@example.net", Body: "hello"})
	assert.Equal(t, "to", failure(t, err, tools.Invalid).Param)

	_, err = send(t.Context(), options, owner(), letter{To: "kim@example.org", Subject: "Hi\r\nBcc: x@example.net", Body: "hello"})
	require.NoError(t, err)
	require.Len(t, server.Messages(), 1)
	got := server.Messages()[0]
	assert.Equal(t, "Hi Bcc: x@example.net", got.Subject)
	assert.Empty(t, got.Header.Get("Bcc"))
	assert.Equal(t, []string{"kim@example.org"}, got.To)
}

func TestLimitsAreStated(t *testing.T) {
	var crowd string
	for i := range maxRecipients + 1 {
		crowd += fmt.Sprintf("p%d@example.org,", i)
	}
	for limit, l := range map[string]letter{
		"3000": {To: "kim@example.org", Body: strings.Repeat("长", maxBody+1)},
		"200":  {To: "kim@example.org", Subject: strings.Repeat("s", maxSubject+1), Body: "hello"},
		"20":   {To: crowd, Body: "hello"},
	} {
		_, err := prepare(t, owner(), l)
		assert.Contains(t, failure(t, err, tools.Invalid).Text, limit)
	}
}

func TestOnlyTheOwnerUsesTheMailbox(t *testing.T) {
	server, options := mailbox(t)
	guest := owner()
	guest.Admin = false
	_, err := send(t.Context(), options, guest, letter{})
	assert.Contains(t, failure(t, err, tools.Failed).Text, "Your mailbox is not connected")

	action, err := prepare(t, owner(), hello())
	require.NoError(t, err)
	_, err = New(options)[0].Run(t.Context(), guest, action)
	assert.NotContains(t, failure(t, err, tools.Failed).Text, options.Address)
	assert.Empty(t, server.Messages())
}

func TestBadSettingsAreNamedBeforeAnyQuestion(t *testing.T) {
	assert.True(t, New(Options{Address: "me@example.org"})[0].Spec().Unconfigured)
	for options, want := range map[Options]string{
		{}:                         "NOD_MAIL_SMTP",
		{SMTP: "smtp://127.0.0.1"}: "NOD_MAIL_ADDRESS",
		{Address: "me", SMTP: "smtp://127.0.0.1"}:                        "mail.address is not",
		{Address: "me@example.org", SMTP: "127.0.0.1:25"}:                "mail.smtp must",
		{Address: "me@example.org", SMTP: "imaps://127.0.0.1:993"}:       "mail.smtp must",
		{Address: "me@example.org", SMTP: "smtp://me:hunter2@127.0.0.1"}: "mail.smtp must",
	} {
		_, err := send(t.Context(), options, owner(), letter{})
		assert.Contains(t, failure(t, err, tools.Failed).Text, want)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}

func TestLogin(t *testing.T) {
	server, options := mailbox(t)
	server.RequireLogin("me@example.org", "secret")
	_, err := send(t.Context(), options, owner(), hello())
	assert.Contains(t, failure(t, err, tools.Failed).Text, "wants a login")

	options.Password = "hunter2"
	_, err = send(t.Context(), options, owner(), hello())
	assert.Contains(t, failure(t, err, tools.Failed).Text, "app password")
	assert.NotContains(t, err.Error(), "hunter2")
	advice, _ := locales.Chinese.Explain(Check(t.Context(), options))
	assert.Contains(t, advice, "授权码")

	options.Password = "secret"
	require.NoError(t, Check(t.Context(), options))
	assert.Empty(t, server.Messages())

	server.RequireLogin("me", "secret")
	options.User = "me"
	_, err = send(t.Context(), options, owner(), hello())
	require.NoError(t, err)
	assert.Len(t, server.Messages(), 1)
}

func TestCertainFailuresSayNotSent(t *testing.T) {
	server, options := mailbox(t)
	server.Refuse("gone@example.org")
	_, err := send(t.Context(), options, owner(), letter{To: "kim@example.org, gone@example.org", Body: "hello"})
	assert.Contains(t, failure(t, err, tools.Failed).Text, "Not sent. The mail server refused the recipient gone@example.org")

	server.OnData(func(fakesmtp.Message) fakesmtp.Fate { return fakesmtp.Reject })
	_, err = send(t.Context(), options, owner(), hello())
	assert.Contains(t, failure(t, err, tools.Failed).Text, "Rejected as spam")
	assert.Empty(t, server.Messages())

	server.Close()
	_, err = send(t.Context(), options, owner(), hello())
	assert.Contains(t, failure(t, err, tools.Failed).Text, "couldn't reach the mail server 127.0.0.1:")
}

func TestABreakAfterTheDataIsUnknown(t *testing.T) {
	server, options := mailbox(t)
	server.OnData(func(fakesmtp.Message) fakesmtp.Fate { return fakesmtp.Drop })
	_, err := send(t.Context(), options, owner(), hello())
	assert.Contains(t, failure(t, err, tools.Unknown).Text, "may have gone out")
	assert.Len(t, server.Messages(), 1)
}

func TestStoppingWhileTheServerIsSilentIsUnknown(t *testing.T) {
	server, options := mailbox(t)
	ctx, stop := context.WithCancel(t.Context())
	server.OnData(func(fakesmtp.Message) fakesmtp.Fate {
		stop()
		<-t.Context().Done()
		return fakesmtp.Drop
	})
	_, err := send(ctx, options, owner(), hello())
	assert.Contains(t, failure(t, err, tools.Unknown).Text, "may have gone out")
}

func TestABreakAfterAcceptanceIsSuccess(t *testing.T) {
	server, options := mailbox(t)
	server.OnData(func(fakesmtp.Message) fakesmtp.Fate { return fakesmtp.ConfirmAndDrop })
	result, err := send(t.Context(), options, owner(), hello())
	require.NoError(t, err)
	assert.Contains(t, result.Card, "Sent to")
}

// remote treats a loopback server as if it were elsewhere.
func remote(t *testing.T, url string) account {
	a, err := accountOf(Options{Address: "me@example.org", Password: "secret", SMTP: url})
	require.NoError(t, err)
	a.loopback = false
	return a
}

func TestARemoteServerMustEncrypt(t *testing.T) {
	server, _ := mailbox(t)
	_, _, err := remote(t, server.URL).connect(t.Context())
	require.ErrorContains(t, err, "offers no encryption")

	named, err := accountOf(Options{Address: "me@example.org", SMTP: "smtp://localhost.example.org"})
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
		message, err := hello().compose("me@example.org", []string{"kim@example.org"}, "1@example.org", owner().Now)
		require.NoError(t, err)
		require.ErrorContains(t, a.send(t.Context(), []string{"kim@example.org"}, message), "can't be trusted", scheme)

		a.tls.RootCAs = issuer.Client().Transport.(*http.Transport).TLSClientConfig.RootCAs
		require.NoError(t, a.send(t.Context(), []string{"kim@example.org"}, message), scheme)
		assert.Len(t, server.Messages(), 1)
	}
}

func TestExamplesCoverBothLanguages(t *testing.T) {
	count := map[locales.Lang]int{}
	for _, example := range New(Options{})[0].Spec().Examples {
		count[example.Lang]++
	}
	assert.GreaterOrEqual(t, min(count[locales.English], count[locales.Chinese]), 40)
}
