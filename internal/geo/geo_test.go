package geo_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/fake/fakeweather"
	"github.com/nod/nod/internal/geo"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

func start(t *testing.T) (*fakeweather.Server, *geo.Client) {
	server := fakeweather.New(time.Now)
	t.Cleanup(server.Close)
	return server, geo.New(server.GeocodingURL)
}

// canned answers each name with its results, and any other with none.
func canned(t *testing.T, results map[string]string) *geo.Client {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, `{"results":[`+results[r.FormValue("name")]+`]}`)
	}))
	t.Cleanup(server.Close)
	return geo.New(server.URL)
}

func TestNamesAreFoundAsPeopleTypeThem(t *testing.T) {
	_, client := start(t)
	for name, want := range map[string]string{
		"paris":           "Paris, Île-de-France, France",
		"London?":         "London, England, United Kingdom",
		"sao paulo":       "São Paulo, Brazil",
		"Salem OR":        "Salem, Oregon, United States",
		"Paris, Texas":    "Paris, Texas, United States",
		"paris tx usa":    "Paris, Texas, United States",
		"Portland Maine":  "Portland, Maine, United States",
		"London (Canada)": "London, Ontario, Canada",
		"London UK":       "London, England, United Kingdom",
		"New York NY":     "New York, United States",
		"上海市":             "上海，中国",
		"浙江杭州":            "杭州，浙江，中国",
		"广东省深圳市":          "深圳，广东，中国",
		"美国，巴黎":           "巴黎，德克萨斯州，美国",
	} {
		for _, lang := range locales.All() {
			place, err := client.Find(t.Context(), name, lang)
			require.NoError(t, err, name)
			if lang == locales.English {
				assert.Equal(t, want, place.String())
			}
			for _, later := range locales.All() {
				again, err := client.Find(t.Context(), place.String(), later)
				require.NoError(t, err, place.String())
				assert.Equal(t, place.Latitude, again.Latitude, place.String())
			}
		}
	}
}

func TestACityOutranksVillagesThatHideItsChineseName(t *testing.T) {
	server, client := start(t)
	for name, latitude := range map[string]float64{"北京": 39.9075, "重庆": 29.5603, "厦门": 24.4798, "西安": 34.2583, "成都": 30.6667} {
		server.HideChineseName(name)
		for _, typed := range []string{name, name + "市", "中国" + name} {
			place, err := client.Find(t.Context(), typed, locales.Chinese)
			require.NoError(t, err, typed)
			assert.Equal(t, latitude, place.Latitude, typed)
			assert.Equal(t, "Asia/Shanghai", place.Zone)
		}
	}
}

func TestOtherSpellingsMustNameTheSamePlace(t *testing.T) {
	client := canned(t, map[string]string{
		"宿州":      `{"name":"宿州","latitude":33,"population":9000,"feature_code":"PPL","admin1":"安徽"}`,
		"Suzhou":  `{"name":"苏州","latitude":31,"population":6000000,"feature_code":"PPLA2","admin1":"江苏"}`,
		"哈尔滨市":    `{"name":"哈尔滨市","latitude":45,"feature_code":"PPLA"}`,
		"Beijing": `{"name":"Beijing","latitude":39,"feature_code":"PPLC"}`,
		"Bath": `{"name":"Bathinda","latitude":30,"population":285000,"feature_code":"PPL","country":"India"},
			{"name":"Bath","latitude":51,"population":94000,"feature_code":"PPL"}`,
		"Bombay": `{"name":"Bombay","latitude":44,"population":1300,"feature_code":"PPL"},
			{"name":"Mumbai","latitude":19,"population":12000000,"feature_code":"PPLA","country":"India"}`,
	})
	for name, latitude := range map[string]float64{"宿州": 33, "哈尔滨": 45, "北京": 39, "Bath": 51, "Bombay": 19} {
		place, err := client.Find(t.Context(), name, locales.Chinese)
		require.NoError(t, err, name)
		assert.Equal(t, latitude, place.Latitude, name)
	}
}

func TestEquallyLikelyPlacesAreOfferedAsChoices(t *testing.T) {
	_, client := start(t)
	_, err := client.Find(t.Context(), "Springfield", locales.English)
	question := geo.Explain(err, locales.English, "Springfield", "city", func(place string) tools.Request { return tools.Request{Tool: place} })
	assert.Equal(t, tools.Missing, question.Code)
	assert.Equal(t, "city", question.Param)
	require.Len(t, question.Choices, 3)
	for _, choice := range question.Choices {
		place, err := client.Find(t.Context(), choice.Request.Tool, locales.English)
		require.NoError(t, err)
		assert.Equal(t, choice.Label, place.String())
	}
}

func TestAnUnknownPlaceIsNotReplacedByAnother(t *testing.T) {
	_, client := start(t)
	for _, name := range []string{"Xyzzy", "Paris, Narnia", "Salem ZZ", "不存在的地方", "", "?", ",", strings.Repeat("Oslo ", 100)} {
		_, err := client.Find(t.Context(), name, locales.English)
		assert.ErrorIs(t, err, geo.ErrNotFound, name)
	}
}

func TestOneNameCostsFewRequests(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		_, _ = io.WriteString(w, "{}")
	}))
	defer server.Close()
	_, err := geo.New(server.URL).Find(t.Context(), "长 乐 行 长 乐 行 长 乐", locales.Chinese)
	require.ErrorIs(t, err, geo.ErrNotFound)
	assert.LessOrEqual(t, requests.Load(), int32(16))
}

func TestAnOutageIsToldFromAWrongSetting(t *testing.T) {
	server, _ := start(t)
	explain := func(url string) *tools.Error {
		_, err := geo.New(url).Find(t.Context(), "Oslo", locales.English)
		require.Error(t, err)
		assert.NotContains(t, err.Error(), "hunter2")
		return geo.Explain(err, locales.English, "Oslo", "place", nil)
	}
	for _, wrong := range []string{server.ForecastURL, server.GeocodingURL + "x", "search?apikey=hunter2"} {
		assert.Equal(t, tools.Failed, explain(wrong).Code)
		assert.Contains(t, explain(wrong).Text, "weather.geocoding_url")
	}
	server.SetFailing(true)
	assert.Equal(t, tools.Temporary, explain(server.GeocodingURL).Code)
	server.Close()
	assert.Equal(t, tools.Temporary, explain(server.GeocodingURL+"?apikey=hunter2").Code)
}

func TestRecordedAnswers(t *testing.T) {
	data := os.Getenv("NOD_TEST_DATA")
	if data == "" {
		t.Skip("set NOD_TEST_DATA to run against recorded Open-Meteo answers")
	}
	server := httptest.NewServer(http.FileServer(http.Dir(filepath.Join(data, "api-samples", "open-meteo"))))
	defer server.Close()
	place, err := geo.New(server.URL+"/geocoding.json").Find(t.Context(), "Enschede", locales.English)
	require.NoError(t, err)
	assert.Equal(t, "Enschede, Overijssel, The Netherlands", place.String())

	place, err = geo.New(server.URL+"/geocoding_missing_fields.json").Find(t.Context(), "Antarctica", locales.English)
	require.NoError(t, err)
	assert.Equal(t, "Antarctica", place.String())

	_, err = geo.New(server.URL+"/geocoding_empty.json").Find(t.Context(), "Xyzzy", locales.English)
	assert.ErrorIs(t, err, geo.ErrNotFound)
}
