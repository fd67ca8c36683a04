package web_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/stage/stagetest"
)

func browse(t *testing.T) *rod.Page {
	path, found := launcher.LookPath()
	if !found {
		t.Skip("Chromium is not installed: see scripts/test in docs/install.md")
	}
	chromium := launcher.New().Bin(path).Leakless(false).NoSandbox(true).Set("disable-component-update").Set("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	address, err := chromium.Launch()
	require.NoError(t, err)
	t.Cleanup(func() {
		chromium.Kill()
		chromium.Cleanup()
	})
	browser := rod.New().ControlURL(address).NoDefaultDevice().WithPanic(func(cause any) {
		t.Helper()
		t.Fatal(cause)
	})
	return browser.MustConnect().MustPage().Timeout(2 * time.Minute)
}

// Set NOD_TEST_SCREENSHOTS to a folder to keep a picture of each page.
func TestInABrowser(t *testing.T) {
	page, s := browse(t), closed(t, stagetest.OpenPlanner)
	page.MustSetViewport(375, 740, 1, true).MustNavigate(s.link()).MustElement("nav")
	assert.NotContains(t, page.MustInfo().URL, "#")

	page.MustNavigate(s.base + "/chat").MustWaitLoad()
	say := func(text string) { page.MustElement("textarea").MustInput(text).MustType(input.Enter) }
	halfway := make(chan struct{})
	s.Model.Queue(fakeollama.Answer{Content: "Otters are **playful** animals. They hold hands when they sleep.", Between: func(word string) {
		if strings.Contains(word, "hands") {
			select {
			case <-halfway:
			case <-t.Context().Done():
			}
		}
	}})
	say(`tell me about otters <img src=x onerror="document.title='ran'">`)
	page.MustElementR(".bubble", "playful")
	assert.True(t, page.MustHas(".working"))
	close(halfway)
	page.MustElementR(".bubble", "they sleep")
	assert.False(t, page.MustHas("main img"))

	say(mail)
	page.MustElementR(".bubble button", "^Send$")
	require.Empty(t, s.SMTP.Messages())
	page.MustWait(`() => !document.querySelector(".working")`)
	page.MustElementR(".bubble button", "^Send$").MustClick()
	page.MustElementR(".bubble", "Sent to bo@example.org")
	assert.Len(t, s.SMTP.Messages(), 1)

	note := filepath.Join(t.TempDir(), "笔记.txt")
	require.NoError(t, os.WriteFile(note, []byte("The key is in the shed."), 0o600))
	page.MustElement("[type=file]").MustSetFiles(note)
	say(`/tool send_file {"path":"笔记.txt"}`)
	assert.Equal(t, "The key is in the shed.", s.loggedIn().get(*page.MustElement("a[download]").MustAttribute("href")))

	s.Say("/remind every day at 8 " + strings.Repeat("long", 30))
	s.Say("/remember 我对海鲜过敏")
	run := s.Say(strings.Replace(mail, "Lunch", "Dinner", 1)).Run
	backgrounds := map[string]bool{}
	for _, look := range [][2]string{{"light", "en"}, {"dark", "zh"}} {
		require.NoError(t, proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{{Name: "prefers-color-scheme", Value: look[0]}}}.Call(page))
		for _, path := range []string{"/", "/chat", "/runs", "/runs/" + run, "/cards", "/schedules", "/memories", "/people"} {
			page.MustNavigate(s.base + path + "?lang=" + look[1]).MustWaitLoad()
			assert.LessOrEqual(t, page.MustEval(`() => document.documentElement.scrollWidth`).Int(), 375, "%s fits a phone", path)
			if folder := os.Getenv("NOD_TEST_SCREENSHOTS"); folder != "" {
				page.MustScreenshot(filepath.Join(folder, look[0]+"-"+*page.MustElement("main").MustAttribute("class")+".png"))
			}
		}
		backgrounds[page.MustEval(`() => getComputedStyle(document.body).backgroundColor`).Str()] = true
	}
	assert.Len(t, backgrounds, 2)
}
