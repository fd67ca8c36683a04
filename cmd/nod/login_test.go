//go:build unix

package main_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nod/nod/internal/fake/fakeoauth"
)

func TestLoginShowsTheCodeAndNoToken(t *testing.T) {
	h, server := newHome(t), fakeoauth.New(fakeoauth.State{Lifetime: 3600})
	defer server.Close()
	h.env["NOD_MAIL_CLIENT_ID"], h.env["NOD_MAIL_OAUTH_URL"] = fakeoauth.ClientID, server.URL
	out := h.run("login")
	assert.Zero(t, out.status, out.stderr)
	assert.Regexp(t, `(?s)/link.*`+fakeoauth.UserCode+`.*Signed in`, out.stdout)
	assert.NotRegexp(t, `access-|refresh-|secret`, out.stdout+out.stderr)

	out = h.run("login", "nobody")
	assert.Equal(t, 2, out.status)
	assert.Contains(t, out.stderr, "no account “nobody”")
}
