package account

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/oauth2"

	"github.com/nod/nod/internal/disk"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/locales"
)

const microsoftURL = "https://login.microsoftonline.com/common/oauth2/v2.0"

var (
	scopes = []string{"offline_access", "https://outlook.office.com/IMAP.AccessAsUser.All", "https://outlook.office.com/SMTP.Send"}
	// refreshing lets one refresh run at a time, since a refresh token may be good for one use.
	refreshing = make(chan struct{}, 1)

	errNoAnswer = errors.New("the token could not be renewed")
)

// grant is a mailbox's consent to OAuth. Its file is the only copy, so a login reaches a running Nod.
type grant struct {
	config oauth2.Config
	path   string
}

// grant names the file by what the token is good for, so that it is never sent to another server.
func (e *Entry) grant() grant {
	m := e.account.Mail
	base := strings.TrimRight(cmp.Or(m.OAuthURL, microsoftURL), "/")
	return grant{
		path: filepath.Join(e.dataDir, "oauth", ids.Of(base, m.ClientID, strings.ToLower(cmp.Or(m.User, m.Address)))+".json"),
		config: oauth2.Config{ClientID: m.ClientID, Scopes: scopes, Endpoint: oauth2.Endpoint{
			DeviceAuthURL: base + "/devicecode", TokenURL: base + "/token", AuthStyle: oauth2.AuthStyleInParams,
		}},
	}
}

func (e *Entry) oauthStep() need {
	if e.account.Mail.ClientID == "" {
		return needsOAuth
	}
	return needsLogin
}

func (e *Entry) loginCommand() string { return strings.TrimSpace("nod login " + e.Name()) }

// Login signs the mailbox in with a code that the person types on a web page, and keeps the token.
// It calls show once, and returns when they have answered. Its error is a *locales.Error.
func (e *Entry) Login(ctx context.Context, show func(address, page, code string)) error {
	m, g := Mail{entry: e}, e.grant()
	switch set, known := e.account.Mail, providerOf(e.account.Mail); {
	case set.Address == "":
		return locales.Fail(nil, "account.login.no_address", m.words(known)...)
	case known.needs != needsOAuth && known.name != "":
		return locales.Fail(nil, "account.needs."+string(known.needs), m.words(known)...)
	case set.ClientID == "":
		return locales.Fail(nil, "account.login.no_client", m.words(known)...)
	}
	ctx = withTimeouts(ctx)
	device, err := g.config.DeviceAuth(ctx)
	if err != nil {
		return e.loginFailure(err)
	}
	show(e.account.Mail.Address, device.VerificationURI, device.UserCode)
	token, err := g.config.DeviceAccessToken(ctx, device)
	if err != nil {
		return e.loginFailure(err)
	}
	if err := g.save(token); err != nil {
		return locales.Fail(err, "account.login.not_saved", "Path", filepath.Dir(g.path))
	}
	return nil
}

func (e *Entry) loginFailure(err error) error {
	code, reply := refusalOf(err)
	switch {
	case code == "access_denied" || code == "authorization_declined" || errors.Is(err, context.Canceled):
		return locales.Fail(nil, "account.login.declined")
	case code == "expired_token" || errors.Is(err, context.DeadlineExceeded) && !errors.As(err, new(*url.Error)):
		return locales.Fail(nil, "account.login.expired", "Command", e.loginCommand())
	case code != "":
		return locales.Fail(nil, "account.login.refused", "Section", e.Key("mail"), "Reply", reply)
	}
	return locales.Fail(nil, "account.login.unreachable", "Server", host(e.grant().config.Endpoint.TokenURL))
}

// refusalOf returns the code and the first line of a sign-in server's no. Both are empty for any other failure.
func refusalOf(err error) (code, reply string) {
	answer, ok := errors.AsType[*oauth2.RetrieveError](err)
	if !ok || answer.Response.StatusCode >= http.StatusInternalServerError || answer.Response.StatusCode == http.StatusTooManyRequests {
		return "", ""
	}
	reply, _, _ = strings.Cut(cmp.Or(answer.ErrorDescription, answer.ErrorCode), "\n")
	return answer.ErrorCode, strings.TrimSpace(reply)
}

func withTimeouts(ctx context.Context) context.Context {
	return context.WithValue(ctx, oauth2.HTTPClient, &http.Client{Timeout: 20 * time.Second})
}

func (g grant) accessToken(ctx context.Context) (string, error) {
	select {
	case refreshing <- struct{}{}:
		defer func() { <-refreshing }()
	case <-ctx.Done():
		return "", errors.Join(errNoAnswer, ctx.Err())
	}
	token, err := g.load()
	if err != nil || token.Valid() {
		return token.AccessToken, err
	}
	// The answer may hold the only refresh token that still works, so the caller cannot cancel it.
	token, err = g.config.TokenSource(withTimeouts(context.WithoutCancel(ctx)), token).Token()
	if code, reply := refusalOf(err); code != "" {
		return "", errors.New(reply)
	}
	if err != nil {
		return "", errNoAnswer // the library's error may quote the answer, tokens and all
	}
	if err := g.save(token); err != nil {
		return "", fmt.Errorf("%w: %w", errNoAnswer, err)
	}
	return token.AccessToken, nil
}

func (g grant) exists() bool {
	_, err := g.load()
	return err == nil
}

func (g grant) load() (*oauth2.Token, error) {
	var token oauth2.Token
	data, err := os.ReadFile(g.path)
	if err == nil {
		err = json.Unmarshal(data, &token)
	}
	return &token, err
}

func (g grant) save(token *oauth2.Token) error {
	return disk.Replace(g.path, 0o600, func(w io.Writer) error { return json.NewEncoder(w).Encode(token) })
}
