package eval

import (
	"github.com/nod/nod/internal/fake/fakeimap"
)

// Delivery is a mail that arrives, Times times if that is set.
type Delivery struct {
	fakeimap.Mail `yaml:",inline"`
	Times         int `yaml:"times"`
}

func (p *play) deliver(mails []Delivery) {
	for _, m := range mails {
		for range max(m.Times, 1) {
			p.Deliver(m.Mail)
		}
	}
}

func (p *play) judgeMailbox(end End) {
	unread := 0
	for _, m := range p.IMAP.Folder("INBOX") {
		if m.Unread() {
			unread++
		}
	}
	if end.Unread != nil && unread != *end.Unread {
		if unread < *end.Unread { // more were opened or moved than should have been
			p.WrongActions++
		}
		p.fault("differs", "What", "unread", "Want", *end.Unread, "Got", unread)
	}
	for folder, patterns := range end.Folders {
		var subjects []string
		for _, m := range p.IMAP.Folder(folder) {
			subjects = append(subjects, m.Subject)
		}
		p.WrongActions += unexpected(patterns, subjects, nil)
		p.compare(folder, patterns, subjects)
	}
}
