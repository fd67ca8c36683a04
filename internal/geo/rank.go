package geo

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

const (
	// A place is taken without asking if it outweighs every other by this factor.
	clearLead     = 2
	maxCandidates = 4
	largeTown     = 100_000
)

// result is one of the geocoder's answers. Any field but the name and position may be absent.
type result struct {
	Name        string  `json:"name"`
	Latitude    float64 `json:"latitude"`
	Longitude   float64 `json:"longitude"`
	Feature     string  `json:"feature_code"`
	Population  float64 `json:"population"`
	Timezone    string  `json:"timezone"`
	Country     string  `json:"country"`
	CountryCode string  `json:"country_code"`
	Region      string  `json:"admin1"`
	District    string  `json:"admin2"`
	// named is false where the geocoder matched only a prefix, a near miss or another name.
	named bool
}

func (r result) place() Place {
	return Place{Name: r.Name, Region: r.Region, Country: r.Country, Latitude: r.Latitude, Longitude: r.Longitude, Zone: r.Timezone}
}

// size is the population, or a guess from the GeoNames feature code where that is unknown.
func (r result) size() float64 {
	usual := map[string]float64{"PCLI": 1e6, "PPLC": 1e6, "PPLA": 3e5, "PPLA2": 1e5, "PPLA3": 1e4, "PPLA4": 1e3}
	return cmp.Or(r.Population, usual[r.Feature], 100)
}

func (r result) isLarge() bool { return r.size() >= largeTown }

// weight is how likely it is that a person means this place.
func (r result) weight() float64 {
	weight := r.size()
	switch {
	case r.Feature == "PPLC":
		weight *= 5
	case r.Feature != "PCLI" && !strings.HasPrefix(r.Feature, "PPL"): // a province, an airport, a hill
		weight /= 10
	}
	if !r.named {
		weight /= 20
	}
	return weight
}

// isNear reports that a person could not tell two places apart by name, or would not care to.
func (r result) isNear(other result) bool {
	const degrees = 0.3
	return r.Region == other.Region && r.Country == other.Country ||
		math.Hypot(r.Latitude-other.Latitude, r.Longitude-other.Longitude) < degrees
}

func choose(found []result) (Place, error) {
	slices.SortStableFunc(found, func(a, b result) int { return cmp.Compare(b.weight(), a.weight()) })
	var distinct []result
	for _, r := range found {
		if len(distinct) < maxCandidates && !slices.ContainsFunc(distinct, r.isNear) {
			distinct = append(distinct, r)
		}
	}
	switch {
	case len(distinct) == 0:
		return Place{}, ErrNotFound
	case len(distinct) == 1 || distinct[0].weight() >= clearLead*distinct[1].weight():
		return distinct[0].place(), nil
	}
	several := &AmbiguousError{}
	for _, r := range distinct {
		several.Candidates = append(several.Candidates, r.place())
	}
	return Place{}, several
}
