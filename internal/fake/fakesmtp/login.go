package fakesmtp

import (
	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"

	"github.com/nod/nod/internal/lazy"
)

const xoauth2 = "XOAUTH2"

var bearer = lazy.Compile("^user=([^\x01]+)\x01auth=Bearer ([^\x01]+)\x01\x01$")

func (*session) AuthMechanisms() []string { return []string{sasl.Plain, xoauth2} }

func (s *session) Auth(mechanism string) (sasl.Server, error) {
	switch mechanism {
	case sasl.Plain:
		return sasl.NewPlainServer(func(_, user, password string) error { return s.logIn(user, password) }), nil
	case xoauth2:
		return tokenLogin{s}, nil
	}
	return nil, smtp.ErrAuthUnknownMechanism
}

func (s *session) logIn(user, secret string) error {
	s.server.mu.Lock()
	defer s.server.mu.Unlock()
	if s.server.logins++; s.server.loginRefusal != "" {
		return &smtp.SMTPError{Code: 535, EnhancedCode: smtp.NoEnhancedCode, Message: s.server.loginRefusal}
	}
	if s.server.user != "" && (user != s.server.user || secret != s.server.password) {
		return smtp.ErrAuthFailed
	}
	s.loggedIn = true
	return nil
}

type tokenLogin struct{ *session }

func (t tokenLogin) Next(response []byte) (challenge []byte, done bool, err error) {
	m := bearer.FindStringSubmatch(string(response))
	if m == nil {
		return nil, true, smtp.ErrAuthFailed
	}
	return nil, true, t.logIn(m[1], m[2])
}
