package recall_test

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
)

const lease = "# Rent\nThe rent is 950 a month.\n\n# Pets\nOne cat is allowed. Dogs need written consent.\n"

func give(r *stagetest.Rig, text, name, content string) stagetest.Reply {
	in := stage.Direct(stage.Owner, text)
	in.Files = []bot.File{{Name: name, Open: func(context.Context) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content)), nil }}}
	return r.Tell(in)
}

func TestHistoryIsFoundWithItsDateAcrossAFreshStartAndOnlyByItsOwner(t *testing.T) {
	r := stagetest.New(t)
	r.Say("remind me in 20 days to have the boiler serviced")
	r.Say("提醒我下个月1号上午9点给热水器除垢")
	r.Say("what is 12 * 12")
	r.Say("/new")
	r.Wait(24 * time.Hour)

	for range 2 { // a search does not find an earlier search
		found := r.Say("what did I say about the boiler?").Text()
		assert.Regexp(t, `^Yesterday.*8 Mar.*10:00\nYou: remind me in 20 days to have the boiler serviced\nMe: [^\n]+$`, found)
	}
	assert.Contains(t, r.Say("我之前说过热水器的什么事？").Text(), "除垢")
	assert.Contains(t, r.Say("what did we talk about yesterday?").Text(), "144")
	assert.Contains(t, r.Say("what did I say about the boiler last month?").Text(), "Nothing from then")
	assert.Contains(t, r.Say("what did I say about the piano?").Text(), "found nothing")
	assert.Contains(t, r.Tell(stage.Direct(stage.Guest, "what did I say about the boiler?")).Text(), "found nothing")
	assert.Contains(t, r.Tell(stage.InChannel("team", stage.Owner, "what did I say about the boiler?")).Text(), "found nothing")
	assert.Empty(t, r.Model.Requests())
}

func TestAFileIsQuotedWithItsSourceUntilItIsReplacedOrRemoved(t *testing.T) {
	r := stagetest.New(t)
	const ask = "what do my documents say about dogs?"

	assert.Equal(t, "“One cat is allowed. Dogs need written consent.”\n— lease.md · Pets", give(r, "are dogs allowed?", "lease.md", lease).Text())
	r.Restart(0)
	assert.Contains(t, r.Say(ask).Text(), "written consent")
	assert.Contains(t, r.Tell(stage.InChannel("team", stage.Owner, ask)).Text(), "no documents")
	assert.Contains(t, r.Tell(stage.Direct(stage.Guest, ask)).Text(), "no documents")

	give(r, "", "lease.md", "Dogs are welcome.")
	assert.Equal(t, "“Dogs are welcome.”\n— lease.md", r.Say("can I have a dog?").Text())

	removed := r.Tap(r.Say("/documents").Last(), "Remove 1").Last()
	assert.Contains(t, r.Say(ask).Text(), "no documents")
	r.Tap(removed, "Undo")
	assert.Contains(t, r.Say(ask).Text(), "welcome")
}

func TestABrokenFileSaysSo(t *testing.T) {
	r := stagetest.New(t)

	assert.Regexp(t, `^I could not read a.pdf. The file is damaged`, give(r, "what does this document say about rent?", "a.pdf", "%PDF-1.4 cut").Text())
}

func TestTheNotesFolderIsFollowedAndIsTheOwnersAlone(t *testing.T) {
	notes := filepath.Join(t.TempDir(), "notes")
	write := func(name, text string) {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(notes, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(notes, name), []byte(text), 0o600))
	}
	r := stagetest.New(t, stagetest.With(func(o *app.Options) { o.Settings.Notes.Folder, o.Settings.Model.Embed = notes, fakeollama.EmbedModel }))
	const ask = `/tool search_documents {"question": "胎压"}`
	assert.Contains(t, r.Say(ask).Text(), "notes.folder")

	write(".trash/car.md", "胎压是2.0")
	write("home/car.md", "胎压是2.3")
	assert.Regexp(t, `^“胎压是2.3”\n—+ notes/home/car.md$`, r.Say(ask).Text())
	assert.NotContains(t, r.Tell(stage.Direct(stage.Guest, ask)).Text(), "2.3")
	assert.NotContains(t, r.Tell(stage.InChannel("team", stage.Owner, ask)).Text(), "2.3")

	write("home/car.md", "胎压改成2.5")
	assert.Regexp(t, `^“胎压改成2.5”\n—+ notes/home/car.md$`, r.Say(ask).Text())

	require.NoError(t, os.Remove(filepath.Join(notes, "home/car.md")))
	assert.NotContains(t, r.Say(ask).Text(), "2.5")
	assert.Empty(t, stagetest.Stored[any](r, "reading/"))
	assert.Empty(t, stagetest.Stored[any](r, "vectordocuments/"))
}

func TestTheModelsAnswerIsShownOnlyIfThePassageBearsItOut(t *testing.T) {
	r := stagetest.New(t)
	give(r, "", "terms.txt", "Either side may end this agreement by letter. The notice period is 60 days, counted from the day on which "+
		"the letter arrives. Keys go back to the agent on the last day, and the meters are read on that same morning.")
	for answer, shown := range map[string]bool{
		"The notice period is 60 days.": true, "The notice period is 30 days.": false, "NONE.": false,
		"The agent is on notice from the same day.": false, "Usually landlords want two months.": false,
	} {
		r.Model.Queue(stagetest.Says(answer))
		card := r.Say("what does the document say about the notice period?").Text()
		assert.Equal(t, shown, strings.HasPrefix(card, answer), card)
		assert.Contains(t, card, "— terms.txt")
	}
}

func TestADocumentIsOutsideTextAndIsCitedUnderTheModelsReply(t *testing.T) {
	r := stagetest.New(t, stagetest.OpenPlanner)
	search := stagetest.Calls("search_documents", `{"question": "dogs"}`)
	r.Model.Queue(search, stagetest.Says("Only with consent."), stagetest.Calls("set_reminder", `{"when": "2pm", "text": "ask for consent"}`))

	assert.Contains(t, give(r, "are dogs allowed?", "lease.md", lease).Text(), "— lease.md · Pets")
	assert.Contains(t, r.Say("remind me at 2pm").Last().Labels(), "Cancel")
}

func TestSilentChecksAreNotKeptForSearching(t *testing.T) {
	r := stagetest.New(t)
	r.Weather.SetRain("Lisbon", 0)
	r.Say("alert me if it is going to rain in Lisbon")
	require.Len(t, r.Scheduled(), 1)

	require.Empty(t, r.Wait(48*time.Hour).Posts)

	assert.Len(t, stagetest.Stored[any](r, "exchange/"), 1)
}
