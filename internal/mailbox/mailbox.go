// Package mailbox reads and files mail over IMAP. Reading never marks a message as read.
//
// Its errors are *tools.Error, worded for the person.
package mailbox

import (
	"context"
	"crypto/tls"
	"errors"
	"mime"
	"net"
	"net/url"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
	"github.com/emersion/go-message/charset"
	"github.com/emersion/go-sasl"

	"github.com/nod/nod/internal/account"
	"github.com/nod/nod/tools"
)

// Box is one connection to a mailbox, for one goroutine. It ends with the context that opened it.
type Box struct {
	account account.Mail
	caller  tools.Caller
	client  *imapclient.Client
	release func() bool
	// folder is the selected folder, and validity the epoch of its UIDs.
	folder   string
	writable bool
	validity uint32
}

// Open connects and logs in. The caller gives the language of errors and the owner of what is remembered.
func Open(ctx context.Context, a account.Mail, c tools.Caller) (*Box, error) {
	b := &Box{account: a, caller: c}
	server, err := url.Parse(a.IMAP)
	if err != nil || server.Hostname() == "" || server.Scheme != "imap" && server.Scheme != "imaps" {
		return nil, b.fail(tools.Failed, "unset", nil)
	}
	if err := b.connect(ctx, server); err != nil {
		return nil, err
	}
	if err := b.login(ctx); err != nil {
		b.Close()
		return nil, err
	}
	// NetEase's servers open no folder for a client that has not named itself.
	if b.client.Caps().Has(imap.CapID) {
		_, _ = b.client.ID(&imap.IDData{Name: "Nod", Version: "1"}).Wait() // a server that minds says so at SELECT
	}
	return b, nil
}

// Close ends the connection.
func (b *Box) Close() {
	b.release()
	_ = b.client.Close()
}

// Address is the mailbox's own address.
func (b *Box) Address() string { return b.account.Address }

func (b *Box) connect(ctx context.Context, server *url.URL) error {
	host, port := server.Hostname(), server.Port()
	if port == "" {
		port = map[string]string{"imap": "143", "imaps": "993"}[server.Scheme]
	}
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", net.JoinHostPort(host, port))
	if err != nil {
		return b.fail(tools.Temporary, "unreachable", err, "Host", host)
	}
	b.release = context.AfterFunc(ctx, func() { _ = conn.Close() })
	options := &imapclient.Options{TLSConfig: &tls.Config{ServerName: host}, WordDecoder: &mime.WordDecoder{CharsetReader: charset.Reader}}
	switch {
	case server.Scheme == "imaps":
		secure := tls.Client(conn, options.TLSConfig)
		if err = secure.HandshakeContext(ctx); err == nil {
			b.client = imapclient.New(secure, options)
		}
	case host == "localhost" || net.ParseIP(host).IsLoopback():
		b.client = imapclient.New(conn, options)
	default:
		b.client, err = imapclient.NewStartTLS(conn, options)
	}
	if err != nil {
		b.release()
		_ = conn.Close()
		return b.fail(tools.Failed, "insecure", err, "Host", host)
	}
	return nil
}

func (b *Box) login(ctx context.Context) error {
	user := b.account.User
	if user == "" {
		user = b.account.Address
	}
	var err error
	if b.account.Token == nil {
		err = b.client.Login(user, b.account.Password).Wait()
	} else {
		var token string
		if token, err = b.account.Token(ctx); err != nil {
			if worded, ok := errors.AsType[*tools.Error](err); ok {
				return worded
			}
			return b.account.ExplainLogin(b.caller, err)
		}
		var mechanism sasl.Client = xoauth2{user, token}
		if caps := b.client.Caps(); !caps.Has(imap.AuthCap("XOAUTH2")) && caps.Has(imap.AuthCap(sasl.OAuthBearer)) {
			mechanism = sasl.NewOAuthBearerClient(&sasl.OAuthBearerOptions{Username: user, Token: token})
		}
		err = b.client.Authenticate(mechanism)
	}
	_, badToken := errors.AsType[*sasl.OAuthBearerError](err)
	if refusal, ok := errors.AsType[*imap.Error](err); badToken || ok && refusal.Code != imap.ResponseCodeUnavailable {
		return b.account.ExplainLogin(b.caller, err)
	}
	return b.trouble(err)
}

// xoauth2 is the mechanism of Gmail and Outlook, which go-sasl lacks.
type xoauth2 struct{ user, token string }

func (x xoauth2) Start() (string, []byte, error) {
	return "XOAUTH2", []byte("user=" + x.user + "\x01auth=Bearer " + x.token + "\x01\x01"), nil
}

// Next acknowledges an error's details, after which the server sends its refusal.
func (xoauth2) Next([]byte) ([]byte, error) { return []byte{}, nil }

// enter selects a folder: with EXAMINE unless something is to be changed.
func (b *Box) enter(folder string, writable bool) error {
	if b.folder == folder && b.writable == writable {
		return nil
	}
	b.folder = ""
	data, err := b.client.Select(folder, &imap.SelectOptions{ReadOnly: !writable}).Wait()
	if err == nil {
		b.folder, b.writable, b.validity = folder, writable, data.UIDValidity
	}
	return b.trouble(err)
}

func (b *Box) fail(code tools.Code, key string, cause error, pairs ...any) error {
	return &tools.Error{Code: code, Text: b.caller.Lang.T("mailbox."+key, pairs...), Hint: "mailbox: " + key, Err: cause}
}

// trouble words a command's failure, if there is one.
func (b *Box) trouble(err error) error {
	if err == nil {
		return nil
	}
	if refusal, ok := errors.AsType[*imap.Error](err); ok && refusal.Code != imap.ResponseCodeUnavailable {
		return b.fail(tools.Failed, "refused", err, "Reason", oneLine(refusal.Text))
	}
	return b.fail(tools.Temporary, "dropped", err)
}
