package geo

import (
	_ "embed" // the cities
	"strings"
	"sync"

	"github.com/nod/nod/internal/lazy"
)

//go:embed cities.txt
var cities string

var city = sync.OnceValue(func() *lazy.Regexp { return lazy.Compile(strings.Join(strings.Fields(cities), "|")) })

// Cities returns the large cities that a Chinese text names, where no space or capital sets them off.
func Cities(text string) []string { return city().FindAllString(text, -1) }
