package geo

import (
	_ "embed" // the cities
	"regexp"
	"strings"
	"sync"
)

//go:embed cities.txt
var cities string

var city = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(strings.Join(strings.Fields(cities), "|")) })

// Cities returns the large cities that a Chinese text names, where no space or capital sets them off.
func Cities(text string) []string { return city().FindAllString(text, -1) }
