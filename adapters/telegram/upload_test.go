package telegram

import (
	"bytes"
	"image"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/fake/faketelegram"
)

func made(t *testing.T, name string, content []byte) bot.Upload {
	path := filepath.Join(t.TempDir(), "stored")
	require.NoError(t, os.WriteFile(path, content, 0o600))
	return bot.Upload{Name: name, Path: path, Size: int64(len(content))}
}

func picture(t *testing.T, width, height int) []byte {
	var encoded bytes.Buffer
	require.NoError(t, png.Encode(&encoded, image.NewGray(image.Rect(0, 0, width, height))))
	return encoded.Bytes()
}

func TestAFileArrivesWholeInItsTopic(t *testing.T) {
	for _, want := range []faketelegram.File{
		{Kind: "document", Name: `三月 "报表".csv`, Data: []byte("a,b\n")},
		{Kind: "photo", Name: "chart.PNG", Data: picture(t, 40, 30)},
		{Kind: "document", Name: "strip.png", Data: picture(t, 300, 2)},
		{Kind: "document", Name: "broken.jpg", Data: []byte("no picture")},
	} {
		t.Run(want.Name, func(t *testing.T) {
			r := newRig(t)
			require.NoError(t, r.adapter.SendFile(t.Context(), bot.Address{Chat: toGroup.Chat, Thread: "7"}, made(t, want.Name, want.Data)))
			assert.Equal(t, &want, r.only(group).File)
			assert.Equal(t, 7, r.only(group).Topic)
		})
	}
}

func TestAFileFollowsAnUpgradedGroup(t *testing.T) {
	r := newRig(t)
	r.AddGroup(-5)
	r.Migrate(-5, group)
	require.NoError(t, r.adapter.SendFile(t.Context(), bot.Address{Chat: "-5"}, made(t, "a.txt", []byte("a"))))
	assert.Equal(t, "a.txt", r.only(group).File.Name)
}

func TestAFileThatTelegramWillNeverTakeIsExplained(t *testing.T) {
	r := sending(t)
	r.Fail("sendDocument",
		faketelegram.Fault{Code: http.StatusBadRequest, Description: "Bad Request: not enough rights to send documents to the chat"},
		faketelegram.Fault{Code: http.StatusRequestEntityTooLarge, Description: "Request Entity Too Large"})
	for _, c := range []struct {
		key  string
		file bot.Upload
	}{
		{"upload.empty", made(t, "a.txt", nil)},
		{"upload.too_big", bot.Upload{Name: "a.zip", Size: 50<<20 + 1}},
		{"upload.refused", made(t, "a.txt", []byte("a"))},
		{"upload.refused", made(t, "b.txt", []byte("b"))},
	} {
		err := r.adapter.SendFile(t.Context(), toAnn, c.file)
		require.ErrorIs(t, err, bot.ErrUndeliverable)
		assert.Equal(t, c.key, keyOf(err))
	}
	assert.Len(t, r.Calls("sendDocument"), 2)
}

func TestAnUploadThatMayYetWorkIsLeftToTheBot(t *testing.T) {
	r := sending(t)
	r.Fail("sendDocument", faketelegram.Dropped(), faketelegram.TooManyRequests(30))
	file := made(t, "a.txt", []byte("a"))

	err := r.adapter.SendFile(t.Context(), toAnn, file)
	require.Error(t, err)
	assert.NotErrorIs(t, err, bot.ErrUndeliverable)
	assert.NotContains(t, err.Error(), secret)

	var pause *bot.RetryAfter
	for range 2 {
		require.ErrorAs(t, r.adapter.SendFile(t.Context(), toAnn, file), &pause)
	}
	assert.Len(t, r.Calls("sendDocument"), 2, "nothing is sent during the pause")
}
