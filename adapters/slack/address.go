package slack

import (
	"crypto/rand"
	"strings"

	"github.com/nod/nod/bot"
)

// An aside is the exchange that a slash command starts outside the bot's DM. Only its user sees
// it, and the bot may have no right to post where it is. Its Address.Thread is "@" and the user,
// so that a message can still reach them, by DM, when the response URL is long gone.
const asidePrefix = "@"

func aside(channel, user, via string) bot.Address {
	return bot.Address{Chat: channel, Thread: asidePrefix + user, Via: via}
}

func asideUser(to bot.Address) (string, bool) { return strings.CutPrefix(to.Thread, asidePrefix) }

// tapVia joins a tap's response URL with the one message that it can replace.
func tapVia(responseURL string, tapped bot.MessageID) string {
	return responseURL + "#" + string(tapped)
}

func parseVia(via string) (responseURL string, tapped bot.MessageID) {
	responseURL, id, _ := strings.Cut(via, "#")
	return responseURL, bot.MessageID(id)
}

// A MessageID is a ts; or "channel:ts" for a message of an aside that went to the DM; or, for an
// ephemeral message, whose ts Slack does not tell, a random name that its buttons carry.
const ephemeralPrefix = "ephemeral-"

func newEphemeralID() bot.MessageID { return bot.MessageID(ephemeralPrefix + rand.Text()) }

// locate returns where the Web API finds a message, and reports false if it cannot.
func locate(chat string, id bot.MessageID) (channel, ts string, ok bool) {
	if channel, ts, ok = strings.Cut(string(id), ":"); ok {
		return channel, ts, true
	}
	return chat, string(id), id != "" && !strings.HasPrefix(string(id), ephemeralPrefix)
}

func isDM(channel string) bool { return strings.HasPrefix(channel, "D") }
