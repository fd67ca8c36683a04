package web

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nod/nod/internal/words"
)

var (
	saysGone    = phrases("fetch_page.cues.gone", "", "")
	saysThere   = phrases("fetch_page.cues.there", "", "")
	saysNeither = phrases("fetch_page.cues.neither", "", "")
	saysBuy     = phrases("fetch_page.cues.buy", `^\PL*`, `\PL*$`)

	// availabilities holds schema.org's and OpenGraph's values, by whether the thing can be had now.
	availabilities = map[string]bool{
		"instock": true, "limitedavailability": true, "onlineonly": true, "instoreonly": true, "availablefororder": true,
		"outofstock": false, "oos": false, "soldout": false, "discontinued": false, "backorder": false, "preorder": false, "presale": false,
	}
)

// statedStock reads structured availabilities. They must agree.
func statedStock(values []string) *bool {
	var found []bool
	for _, value := range values {
		if there, ok := availabilities[strings.Join(words.Terms(value[strings.LastIndexAny(value, "/:")+1:]), "")]; ok {
			found = append(found, there)
		}
	}
	return agreed(found)
}

// shownStock goes by a page's notices, which must agree, and without any by a button to buy.
func shownStock(blocks []block) *bool {
	var notices, buttons []bool
	for _, b := range top(blocks) {
		if utf8.RuneCountInString(b.current) > shortBlock {
			continue
		}
		switch line := saysNeither().ReplaceAllString(b.current, gap); {
		case saysGone().MatchString(line):
			notices = append(notices, false)
		case saysThere().MatchString(line):
			notices = append(notices, true)
		case saysBuy().MatchString(line) && !b.disabled:
			buttons = append(buttons, true)
		}
	}
	if len(notices) > 0 {
		return agreed(notices)
	}
	return agreed(buttons)
}

func agreed(found []bool) *bool {
	if len(found) == 0 || slices.Contains(found, !found[0]) {
		return nil
	}
	return &found[0]
}
