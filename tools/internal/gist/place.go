package gist

import (
	"strings"

	"github.com/nod/nod/internal/geo"
)

// Place picks the large cities in a request as its "place" argument.
func Place(text string) (map[string]string, bool) {
	if cities := geo.Cities(text); len(cities) > 0 {
		return map[string]string{"place": strings.Join(cities, "、")}, false
	}
	return nil, false
}
