package slack

import (
	"context"
	"errors"

	"github.com/slack-go/slack"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/locales"
)

// maxUploadMB is the most that Slack takes.
const maxUploadMB = 1000

// SendFile uploads a file and shares it. No file can be shown to one member of a channel, so an aside's goes to the DM.
func (a *Adapter) SendFile(ctx context.Context, to bot.Address, file bot.Upload) error {
	switch {
	case file.Size == 0:
		return errors.Join(bot.ErrUndeliverable, locales.Fail(nil, "upload.empty"))
	case file.Size > maxUploadMB<<20:
		return errors.Join(bot.ErrUndeliverable, locales.Fail(nil, "upload.too_big", "Limit", maxUploadMB, "Platform", "Slack"))
	}
	if user, ok := asideUser(to); ok {
		dm, _, _, err := a.api.OpenConversationContext(ctx, &slack.OpenConversationParameters{Users: []string{user}})
		if err != nil {
			return sendError(err)
		}
		to = bot.Address{Chat: dm.ID}
	}
	_, err := a.transfers.UploadFileContext(ctx, slack.UploadFileParameters{
		File: file.Path, FileSize: int(file.Size), Filename: file.Name, Title: file.Name, Channel: to.Chat, ThreadTimestamp: to.Thread,
	})
	switch {
	case err == nil:
		return nil
	case code(err) == "missing_scope":
		return errors.Join(bot.ErrUndeliverable, locales.Fail(err, "upload.slack_scope"))
	}
	if err = sendError(err); errors.Is(err, bot.ErrUndeliverable) {
		return locales.Fail(err, "upload.refused", "Platform", "Slack")
	}
	return err
}
