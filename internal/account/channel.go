package account

import (
	"net/url"
	"strings"
)

// ChannelOwner returns the Caller.Owner of a channel that the settings name as "platform:id".
func ChannelOwner(channel string) string {
	platform, chat, _ := strings.Cut(channel, ":")
	return channelPrefix + platform + ":" + url.QueryEscape(chat) + ":"
}
