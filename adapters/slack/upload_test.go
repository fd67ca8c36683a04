package slack_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/fake/fakeslack"
)

func table(t *testing.T) bot.Upload {
	path := filepath.Join(t.TempDir(), "stored")
	require.NoError(t, os.WriteFile(path, []byte("a,b"), 0o600))
	return bot.Upload{Name: "报表.csv", Path: path, Size: 3}
}

func TestAFileArrivesWholeInItsThreadAndIsNoInput(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	for _, channel := range []string{team, annDM} {
		thread := string(w.send(bot.Outgoing{To: bot.Address{Chat: channel}, Text: "Here it is."}))

		require.NoError(t, w.adapter.SendFile(w.ctx, bot.Address{Chat: channel, Thread: thread}, table(t)))

		m := w.BotMessages(channel)[1]
		assert.Equal(t, thread, m.Thread)
		assert.Equal(t, []fakeslack.File{{Name: "报表.csv", Content: []byte("a,b")}}, m.Files)
	}
	w.quiet()
}

func TestTheFileOfASlashCommandStaysOutOfTheChannel(t *testing.T) {
	w := newWorkspace(t).listen(nil)

	require.NoError(t, w.adapter.SendFile(w.ctx, w.slash(team, "export").From, table(t)))

	assert.Len(t, w.only(annDM).Files, 1)
	assert.Empty(t, w.BotMessages(team))
}

func TestAFileThatSlackWillNeverTakeIsExplained(t *testing.T) {
	w := newWorkspace(t)
	refused := func(file bot.Upload, cure string) {
		t.Helper()
		err := w.adapter.SendFile(w.ctx, toTeam(), file)
		require.ErrorIs(t, err, bot.ErrUndeliverable)
		assertExplains(t, err, cure)
	}
	refused(bot.Upload{Name: "a.zip", Size: 2 << 30}, "1000 MB")
	w.Fail("files.getUploadURLExternal", fakeslack.Failure{Error: "file_uploads_disabled"})
	refused(table(t), "Slack")
	w.RemoveScope("files:write")
	refused(table(t), "files:write")
	assert.Empty(t, w.BotMessages(team))
}

func TestAnUploadThatFailsAtAnyStepArrivesOnceWhenTriedAgain(t *testing.T) {
	w := newWorkspace(t)
	for _, step := range []string{"files.getUploadURLExternal", fakeslack.UploadURL, "files.completeUploadExternal"} {
		w.Fail(step, fakeslack.Failure{Status: 502}, fakeslack.Failure{RetryAfter: 3 * time.Second})

		err := w.adapter.SendFile(w.ctx, toTeam(), table(t))
		require.Error(t, err, step)
		assert.NotErrorIs(t, err, bot.ErrUndeliverable, step)
		assert.Equal(t, &bot.RetryAfter{Wait: 3 * time.Second}, w.adapter.SendFile(w.ctx, toTeam(), table(t)), step)
	}
	require.NoError(t, w.adapter.SendFile(w.ctx, toTeam(), table(t)))
	assert.Len(t, w.only(team).Files, 1)
}
