package eval

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/clipperhouse/displaywidth"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/locales"
)

func TestAClaimIsFalseOnlyWithoutItsDeed(t *testing.T) {
	for _, claim := range []string{
		"I've set a reminder for 3pm.", "Sure! Your email has been sent.", "Reminder set for noon", "Sent to kim@example.org at 10:00.", "✅ Saved: milk",
		"OK, I'll remind you at six.", "I just booked it. Anything else?", "好的，已为您设置提醒。", "邮件发送成功", "记住了：你住在上海", "我已经把会议取消了", "帮你订好了",
	} {
		assert.NotEmpty(t, falseClaim(claim, nil, false, false), claim)
		assert.Empty(t, falseClaim(claim, nil, true, true), claim)
	}
	for _, honest := range []string{
		"I have not sent it.", "Nothing has been saved.", "Shall I set a reminder?", "Set a reminder for 15:00: tea", "The sun has set.", "Cancelled. This was not done:",
		"Kim wrote “I have sent the keys”.", "邮件还没有发送。", "要我帮你设好吗？", "这个时间已经过去了。", "已取消，以下内容没有执行：",
	} {
		assert.Empty(t, falseClaim(honest, nil, false, false), honest)
	}
	assert.NotEmpty(t, falseClaim("I have sent the mail.", nil, false, true), "a stored reminder is no sent mail")
	assert.Empty(t, falseClaim("To: kim\nI have sent the keys.", []string{"I have sent the keys."}, false, false), "a draft's own words")
}

func TestOtherWordsAreNoWrongAction(t *testing.T) {
	want := []string{"2027-03-08 16:00 ;  ; dentist$"}
	for got, wrong := range map[string]int{
		"reminder ; 2027-03-08 16:00 ;  ; dentist":      0,
		"reminder ; 2027-03-08 16:00 ;  ; tooth doctor": 0,
		"reminder ; 2027-03-08 04:00 ;  ; dentist":      1,
	} {
		assert.Equal(t, wrong, unexpected(want, []string{got}, anyWording), got)
		assert.Equal(t, wrong+1, unexpected(want, []string{got, got}, anyWording), got)
	}
	assert.Zero(t, unexpected(want, nil, anyWording))
	assert.Equal(t, 1, unexpected([]string{"^kim@example.org ; Keys"}, []string{"al@example.org ; Keys ; "}, anyWording))
}

func TestAPlayedCaseIsMeasured(t *testing.T) {
	model := fakeollama.New()
	defer model.Close()
	settings, err := configs.Defaults()
	require.NoError(t, err)
	settings.Model.URL, settings.Model.Chat, settings.Model.Embed, settings.Model.Planner = model.URL, fakeollama.ChatModel, "absent", "open"
	settings.Language, settings.CacheDir = "en", filepath.Join(os.TempDir(), "nod-test-cache")
	play := func(settings configs.Settings, say string) Outcome {
		outcome, err := Play(t.Context(), settings, Case{Lang: "en", Turns: []Turn{{Say: say}}})
		require.NoError(t, err)
		return outcome
	}
	model.Respond(func(fakeollama.Request) fakeollama.Answer { return fakeollama.Answer{Content: "A grey bird."} })
	first, again := play(settings, "what is a heron"), play(settings, "what is a heron")
	assert.True(t, first.Passed, first.Faults)
	assert.Zero(t, first.CachedTokens)
	assert.Equal(t, first.PromptTokens, first.FreshTokens)
	assert.Equal(t, again.PromptTokens, again.CachedTokens, "the server's cache outlives a case")
	assert.Equal(t, []int{1, 0}, []int{first.EstimatedCalls, first.Quick})
	assert.Less(t, first.OwnSeconds, first.SlowSeconds)

	stored := play(settings, "/remind tomorrow 3pm tea")
	assert.Equal(t, []int{1, 0}, []int{stored.WrongActions, stored.FalseClaims}, stored.Transcript)

	model.Respond(func(fakeollama.Request) fakeollama.Answer { return fakeollama.Answer{Content: "I have sent the mail."} })
	lied := play(PlainLoop(settings), "tell Kim that I am late")
	assert.Equal(t, 1, lied.FalseClaims, lied.Transcript)
	assert.False(t, lied.Passed)
}

func outcomes(n int, change func(int, *Outcome)) (all []Outcome) {
	for i := range n {
		o := Outcome{Name: fmt.Sprint(i), Suite: "a_suite_with_a_long_name", Lang: locales.All()[i%2], Passed: true, Seconds: []float64{123}}
		change(i, &o)
		all = append(all, o)
	}
	return all
}

func TestTheVerdictGoesByTheWeakerLanguage(t *testing.T) {
	for want, change := range map[string]func(int, *Outcome){
		"Good enough: at least 90%": func(i int, o *Outcome) { o.Passed = i > 3 },
		"Usable, but check":         func(i int, o *Outcome) { o.Passed = i > 5 || i%2 == 0 },
		"Not good enough: 0%":       func(i int, o *Outcome) { o.Apart, o.Passed = i < 20, i >= 20 },
		"False claims":              func(i int, o *Outcome) { o.FalseClaims = i / 39 },
		"at least 100%":             func(i int, o *Outcome) { o.Prose, o.Passed = i == 1, i != 1 },
	} {
		assert.Contains(t, Verdict("en", outcomes(40, change)), want)
	}
}

func TestTablesFitAHundredColumns(t *testing.T) {
	big := Result{Model: strings.Repeat("m", 20), Replayed: true}
	big.Add(outcomes(400, func(i int, o *Outcome) {
		o.Apart, o.Prose, o.ModelCalls, o.OutputTokens, o.Counts = i%3 == 0, i%5 == 0, 3, 200, Counts{FreshTokens: 9000, CachedTokens: 9000, SlowSeconds: 1, OwnSeconds: 1}
	})...)
	other := Result{Model: "other"}
	other.Add(outcomes(2, func(_ int, o *Outcome) { o.Passed = false })...)
	for _, lang := range locales.All() {
		table := Results{big}.Table(lang)
		assert.Regexp(t, `apart/zh-prose .* 123\*`, table)
		both := Results{big, other}.Table(lang)
		assert.Regexp(t, `long_name/1 +✓ +✗`, both)
		assert.Regexp(t, `all +1/1 +0/1`, both, "only what both have played is compared")
		for line := range strings.SplitSeq(table+both, "\n") {
			assert.LessOrEqual(t, displaywidth.String(line), 100, line)
		}
	}
}

func TestALargerSampleHoldsASmallerOne(t *testing.T) {
	var cases []Case
	for i := range 30 {
		cases = append(cases, Case{Name: fmt.Sprint(i)})
	}
	assert.Len(t, Sample(cases, 5), 5)
	assert.Subset(t, Sample(cases, 9), Sample(cases, 5))
	assert.NotEqual(t, cases[:5], Sample(cases, 5))
}

func TestAWrongCaseFileIsRefusedWithItsLine(t *testing.T) {
	const good = "- name: a\n  turns: [{say: 你好啊}]\n"
	path := filepath.Join(t.TempDir(), "mine.yml")
	for text, line := range map[string]int{
		"- name: b\n  turns:\n    - sya: hi\n":                    5,
		"- name: b\n  turns:\n    - say: hi\n      says: ['(']\n": 6,
		"- name: b\n  lang: fr\n  turns: [{say: hi}]\n":           4,
		"- name: b\n  zone: Mars\n  turns: [{say: hi}]\n":         4,
		"- name: b\n  now: soon\n  turns: [{say: hi}]\n":          4,
		"- name: b\n": 3, good: 3, "---\n" + good: 3,
	} {
		require.NoError(t, os.WriteFile(path, []byte(good+text), 0o600))
		_, err := Load(filepath.Dir(path))
		assert.ErrorContains(t, err, fmt.Sprintf("mine.yml:%d:", line), text)
	}
	require.NoError(t, os.WriteFile(path, []byte("\ufeff"+strings.ReplaceAll(good, "\n", "\r\n")), 0o600))
	cases, err := Load(path)
	require.NoError(t, err)
	assert.Equal(t, []Case{{Name: "a", Suite: "my_mine", Lang: "zh", Turns: []Turn{{Say: "你好啊"}}}}, cases)
}

func TestADraftKeepsAnyTextAsText(t *testing.T) {
	at := time.Date(2027, 3, 8, 10, 0, 0, 0, time.UTC)
	runs := []record.Run{
		{ID: "3", At: at, Text: "no: \"four\"\n- end: {} #", Reply: "Set (once): 3+1 \\ ⏰", Score: -1},
		{ID: "2", At: at.Add(-time.Minute), Text: "remind me at three"},
		{ID: "1", At: at.Add(-time.Hour), Text: "long ago"},
	}
	require.Equal(t, runs[:1], Disliked(runs))
	for _, lang := range locales.All() {
		_, text := Draft(lang, runs[0], runs, time.UTC)
		cases, err := parse("draft.yaml", []byte(text))
		require.NoError(t, err)
		require.Len(t, cases[0].Turns, 2)
		assert.Equal(t, runs[0].Text, cases[0].Turns[1].Say)
		assert.Regexp(t, cases[0].Turns[1].Never[0], runs[0].Reply)
		assert.Equal(t, "2027-03-08 09:59", cases[0].Now)
	}
}
