package bot

import "context"

// screen settles an input that is not for the agent.
func (b *Bot) screen(_ context.Context, platform string, in *Incoming) (Receipt, bool, error) {
	if !b.allows(platform, in.Sender.ID) {
		return Receipt{Notice: b.turnAway(platform, *in)}, true, nil
	}
	return Receipt{}, false, nil
}

func accountOf(platform, id string) string { return platform + ":" + id }

func (b *Bot) owns(_ person, account string) bool {
	for platform, list := range b.opts.Allow {
		if len(list) > 0 && accountOf(platform, list[0]) == account {
			return true
		}
	}
	return false
}
