package account

import (
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/fake/fakeoauth"
	"github.com/nod/nod/tools"
)

func outlook(t *testing.T, state fakeoauth.State) (configs.Settings, *fakeoauth.Server) {
	t.Parallel()
	server := fakeoauth.New(state)
	t.Cleanup(server.Close)
	return configs.Settings{DataDir: t.TempDir(), Mail: configs.Mail{Address: "a@outlook.com", ClientID: fakeoauth.ClientID, OAuthURL: server.URL}}, server
}

func login(t *testing.T, entry *Entry) error {
	return entry.Login(t.Context(), func(_, _, code string) { assert.Equal(t, fakeoauth.UserCode, code) })
}

func TestALoginIsKeptPrivatelyAndRenewedAcrossRestarts(t *testing.T) {
	s, server := outlook(t, fakeoauth.State{Pending: 1, Lifetime: 1})
	require.NoError(t, login(t, New(s).All()[0]))
	token := func() string {
		box, err := New(s).Mail(private("owner"))
		assert.NoError(t, err)
		assert.Equal(t, "imaps://outlook.office365.com", box.IMAP)
		token, err := box.Token(t.Context())
		assert.NoError(t, err)
		return token
	}
	assert.Equal(t, "access-2", token())
	assert.Equal(t, "access-3", token())

	server.Set(fakeoauth.State{Lifetime: 3600})
	var calls sync.WaitGroup
	for range 8 {
		calls.Go(func() { assert.Equal(t, "access-4", token()) })
	}
	calls.Wait()

	files, err := filepath.Glob(filepath.Join(s.DataDir, "oauth", "*"))
	require.NoError(t, err)
	require.Len(t, files, 1)
	file, err := os.Stat(files[0])
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), file.Mode())

	s.Mail.OAuthURL += "/elsewhere"
	_, err = New(s).Mail(private("owner"))
	assert.Contains(t, text(t, err), "nod login")
}

func TestARevokedTokenAsksForALoginWhichNeedsNoRestart(t *testing.T) {
	s, server := outlook(t, fakeoauth.State{Lifetime: 1})
	s.Accounts = []configs.Account{{Name: "second", Person: []string{"slack:U2"}, Mail: configs.Mail{Address: "b@hotmail.com"}}}
	book, c := New(s), private("slack:U2")
	require.NoError(t, login(t, New(s).All()[1]))
	_, err := book.Mail(private("owner"))
	require.Error(t, err, "the client id is shared, the token is not")
	box, err := book.Mail(c)
	require.NoError(t, err)

	server.Set(fakeoauth.State{Down: true})
	_, err = box.Token(t.Context())
	assert.Equal(t, tools.Temporary, box.ExplainLogin(c, err).Code)

	server.Set(fakeoauth.State{Revoked: true, Lifetime: 3600})
	_, err = box.Token(t.Context())
	assert.Contains(t, box.ExplainLogin(c, err).Text, "nod login second")
	_, err = book.Sender(c)
	require.Error(t, err)
	require.NoError(t, login(t, New(s).All()[1]))
	_, err = book.Sender(c)
	assert.NoError(t, err)
}

func TestAFailedLoginSaysWhyAndKeepsNothing(t *testing.T) {
	for want, c := range map[string]struct {
		state  fakeoauth.State
		change func(*configs.Mail)
	}{
		"cancelled":           {state: fakeoauth.State{Answer: "authorization_declined"}},
		"expired":             {state: fakeoauth.State{Answer: "expired_token"}},
		"couldn't reach":      {state: fakeoauth.State{Down: true}},
		"unauthorized_client": {change: func(m *configs.Mail) { m.ClientID = "other" }},
		"mail.client_id":      {change: func(m *configs.Mail) { m.ClientID = "" }},
		"app password":        {change: func(m *configs.Mail) { m.Address = "a@gmail.com" }},
	} {
		t.Run(want, func(t *testing.T) {
			s, _ := outlook(t, c.state)
			if c.change != nil {
				c.change(&s.Mail)
			}
			assert.ErrorContains(t, login(t, New(s).All()[0]), want)
			assert.NoDirExists(t, filepath.Join(s.DataDir, "oauth"))
		})
	}
}
