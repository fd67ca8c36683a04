package gist

import (
	"strings"

	"github.com/nod/nod/internal/geo"
)

// Place picks the large cities in a request as its "place" argument.
func Place(text string) (map[string]string, bool) {
	return map[string]string{"place": strings.Join(geo.Cities(text), "、")}, false
}
