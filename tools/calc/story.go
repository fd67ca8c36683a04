package calc

import (
	"strings"

	"github.com/nod/nod/internal/lazy"
)

const figure = `(\d+(?:,\d{3})*(?:\.\d+)?)`

var (
	figures = lazy.Compile(figure)
	// heads are the words for a small number of people.
	heads = strings.NewReplacer("two ", "2 ", "three ", "3 ", "four ", "4 ", "five ", "5 ", "six ", "6 ", "seven ", "7 ", "eight ", "8 ",
		"两个人", " 2人", "三个人", " 3人", "四个人", " 4人", "五个人", " 5人", "六个人", " 6人", "七个人", " 7人", "八个人", " 8人", "俩人", " 2人", "仨人", " 3人")
	percentage = lazy.Compile(figure + ` ?(?:%|percent)`)
	rebate     = lazy.Compile(`打?([\d.]+|[一二三四五六七八九]{1,2})折`)
	people     = lazy.Compile(`(\d+) ?(?:of us|people|ways|friends|persons|guests|个?人)|(?:between|among|amongst) (?:the )?(\d+)`)
	sharing    = lazy.Compile(`split|share|(?:much|that|we|pay|owe|what['’]?s) each|per (?:person|head)|each (?:pay|owe)|aa|平摊|均摊|平分|人均|(?:每个?|一个?)人(?:要|得|该|是|出|付|给|分|摊)*多少`)
	decreasing = lazy.Compile(`\boff\b|discount|reduced|降|便宜|优惠|跌`)
	increasing = lazy.Compile(`\b(?:add|plus|with|including|total|raise|increase|up)\b|涨|加|含`)
	portion    = lazy.Compile(`\b(?:tip|tax|vat|commission|deposit)\b|小费|税|提成|佣金|首付`)
	// backwards asks for the difference, or for the amount before the change.
	backwards = lazy.Compile(`\b(?:save|saving|original|originally|before|was it|already|includes)\b|省|原价是?多少|后是|[了掉]多少`)
)

// story returns the expression for an everyday sum that is told in words: a share, a discount or a tip.
func story(text string) string {
	text = heads.Replace(text)
	// beside returns the one figure that stands outside a match.
	beside := func(match string) string {
		if others := figures.FindAllString(strings.Replace(text, match, " ", 1), 2); len(others) == 1 && !backwards.MatchString(text) {
			return others[0]
		}
		return ""
	}
	if m := rebate.FindStringSubmatch(text); m != nil && beside(m[0]) != "" && !sharing.MatchString(text) {
		return beside(m[0]) + "打" + m[1] + "折"
	}
	if m := people.FindStringSubmatch(text); m != nil && beside(m[0]) != "" && sharing.MatchString(text) {
		return beside(m[0]) + " / " + m[1] + m[2]
	}
	m := percentage.FindStringSubmatch(text)
	if by := people.FindStringSubmatch(text); m != nil && by != nil && sharing.MatchString(text) {
		// A bill with a tip or a discount is worked out first, and then shared.
		if total := story(sharing.ReplaceAllString(strings.Replace(text, by[0], " ", 1), " ")); strings.Contains(total, "*") {
			return total + " / " + by[1] + by[2]
		}
	}
	if m == nil || beside(m[0]) == "" || sharing.MatchString(text) {
		return ""
	}
	switch amount := beside(m[0]); {
	case decreasing.MatchString(text):
		return amount + " * (1 - " + m[1] + "%)"
	case increasing.MatchString(text):
		return amount + " * (1 + " + m[1] + "%)"
	case portion.MatchString(text):
		return m[1] + "% of " + amount
	}
	return ""
}

// pickStory reads a sum that is told in words.
func pickStory(text string) (map[string]string, bool) {
	if expression := story(fold(text)); expression != "" {
		return map[string]string{"expression": expression}, true
	}
	return nil, false
}
