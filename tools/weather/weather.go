// Package weather is the forecast tool, on Open-Meteo. Its cards state their own
// conclusions, because a small model cannot be trusted to compare figures.
package weather

import (
	"cmp"
	"context"
	_ "embed" // the examples
	"time"

	"github.com/nod/nod/internal/geo"
	"github.com/nod/nod/internal/openmeteo"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/gist"
)

const (
	toolName           = "get_weather"
	defaultForecastURL = "https://api.open-meteo.com/v1/forecast"
)

//go:embed examples.txt
var examples string

// Options name Open-Meteo's two endpoints, whole. An empty one is the public service.
type Options struct {
	ForecastURL, GeocodingURL string
}

type arguments struct {
	Place string `json:"place,omitempty" kind:"name" help:"one town or city; leave it out for the user's home"`
	When  string `json:"when,omitempty" kind:"time" help:"a day, a part of a day or several days, in the user's words; leave it out for today"`
}

// resolved is a place and a span of its local time.
type resolved struct {
	Place     string  `json:"place"`
	FullName  string  `json:"full_name"`
	Latitude  float64 `json:"latitude"`
	Longitude float64 `json:"longitude"`
	span
}

type service struct {
	forecastURL string
	places      *geo.Client
}

func newService(options Options) service {
	forecastURL := cmp.Or(options.ForecastURL, defaultForecastURL)
	return service{forecastURL: forecastURL, places: geo.New(options.GeocodingURL).WithZones(forecastURL)}
}

// New returns the get_weather tool.
func New(options Options) tools.Tool {
	s := newService(options)
	return tools.New(tools.Definition[arguments, resolved]{
		Spec: tools.Spec{
			Name: toolName, Description: "Get the weather forecast for one place.", Effect: tools.Read,
			Picks: gist.Place, Combine: combine, Measures: measures(), Every: 24 * time.Hour,
		},
		Examples: examples,
		Prepare:  s.prepare,
		Run:      s.run,
	})
}

func (s service) prepare(ctx context.Context, call tools.Call, args arguments) (resolved, error) {
	name := cmp.Or(args.Place, call.City)
	if name == "" {
		return resolved{}, &tools.Error{Code: tools.Missing, Param: "place", Hint: "the user's home is not known; ask which place"}
	}
	place, err := s.places.Find(ctx, name, call.Lang)
	if err != nil {
		return resolved{}, geo.Explain(err, call.Lang, name, "place", func(choice string) tools.Request {
			return tools.Ask(toolName, arguments{Place: choice, When: args.When})
		})
	}
	zone, err := time.LoadLocation(place.Zone)
	if err != nil || place.Zone == "" {
		zone = call.Now.Location()
	}
	asked, err := spanOf(call.Caller, args.When, zone)
	return resolved{Place: place.Name, FullName: place.String(), Latitude: place.Latitude, Longitude: place.Longitude, span: asked}, err
}

func (s service) run(ctx context.Context, call tools.Call, asked resolved) (tools.Result, error) {
	f, err := fetch(ctx, s.forecastURL, asked)
	if err != nil {
		return tools.Result{}, openmeteo.Explain(err, call.Lang, "weather.forecast_url")
	}
	r, err := reportOn(call.Caller, asked, f)
	if err != nil {
		return tools.Result{}, err
	}
	return tools.Result{Card: r.card(call.Caller), Data: tools.JSON(r), Readings: r.readings(call.Caller)}, nil
}
