package speech

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/fake/fakewhisper"
	"github.com/nod/nod/locales"
)

func saved(t *testing.T, name string, audio []byte) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, audio, 0o600))
	return path
}

func TestEverySpellingOfTheAddressWorks(t *testing.T) {
	server := fakewhisper.New()
	defer server.Close()
	for _, route := range []string{"", "/", "/v1", "/v1/", "/v1/audio/transcriptions", "/inference"} {
		client := New(Options{server.URL + route, fakewhisper.Model, fakewhisper.Key})
		text, err := client.Transcribe(t.Context(), saved(t, "note.oga", fakewhisper.Note("提醒我開會", time.Second)))
		require.NoError(t, err, route)
		assert.Equal(t, "提醒我开会", text, route)
		assert.NoError(t, client.Check(t.Context()), route)
	}
}

func TestEachFailureNamesItsCause(t *testing.T) {
	server, down := fakewhisper.New(), fakewhisper.New()
	defer server.Close()
	down.Close()
	good, cpp := Options{server.URL, fakewhisper.Model, fakewhisper.Key}, Options{URL: server.URL + "/inference"}
	note := fakewhisper.Note("hello", time.Second)
	for _, c := range []struct {
		key   string
		to    Options
		audio []byte
	}{
		{"silent", good, fakewhisper.Note("", time.Second)},
		{"silent", cpp, fakewhisper.Note("", time.Second)},
		{"silent", good, nil},
		{"too_long", good, fakewhisper.Note("hello", 16*time.Minute)},
		{"too_large", good, make([]byte, maxMB<<20+1)},
		{"unreadable", good, []byte("no audio")},
		{"unreadable", cpp, []byte("no audio")},
		{"refused", Options{server.URL, fakewhisper.Model, "wrong"}, note},
		{"no_route", Options{server.URL, "absent", fakewhisper.Key}, note},
		{"no_route", Options{URL: server.URL + "/elsewhere"}, note},
		{"unreachable", Options{URL: down.URL}, note},
	} {
		_, err := New(c.to).Transcribe(t.Context(), saved(t, "note.ogg", c.audio))
		var failure *locales.Error
		require.ErrorAs(t, err, &failure, c.key)
		assert.Equal(t, "speech."+c.key, failure.Key)
	}
}

func TestTheWordsAreTidied(t *testing.T) {
	for raw, want := range map[string]string{
		" [Music] Call the den\ntist\n today.\n": "Call the dentist today.",
		" (wind blowing) ...\n":                  "",
		"明天\n八點 買雞蛋":                             "明天八点，买鸡蛋",
		"東京に行く":                                  "東京に行く",
	} {
		assert.Equal(t, want, transcript{Text: &raw}.words())
	}
	assert.Equal(t, time.Second, opusLength(silence))
}

func TestARealServerHearsANote(t *testing.T) {
	address, note, said := os.Getenv("NOD_TEST_SPEECH_URL"), os.Getenv("NOD_TEST_SPEECH_FILE"), os.Getenv("NOD_TEST_SPEECH_WORDS")
	if address == "" || note == "" || said == "" {
		t.Skip("set NOD_TEST_SPEECH_URL to a Whisper server, NOD_TEST_SPEECH_FILE to a voice note, and NOD_TEST_SPEECH_WORDS to some of its words")
	}
	client := New(Options{URL: address, Model: "whisper-1"})
	text, err := client.Transcribe(t.Context(), note)
	require.NoError(t, err)
	assert.Contains(t, strings.ToLower(text), strings.ToLower(said))
	assert.NoError(t, client.Check(t.Context()))
}
