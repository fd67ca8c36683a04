package web_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
)

func TestUsersTextStaysText(t *testing.T) {
	const markup = `<img src=x onerror=alert(1)><script>alert(2)</script>`
	s := open(t, stagetest.OpenPlanner)
	s.Model.Queue(stagetest.Says("See [this](javascript:alert(3)) and `" + markup + "` for more."))
	s.say("explain "+markup, "for more")
	s.Say("/remember " + markup)
	s.Say("/remind tomorrow at 9 " + markup)
	s.Say(strings.Replace(mail, "Lunch", markup, 1))
	guest := stage.Direct(stage.Guest, "/help")
	guest.Sender.Name = markup
	s.Tell(guest)
	paths := append([]string{"/runs?tool=%22%3E%3Cimg+src%3Dx%3E"}, pages[1:]...)
	for _, m := range regexp.MustCompile(`href="(/runs/\w+)"`).FindAllStringSubmatch(s.get("/runs"), -1) {
		paths = append(paths, m[1])
	}
	require.Len(t, paths, len(pages)+5)
	for _, path := range paths {
		body := s.get(path)
		assert.Contains(t, body, "&lt;img src=x", path)
		assert.NotRegexp(t, `<img|<script>|href="javascript`, body, path)
	}
}

func TestOtherPeoplesContentIsOnNoPage(t *testing.T) {
	s := open(t, stagetest.OpenPlanner)
	s.Model.Queue(stagetest.Calls("send_email", `{"to":"kim@example.org","subject":"walrus","body":"walrus"}`), stagetest.Says("A walrus is large."))
	paths := pages
	for _, text := range []string{"/remember I own a walrus", "/remind tomorrow at 9 feed the walrus", "mail kim@example.org about the walrus"} {
		run := s.Tell(stage.Direct(stage.Guest, text)).Run
		paths = append(paths, "/runs/"+run, "/cards?after="+run)
	}
	run := s.Tell(stage.InChannel("team", stage.Guest, "how big is a walrus")).Run
	for _, path := range append(paths, "/runs/"+run) {
		assert.NotContains(t, s.get(path), "walrus", path)
	}
	assert.Regexp(t, `(?s)Ben.*set_reminder`, s.get("/runs"))
	assert.Regexp(t, `(?s)Ben.*schedules: 1`, s.get("/people"))
}

func TestARunShowsItsPromptsCallsAndApprover(t *testing.T) {
	s := open(t, stagetest.OpenPlanner)
	s.Model.Queue(stagetest.Calls("send_email", `{"to":"bo@example.org","subject":"Lunch","body":"At noon."}`), stagetest.Says("Anything else?"))
	card := s.Say("mail bo@example.org about lunch at noon")
	s.Tap(card.Last(), "Send")
	assert.Regexp(t, `(?s)Received.*about lunch.*Model.*tokens in.*Prompt.*system.*Prepared.*&#34;subject&#34;.*Approved.*You.*Finished.*Ended`, s.get("/runs/"+card.Run))
	assert.Contains(t, s.get("/runs?tool=send_email&status=done"), card.Run)
	assert.NotContains(t, s.get("/runs?status=failed"), card.Run)
	for _, path := range []string{"/runs/none", "/runs?before=x", "/chat/file?path=nod.db"} {
		status, _ := s.do(s.request(http.MethodGet, path))
		assert.Equal(t, http.StatusNotFound, status, path)
	}
}

func TestSchedulesAndMemoriesCanBeRemoved(t *testing.T) {
	s := open(t)
	s.Say("/remind tomorrow at 9 water the ferns")
	fact := s.Say("/remember I keep bees in Zanzibar")
	s.post("/remove", "page", "schedules", "button", s.button(s.get("/schedules"), "Cancel"))
	assert.Empty(t, s.Scheduled())
	s.post("/remove", "page", "memories", "button", s.button(s.get("/memories"), "Forget"))
	for _, path := range append(pages, "/runs/"+fact.Run) {
		assert.NotContains(t, s.get(path), "Zanzibar", path)
	}
}

func TestTheChartsCountRunsAndCompareVariants(t *testing.T) {
	s := open(t, stagetest.OpenPlanner, func(r *stagetest.Rig) {
		r.Model.Install("other", fakeollama.Model{Capabilities: []string{"completion", "tools"}, Window: 8192})
		r.Options.Settings.Variants = configs.Variants{A: configs.Variant{Name: "usual"}, B: configs.Variant{Name: "larger", Chat: "other"}, Share: 50}
	})
	s.Model.Respond(func(r fakeollama.Request) fakeollama.Answer {
		if r.Model == "other" {
			return fakeollama.Answer{Status: http.StatusInternalServerError, Error: "out of memory"}
		}
		return stagetest.Says("Otters hold hands.")
	})
	const chats = 8
	done := 0
	for i := range chats {
		if reply := s.Tell(stage.InChannel(fmt.Sprint("room", i), stage.Owner, "tell me about otters")); reply.Report.Status == "done" {
			done++
		}
	}
	require.True(t, done > 0 && done < chats, "each variant has a chat")
	page := s.get("/")
	assert.Contains(t, page, fmt.Sprintf(`"headline">%.0f%%`, 100*float64(done)/chats))
	assert.Regexp(t, fmt.Sprintf(`(?s)larger.*usual.*Runs</th><td>%d</td><td>%d</td>.*Success</th><td>0%%</td><td>100%%</td>`, chats-done, done), page)
	assert.Equal(t, done, strings.Count(s.get("/runs?variant=usual"), `href="/runs/`))
}

func TestEveryPageIsInBothLanguages(t *testing.T) {
	s := open(t, stagetest.With(func(o *app.Options) { o.Settings.Language = "zh" }))
	paths := append([]string{"/runs/" + s.Say("/remind 明天九点 浇花").Run, "/login"}, pages...)
	for _, lang := range []string{"", "?lang=en"} {
		for _, path := range paths {
			body := s.get(path + lang)
			assert.NotRegexp(t, `dash\.|audit\.|desk\.|no value`, body, path)
			assert.Equal(t, lang == "" && path != "/chat/log", strings.Contains(body, "概览"), path)
		}
	}
}

func BenchmarkRunsPage(b *testing.B) {
	for _, runs := range []int{100, 100_000} {
		b.Run(fmt.Sprint(runs), func(b *testing.B) {
			s := open(b)
			stagetest.Fill(b, s.App.Store, s.Clock, runs)
			for b.Loop() {
				require.Contains(b, s.get("/runs"), fmt.Sprint("question ", runs-1))
			}
		})
	}
}
