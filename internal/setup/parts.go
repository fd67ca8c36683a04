package setup

import (
	"context"
	"net"
	"slices"
	"strings"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/account"
)

// part is a section of the settings that the doctor can try.
type part struct {
	name string
	// keys are unset to remove it. A part that Nod cannot do without has none.
	keys []string
	ask  func(*Setup, context.Context) error
}

var parts = []part{
	{"model", nil, (*Setup).models},
	{"telegram", []string{"telegram.token"}, (*Setup).telegram},
	{"slack", []string{"slack.bot_token", "slack.app_token", "slack.listen", "slack.signing_secret"}, (*Setup).slack},
	{"mail", []string{"mail.address", "mail.user", "mail.password", "mail.imap", "mail.smtp"}, (*Setup).mail},
	{"calendar", []string{"calendar.url", "calendar.user", "calendar.password"}, (*Setup).calendar},
}

func (u *Setup) telegram(ctx context.Context) error {
	return u.text(ctx, "telegram.token", neededSecret)
}

func (u *Setup) slack(ctx context.Context) error {
	if err := u.text(ctx, "slack.bot_token", neededSecret); err != nil {
		return err
	}
	if u.settings().Slack.Listen != "" {
		return u.text(ctx, "slack.signing_secret", neededSecret)
	}
	return u.text(ctx, "slack.app_token", neededSecret)
}

// mail asks only for what the address does not tell.
func (u *Setup) mail(ctx context.Context) error {
	if err := u.text(ctx, "mail.address", needed); err != nil {
		return err
	}
	s := u.settings()
	lacks := mailLacks(configs.Settings{Mail: configs.Mail{Address: s.Mail.Address}})
	if lacks == "account.no_servers" || s.Mail.IMAP+s.Mail.SMTP+s.Mail.User != "" {
		for _, key := range []string{"mail.imap", "mail.smtp", "mail.user"} {
			if err := u.text(ctx, key, optional); err != nil {
				return err
			}
		}
		if s = u.settings(); s.Mail.IMAP+s.Mail.SMTP != "" || lacks == "account.no_servers" {
			return u.text(ctx, "mail.password", optionalSecret)
		}
	}
	if lacks == "account.needs.oauth" {
		return u.text(ctx, "mail.client_id", needed)
	}
	provider, page := account.PasswordPage(s.Mail.Address)
	help := u.t("provider."+strings.TrimPrefix(lacks, "account.needs."), "Provider", provider, "Page", page)
	return u.textWith(ctx, "mail.password", help, neededSecret)
}

func (u *Setup) calendar(ctx context.Context) error {
	if err := u.text(ctx, "calendar.url", optional); err != nil {
		return err
	}
	if address := u.settings().Calendar.URL; address != "" && !strings.Contains(address, "://") { // a file
		return u.unset("calendar.user", "calendar.password")
	}
	if err := u.text(ctx, "calendar.user", optional); err != nil {
		return err
	}
	return u.text(ctx, "calendar.password", optionalSecret)
}

// withScheme completes a mail server that was given as providers list them: a host, perhaps with a port.
func withScheme(key, text string) string {
	protocol, isServer := map[string]string{"mail.imap": "imap", "mail.smtp": "smtp"}[key]
	host := strings.TrimSpace(text)
	if !isServer || host == "" || strings.Contains(host, "://") {
		return text
	}
	if _, port, _ := net.SplitHostPort(host); !slices.Contains([]string{"25", "143", "587"}, port) { // those begin in plain text
		protocol += "s"
	}
	return protocol + "://" + host
}
