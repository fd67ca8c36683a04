package configs

import (
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/nod/nod/locales"
)

// unknownVariables warns of each NOD_ variable that has a value and that nothing reads.
func (s Settings) unknownVariables(given sources) (warnings []error) {
	var known, names []string
	for _, f := range fields(&s) {
		known = append(known, variable(f.key))
	}
	for _, from := range given {
		names = slices.AppendSeq(names, maps.Keys(from))
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		e, upper := given.first(name), strings.ToUpper(name)
		_, inTool := s.Own.Variables[name]
		_, passed := s.Own.Passed[name]
		if !strings.HasPrefix(upper, "NOD_") || strings.HasPrefix(name, "NOD_TEST_") || e.text == "" || inTool || passed || slices.Contains(known, name) {
			continue
		}
		nearest := nearestVariable(upper, known)
		account := strings.HasPrefix(upper, variable(accountsKey)+"_") && !strings.HasPrefix(nearest, variable(accountsKey)+"_")
		warnings = append(warnings, locales.Fail(nil, "settings.unknown_variable", "Where", e.where, "Key", name, "Nearest", nearest, "Account", account))
	}
	return warnings
}

// nearestVariable names the one that was misspelt, or given with a word too few or too many, or nothing if none is close.
func nearestVariable(given string, known []string) string {
	within := func(few, many string) bool {
		all := strings.Split(many, "_")
		return !slices.ContainsFunc(strings.Split(few, "_"), func(word string) bool { return !slices.Contains(all, word) })
	}
	best, least := "", min((len(given)-len("NOD_"))/4+2, 5)
	for _, name := range known {
		distance := levenshtein.ComputeDistance(given, name)
		if within(given, name) || within(name, given) {
			distance = min(distance, 2)
		}
		if distance < least {
			best, least = name, distance
		}
	}
	return best
}
