package weather_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nod/nod/internal/geo"
	"github.com/nod/nod/internal/stage/stagetest"
)

func TestASharedLocationGetsItsWeatherAndCanBecomeTheHome(t *testing.T) {
	r := stagetest.New(t, stagetest.ModelDown)
	r.Weather.SetRain("London", 90)
	card := r.Say(geo.Point(51.5085, -0.1257)).Last()
	assert.Regexp(t, `^📍 51.51, -0.13 · .*rain likely`, card.Text)
	assert.Contains(t, r.Tap(card, "Make this my home").Text(), "Europe/London")
	assert.Contains(t, r.Say("/tool get_weather").Text(), "rain likely")
}

func TestASharedLocationAnswersAQuestionAboutAPlace(t *testing.T) {
	r := stagetest.New(t, stagetest.ModelDown)
	assert.Contains(t, r.Say(`/tool get_weather {"when": "Friday"}`).Text(), "Which town")
	assert.Regexp(t, `^📍 51.51, -0.13 · .*Fri`, r.Say(geo.Point(51.5085, -0.1257)).Text())
	assert.Contains(t, r.Say("/start").Text(), "Which city")
	assert.Contains(t, r.Say(geo.Point(51.5085, -0.1257)).Text(), "Europe/London")
}
