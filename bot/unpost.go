package bot

import (
	"errors"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/store"
)

// Unpost deletes what is stored about the delivery of a run's message. The message stays on its platform.
func Unpost(tx store.Tx, run agent.Run, message agent.Message) (err error) {
	platform, _ := addressOf(run.Conversation)
	keys := []string{message.Key, message.Key + "/joined"}
	for _, file := range message.Files {
		keys, err = append(keys, uploadKey(message.Key, file)), errors.Join(err, tx.Delete(uploadKey(message.Key, file)))
	}
	for _, key := range keys {
		sent, posted, readErr := store.Get[post](tx, sentKey(key))
		if err = errors.Join(err, readErr); posted {
			err = errors.Join(err, tx.Delete(sentKey(key)), tx.Delete(postKey(platform, sent.At.Chat, sent.ID)))
		}
	}
	return err
}
