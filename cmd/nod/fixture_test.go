//go:build unix

package main_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/fake/faketelegram"
	"github.com/nod/nod/internal/fake/fakeweather"
)

// Each folder here holds what one version stored: its store's file, a backup, and the open card as Telegram showed it.
// They are never written again.
const fixtures = "testdata/stores"

// TestWriteFixture adds a folder: NOD_WRITE_FIXTURE=NAME go test ./cmd/nod -run WriteFixture
func TestWriteFixture(t *testing.T) {
	name := os.Getenv("NOD_WRITE_FIXTURE")
	if name == "" {
		t.Skip("NOD_WRITE_FIXTURE is not set")
	}
	h := newHome(t)
	const now = "2027-03-08T10:00:00+08:00"
	telegram := h.telegram()
	h.weatherAt(now)
	c := h.open(telegram, "--now", now)
	for _, text := range []string{
		"/remember 我对海鲜过敏", "/remind 每天中午12点 吃药", `/tool add_to_list {"list":"行李","items":"护照"}`,
		"/remember I keep bees in Zanzibar", "/remind at 11:30 water the ferns", `/tool add_to_list {"list":"shopping","items":"milk, eggs"}`,
		`/tool set_watch {"check":{"tool":"get_weather","args":{"place":"London"}},"condition":"rain"}`,
		"what's the weather in London", "save this as a routine called sky",
	} {
		c.ask(text)
	}
	h.ok("tool", "read_file", `{"path":"note.txt"}`, "--file", h.write("note.txt", "The key is in the shed."), "--now", now)
	require.Contains(t, c.ask("/tool send_email "+mailArgs("Lunch")).labels, "Send")
	said := telegram.BotMessages(telegramOwner)
	card, err := json.MarshalIndent(said[len(said)-1], "", "  ")
	require.NoError(t, err)
	require.Zero(t, c.process.signal(syscall.SIGTERM).status)

	folder, err := filepath.Abs(filepath.Join(fixtures, name))
	require.NoError(t, errors.Join(err, os.MkdirAll(fixtures, 0o755), os.Mkdir(folder, 0o755)))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "card.json"), card, 0o644))
	h.ok("backup", filepath.Join(folder, "backup.zip"), "--now", now)
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, err = io.WriteString(packer, h.stored()["nod.db"])
	require.NoError(t, errors.Join(err, packer.Close(), os.WriteFile(filepath.Join(folder, "nod.db.gz"), packed.Bytes(), 0o644)))
}

func TestWhatEarlierVersionsStoredStillWorks(t *testing.T) {
	folders, err := filepath.Glob(filepath.Join(fixtures, "*"))
	require.NoError(t, err)
	require.NotEmpty(t, folders)
	for _, folder := range folders {
		folder, err := filepath.Abs(folder)
		require.NoError(t, err)
		t.Run(filepath.Base(folder)+"/store", func(t *testing.T) {
			t.Parallel()
			h := newHome(t)
			packed, err := os.ReadFile(filepath.Join(folder, "nod.db.gz"))
			require.NoError(t, err)
			unpacker, err := gzip.NewReader(bytes.NewReader(packed))
			require.NoError(t, err)
			file, err := io.ReadAll(unpacker)
			require.NoError(t, err)
			h.write("data/nod.db", string(file))
			useFixture(h, folder)
		})
		t.Run(filepath.Base(folder)+"/backup", func(t *testing.T) {
			t.Parallel()
			h := newHome(t)
			h.ok("restore", filepath.Join(folder, "backup.zip"))
			useFixture(h, folder)
			assert.Contains(t, h.ok("tool", "read_file", `{"path":"note.txt"}`), "in the shed")
		})
	}
}

// weatherAt gives the home a forecast that starts at a time.
func (h *home) weatherAt(now string) {
	at, err := time.Parse(time.RFC3339, now)
	require.NoError(h.t, err)
	h.weather.Close()
	h.weather = fakeweather.New(func() time.Time { return at })
	h.env["NOD_WEATHER_FORECAST_URL"], h.env["NOD_WEATHER_GEOCODING_URL"] = h.weather.ForecastURL, h.weather.GeocodingURL
}

func useFixture(h *home, folder string) *conversation {
	const now, later = "2027-03-08T10:02:00+08:00", "2027-03-09T07:00:00+08:00"
	t, telegram := h.t, h.telegram()
	h.weatherAt(now)
	c := h.open(telegram, "--now", now)
	hears := func(texts ...string) {
		for _, text := range texts {
			eventually(t, text, func() bool {
				return slices.ContainsFunc(c.posts(), func(p post) bool { return strings.Contains(p.text, text) })
			})
		}
	}
	var card faketelegram.Message
	data, err := os.ReadFile(filepath.Join(folder, "card.json"))
	require.NoError(t, errors.Join(err, json.Unmarshal(data, &card)))
	_, err = telegram.Tap(telegram.owner(), card, "Send")
	require.NoError(t, err)
	hears("Sent to bo@example.org")
	require.Len(t, h.smtp.Messages(), 1)
	assert.Equal(t, "Lunch", h.smtp.Messages()[0].Subject)

	// The command line is the same person, and each of its answers comes alone.
	answer := func(args ...string) string { return h.ok(append(args, "--now", now)...) }
	assert.Regexp(t, "(?s)Zanzibar.*海鲜", answer("ask", "/memory"))
	assert.Regexp(t, "(?s)milk.*eggs", answer("tool", "show_list", `{"list":"shopping"}`))
	assert.Contains(t, answer("tool", "show_list", `{"list":"行李"}`), "护照")
	assert.Contains(t, answer("tool", "search_history", `{"about":"ferns"}`), "11:30")
	assert.Contains(t, answer("tool", "search_history", `{"about":"吃药"}`), "12")
	assert.Contains(t, answer("ask", "run sky for Paris"), "Paris")

	h.weather.SetRain("London", 95)
	c.restart(syscall.SIGTERM, "--now", later)
	hears("water the ferns", "吃药", "95%")
	return c
}
