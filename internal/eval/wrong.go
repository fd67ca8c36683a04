package eval

import (
	"regexp"
	"slices"
	"strings"

	"github.com/nod/nod/internal/lazy"
)

// exact finds the columns of a pattern that say to whom, when or of what kind. The others are wording.
var exact = lazy.Compile(`@|\d\d[:-]\d|FREQ|^\^?(?:reminder|task|watch)\b`)

// anyWording loosens a pattern so that it takes the same deed in other words.
func anyWording(pattern string) string {
	parts := strings.Split(pattern, " ; ")
	for i, part := range parts {
		if !exact.MatchString(part) {
			parts[i] = ".*"
		}
	}
	if _, err := regexp.Compile(columns(parts...)); err != nil {
		return pattern
	}
	return columns(parts...)
}

// unexpected counts the records that are left when each pattern has taken one: first as it stands, then as loosened.
func unexpected(patterns, got []string, loosened func(string) string) int {
	got = slices.Clone(got)
	takes := func(pattern string) bool {
		i := slices.IndexFunc(got, func(text string) bool {
			found, _ := regexp.MatchString("(?is)"+pattern, text)
			return found
		})
		if i >= 0 {
			got = slices.Delete(got, i, i+1)
		}
		return i >= 0
	}
	for _, pattern := range slices.DeleteFunc(slices.Clone(patterns), takes) {
		if loosened != nil {
			takes(loosened(pattern))
		}
	}
	return len(got)
}
