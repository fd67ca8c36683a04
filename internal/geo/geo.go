// Package geo finds the place that a person means by a name, with Open-Meteo's geocoder.
package geo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nod/nod/internal/openmeteo"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const (
	defaultURL = "https://geocoding-api.open-meteo.com/v1/search"
	// maxName is in characters; a longer name is not found.
	maxName = 120
	// maxSearches bounds the requests for one name, however many ways it can be read.
	maxSearches = 16
)

// ErrNotFound reports that no place has the name.
var ErrNotFound = errors.New("no such place")

// AmbiguousError reports that several places are about equally likely.
type AmbiguousError struct {
	// Candidates has the likeliest first.
	Candidates []Place
}

func (e *AmbiguousError) Error() string { return fmt.Sprintf("several places fit: %q", e.Candidates) }

// Place is a place that was found. Region, Country and Zone may be empty.
type Place struct {
	Name      string  `json:"name"`
	Region    string  `json:"region,omitempty"`
	Country   string  `json:"country,omitempty"`
	Latitude  float64 `json:"latitude"`
	Longitude float64 `json:"longitude"`
	// Zone is an IANA time zone.
	Zone string `json:"zone,omitempty"`
}

// String names the place in full. Find finds it again by this name, in either language.
func (p Place) String() string {
	parts := []string{p.Name}
	for _, area := range []string{p.Region, p.Country} {
		if area != "" && !slices.ContainsFunc(parts, func(part string) bool { return bare(part) == bare(area) }) {
			parts = append(parts, area)
		}
	}
	if words.HasHan(p.Name) {
		return strings.Join(parts, "，")
	}
	return strings.Join(parts, ", ")
}

// Client is safe for concurrent use.
type Client struct{ url, forecastURL string }

// New returns a client of the search endpoint at url, or of Open-Meteo's own if url is empty.
func New(url string) *Client { return &Client{url: cmp.Or(url, defaultURL)} }

// Find returns the place that name most likely means. The name may carry a region or a
// country, as in "Salem OR" or "浙江杭州", or be a Point. Explain words its errors.
func (c *Client) Find(ctx context.Context, name string, lang locales.Lang) (Place, error) {
	if utf8.RuneCountInString(name) > maxName {
		return Place{}, ErrNotFound
	}
	if place, ok := pointIn(name); ok {
		return c.zoned(ctx, place)
	}
	s := search{url: c.url}
	var minor []result
	for _, r := range readingsOf(name) {
		found, err := s.read(ctx, r, lang)
		switch {
		case err != nil:
			return Place{}, fmt.Errorf("find a place: %w", err)
		case slices.ContainsFunc(found, func(f result) bool { return f.named || r.area != "" }):
			return choose(found)
		case len(minor) == 0:
			minor = found // loose matches serve only if no other reading fits
		}
	}
	return choose(minor)
}

// Explain words an error from Find(name) as a failure of a tool's argument param.
// again builds the call that a button makes, from one candidate's full name.
func Explain(err error, lang locales.Lang, name, param string, again func(place string) tools.Request) *tools.Error {
	name = words.Clip(name, 60)
	if errors.Is(err, ErrNotFound) {
		return &tools.Error{
			Code: tools.Invalid, Param: param, Text: lang.T("geo.not_found", "Name", name), Err: err,
			Hint: fmt.Sprintf("no place is called %q; %s must be only the name of a town or city", name, param),
		}
	}
	several, ok := errors.AsType[*AmbiguousError](err)
	if !ok {
		return openmeteo.Explain(err, lang, "weather.geocoding_url")
	}
	question := &tools.Error{
		Code: tools.Missing, Param: param, Text: lang.T("geo.which", "Name", name), Hint: "ask the user which: " + several.Error(),
	}
	for _, place := range several.Candidates {
		question.Choices = append(question.Choices, tools.Button{Label: place.String(), Request: again(place.String())})
	}
	return question
}

// search is the requests of one Find.
type search struct {
	url  string
	made int
}

// read returns the places that fit one reading. The geocoder's Chinese index lacks some large
// cities and lists villages of the same name, so other spellings are tried until one is large.
func (s *search) read(ctx context.Context, r reading, lang locales.Lang) ([]result, error) {
	// Names and areas are matched in the language of the search.
	switch {
	case words.HasHan(r.name + r.area):
		lang = locales.Chinese
	case r.area != "" || lang == "":
		lang = locales.English
	}
	var found []result
	for _, spelling := range spellingsOf(r.name) {
		if s.made++; s.made > maxSearches {
			break
		}
		var answer struct{ Results []result }
		params := url.Values{"name": {spelling}, "count": {"50"}, "language": {string(lang)}, "format": {"json"}}
		if err := openmeteo.Get(ctx, s.url, params, &answer); err != nil {
			return nil, err
		}
		for _, place := range answer.Results {
			romanised := words.HasHan(r.name) && !words.HasHan(spelling)
			place.named = bare(place.Name) == bare(r.name) || bare(place.Name) == bare(spelling)
			if place.liesIn(r.area) && (place.named || !romanised) { // 宿州 sounds like 苏州
				found = append(found, place)
			}
		}
		if slices.ContainsFunc(found, result.isLarge) {
			break
		}
	}
	return found, nil
}
