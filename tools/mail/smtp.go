package mail

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	netmail "net/mail"
	"net/textproto"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	gomail "github.com/wneessen/go-mail"
	"github.com/wneessen/go-mail/smtp"

	"github.com/nod/nod/internal/account"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
)

const (
	// sendTimeout bounds a whole conversation with the server.
	sendTimeout = time.Minute
	dialTimeout = 15 * time.Second
	quitTimeout = 2 * time.Second
)

// errUnconfirmed marks the one failure after which the mail may have gone.
var errUnconfirmed = errors.New("no reply to the mail's data")

// loginError keeps a refusal out of the log, since a server may quote what it was sent.
type loginError struct{ refusal error }

func (loginError) Error() string { return "the login was refused" }

// Refusal is for a caller of Check to pass to ExplainLogin.
func (e loginError) Refusal() error { return e.refusal }

// relay is an account's SMTP server, checked.
type relay struct {
	token          func(context.Context) (string, error)
	from           *netmail.Address
	user, password string
	host           string
	port           int
	implicitTLS    bool
	loopback       bool
	tls            *tls.Config
}

// relayOf never repeats the server's URL in an error, since a password may have been put in it.
func relayOf(o account.Mail) (relay, error) {
	if o.Address == "" || o.SMTP == "" {
		return relay{}, locales.Fail(nil, "mail.unconfigured")
	}
	from, err := netmail.ParseAddress(o.Address)
	if err != nil {
		return relay{}, locales.Fail(err, "mail.bad_address")
	}
	server, err := url.Parse(strings.TrimSpace(o.SMTP))
	if err != nil || server.Hostname() == "" || server.User != nil {
		return relay{}, locales.Fail(nil, "mail.bad_server")
	}
	usualPort, known := map[string]string{"smtp": "587", "smtps": "465"}[server.Scheme]
	port, err := strconv.ParseUint(cmp.Or(server.Port(), usualPort), 10, 16)
	if !known || err != nil || port == 0 {
		return relay{}, locales.Fail(nil, "mail.bad_server")
	}
	host := server.Hostname()
	return relay{
		from: from, user: cmp.Or(o.User, from.Address), password: o.Password, token: o.Token,
		host: host, port: int(port), implicitTLS: server.Scheme == "smtps",
		loopback: strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback(),
		tls:      &tls.Config{ServerName: host, MinVersion: tls.VersionTLS12},
	}, nil
}

func (a relay) server() string { return net.JoinHostPort(a.host, strconv.Itoa(a.port)) }

// connect returns a client that is logged in, and the way to end it. Its error is a *locales.Error.
func (a relay) connect(ctx context.Context) (client *smtp.Client, hangUp func(), err error) {
	// go-mail heeds a context only while it dials, so ending this one closes the connection.
	ctx, closeConnection := context.WithTimeout(ctx, sendTimeout)
	if client, err = a.greet(ctx); err == nil {
		err = a.logIn(ctx, client)
	}
	if err != nil {
		closeConnection()
		return nil, nil, err
	}
	return client, func() {
		defer closeConnection()
		if client.UpdateDeadline(quitTimeout) == nil {
			_ = client.Quit() // a courtesy: the outcome is already known
		}
	}, nil
}

func (a relay) greet(ctx context.Context) (*smtp.Client, error) {
	policy := gomail.TLSMandatory
	if a.implicitTLS || a.loopback {
		policy = gomail.NoTLS
	}
	dialer, err := gomail.NewClient(a.host, gomail.WithPort(a.port), gomail.WithTimeout(dialTimeout),
		gomail.WithTLSPolicy(policy), gomail.WithTLSConfig(a.tls), gomail.WithHELO("localhost"),
		gomail.WithDialContextFunc(func(dialing context.Context, network, _ string) (net.Conn, error) {
			conn, err := new(net.Dialer).DialContext(dialing, network, a.server())
			if err != nil {
				return nil, err
			}
			context.AfterFunc(ctx, func() { _ = conn.Close() })
			if a.implicitTLS {
				return tls.Client(conn, a.tls), nil
			}
			return conn, nil
		}))
	if err != nil {
		return nil, locales.Fail(err, "mail.bad_server")
	}
	client, err := dialer.DialToSMTPClientWithContext(ctx)
	if err == nil {
		err = client.UpdateDeadline(sendTimeout)
	}
	if err == nil {
		return client, nil
	}
	key := "mail.unreachable"
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted {
		key = "mail.certificate"
	} else if strings.Contains(err.Error(), "STARTTLS") { // go-mail has no error value for this
		key = "mail.no_starttls"
	}
	return nil, locales.Fail(err, key, "Server", a.server())
}

// logIn tries once: providers lock an account after repeated refusals.
func (a relay) logIn(ctx context.Context, client *smtp.Client) error {
	offered, list := client.Extension("AUTH")
	if a.password == "" && a.token == nil || !offered {
		return nil
	}
	var auth smtp.Auth
	switch mechanisms := strings.Fields(strings.ToUpper(list)); {
	case a.token != nil:
		token, err := a.token(ctx)
		if err != nil {
			return locales.Fail(loginError{err}, "mail.no_token")
		}
		auth = smtp.XOAuth2Auth(a.user, token)
	case slices.Contains(mechanisms, "PLAIN"):
		auth = smtp.PlainAuth("", a.user, a.password, a.host, a.loopback)
	case slices.Contains(mechanisms, "LOGIN"):
		auth = smtp.LoginAuth(a.user, a.password, a.host, a.loopback)
	case slices.Contains(mechanisms, "CRAM-MD5"):
		auth = smtp.CRAMMD5Auth(a.user, a.password)
	default:
		return locales.Fail(loginError{errors.New("basic authentication is disabled")}, "mail.no_password_login", "Server", a.server())
	}
	err := client.Auth(auth)
	if err == nil {
		return nil
	}
	if reply, refused := errors.AsType[*textproto.Error](err); refused && reply.Code < 500 {
		return locales.Fail(nil, "mail.busy", "Reply", reply.Code)
	} else if refused {
		return locales.Fail(loginError{reply}, "mail.login_refused", "User", a.user)
	}
	return locales.Fail(err, "mail.unreachable", "Server", a.server())
}

// send delivers to every recipient or to none. Its error is errUnconfirmed or a *locales.Error.
// It gives the commands one by one, because what a failure means depends on how far it got.
func (a relay) send(ctx context.Context, recipients []string, message []byte) error {
	client, hangUp, err := a.connect(ctx)
	if err != nil {
		return err
	}
	defer hangUp()
	if err := client.Mail("<" + a.from.Address + ">"); err != nil {
		return a.refusal(err, "mail.sender_refused", a.from.Address)
	}
	for _, recipient := range recipients {
		if err := client.Rcpt("<" + recipient + ">"); err != nil {
			return a.refusal(err, "mail.recipient_refused", recipient)
		}
	}
	data, err := client.Data()
	if err == nil {
		_, err = data.Write(message)
	}
	if err != nil {
		return a.refusal(err, "mail.message_refused", "")
	}
	// Closing sends the final dot, and from then on only the server's reply can tell.
	if err := data.Close(); err != nil {
		if reply, replied := errors.AsType[*textproto.Error](err); replied && reply.Code >= 400 {
			return a.refusal(err, "mail.message_refused", "")
		}
		return fmt.Errorf("%w: %w", errUnconfirmed, err)
	}
	return nil
}

// refusal words a failed command with key, unless the server's reply has a more general cause.
func (a relay) refusal(err error, key, address string) error {
	const loginRequired = 530
	reply, replied := errors.AsType[*textproto.Error](err)
	switch {
	case !replied:
		return locales.Fail(err, "mail.unreachable", "Server", a.server())
	case reply.Code == loginRequired:
		key = "mail.login_required"
	case reply.Code < 500:
		key = "mail.busy"
	}
	said := words.Clip(words.Flat(fmt.Sprint(reply.Code, " ", strings.ToValidUTF8(reply.Msg, ""))), 120)
	return locales.Fail(err, key, "Address", address, "Reply", said)
}
