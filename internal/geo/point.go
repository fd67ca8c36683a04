package geo

import (
	"context"
	"fmt"
	"math"
	"net/url"
	"strconv"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/openmeteo"
)

var point = lazy.Compile(`📍 (-?\d{1,2}\.\d+), (-?\d{1,3}\.\d+)`)

// Point names a shared location to about a kilometre, which is all that a forecast needs.
func Point(latitude, longitude float64) string {
	return fmt.Sprintf("📍 %.2f, %.2f", latitude, longitude)
}

// IsPoint reports a name that is coordinates. Only the forecast service may be told those.
func IsPoint(name string) bool {
	_, ok := pointIn(name)
	return ok
}

// WithoutPoints takes every Point out of a text that goes to another service.
func WithoutPoints(text string) string { return point.ReplaceAllString(text, "") }

func pointIn(name string) (Place, bool) {
	m := point.FindStringSubmatch(name)
	if m == nil || m[0] != name {
		return Place{}, false
	}
	latitude, _ := strconv.ParseFloat(m[1], 64)
	longitude, _ := strconv.ParseFloat(m[2], 64)
	return Place{Name: Point(latitude, longitude), Latitude: latitude, Longitude: longitude}, math.Abs(latitude) <= 90 && math.Abs(longitude) <= 180
}

// WithZones returns a client that learns a point's time zone from the forecast endpoint at forecastURL.
func (c *Client) WithZones(forecastURL string) *Client {
	return &Client{url: c.url, forecastURL: forecastURL}
}

func (c *Client) zoned(ctx context.Context, place Place) (Place, error) {
	if c.forecastURL == "" {
		return place, nil
	}
	var answer struct{ Timezone string }
	params := url.Values{"latitude": {fmt.Sprint(place.Latitude)}, "longitude": {fmt.Sprint(place.Longitude)}, "timezone": {"auto"}}
	if err := openmeteo.Get(ctx, c.forecastURL, params, &answer); err != nil {
		return Place{}, fmt.Errorf("find a point's time zone: %w", err)
	}
	place.Zone = answer.Timezone
	return place, nil
}
