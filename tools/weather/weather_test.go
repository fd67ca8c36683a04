package weather_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/fake/fakeweather"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/weather"
)

type world struct {
	*fakeweather.Server
	t    *testing.T
	tool tools.Tool
	call tools.Call
}

// start is a Monday morning in China.
func start(t *testing.T) *world {
	w := &world{t: t}
	w.call.Lang, w.call.Now = locales.English, time.Date(2027, 3, 8, 9, 0, 0, 0, time.FixedZone("", 8*3600))
	w.Server = fakeweather.New(func() time.Time { return w.call.Now })
	t.Cleanup(w.Close)
	w.tool = weather.New(weather.Options{ForecastURL: w.ForecastURL, GeocodingURL: w.GeocodingURL})
	return w
}

// answer makes body the forecast for every place.
func (w *world) answer(body string) {
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(out, body) }))
	w.t.Cleanup(server.Close)
	w.tool = weather.New(weather.Options{ForecastURL: server.URL, GeocodingURL: w.GeocodingURL})
}

func (w *world) run(args json.RawMessage) (tools.Result, error) {
	action, err := w.tool.Prepare(w.t.Context(), w.call, args)
	if err != nil {
		return tools.Result{}, err
	}
	return w.tool.Run(w.t.Context(), w.call, action)
}

func (w *world) ask(place, phrase string) tools.Result {
	w.t.Helper()
	result, err := w.run(tools.JSON(map[string]string{"place": place, "when": phrase}))
	require.NoError(w.t, err)
	assert.NotRegexp(w.t, `get_weather\.|<no value>`, result.Card)
	return result
}

func (w *world) refused(place, phrase string, code tools.Code) *tools.Error {
	w.t.Helper()
	_, err := w.run(tools.JSON(map[string]string{"place": place, "when": phrase}))
	var failed *tools.Error
	require.ErrorAs(w.t, err, &failed)
	assert.Equal(w.t, code, failed.Code)
	assert.NotEmpty(w.t, failed.Hint)
	return failed
}

func (w *world) combine(results ...tools.Result) []string {
	return strings.Split(w.tool.Spec().Combine(w.call.Caller, results).Card, "\n")
}

func (w *world) day(ahead int) string {
	return when.DescribeDay(w.call.Now.AddDate(0, 0, ahead), w.call.Now, w.call.Lang)
}

func data(t *testing.T, result tools.Result) map[string]any {
	var fields map[string]any
	require.NoError(t, json.Unmarshal(result.Data, &fields))
	return fields
}

func TestTheCardLeadsWithThePlaceAndTheConclusion(t *testing.T) {
	w := start(t)
	w.SetRainOn("Hangzhou", "2027-03-09", 60)
	w.SetTemperature("Hangzhou", 4.4, 12.6)
	result := w.ask("hangzhou", "tomorrow")
	assert.Equal(t, "Hangzhou, Zhejiang, China · "+w.day(1)+": rain likely, take an umbrella.\n"+
		"Light rain, 4 to 13°C, 60% chance of rain, 4.8 mm, wind up to 12 km/h", result.Card)
	assert.Subset(t, data(t, result), map[string]any{
		"place": "Hangzhou", "start": "2027-03-09T00:00:00+08:00", "outlook": "likely",
		"rain_probability": 60.0, "precipitation_mm": 4.8, "temperature_min": 4.4, "temperature_max": 12.6, "wind_kmh": 12.0,
	})

	w.call.Lang = locales.Chinese
	assert.Equal(t, "杭州，浙江，中国 · "+w.day(0)+"：无雨，不用带伞。\n晴间多云，4～13°C，降水概率 0%，最大风速 12 公里/小时\n现在 9°C", w.ask("杭州", "").Card)
}

func TestHomeIsTheDefaultPlace(t *testing.T) {
	w := start(t)
	assert.Equal(t, "place", w.refused("", "", tools.Missing).Param)
	w.call.City = "Leeds, England, United Kingdom"
	assert.Contains(t, w.ask("", "").Card, "Leeds")
	assert.Contains(t, w.ask("Oslo", "").Card, "Oslo")
}

func TestTheCapitalIsUsedWhereTheGeocoderListsOnlyVillages(t *testing.T) {
	w := start(t)
	w.call.Lang = locales.Chinese
	w.HideChineseName("北京")
	assert.Contains(t, w.ask("北京", "今天").Card, "北京，中国")
	assert.Equal(t, 1, w.Forecasts("Beijing"))
	w.call.Lang = locales.English
	assert.Contains(t, w.ask("Salem OR", "").Card, "Salem, Oregon, United States")
}

func TestAChoiceOfPlaceKeepsTheDay(t *testing.T) {
	w := start(t)
	question := w.refused("Springfield", "tomorrow", tools.Missing)
	require.Len(t, question.Choices, 3)
	result, err := w.run(question.Choices[2].Request.Args)
	require.NoError(t, err)
	assert.Contains(t, result.Card, "Springfield, Illinois, United States · "+w.day(1))
}

func TestAPartOfADayUsesItsOwnHours(t *testing.T) {
	w := start(t)
	w.SetRainOn("Oslo", "2027-03-09T15:00", 90)
	assert.Contains(t, w.ask("Oslo", "tomorrow morning").Card, "dry, no umbrella")
	assert.Contains(t, w.ask("Oslo", "tomorrow afternoon").Card, "rain likely")
	assert.Contains(t, w.ask("Oslo", "tomorrow at 2pm").Card, "14:00–17:00: rain likely")
	assert.Equal(t, "2027-03-08T04:00:00+01:00", data(t, w.ask("Oslo", "in 2 hours"))["start"])
}

func TestAPartOfTodayThatHasBegunIsStillToday(t *testing.T) {
	w := start(t)
	for hour, phrases := range map[int][]string{11: {"this morning", "今天上午", "now"}, 22: {"tonight", "今晚", "today", "现在", "this week"}} {
		w.call.Now = time.Date(2027, 3, 8, hour, 30, 0, 0, w.call.Now.Location())
		for _, phrase := range phrases {
			assert.Contains(t, data(t, w.ask("Beijing", phrase))["start"], "2027-03-08T", phrase)
		}
	}
}

func TestDaysArePickedByDateAcrossZones(t *testing.T) {
	w := start(t)
	w.SetRainOn("Seattle", "2027-03-09", 70) // it is still the 7th there
	assert.InDelta(t, 70, data(t, w.ask("Seattle", "tomorrow"))["rain_probability"], 0)

	w.call.Now = time.Date(2027, 3, 8, 20, 0, 0, 0, time.FixedZone("", -8*3600))
	assert.Equal(t, "2027-03-09T00:00:00+09:00", data(t, w.ask("Tokyo", "today"))["start"])
}

func TestARangeGivesALineADay(t *testing.T) {
	w := start(t)
	w.SetRainOn("Rome", "2027-03-14", 85)
	lines := strings.Split(w.ask("Rome", "this weekend").Card, "\n")
	require.Len(t, lines, 3)
	assert.Contains(t, lines[0], "rain likely")
	assert.Equal(t, w.day(5)+": Mostly clear, 10 to 18°C, 0% chance of rain", lines[1])
	assert.Equal(t, w.day(6)+": Rain, 10 to 18°C, 85% chance of rain", lines[2])

	long := w.ask("Rome", "2027-03-01/2027-04-30")
	assert.Len(t, data(t, long)["days"], 10)
	assert.Contains(t, long.Card, "Later days are not shown")
}

func TestFailuresNameTheirCause(t *testing.T) {
	w := start(t)
	assert.Equal(t, "place", w.refused("Xyzzy", "", tools.Invalid).Param)
	assert.Equal(t, "when", w.refused("Oslo", "Glasgow", tools.Invalid).Param)
	assert.Contains(t, w.refused("Oslo", "2027-03-01", tools.Failed).Text, "in the past")
	assert.Contains(t, w.refused("Oslo", "2027-05-01", tools.Failed).Text, "ends "+w.day(15))

	action, err := w.tool.Prepare(t.Context(), w.call, tools.JSON(map[string]string{"place": "Oslo"}))
	require.NoError(t, err)
	w.SetFailing(true)
	_, err = w.tool.Run(t.Context(), w.call, action)
	var failed *tools.Error
	require.ErrorAs(t, err, &failed)
	assert.Equal(t, tools.Temporary, failed.Code)
	assert.Contains(t, failed.Text, "weather.forecast_url")
}

func TestAnAbsentFigureIsNeverZero(t *testing.T) {
	w := start(t)
	w.answer(`{"daily":{"time":["2027-03-08","2027-03-09","2027-03-10","2027-03-11"],"temperature_2m_max":[7,8,null,-3],
		"precipitation_probability_max":[null,5,null],"precipitation_sum":[null,0,null,6],"weather_code":[null,null,null,73]}}`)
	today := w.ask("Beijing", "this afternoon")
	assert.Equal(t, "Beijing, China · "+w.day(0)+": I can't tell whether it will rain.\nhigh 7°C", today.Card)
	assert.Nil(t, data(t, today)["rain_probability"])
	assert.Contains(t, w.ask("Beijing", "2027-03-11").Card, "snow likely")
	assert.Contains(t, w.refused("Beijing", "2027-03-10", tools.Failed).Text, "no forecast")

	days := w.ask("Beijing", "2027-03-09/2027-03-11")
	assert.Contains(t, days.Card, w.day(2)+": no figures")
	assert.Nil(t, data(t, days)["precipitation_mm"])

	w.answer(`{}`)
	assert.Contains(t, w.refused("Beijing", "", tools.Failed).Text, "no forecast")
}

func TestCombineLeadsWithTheDrierPlace(t *testing.T) {
	w := start(t)
	w.SetRain("Glasgow", 95)
	w.SetTemperature("Lisbon", 14, 24)
	glasgow, lisbon := w.ask("Glasgow", ""), w.ask("Lisbon", "")
	for _, lines := range [][]string{w.combine(glasgow, lisbon), w.combine(lisbon, glasgow)} {
		assert.Equal(t, []string{"Lisbon is drier, so it is better for being outdoors.", "Lisbon is warmer."}, lines[:2])
		assert.Contains(t, strings.Join(lines, "\n"), "95% chance of rain")
	}
	assert.Equal(t, "Lisbon and Rome are drier, so they are better for being outdoors.", w.combine(glasgow, lisbon, w.ask("Rome", ""))[0])
	assert.Equal(t, []any{"Lisbon"}, data(t, w.tool.Spec().Combine(w.call.Caller, []tools.Result{glasgow, lisbon}))["drier"])
	assert.Equal(t, strings.Split(lisbon.Card, "\n"), w.combine(lisbon, lisbon))

	w.call.Lang = locales.Chinese
	w.SetRain("上海", 80)
	assert.Equal(t, []string{"北京更适合户外活动，雨水更少。", "气温差不多。"}, w.combine(w.ask("上海", "今天"), w.ask("北京", "今天"))[:2])
}

func TestCombineClaimsOnlyARealDifference(t *testing.T) {
	w := start(t)
	for chances, want := range map[[2]int]string{
		{0, 20}: "dry either way", {30, 40}: "about the same", {85, 95}: "likely either way", {55, 95}: "Oslo is drier and the better choice, but",
	} {
		w.SetRain("Oslo", chances[0])
		w.SetRain("Rome", chances[1])
		assert.Contains(t, w.combine(w.ask("Oslo", ""), w.ask("Rome", ""))[0], want)
	}
	rome := w.ask("Rome", "")
	w.answer(`{"daily":{"time":["2027-03-08"],"temperature_2m_min":[2],"precipitation_probability_max":[null]}}`)
	assert.Equal(t, []string{"I can't say which is drier: some rain figures are missing.", ""}, w.combine(rome, w.ask("Oslo", ""))[:2])
}

func TestCombineComparesDaysOfOnePlace(t *testing.T) {
	w := start(t)
	w.SetRainOn("Oslo", "2027-03-13", 90)
	first := w.combine(w.ask("Oslo", "Saturday"), w.ask("Oslo", "Sunday"))[0]
	assert.Contains(t, first, w.day(6)+" is drier")
}

func TestRecordedForecasts(t *testing.T) {
	folder := os.Getenv("NOD_TEST_DATA")
	if folder == "" {
		t.Skip("set NOD_TEST_DATA to run against recorded Open-Meteo answers")
	}
	w := start(t)
	replay := func(name string, day int) {
		body, err := os.ReadFile(filepath.Join(folder, "api-samples", "open-meteo", name))
		require.NoError(t, err)
		w.answer(string(body))
		w.call.Now = time.Date(2026, 10, day, 12, 0, 0, 0, time.UTC)
	}
	replay("forecast.json", 3)
	assert.Contains(t, w.ask("Berlin", "").Card, "Now 18°C")
	assert.Contains(t, w.ask("Berlin", "tomorrow").Card, "8% chance of rain")

	replay("forecast_nulls.json", 17)
	assert.Contains(t, w.ask("Berlin", "").Card, "\nClear, high 18°C")
	assert.NotContains(t, w.refused("Berlin", "tomorrow at 8pm", tools.Failed).Text, "°C")
}

func TestEveryExampleTimeCanBeRead(t *testing.T) {
	w, count := start(t), map[locales.Lang]int{}
	for _, example := range w.tool.Spec().Examples {
		count[example.Lang]++
		for _, value := range example.Values {
			if value.Param == "when" {
				_, err := w.run(tools.JSON(map[string]string{"place": "Beijing", "when": value.Text}))
				assert.NoError(t, err, example.Text)
			}
		}
	}
	assert.GreaterOrEqual(t, min(count[locales.English], count[locales.Chinese]), 40)
}
