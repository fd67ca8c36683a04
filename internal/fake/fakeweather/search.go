package fakeweather

import (
	"cmp"
	"errors"
	"maps"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// search matches two characters exactly and more as a prefix, and Chinese only with language=zh.
// Like the real one it finds nothing for a name with its region. It does not rank.
func (s *Server) search(query url.Values) (object, error) {
	if !query.Has("name") {
		return nil, errors.New("value required for key 'name'")
	}
	count, err := number("count", cmp.Or(query.Get("count"), "10"), 1, 100)
	if err != nil {
		return nil, err
	}
	name, language := fold(query.Get("name")), query.Get("language")
	matches := func(known string) bool {
		return fold(known) == name || utf8.RuneCountInString(name) > 2 && strings.HasPrefix(fold(known), name)
	}
	var results []object
	for i, p := range s.places {
		switch english := matches(in("en", p.name)); {
		case !english && !matches(in(language, p.name)):
		case !english && p.hidden:
			results = append(results, villages(in(language, p.name))...)
		default:
			result := object{
				"id": i + 1, "name": in(language, p.name), "latitude": p.latitude, "longitude": p.longitude,
				"feature_code": p.feature, "country_code": p.code, "timezone": p.zone, "population": p.population,
				"country": in(language, p.country), "admin1": in(language, p.region),
			}
			maps.DeleteFunc(result, func(_ string, value any) bool { return value == "" })
			results = append(results, result)
		}
	}
	answer := object{"generationtime_ms": 0.5}
	if len(results) > 0 {
		answer["results"] = results[:min(len(results), int(count))]
	}
	return answer, nil
}

func villages(name string) []object {
	village := func(region string, latitude, longitude float64) object {
		return object{
			"name": name, "latitude": latitude, "longitude": longitude, "feature_code": "PPL",
			"country_code": "CN", "timezone": "Asia/Shanghai", "country": "中国", "admin1": region,
		}
	}
	return []object{village("重庆市", 30.7261, 108.6748), village("四川", 30.9728, 103.94)}
}

// fold ignores case, accents and the style of an apostrophe.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsMark(r):
			return -1
		case r == '’':
			return '\''
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(strings.TrimSpace(name)))
}
