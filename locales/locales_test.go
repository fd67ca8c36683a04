package locales

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTextsAreFilledAndCounted(t *testing.T) {
	assert.Equal(t, "There is no file at <a&b> {{.Path}}.", English.T("cli.no_file", "Path", "<a&b> {{.Path}}"))
	assert.Equal(t, "找不到文件 x。", Chinese.T("cli.no_file", "Path", "x"))
	assert.Equal(t, English.T("cli.no_text"), Lang("").T("cli.no_text"))
	assert.Equal(t, "One step finished.", English.T("run.progress", "Count", 1))
	assert.Equal(t, "0 steps finished.", English.T("run.progress", "Count", 0))
	assert.Contains(t, Chinese.T("run.progress", "Count", 1), "1")
}

func TestAnUnknownKeyIsReported(t *testing.T) {
	_, ok := Chinese.Lookup("no.such.key")
	assert.False(t, ok)
	assert.Equal(t, "no.such.key", Chinese.T("no.such.key"))
	assert.Empty(t, Words("no.such.key"))
}

func TestWordsComeFromEveryLanguage(t *testing.T) {
	assert.Subset(t, Words("spoken.stop"), []string{"stop", "never mind", "取消"})
}

func TestParse(t *testing.T) {
	for tag, want := range map[string]Lang{"en": English, "en_GB.UTF-8": English, "zh-hans": Chinese, "ZH_TW": Chinese, "fr": "", "C.UTF-8": "", "": ""} {
		got, ok := Parse(tag)
		assert.Equal(t, want, got, tag)
		assert.Equal(t, want != "", ok, tag)
	}
}

func TestDetect(t *testing.T) {
	for text, want := range map[string]Lang{
		"what's up":                   English,
		"好":                           Chinese,
		"weather in 北京":               English,
		"提醒我 review the pull request": Chinese,
		"email kim@example.org 说我今天晚点到":     Chinese,
		"https://example.org/a/long/way 看看": Chinese,
		"/remind 3pm 开会":                    Chinese,
		"/status":                           "",
		"kim@example.org":                   "",
		"12 * 7 👍":                          "",
		"":                                  "",
	} {
		got, ok := Detect(text)
		assert.Equal(t, want, got, text)
		assert.Equal(t, want != "", ok, text)
	}
}

func TestAnErrorShowsItsCauseOnlyToTheLog(t *testing.T) {
	cause := errors.New("ENOENT")
	err := fmt.Errorf("attach: %w", Fail(cause, "cli.no_file", "Path", "x"))
	assert.ErrorIs(t, err, cause)
	assert.EqualError(t, err, "attach: There is no file at x. (ENOENT)")
	text, ok := Chinese.Explain(err)
	assert.True(t, ok)
	assert.Equal(t, "找不到文件 x。", text)
	for _, other := range []error{cause, nil} {
		_, ok = Chinese.Explain(other)
		assert.False(t, ok)
	}
}
