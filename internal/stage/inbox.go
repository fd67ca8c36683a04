package stage

import (
	"cmp"

	"github.com/nod/nod/internal/fake/fakeimap"
)

// Deliver puts mail in the owner's inbox, unread. Unless it says otherwise, it is to the owner and dated now.
func (s *Stage) Deliver(mails ...fakeimap.Mail) {
	for _, m := range mails {
		m.To, m.Date = cmp.Or(m.To, s.Options.Settings.Mail.Address), cmp.Or(m.Date, s.Clock.Now())
		s.IMAP.Deliver(m.Bytes())
	}
}
