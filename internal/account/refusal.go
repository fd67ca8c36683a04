package account

import (
	"cmp"
	"errors"
	"math"
	"net/textproto"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/emersion/go-imap/v2"
	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// pause is how long refused credentials are left alone, since providers lock an account that keeps failing.
const pause = 5 * time.Minute

// purpose tells the two servers apart: a provider may have switched off only one.
type purpose int

const (
	reading purpose = iota
	sending
)

type refusal struct {
	err         error
	credentials string
	until       time.Time
}

type refusals struct {
	sync.Mutex
	last [2]refusal
}

var (
	busy = lazy.Compile(`^4\d\d\b|\[(UNAVAILABLE|INUSE|LIMIT|SERVERBUG)\]`)
	// signs are the words in which servers say what they need. The first that fits is taken.
	signs = []struct {
		words *lazy.Regexp
		needs need
	}{
		{lazy.Compile(`(?i)授权码|authori[sz](ed|ation) code`), needsCode},
		{lazy.Compile(`(?i)\bapp(lication)?[- ](specific )?password|专用密码`), needsAppPassword},
		{lazy.Compile(`(?i)basic ?auth|modern auth|oauth`), needsOAuth},
		{lazy.Compile(`(?i)(imap|smtp).{0,40}(disabled|not enabled|未开)|not enabled for (imap|smtp)`), needsSwitch},
	}
)

// ExplainLogin words a server's refusal of a login, or a failure of Token: what this provider needs.
// The Book then withholds the refused credentials for some minutes.
func (m Mail) ExplainLogin(c tools.Caller, cause error) *tools.Error {
	if m.entry == nil {
		m.entry = &Entry{account: configs.Account{Mail: configs.Mail{Address: m.Address, User: m.User, IMAP: m.IMAP, SMTP: m.SMTP}}}
	}
	failure := m.explain(c.Lang, cause)
	if failure.Code == tools.Temporary {
		return failure
	}
	record := refusal{cause, m.credentials(), cmp.Or(c.Now, time.Now()).Add(pause)}
	m.entry.refusals.Lock()
	defer m.entry.refusals.Unlock()
	if _, smtp := errors.AsType[*textproto.Error](cause); !smtp {
		m.entry.refusals.last[reading] = record
	}
	if _, imap := errors.AsType[*imap.Error](cause); !imap {
		m.entry.refusals.last[sending] = record
	}
	return failure
}

// held repeats a recent refusal of the same credentials, if there was one.
func (m Mail) held(c tools.Caller, use purpose) *tools.Error {
	m.entry.refusals.Lock()
	last := m.entry.refusals.last[use]
	m.entry.refusals.Unlock()
	left := last.until.Sub(cmp.Or(c.Now, time.Now()))
	if left <= 0 || last.credentials != m.credentials() {
		return nil
	}
	failure := m.explain(c.Lang, last.err)
	failure.Text += "\n" + c.Lang.T("account.paused", "Minutes", int(math.Ceil(left.Minutes())))
	return failure
}

// credentials change with a new `nod login`, which needs no restart.
func (m Mail) credentials() string {
	if token, err := m.entry.grant().load(); err == nil {
		return token.RefreshToken
	}
	return m.Password
}

func (m Mail) explain(lang locales.Lang, cause error) *tools.Error {
	said, known := m.reply(cause), providerOf(m.entry.account.Mail)
	failure := &tools.Error{Code: tools.Failed, Hint: "the login failed; do not try again", Err: errors.New(said)}
	if errors.Is(cause, errNoAnswer) || busy.MatchString(said) {
		failure.Code, failure.Hint = tools.Temporary, "the login is unavailable for now"
		failure.Text = lang.T("account.busy", "User", m.User, "Reply", words.Clip(said, 120))
		return failure
	}
	needs := cmp.Or(known.needs, needsPassword)
	for _, sign := range signs {
		// A provider's own kind of secret is not overruled by a list of all that might be wrong.
		if sign.words.MatchString(said) && (known.name == "" || sign.needs == needsSwitch || sign.needs == needsOAuth) {
			needs = sign.needs
			break
		}
	}
	switch {
	case m.Token != nil && needs != needsSwitch:
		needs = needsLogin
	case needs == needsOAuth:
		needs = m.entry.oauthStep()
	}
	failure.Text = lang.T("account.refused", "User", cmp.Or(m.User, m.Address)) + "\n" + lang.T("account.needs."+string(needs), m.words(known)...) +
		"\n" + lang.T("account.reply", "Reply", words.Clip(said, 120))
	return failure
}

// reply returns the server's words on one line, without the password.
func (m Mail) reply(cause error) string {
	if cause == nil {
		return ""
	}
	text := cause.Error()
	if smtp, ok := errors.AsType[*textproto.Error](cause); ok {
		text = strconv.Itoa(smtp.Code) + " " + smtp.Msg
	} else if status, ok := errors.AsType[*imap.Error](cause); ok {
		text = strings.TrimPrefix(status.Error(), "imap: ")
	}
	if !utf8.ValidString(text) { // QQ and NetEase answer in GBK
		text, _ = simplifiedchinese.GB18030.NewDecoder().String(text)
	}
	if m.Password != "" {
		text = strings.ReplaceAll(text, m.Password, "***")
	}
	return strings.Join(strings.Fields(text), " ")
}

// words returns the values for a text about the mailbox.
func (m Mail) words(known provider) []any {
	return []any{"Provider", known.name, "Page", known.page, "Section", m.entry.Key("mail"), "Command", m.entry.loginCommand()}
}
