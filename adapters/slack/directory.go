package slack

import (
	"cmp"
	"context"
	"log/slog"

	"github.com/slack-go/slack"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/locales"
)

// profile is what Slack says of a user. It is empty if Slack did not answer in time.
type profile struct {
	name, zone, team string
	language         locales.Lang
}

func (a *Adapter) profile(ctx context.Context, user string) profile {
	return a.users.load(user, func() (profile, error) {
		u, err := a.api.GetUserInfoContext(ctx, user)
		if err != nil {
			slog.Debug("Slack user lookup failed", "user", user, "error", withoutURL(err))
			return profile{}, err
		}
		language, _ := locales.Parse(u.Locale)
		name := cmp.Or(u.Profile.DisplayName, u.RealName, u.Name)
		return profile{name: name, zone: u.TZ, team: u.TeamID, language: language}, nil
	})
}

// sender describes a user. Somebody from another workspace is "user@team",
// so that no member's entry on the list of allowed people can match them.
func (a *Adapter) sender(ctx context.Context, user, team string) bot.Sender {
	return a.senderOf(a.profile(ctx, user), user, team)
}

func (a *Adapter) senderOf(p profile, user, team string) bot.Sender {
	if team != "" && team != a.identity().team {
		user += "@" + team
	}
	return bot.Sender{ID: user, Name: p.name, Language: p.language, Zone: p.zone}
}

func (a *Adapter) channelName(ctx context.Context, channel string) string {
	return a.channels.load(channel, func() (string, error) {
		c, err := a.api.GetConversationInfoContext(ctx, &slack.GetConversationInfoInput{ChannelID: channel})
		if err != nil {
			return "", err
		}
		return c.Name, nil
	})
}

// isBotDM tells a user's DM with the bot from their DMs with people, which a slash
// command reports alike. In doubt it is not, so that nothing private is offered there.
func (a *Adapter) isBotDM(ctx context.Context, user, channel string) bool {
	return isDM(channel) && channel == a.dms.load(user, func() (string, error) {
		c, _, _, err := a.api.OpenConversationContext(ctx, &slack.OpenConversationParameters{Users: []string{user}})
		if err != nil {
			return "", err
		}
		return c.ID, nil
	})
}
