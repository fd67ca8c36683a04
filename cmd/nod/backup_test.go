//go:build unix

package main_test

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// cramped starts a command for which every file is full after its first block.
func (h *home) cramped(args ...string) *process {
	p := h.command(args...)
	p.Path, p.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -f 1; exec "$@"`, "sh"}, p.Args...)
	return p.start()
}

func TestABackupOfARunningBotRestores(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.write("data/.env", "NOD_LOG_LEVEL=info\n")
	c := h.open(h.telegram())
	c.ask("/remember I keep bees")
	h.ok("tool", "read_file", `{"path":"note.txt"}`, "--file", h.write("note.txt", "The key is in the shed."))
	assert.Regexp(t, `(?s)^Backed up to nod.zip .*It holds \.env`, h.ok("backup", "nod.zip"))
	assert.NotContains(t, h.ok("backup", "bare.zip", "--no-secrets"), ".env")
	c.ask("/remember I row on Sundays")

	assert.Contains(t, h.ok("restore", "nod.zip", "--check"), "is whole")
	assert.Contains(t, h.fails("restore", "nod.zip"), "Stop it")
	require.Zero(t, c.process.signal(syscall.SIGTERM).status)
	before := h.stored()
	whole, err := os.ReadFile(filepath.Join(h.dir, "nod.zip"))
	require.NoError(t, err)
	assert.Contains(t, h.fails("restore", h.write("cut.zip", string(whole[:len(whole)/2]))), "damaged or incomplete")
	assert.Contains(t, h.fails("restore", "note.txt"), "was not made by")
	assert.Contains(t, h.fails("backup", "note.txt"), "is not a backup")
	require.True(t, maps.Equal(before, h.stored()))

	aside := regexp.MustCompile(`before is in (.*)\. Delete`).FindStringSubmatch(h.ok("restore", "nod.zip"))
	require.Len(t, aside, 2)
	memory := h.ok("ask", "/memory")
	assert.Contains(t, memory, "bees")
	assert.NotContains(t, memory, "Sundays")
	assert.Contains(t, h.ok("tool", "read_file", `{"path":"note.txt"}`), "in the shed")
	h.env["NOD_DATA_DIR"] = aside[1]
	assert.Contains(t, h.ok("ask", "/memory"), "Sundays")
}

func TestAFullDiskIsNamedAndChangesNothing(t *testing.T) {
	for lang, says := range map[string]string{"en": "is full|no room", "zh": "磁盘"} {
		t.Run(lang, func(t *testing.T) {
			t.Parallel()
			h := newHome(t)
			h.env["NOD_LANGUAGE"] = lang
			refused := func(args ...string) {
				got := h.cramped(args...).result()
				assert.Equal(t, 1, got.status, args)
				assert.Regexp(t, says, got.stderr, args)
			}
			refused("ask", "/help")
			assert.Empty(t, h.stored())
			h.ok("ask", "/remember I keep bees")
			h.ok("backup", "nod.zip")
			before := h.stored()
			refused("ask", "/remember I row")
			refused("backup", "nod.zip")
			refused("restore", "nod.zip")
			assert.Equal(t, 1, h.cramped("erase").result().status)
			assert.True(t, maps.Equal(before, h.stored()), slices.Collect(maps.Keys(h.stored())))
			h.ok("restore", "nod.zip", "--check")

			c := &conversation{home: h, surface: h.telegram()}
			c.process = h.cramped("serve")
			assert.Contains(t, c.ask("/remember I sail").text, "is full", "in the language that the owner last wrote in")
			assert.Regexp(t, says, h.fails("ask", "/help"))
			c.restart(syscall.SIGTERM)
			assert.Contains(t, c.next().text, "sail", "the message waited at Telegram")
		})
	}
}

func TestADamagedOrNewerStoreIsNamedLeftAloneAndRestoredOver(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.ok("ask", "/remember I keep bees")
	h.ok("backup", "nod.zip")
	whole := h.stored()["nod.db"]
	for _, c := range []struct{ file, en, zh string }{
		{whole[:3*os.Getpagesize()], "is damaged.*nod restore", "已损坏.*nod restore"},
		{string(bytes.ReplaceAll([]byte(whole), []byte("version1"), []byte("version9"))), "newer Nod", "更新版本"},
	} {
		h.write("data/nod.db", c.file)
		h.env["NOD_LANGUAGE"] = "zh"
		assert.Regexp(t, c.zh, h.fails("backup", "nod.zip"))
		h.env["NOD_LANGUAGE"] = "en"
		assert.Regexp(t, c.en, h.fails("ask", "/help"))
		require.True(t, c.file == h.stored()["nod.db"])
		h.ok("restore", "nod.zip")
		assert.Contains(t, h.ok("ask", "/memory"), "bees")
	}
}

func TestErasingLeavesNothingOfABill(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	bill := h.write("may.csv", "Date,Description,Amount\n2026-05-02,Quokka Coffee,-4.50\n2026-05-03,Quokka Coffee,-5.50\n")
	assert.Contains(t, h.ok("tool", "summarize_bill", "{}", "--file", bill), "10")
	h.ok("ask", "/forget everything", "--yes")
	h.ok("erase")
	for name, content := range h.stored() {
		for _, trace := range []string{"Quokka", "may.csv"} {
			assert.False(t, strings.Contains(name+content, trace), "%s holds %s", name, trace)
		}
	}
}
