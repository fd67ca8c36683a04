package geo_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/geo"
	"github.com/nod/nod/locales"
)

func TestAPointNeedsNoGeocoderAndStaysOutOfQueries(t *testing.T) {
	name := geo.Point(-33.8688, 151.2093)
	place, err := geo.New("no geocoder").Find(t.Context(), name, locales.English)
	require.NoError(t, err)
	assert.Equal(t, geo.Place{Name: name, Latitude: -33.87, Longitude: 151.21}, place)
	assert.Equal(t, "cafés near ", geo.WithoutPoints("cafés near "+name))
	for _, other := range []string{"3.14, 2.71", "📍 91.00, 0.00", "meet at " + name} {
		assert.False(t, geo.IsPoint(other), other)
	}
}
