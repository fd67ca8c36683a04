package geo

import (
	"slices"
	"strings"
	"unicode"

	"github.com/mozillazg/go-pinyin"
	"golang.org/x/text/unicode/norm"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
)

// reading is one way to cut what was typed into a name and the area around it.
// The geocoder itself finds nothing for the two together.
type reading struct{ name, area string }

// readingsOf lists the likeliest first.
func readingsOf(typed string) []reading {
	typed = strings.Trim(strings.Join(strings.Fields(norm.NFKC.String(typed)), " "), `.,?!。"“”() `)
	if typed == "" {
		return nil
	}
	if name, area, ok := strings.Cut(strings.ReplaceAll(typed, "(", ","), ","); ok {
		readings := []reading{{strings.TrimSpace(name), area}}
		if last := strings.LastIndex(typed, ","); words.HasHan(typed) && last > 0 { // Chinese puts the area first
			readings = append(readings, reading{strings.TrimSpace(typed[last+1:]), typed[:last]})
		}
		return readings
	}
	readings := []reading{{name: typed}}
	parts := strings.Fields(typed)
	for cut := len(parts) - 1; cut >= max(1, len(parts)-4); cut-- {
		readings = append(readings, reading{strings.Join(parts[:cut], " "), strings.Join(parts[cut:], " ")})
	}
	if words.HasHan(typed) {
		characters := []rune(withoutRank(strings.Join(parts, "")))
		for cut := len(characters) - 2; cut >= max(2, len(characters)-4); cut-- {
			readings = append(readings, reading{string(characters[cut:]), string(characters[:cut])})
		}
	}
	return readings
}

// spellingsOf adds to a Chinese name its form with or without 市, and its pinyin.
func spellingsOf(name string) []string {
	if !words.HasHan(name) {
		return []string{name}
	}
	short := withoutRank(name)
	if short == name {
		return append([]string{name, name + "市"}, romanise(name)...)
	}
	return append([]string{name, short}, romanise(short)...)
}

// romanise gives a few readings, since a place often takes a character's rarer one: 重庆, 厦门.
func romanise(name string) []string {
	const longest, most = 3, 4
	args := pinyin.NewArgs()
	args.Heteronym = true
	syllables := pinyin.Pinyin(name, args)
	if len(syllables) > longest || len(syllables) != len([]rune(name)) {
		return nil
	}
	spellings := []string{""}
	for i, sounds := range syllables {
		var longer []string
		for _, sound := range sounds {
			if i > 0 && strings.ContainsAny(sound[:1], "aeo") {
				sound = "'" + sound // Xi'an
			}
			for _, start := range spellings {
				if spelling := start + strings.ReplaceAll(sound, "v", "u"); !slices.Contains(longer, spelling) {
					longer = append(longer, spelling)
				}
			}
		}
		spellings = longer[:min(len(longer), most)]
	}
	for i, spelling := range spellings {
		spellings[i] = strings.ToUpper(spelling[:1]) + spelling[1:]
	}
	return spellings
}

var rank = lazy.Compile(`^(.{2,}?)(?:市区|[市县区省])$`)

func withoutRank(name string) string { return rank.ReplaceAllString(name, "$1") }

// plain keeps a name's letters, in lower case and without accents.
func plain(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(name))
}

// bare is what the spellings of one name have in common.
func bare(name string) string { return withoutRank(plain(name)) }
