package agent_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/agent"
)

const unclearPlace = `/tool get_weather {"place": "Springfield"}`

func TestAMissingDetailIsAskedForAndMayComeAfterARestart(t *testing.T) {
	r := plain(t)

	asked := r.Say("/remind call the bank")
	r.Restart(0)
	reply := r.Say("5pm")

	assert.Equal(t, "When should I remind you?", asked.Text())
	assert.Equal(t, agent.Waiting, asked.Report.Status)
	assert.Regexp(t, "17:00.*call the bank", reply.Text())
	assert.Len(t, r.Scheduled(), 1)
}

func TestATappedAnswerTakesThePlaceOfItsQuestion(t *testing.T) {
	r := plain(t)
	asked := r.Say(unclearPlace).Last()
	require.Greater(t, len(asked.Buttons), 1, asked.Text)

	reply := r.Tap(asked, asked.Labels()[0])

	require.Len(t, reply.Posts, 1)
	assert.Equal(t, asked.ID, reply.Last().ID)
	assert.Contains(t, reply.Text(), "°C")
	assert.Contains(t, r.Tap(asked, asked.Labels()[1]).Notice, "handled already")
}

func TestAQuestionLosesItsButtonsOnceItIsStoppedOrAnsweredInWords(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"stop", "Oslo"} {
		t.Run(text, func(t *testing.T) {
			r := plain(t)
			asked := r.Say(unclearPlace).Last()

			r.Say(text)
			late := r.Tap(asked, asked.Labels()[0])

			assert.Empty(t, r.Now(asked).Buttons)
			assert.NotEmpty(t, late.Notice)
			assert.Empty(t, late.Posts)
		})
	}
}

func TestAnIgnoredOfferDoesNotMakeStopClaimASuccess(t *testing.T) {
	r := plain(t)
	require.Contains(t, r.Say("/start").Text(), "Which city")
	r.Say("/remind 5pm call the bank")

	assert.Contains(t, r.Say("/stop").Text(), "Nothing is running")
	assert.Len(t, r.Scheduled(), 1)
}
