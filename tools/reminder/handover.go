package reminder

import (
	"context"

	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/agenda"
)

// meansEvent reports words that name no reminder, but an event in the calendar.
func (o Options) meansEvent(ctx context.Context, c tools.Caller, id, which string) bool {
	if o.IsEvent == nil || id != "" || which == "" {
		return false
	}
	entries, err := agenda.All(ctx, o.Store, c)
	chosen := pick(entries, which, c.Now, true)
	return err == nil && (len(chosen.entries) == 0 || chosen.unsure) && o.IsEvent(ctx, c, which)
}
