package gist

import (
	"slices"
	"strings"

	"github.com/nod/nod/internal/geo"
)

// Place picks the large cities in a request as its "place" argument.
func Place(text string) (map[string]string, bool) {
	if cities := geo.Cities(text); len(cities) > 0 {
		// Where somebody comes from is not what is asked about.
		if others := slices.DeleteFunc(slices.Clone(cities), func(city string) bool { return strings.Contains(text, "从"+city) }); len(others) > 0 {
			cities = others
		}
		return map[string]string{"place": strings.Join(cities, "、")}, false
	}
	return nil, false
}
