//go:build unix

package main_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// commands has a correct line for each command that reads the settings.
var commands = [][]string{{}, {"serve"}, {"chat"}, {"doctor"}, {"ask", "/status"}, {"tool", "calculate", `{"expression":"1"}`}}

func TestWrongUsageExitsWith2AndSaysWhy(t *testing.T) {
	h := newHome(t)
	for _, c := range []struct {
		args []string
		says string
	}{
		{[]string{"bogus"}, "`nod --help`"},
		{[]string{"ask", "--bogus", "hi"}, "`nod ask --help`"},
		{[]string{"ask", "-5 + 3"}, "Put -- before"},
		{[]string{"ask"}, "The message is empty"},
		{[]string{"ask", " ", "--json"}, "The message is empty"},
		{[]string{"ask", "hi", "--file", "absent.csv"}, "no file at absent.csv"},
		{[]string{"ask", "hi", "--file", "."}, "no file at ."},
		{[]string{"tool"}, "`nod tool --help`"},
		{[]string{"tool", "calculate", "{", "--json"}, "not JSON"},
		{[]string{"tool", "calculate", "{}", "{}"}, "`nod tool --help`"},
		{[]string{"tool", "teleport", "{}", "--json"}, "There are: get_weather"},
		{[]string{"serve"}, "NOD_TELEGRAM_TOKEN"},
		{[]string{"chat", "extra"}, "`nod chat --help`"},
		{[]string{"version", "extra"}, "`nod version --help`"},
		{[]string{"ask", "/status", "--now", "9999-01-01T00:00:00Z"}, "RFC 3339"},
	} {
		got := h.run(c.args...)
		assert.Equal(t, 2, got.status, c.args)
		assert.Contains(t, got.stderr, c.says, c.args)
		assert.Empty(t, got.stdout, c.args)
	}
}

func TestEveryCommandTakesConfigAndNowOnEitherSide(t *testing.T) {
	h := newHome(t)
	bad := h.write("bad.yaml", "language: klingon\n")
	for _, c := range []struct{ flag, value, says string }{
		{"--config", bad, "language cannot be “klingon” (" + bad + ":1). Use en"},
		{"--config", "absent.yaml", "absent.yaml does not exist"},
		{"--now", "tomorrow", "RFC 3339"},
	} {
		flag := []string{c.flag, c.value}
		for _, command := range commands {
			for _, args := range [][]string{slices.Concat(flag, command), slices.Concat(command, flag)} {
				got := h.run(args...)
				assert.Equal(t, 2, got.status, args)
				assert.Contains(t, got.stderr, c.says, args)
			}
		}
	}
}

func TestConfigAndNowTakeEffect(t *testing.T) {
	h := newHome(t)
	delete(h.env, "NOD_TIMEZONE")
	flags := []string{"--config", h.write("other.yaml", "timezone: Asia/Tokyo\n"), "--now", "2027-03-08T10:00:00Z"}
	for _, command := range [][]string{{}, {"chat"}, {"ask", "/status"}, {"tool", "show_status"}} {
		for _, args := range [][]string{slices.Concat(flags, command), slices.Concat(command, flags)} {
			got := h.pipe("/status\n", args...)
			assert.Zero(t, got.status, args)
			assert.Contains(t, got.stdout, "2027-03-08 19:00 (Asia/Tokyo)", args)
		}
	}
	assert.Contains(t, h.run(append(flags, "doctor")...).stdout, "Asia/Tokyo")
	assert.Contains(t, h.open(h.telegram(), flags...).ask("/status").text, "2027-03-08 19:00 (Asia/Tokyo)")
}

func TestVersionAndHelpWorkWhateverTheSettings(t *testing.T) {
	h := newHome(t)
	h.env["NOD_TIMEZONE"] = "Mars"
	for _, args := range [][]string{{"version"}, {"version", "--config", "absent.yaml"}, {"--now", "2027-03-08T10:00:00Z", "version"}} {
		got := h.run(args...)
		assert.Zero(t, got.status)
		assert.Regexp(t, `^nod \S+\n$`, got.stdout)
	}
	for _, args := range [][]string{{"--help"}, {"help"}} {
		got := h.run(args...)
		assert.Zero(t, got.status)
		for _, word := range strings.Fields("serve chat ask tool doctor version --config --now") {
			assert.Contains(t, got.stdout, "  "+word+" ")
		}
	}
	assert.NoDirExists(t, h.env["NOD_DATA_DIR"])
}

func TestHelpAndErrorsFollowTheLanguage(t *testing.T) {
	h := newHome(t)
	h.env["LANG"] = "zh_CN.UTF-8"
	for _, args := range [][]string{{"--help"}, {"ask", "--help"}} {
		help := h.run(args...).stdout
		assert.Contains(t, help, "用法：")
		assert.NotRegexp(t, `[A-Za-z]+ [a-z]+ [a-z]+ [a-z]+|Flags|Commands`, help)
	}
	assert.Contains(t, h.run("ask").stderr, "消息是空的")
	assert.Contains(t, h.run("bogus").stderr, "命令写法有误")
}

func TestAnUnknownSettingIsNamedAndIgnored(t *testing.T) {
	h := newHome(t)
	h.write(filepath.Join("data", "nod.yaml"), "timezon: Asia/Tokyo\n")
	got := h.run("tool", "calculate", `{"expression":"6*7"}`)
	require.Zero(t, got.status)
	assert.Contains(t, got.stdout, "42")
	assert.Contains(t, got.stderr, "Did you mean timezone?")
}
