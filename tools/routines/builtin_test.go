package routines_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/fake/fakeimap"
	"github.com/nod/nod/internal/stage/stagetest"
)

func TestTheBriefingIsOneMessageThatLeavesOutWhatIsNotConnected(t *testing.T) {
	r := stagetest.New(t, stagetest.With(func(o *app.Options) { o.Settings.Mail = configs.Mail{} }))
	for range 7 {
		r.Say(`/tool set_reminder {"when":"today at 23:00","text":"` + strings.Repeat("长", 70) + `"}`)
	}
	before := len(r.Chat.Shown())
	r.Say("/routines briefing")
	shown := r.Chat.Shown()[before:]
	require.Len(t, shown, 1)
	assert.Regexp(t, `(?s)where you live.*📅.*⏰ 23:00 长{60}…\n.*and 2 more$`, shown[0].Text)
	assert.NotContains(t, r.Say("/routines").Text(), "Inbox digest")
}

func TestABriefingSaysWhichPartFailed(t *testing.T) {
	r := stagetest.New(t)
	r.Say("I live in London")
	r.Deliver(fakeimap.Mail{From: "Omar <omar@example.org>", Subject: "Contract ${me.city}", Body: "Does it work for you?"})
	r.Weather.Close()
	last := r.Say("/routines morning_briefing").Last()
	assert.Regexp(t, `(?s)1\. Omar · Contract \$\{me.city}.*⚠️ Weather: \w`, last.Text)
	assert.Contains(t, r.Tap(last, "Read 1").Text(), "Does it work")
}

func TestRoutinesWithNothingToWorkOnSaySo(t *testing.T) {
	r := stagetest.New(t)
	assert.Contains(t, r.Say("/routines inbox digest").Last().Text, "unread")
	assert.NotContains(t, r.Say("/routines expenses").Last().Text, "✅")
	assert.Empty(t, r.SMTP.Messages())
}

func TestWhatCameDueWhileOffIsOneMessage(t *testing.T) {
	r := stagetest.New(t)
	r.Say(`/tool schedule_task {"when":"every day at 7:30","request":[{"tool":"morning_briefing"}]}`)
	r.Say(`/tool set_reminder {"when":"tomorrow at 8am","text":"feed the cat"}`)
	r.Say(`/tool set_reminder {"when":"tomorrow at 8:30am","text":"call Kim"}`)
	before := len(r.Chat.Shown())
	r.Restart(24 * time.Hour)
	shown := r.Chat.Shown()[before:]
	require.Len(t, shown, 1)
	assert.Regexp(t, `(?s)^I was offline.*feed the cat\nLate.*call Kim.*Morning briefing.*📅`, shown[0].Text)
	assert.Equal(t, []string{"Done · ⏰ feed the cat", "Done · ⏰ call Kim"}, shown[0].Labels())

	assert.Contains(t, r.Tap(shown[0], "Done · ⏰ call").Text(), "call Kim")
	assert.Equal(t, shown[0].Text, r.Now(shown[0]).Text)
	assert.Empty(t, r.Restart(time.Minute).Text())
}

func TestAListOfSitesStaysOneRequest(t *testing.T) {
	r := stagetest.New(t)
	card := r.Say("run the site report routine on http://a.example.com and http://b.example.com").Last()
	r.Tap(card, "Send")
	require.Len(t, r.SMTP.Messages(), 1)
	assert.Regexp(t, `(?s)a\.example\.com.*b\.example\.com|b\.example\.com.*a\.example\.com`, r.SMTP.Messages()[0].Body)
}

func TestAScheduledSiteReportIsApprovedWhenItIsSet(t *testing.T) {
	r := stagetest.New(t)
	card := r.Say(`/tool schedule_task {"when":"every day at 9","request":[{"tool":"site_report","args":{"to":"kim@example.org","urls":["a.example.com"]}}]}`).Last()
	r.Tap(card, card.Labels()[0])
	r.Wait(24 * time.Hour)
	assert.Len(t, r.SMTP.Messages(), 1)
}

func TestTheManualsRoutineRunsAndAWrongOneIsReported(t *testing.T) {
	manual, err := os.ReadFile("../../docs/routines.md")
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "rain.yaml"), regexp.MustCompile("(?s)```yaml\n(.*?)```").FindSubmatch(manual)[1], 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "wrong.yaml"), []byte("name: wrong\ndescription: Fail.\nsteps:\n  - tool: get_wether\n"), 0o600))
	r := stagetest.New(t, stagetest.With(func(o *app.Options) { o.Settings.Routines.Folder = dir }))
	const cause = "wrong.yaml:4: there is no tool “get_wether”. Did you mean get_weather?"

	list := r.Say("/routines").Last()
	assert.Contains(t, list.Text, cause)
	assert.Contains(t, list.Text, "1 file was left out", "the built-in ones load")
	assert.Equal(t, "Which city?", r.Tap(list, "Rain check").Last().Text)
	assert.Regexp(t, "London.*Tomorrow", r.Tap(r.Say("London").Last(), "Tomorrow").Text())

	var found string
	for _, finding := range app.Examine(t.Context(), r.Options.Settings) {
		found += finding.String() + "\n"
	}
	assert.Contains(t, found, cause)
	assert.Contains(t, found, "Routines: 1 of your own")
}
