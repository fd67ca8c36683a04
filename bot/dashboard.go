package bot

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/nod/nod/locales"
)

// DashboardPlatform is the platform of the dashboard's chat. Its one account has the id Owner.
const DashboardPlatform = "dashboard"

// Owner is the id of the person whom the installation belongs to.
const Owner = owner

// Dashboard is the Adapter of the owner's pages. Nobody may be looking at them, so it keeps
// no bot running, and gets nothing unasked while the owner can be reached elsewhere.
type Dashboard interface {
	Adapter
	// Invite returns a link that logs in once, and how long it lasts. A *locales.Error says why there is none.
	Invite(context.Context) (link string, lasts time.Duration, err error)
}

// builtIn reports a platform whose one account is the owner's by nature: it is not listed, linked or removed.
func (b *Bot) builtIn(platform string) bool {
	return platform == b.opts.Console || platform == DashboardPlatform
}

// invite answers /dashboard. The link is a notice, since the outbox would store it.
func (b *Bot) invite(ctx context.Context, v visit) (Receipt, error) {
	lang := v.run.Lang
	switch {
	case !v.run.Admin || v.in.Forwarded:
		return b.refuse(ctx, v, "dashboard", lang.T("message.owner_only"))
	case !v.in.Private:
		return b.refuse(ctx, v, "dashboard", lang.T("people.private_only"))
	case v.platform == DashboardPlatform:
		return b.refuse(ctx, v, "dashboard", lang.T("dash.invite.here"))
	case v.who.ID != owner: // first in an allow list, but the pages hold an earlier owner's records
		return b.refuse(ctx, v, "dashboard", lang.T("dash.invite.other_account"))
	case b.opts.Dashboard == nil:
		return b.refuse(ctx, v, "dashboard", lang.T("dash.invite.not_served"))
	}
	link, lasts, err := b.opts.Dashboard.Invite(ctx)
	if why, worded := lang.Explain(err); err != nil && worded {
		return b.refuse(ctx, v, "dashboard", why)
	}
	if err != nil {
		return Receipt{}, fmt.Errorf("make a login link: %w", err)
	}
	return Receipt{Notice: invitation(lang, link, lasts)}, nil
}

func invitation(lang locales.Lang, link string, lasts time.Duration) string {
	text := lang.T("dash.invite.open", "Minutes", int(lasts.Minutes())) + "\n\n" + link
	for _, local := range []string{"http://127.", "http://localhost:", "http://[::1]"} {
		if strings.HasPrefix(link, local) {
			return text + "\n\n" + lang.T("dash.invite.local")
		}
	}
	return text
}
