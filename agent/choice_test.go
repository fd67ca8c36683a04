package agent_test

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/agent/route"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/internal/store"
)

// askedWhich has a bot ask what is meant. The plan is a stored one, since no message leaves every router unsure.
func askedWhich(t *testing.T) (*stagetest.Rig, stage.Post) {
	t.Helper()
	r := plain(t)
	r.Say("/new")
	require.NoError(t, r.App.Store.Update(t.Context(), func(tx store.Tx) error {
		return errors.Join(
			tx.Put("run/unsure", []byte(`{"id": "unsure", "conversation": "stage:ann:", "turn": 2, "person": "owner", "owner": "owner",
				"private": true, "destination": "stage:ann:", "lang": "en", "at": "2027-03-08T02:00:00Z", "text": "6*7"}`)),
			tx.Put("turn/stage:ann:/0000000002", []byte(`"unsure"`)),
			tx.Put("event/unsure/0000000000", []byte(`{"kind": "planned", "at": "2027-03-08T02:00:00Z", "plan": {"note": "Which is it?",
				"choices": [{"label": "remember", "text": "Keep it"}, {"label": "calculate", "text": "Work it out"}]}}`)),
			tx.Enqueue("run/stage", "unsure", time.Time{}))
	}))
	return r, r.UntilSaid("Which is it?")
}

func TestATapSaysWhatWasMeantAndBecomesALesson(t *testing.T) {
	r, asked := askedWhich(t)

	reply := r.Tap(asked, "Work it out")

	assert.Contains(t, reply.Last().Text, "= 42")
	assert.Equal(t, "→ Work it out", r.Now(asked).Text)
	assert.Contains(t, r.Tap(asked, "Keep it").Notice, "handled already")
	assert.Equal(t, [][]route.Lesson{{{Text: "6*7", Label: "calculate"}}}, stagetest.Stored[[]route.Lesson](r, "lessons/"))
}

func TestAQuestionOfMeaningLosesItsButtonsWhenItIsStoppedOrExpires(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*stagetest.Rig){
		"stopped": func(r *stagetest.Rig) { r.Say("/stop") },
		"expired": func(r *stagetest.Rig) { r.Wait(25 * time.Hour) },
	} {
		t.Run(name, func(t *testing.T) {
			r, asked := askedWhich(t)

			end(r)
			late := r.Tap(asked, "Keep it")

			assert.Empty(t, r.Now(asked).Buttons)
			assert.Equal(t, "This button no longer works.", late.Notice)
			assert.Empty(t, facts(r))
		})
	}
}
