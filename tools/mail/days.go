package mail

import (
	"slices"
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/locales"
)

// day is a word that a small model mistranslates, so code translates it and checks it.
type day struct {
	spelled *lazy.Regexp
	in      map[locales.Lang]string
}

var days = func() []day {
	var all []day
	add := func(english, chinese, pattern string) {
		all = append(all, day{lazy.Compile(`(?i)\b` + english + `\b|` + pattern), map[locales.Lang]string{locales.English: english, locales.Chinese: chinese}})
	}
	for i, english := range strings.Fields("Monday Tuesday Wednesday Thursday Friday Saturday") {
		number := string([]rune("一二三四五六")[i])
		add(english, "周"+number, "(?:周|星期|礼拜)"+number)
	}
	add("Sunday", "周日", "(?:周|星期|礼拜)[日天]")
	add("today", "今天", "今[天日]")
	add("tomorrow", "明天", "明[天日]")
	return all
}()

// withDaysIn returns a text whose days are in another language.
func withDaysIn(lang locales.Lang, text string) string {
	for _, d := range days {
		text = d.spelled.ReplaceAllString(text, " "+d.in[lang]+" ")
	}
	return strings.TrimSpace(text)
}

func sameDays(a, b string) bool {
	return !slices.ContainsFunc(days, func(d day) bool { return d.spelled.MatchString(a) != d.spelled.MatchString(b) })
}
