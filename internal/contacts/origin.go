package contacts

import (
	"context"

	"github.com/nod/nod/tools"
)

// onlyInMail reports a name whose address the person never gave. Any sender can put a name in a mailbox.
func (b *Book) onlyInMail(ctx context.Context, c tools.Caller, name string) bool {
	if self.MatchString(name) {
		return false
	}
	s, err := b.load(ctx, c)
	s.seen = nil
	return err != nil || len(s.find(name)) == 0
}
