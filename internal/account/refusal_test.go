package account

import (
	"errors"
	"fmt"
	"net/textproto"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

func imapNo(code imap.ResponseCode, text string) error {
	return fmt.Errorf("log in: %w", &imap.Error{Type: imap.StatusResponseTypeNo, Code: code, Text: text})
}

func TestARefusalSaysWhatTheProviderNeeds(t *testing.T) {
	gbk, err := simplifiedchinese.GBK.NewEncoder().String("Error: 请使用授权码登录")
	require.NoError(t, err)
	for _, c := range []struct {
		address string
		refusal error
		want    string
	}{
		{"a@example.org", &textproto.Error{Code: 535, Msg: "5.7.139 Authentication unsuccessful, basic authentication is disabled."}, "OAuth.*mail.client_id"},
		{"a@example.org", imapNo("", "BasicAuthBlocked"), "OAuth.*mail.client_id"},
		{"a@example.org", &textproto.Error{Code: 535, Msg: gbk}, "IMAP/SMTP(?s).*535 Error: 请使用授权码登录"},
		{"a@example.org", imapNo("", gbk), "IMAP/SMTP(?s).*请使用授权码登录"},
		{"a@example.org", imapNo("ALERT", "Application-specific password required"), "security settings|安全设置"},
		{"a@example.org", errors.New("bad password hunter2"), `mail.user(?s).*bad password \*\*\*`},
		{"a@outlook.com", imapNo("", "LOGIN failed."), "Outlook.*OAuth"},
		{"a@qq.com", imapNo("", "Login fail."), "授权码.*mail.qq.com|mail.qq.com.*授权码"},
		{"a@gmail.com", imapNo("AUTHENTICATIONFAILED", "Invalid credentials"), "myaccount.google.com/apppasswords"},
		{"a@gmail.com", imapNo("ALERT", "Your account is not enabled for IMAP use."), "switched off|关闭了"},
	} {
		for _, lang := range locales.All() {
			box, err := ownMail(configs.Mail{Address: c.address, Password: "hunter2", IMAP: "imap://127.0.0.1"})
			require.NoError(t, err)
			failure := box.ExplainLogin(tools.Caller{Lang: lang}, c.refusal)
			assert.Equal(t, tools.Failed, failure.Code)
			assert.Regexp(t, c.want, failure.Text)
			assert.NotContains(t, failure.Text+failure.Error(), "hunter2")
		}
	}
}

func TestRefusedCredentialsRestForSomeMinutes(t *testing.T) {
	book, c := team(), private("slack:U2")
	box, err := book.Mail(c)
	require.NoError(t, err)
	assert.Equal(t, tools.Temporary, box.ExplainLogin(c, imapNo("UNAVAILABLE", "Try later")).Code)
	assert.Equal(t, tools.Temporary, box.ExplainLogin(c, &textproto.Error{Code: 454, Msg: "Try later"}).Code)
	_, err = book.Mail(c)
	require.NoError(t, err, "a busy server has refused nothing")

	require.Error(t, box.ExplainLogin(c, imapNo("", "Login fail.")))
	c.Now = c.Now.Add(3 * time.Minute)
	_, err = book.Mail(c)
	assert.Regexp(t, `(?s)授权码.*accounts.second.mail.password.*2 min`, text(t, err))
	_, err = book.Sender(c)
	require.NoError(t, err, "the other server may still take them")
	_, err = book.Mail(private("owner"))
	require.NoError(t, err)

	require.Error(t, box.ExplainLogin(c, &textproto.Error{Code: 535, Msg: "Login fail."}))
	c.Now = c.Now.Add(2 * time.Minute)
	_, err = book.Mail(c)
	require.NoError(t, err)
	_, err = book.Sender(c)
	assert.Contains(t, text(t, err), "3 min")
}
