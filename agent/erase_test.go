package agent_test

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/internal/store"
)

const searchBees = `/tool search_history {"about": "bees in Zanzibar"}`

// dataFolder returns the bytes of every file that Nod keeps.
func dataFolder(t *testing.T, r *stagetest.Rig) string {
	var all []byte
	require.NoError(t, filepath.WalkDir(r.Options.Settings.DataDir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var data []byte
			data, err = os.ReadFile(path)
			all = append(all, data...)
		}
		return err
	}))
	return strings.ToLower(string(all))
}

func erase(t *testing.T, r *stagetest.Rig) int {
	require.NoError(t, r.Stop())
	erased, err := app.Erase(t.Context(), r.Options.Settings, r.Clock)
	require.NoError(t, err)
	require.NoError(t, r.Start(context.Background()))
	return erased.Runs
}

func TestAForgottenFactLeavesPromptsAndSearchAndIsErasedFromTheFile(t *testing.T) {
	r := scripted(t, narrow, stagetest.With(func(o *app.Options) { o.Settings.Model.Embed = fakeollama.EmbedModel }))
	agreeable(r)
	r.Say("/remember I keep bees in Zanzibar")
	r.Say("the bees that I keep in Zanzibar are swarming")
	untilSummedUp(t, r)
	r.Model.Queue(says("The user has swarming hives in Zanzibar, and a long tale of the lighthouse."))
	untilFinal(r)
	r.Model.Queue(says("You keep bees in Zanzibar."))
	r.Say("what is my hobby again")
	require.Contains(t, lastPrompt(r), "hives")
	r.Say("/memory")
	require.Contains(t, r.Say(searchBees).Text(), "swarming")

	r.Say("/forget bees")
	require.Empty(t, facts(r))
	r.Say("tell me more")

	assert.NotRegexp(t, "Zanzibar|hives|bees", lastPrompt(r))
	assert.Contains(t, lastPrompt(r), "lighthouse")
	require.True(t, strings.Contains(dataFolder(t, r), "zanzibar"))

	assert.Positive(t, erase(t, r))

	assert.False(t, strings.Contains(dataFolder(t, r), "zanzibar"))
	assert.Zero(t, erase(t, r))
	assert.Contains(t, r.Say(`/tool search_history {"about": "lighthouse"}`).Text(), "chapter")
	assert.Equal(t, "I see, go on.", r.Say("and so on").Text())
}

func TestAForgottenFactIsNotFoundBeforeErasing(t *testing.T) {
	r := plain(t)
	r.Say("/remember I keep bees in Zanzibar")
	require.Contains(t, r.Say(searchBees).Text(), "You: ")

	r.Say("/forget bees")

	assert.Contains(t, r.Say(searchBees).Text(), "found nothing")
}

func TestErasingDeletesARemovedDocumentAndItsIndex(t *testing.T) {
	r := plain(t)
	in := stage.Direct(stage.Owner, "")
	in.Files = []bot.File{{Name: "a.txt", Open: func(context.Context) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader("The safe is behind the tapestry.")), nil
	}}}
	r.Tell(in)
	r.Say(`/tool search_documents {"question": "zebra"}`)
	r.Tap(r.Say("/documents").Last(), "Remove")

	erase(t, r)

	assert.False(t, strings.Contains(dataFolder(t, r), "tapestry"))
}

func TestErasingThatFailsChangesNothing(t *testing.T) {
	r := plain(t)
	r.Say("/remember I keep bees in Zanzibar")
	r.Say("/forget bees")
	_, err := app.Erase(t.Context(), r.Options.Settings, r.Clock)
	require.ErrorIs(t, err, store.ErrLocked)
	require.NoError(t, r.App.Store.Update(t.Context(), func(tx store.Tx) error { return tx.Put("summary/damaged", []byte("{")) }))
	require.NoError(t, r.Stop())
	before := dataFolder(t, r)

	_, err = app.Erase(t.Context(), r.Options.Settings, r.Clock)

	require.Error(t, err)
	assert.True(t, before == dataFolder(t, r))
}

func TestForgettingEverythingEmptiesTheSummaryAndTheFile(t *testing.T) {
	r := scripted(t, narrow)
	agreeable(r)
	r.Say("/remember I keep bees")
	untilSummedUp(t, r)

	card := r.Say("/forget everything").Last()
	r.Tap(card, card.Labels()[0])
	r.Say("hello again")

	assert.NotRegexp(t, "lighthouse|bees", lastPrompt(r))
	erase(t, r)
	assert.False(t, strings.Contains(dataFolder(t, r), "lighthouse"))
}
