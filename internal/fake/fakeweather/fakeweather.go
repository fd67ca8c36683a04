// Package fakeweather stands in for Open-Meteo's forecast and geocoding endpoints.
//
// Every city is dry and mild until it is told otherwise. Methods name a city in English or
// Chinese, mean the largest of that name, and panic on a name that is not known.
package fakeweather

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // forecasts are in each city's own time
)

// Server is the stand-in. Its methods may be called while it serves.
type Server struct {
	// ForecastURL and GeocodingURL are values for the settings of those names.
	ForecastURL, GeocodingURL string
	http                      *httptest.Server
	now                       func() time.Time

	mu      sync.Mutex
	places  []*place
	failing bool
}

type place struct {
	city
	rain      int
	rainOn    map[string]int
	low, high float64
	requests  int
	hidden    bool
}

// New starts a server whose forecasts begin on the day of now.
func New(now func() time.Time) *Server {
	s := &Server{now: now}
	for _, c := range cities() {
		s.places = append(s.places, &place{city: c, rainOn: map[string]int{}, low: 10, high: 18})
	}
	mux := http.NewServeMux()
	mux.Handle("GET /v1/forecast", s.endpoint(s.forecast))
	mux.Handle("GET /v1/search", s.endpoint(s.search))
	s.http = httptest.NewServer(mux)
	s.ForecastURL, s.GeocodingURL = s.http.URL+"/v1/forecast", s.http.URL+"/v1/search"
	return s
}

// Close stops the server.
func (s *Server) Close() { s.http.Close() }

// SetRain sets a city's chance of rain. The amount and the sky follow from it.
func (s *Server) SetRain(city string, percent int) {
	s.with(city, func(p *place) { p.rain = percent })
}

// SetRainOn overrides SetRain for a local date, "2027-03-12", or an hour, "2027-03-12T15:00".
func (s *Server) SetRainOn(city, dateOrHour string, percent int) {
	s.with(city, func(p *place) { p.rainOn[dateOrHour] = percent })
}

// SetTemperature sets a city's daily low, at 03:00, and high, at 15:00, in °C.
func (s *Server) SetTemperature(city string, low, high float64) {
	s.with(city, func(p *place) { p.low, p.high = low, high })
}

// HideChineseName makes a search for the city's Chinese name find only two villages,
// as the real geocoder has done for 北京.
func (s *Server) HideChineseName(city string) {
	s.with(city, func(p *place) { p.hidden = true })
}

// SetFailing makes both endpoints answer 503, or stop doing so.
func (s *Server) SetFailing(failing bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failing = failing
}

// Forecasts counts the forecasts served for a city.
func (s *Server) Forecasts(city string) (count int) {
	s.with(city, func(p *place) { count = p.requests })
	return count
}

func (s *Server) with(name string, use func(*place)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var largest *place
	for _, p := range s.places {
		named := fold(in("en", p.name)) == fold(name) || in("zh", p.name) == name
		if named && (largest == nil || p.population > largest.population) {
			largest = p
		}
	}
	if largest == nil {
		panic(fmt.Sprintf("fakeweather: no city is named %q", name))
	}
	use(largest)
}

type object = map[string]any

func (s *Server) endpoint(answer func(url.Values) (object, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.failing {
			http.Error(w, "Service Unavailable", http.StatusServiceUnavailable)
			return
		}
		w.Header().Set("Content-Type", "application/json; charset=utf-8")
		body, err := answer(r.URL.Query())
		if err != nil {
			w.WriteHeader(http.StatusBadRequest)
			body = object{"error": true, "reason": err.Error()}
		}
		_ = json.NewEncoder(w).Encode(body) // fails only if the client has gone
	}
}

// number reads a parameter that must lie between least and most.
func number(name, text string, least, most float64) (float64, error) {
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || !(least <= n && n <= most) {
		return 0, fmt.Errorf("%s must be in range of %v to %v, given: %q", name, least, most, text)
	}
	return n, nil
}
