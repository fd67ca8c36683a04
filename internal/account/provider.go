package account

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/lazy"
)

// need is what a login takes. Each names a text under account.needs.
type need string

const (
	needsPassword    need = "password"
	needsAppPassword need = "app_password"
	needsCode        need = "code"
	needsOAuth       need = "oauth"
	needsLogin       need = "login"
	needsSwitch      need = "switch"
)

type provider struct {
	name               string
	domains            *lazy.Regexp
	imap, smtp, caldav string
	keepsSent          bool
	needs              need
	// page is where the provider hands out what it needs.
	page string
}

func domains(pattern string) *lazy.Regexp { return lazy.Compile(`(?i)@(` + pattern + `)$`) }

// country matches the endings under which a provider has the same service, such as com, fr and co.uk.
const country = `\.(com|[a-z]{2}|com?\.[a-z]{2})`

var microsoft365 = provider{
	name: "Microsoft 365", domains: domains(`[\w-]+\.onmicrosoft\.com`), needs: needsOAuth, keepsSent: true,
	imap: "imaps://outlook.office365.com", smtp: "smtp://smtp.office365.com:587",
}

// The first that fits is taken.
var providers = []provider{
	{
		name: "Gmail", domains: domains(`gmail\.com|googlemail\.com`), needs: needsAppPassword, page: "https://myaccount.google.com/apppasswords",
		imap: "imaps://imap.gmail.com", smtp: "smtps://smtp.gmail.com", keepsSent: true,
	},
	{
		name: "iCloud", domains: domains(`(icloud|me|mac)\.com`), needs: needsAppPassword, page: "https://account.apple.com",
		imap: "imaps://imap.mail.me.com", smtp: "smtp://smtp.mail.me.com:587", caldav: "https://caldav.icloud.com/",
	},
	{
		name: "Fastmail", domains: domains(`fastmail\.(com|fm|net|org)`), needs: needsAppPassword, page: "https://app.fastmail.com/settings/security",
		imap: "imaps://imap.fastmail.com", smtp: "smtps://smtp.fastmail.com", caldav: "https://caldav.fastmail.com/dav/",
	},
	{
		name: "QQ", domains: domains(`(qq|vip\.qq|foxmail)\.com`), needs: needsCode, page: "https://mail.qq.com",
		imap: "imaps://imap.qq.com", smtp: "smtps://smtp.qq.com", caldav: "https://dav.qq.com/",
	},
	{
		name: "163", domains: domains(`163\.com`), needs: needsCode, page: "https://mail.163.com",
		imap: "imaps://imap.163.com", smtp: "smtps://smtp.163.com", caldav: "https://caldav.163.com/",
	},
	{
		name: "126", domains: domains(`126\.com`), needs: needsCode, page: "https://mail.126.com",
		imap: "imaps://imap.126.com", smtp: "smtps://smtp.126.com", caldav: "https://caldav.163.com/",
	},
	{
		name: "Outlook", domains: domains(`(outlook|hotmail)` + country + `|live\.(com|cn|ca|de|fr|it|nl|co\.uk|com\.au)|msn\.com`), needs: needsOAuth,
		imap: "imaps://outlook.office365.com", smtp: "smtp://smtp-mail.outlook.com:587", keepsSent: true,
	},
	microsoft365,
	{
		// Yahoo Japan is another company, with other servers.
		name: "Yahoo", domains: domains(`yahoo\.(com|ca|de|es|fr|it|in|co\.(uk|in|nz)|com\.[a-z]{2})|(ymail|rocketmail)\.com`), needs: needsAppPassword, page: "https://login.yahoo.com/account/security",
		imap: "imaps://imap.mail.yahoo.com", smtp: "smtps://smtp.mail.yahoo.com", caldav: "https://caldav.calendar.yahoo.com/",
	},
}

func firstProvider(fits func(provider) bool) provider {
	for _, p := range providers {
		if fits(p) {
			return p
		}
	}
	return provider{}
}

func providerFor(address string) provider {
	return firstProvider(func(p provider) bool { return p.domains.MatchString(strings.TrimRight(address, "> ")) })
}

func providerAt(server string) provider {
	return firstProvider(func(p provider) bool { return host(server) == host(p.imap) || host(server) == host(p.smtp) })
}

// providerOf also knows a domain of one's own, by its servers or its client id.
func providerOf(m configs.Mail) provider {
	known := cmp.Or(providerAt(m.SMTP), providerAt(m.IMAP), providerFor(cmp.Or(m.Address, m.User)))
	if known.name == "" && m.ClientID != "" {
		return microsoft365
	}
	return known
}

func host(server string) string {
	address, err := url.Parse(server)
	if err != nil {
		return ""
	}
	return strings.ToLower(address.Hostname())
}
