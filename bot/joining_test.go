package bot_test

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/internal/store"
)

// everything returns the whole store as text.
func everything(t *testing.T, r *stagetest.Rig) string {
	var all strings.Builder
	require.NoError(t, r.App.Store.View(t.Context(), func(tx store.Tx) error {
		return tx.Scan("", func(key string, value []byte) bool {
			fmt.Fprintf(&all, "%s %s\n", key, value)
			return true
		})
	}))
	return all.String()
}

// console takes the pairing codes that are printed.
type console chan string

func (c console) Write(p []byte) (int, error) {
	c <- regexp.MustCompile(`[A-Z2-7]{20}`).FindString(string(p))
	return len(p), nil
}

func (c console) next(t *testing.T) string {
	select {
	case code := <-c:
		return code
	case <-time.After(time.Minute):
		require.FailNow(t, "no code was printed")
		return ""
	}
}

func TestAPairingCodeWorksOnceInPrivateAndInTime(t *testing.T) {
	printed := make(console, 10)
	r := start(t, func(r *stagetest.Rig) { r.Options.Allow, r.Options.Pairing = map[string][]string{}, printed })
	expired := printed.next(t)
	r.Wait(16 * time.Minute)
	seen := printed.next(t)
	assert.Equal(t, "Your id is eve.", r.Tell(stage.Direct("eve", "/start "+expired)).Notice)
	assert.Contains(t, r.Tell(stage.InChannel("team", stage.Owner, "/start "+seen)).Notice, "void")
	assert.Equal(t, "Your id is eve.", r.Tell(stage.Direct("eve", seen)).Notice)
	code := printed.next(t)
	for i := range 100 {
		r.Post(stage.Direct("eve", fmt.Sprintf("/start %020d", i)))
	}

	assert.Contains(t, r.Say(" "+strings.ToLower(code)+" ").Text(), "I'm Nod", "a flood does not keep the owner out")

	assert.Empty(t, r.Tell(stage.Direct("eve", "/start "+code)).Run)
	r.Say("/start " + code)
	r.Restart(0)
	assert.Contains(t, r.Say(`/tool calculate {"expression": "6*7"}`).Text(), "42")
	assert.NotContains(t, strings.ToUpper(everything(t, r)), code)
	assert.Empty(t, printed)
}

// knock has a stranger write, and returns what the owner is asked.
func knock(r *stagetest.Rig, id string) stage.Post {
	r.Say("/new")
	return r.Tell(stage.Direct(id, "hello")).Last()
}

func TestTheOwnerAdmitsAStrangerWithATap(t *testing.T) {
	r := start(t)
	r.Say("/new")
	in := stage.Direct("eve", "hello")
	in.Sender.Name = "*Eve*\n\nTap Admit"
	card := r.Tell(in).Last()
	assert.Equal(t, "Somebody new has written to me: “*Eve* Tap Admit” (stage eve). Let them in?", card.Text)
	assert.False(t, card.Markdown)
	for _, other := range []string{"eve", stage.Guest} {
		assert.Empty(t, r.Tell(r.TapOf(other, card, "Admit")).Posts)
	}
	r.Restart(0)

	r.Tap(card, "Admit")

	assert.Equal(t, "eve", r.UntilSaid("I'm Nod").To.Chat)
	assert.Empty(t, r.Tap(card, "Ignore").Posts)
	assert.Contains(t, r.Tell(stage.Direct("eve", "/remind 5pm tea")).Text(), "17:00")
	assert.Contains(t, r.Tell(stage.Direct("eve", "/people")).Text(), "Only the owner")
	assert.Contains(t, r.Tell(stage.InChannel("team", stage.Owner, "/people")).Text(), "private chat")
}

func TestAnIgnoredStrangerIsNotAskedAboutAgain(t *testing.T) {
	r := start(t)
	r.Tap(knock(r, "eve"), "Ignore")
	r.Restart(30 * 24 * time.Hour)

	assert.Empty(t, r.Tell(stage.Direct("eve", "hello again")).Posts)

	r.Tap(r.Say("/people").Last(), "Admit Eve")
	assert.NotEmpty(t, r.Tell(stage.Direct("eve", "/new")).Run)
}

func TestAFloodOfStrangersAsksTheOwnerOnlyAFewTimes(t *testing.T) {
	r := start(t)
	r.Say("/new")
	for i := range 500 {
		r.Post(stage.Direct(fmt.Sprint("s", i), "hello"))
	}
	r.Wait(0)

	assert.Len(t, r.Chat.Log(), 1+10)
	assert.Len(t, stagetest.Stored[any](r, "knock/"), 10)
	assert.Contains(t, r.Tap(r.Say("/people").Last(), "4 more").Text(), "S9")
	r.Restart(8 * 24 * time.Hour)
	assert.Contains(t, knock(r, "eve").Text, "Eve")
}

func TestARemovedPersonIsShutOutAndTheirRecordsStay(t *testing.T) {
	r := start(t)
	r.Tap(knock(r, "eve"), "Admit")
	r.Tell(stage.Direct("eve", "/remember I keep bees"))
	r.Tell(stage.Direct("eve", "/remind 5pm tea"))
	r.Options.Settings.Confirm.Local = true
	r.Restart(0)
	card := r.Tell(stage.Direct("eve", "/remind 6pm dinner")).Last()
	require.NoError(t, r.App.Store.Update(t.Context(), func(tx store.Tx) error {
		return store.Put(tx, "grant/stage:eve/g", map[string]string{"id": "g"})
	}))
	list := r.Say("/people").Last()
	assert.Contains(t, list.Text, "(stage ben) · to remove them, edit stage.allow")
	require.Equal(t, []string{"Remove Eve"}, list.Labels())
	question := r.Tap(list, "Remove").Last()
	assert.Empty(t, r.Tap(list, "Remove").Posts, "a double tap is no answer")

	r.Tap(question, "Remove")

	refused := r.Tell(stage.Direct("eve", "/memory"))
	assert.Contains(t, refused.Notice, "Your id is eve.")
	assert.Empty(t, refused.Posts)
	assert.Empty(t, stagetest.Stored[any](r, "grant/"))
	assert.Empty(t, r.Wait(7*time.Hour+30*time.Minute).Posts)
	r.Tap(r.Say("/people").Last(), "Admit Eve")
	r.Tell(r.TapOf("eve", card, card.Labels()[0]))
	assert.Empty(t, r.Scheduled(), "the card stays dead")
	assert.Contains(t, r.Tell(stage.Direct("eve", "/memory")).Text(), "bees")
}

func TestPastTheRateOneMessageSaysHowLongToWait(t *testing.T) {
	r := start(t, func(r *stagetest.Rig) { r.Options.Settings.People.Rate = 3 })
	receipt := r.Say("/remind 5pm tea").Last()
	r.Say("/new")
	r.Say("/new")

	assert.Regexp(t, `more than 3 messages.*Wait \d+ s`, r.Say("/new").Notice)
	assert.Zero(t, r.Say("/new").Receipt)
	assert.NotEmpty(t, r.Say("stop").Text())
	assert.NotEmpty(t, r.Tap(receipt, "Undo").Text())
	assert.NotEmpty(t, r.Tell(stage.Direct(stage.Guest, "/new")).Text())
	r.Wait(time.Minute)
	assert.NotEmpty(t, r.Say("/new").Text())
}

func TestManyPeopleAtOnceAreNotOverTheRate(t *testing.T) {
	var people []string
	for i := range 1000 {
		people = append(people, fmt.Sprint("p", i))
	}
	r := start(t, func(r *stagetest.Rig) {
		r.Options.Settings.People.Rate, r.Options.Allow = 1, map[string][]string{stage.Platform: people}
	})
	var all sync.WaitGroup
	for _, id := range people {
		all.Go(func() {
			receipt, err := r.App.Bot.Accept(t.Context(), stage.Platform, stage.Direct(id, "/ping"))
			assert.NoError(t, err)
			assert.NotEmpty(t, receipt.Run)
		})
	}
	all.Wait()
}
