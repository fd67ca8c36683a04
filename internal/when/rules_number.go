package when

import (
	"math"
	"strconv"
	"strings"
)

func whole(n int) parts        { return parts{number: number{n: n}} }
func quantity(v float64) parts { return parts{number: number{value: v}} }

// within passes a number on if it lies between two bounds.
func within(low, high int) func([]parts) parts {
	return func(a []parts) parts { return a[0].only(a[0].n >= low && a[0].n <= high) }
}

// numbered makes a rule of each space-separated entry, for numbers that rise by step.
func numbered(name string, first, step int, entries string) []rule {
	var rules []rule
	for i, entry := range strings.Fields(entries) {
		rules = append(rules, rule{name, entry, is(whole(first + i*step))})
	}
	return rules
}

func numberRules() []rule {
	tensAndOnes := func(a []parts) parts { return whole(a[0].n + a[1].n).only(a[1].n > 0 && a[1].n < 10) }
	rules := []rule{
		{"spelled", "$small", nil},
		{"spelled", "$tens", nil},
		{"spelled", "$tens -? $small", tensAndOnes},
		{"int", "$digits", nil},
		{"int", "$han", func(a []parts) parts {
			p := a[0]
			p.han = true
			return p
		}},
		{"int", "$spelled", nil},
		{"int", "$small hundred and? $spelled?", func(a []parts) parts { return whole(a[0].n*100 + a[1].n) }},
		{"pair", "$digits", func(a []parts) parts { return a[0].only(a[0].width == 2) }},

		{"ordinal", "$digits st|nd|rd|th", nil},
		{"ordinal", "$smallth", nil},
		{"ordinal", "$tens -? $smallth", tensAndOnes},
		{"ordinal", "thirtieth", is(whole(30))},

		{"fraction", "half|½|1/2", is(quantity(0.5))},
		{"fraction", "quarter|¼|1/4", is(quantity(0.25))},
		{"fraction", "three_quarters|three_quarter|3_quarters|¾|3/4", is(quantity(0.75))},
		{"quantity", "$int", func(a []parts) parts { return quantity(float64(a[0].n)) }},
		{"quantity", "$int ~.|点 ~$int", func(a []parts) parts {
			return quantity(float64(a[0].n) + float64(a[1].n)/math.Pow10(max(a[1].width, 1))).only(a[1].width > 0 || a[1].n < 10)
		}},
		{"quantity", "$int and|&? a|one? $fraction", func(a []parts) parts { return quantity(float64(a[0].n) + a[1].value) }},
		{"quantity", "$int 个 半", func(a []parts) parts { return quantity(float64(a[0].n) + 0.5) }},
		{"quantity", "a|one? $fraction of? -? a|an?", nil},
		{"quantity", "半", is(quantity(0.5))},
		{"quantity", "a? couple of?", is(quantity(2))},
		{"quantity", "俩", is(quantity(2))},
	}
	rules = append(rules, numbered("small", 0, 1, `zero one two three four five six seven eight nine ten
		eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen`)...)
	rules = append(rules, numbered("tens", 20, 10, "twenty thirty forty fifty sixty seventy eighty ninety")...)
	return append(rules, numbered("smallth", 1, 1, `first second third fourth fifth sixth seventh eighth ninth tenth
		eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth`)...)
}

func scanDigits(tokens []token) (parts, int) {
	if tokens[0].kind != digits || len(tokens[0].text) > 9 {
		return parts{}, 0
	}
	n, _ := strconv.Atoi(tokens[0].text)
	return parts{number: number{n: n, width: len(tokens[0].text)}}, 1
}

// hanDigit returns the value of the Chinese digit at an index, or -1.
func hanDigit(tokens []token, at int) int {
	if at >= len(tokens) || tokens[at].kind != han || at > 0 && !tokens[at].glued {
		return -1
	}
	if tokens[at].text == "两" {
		return 2
	}
	if i := strings.Index("零一二三四五六七八九", tokens[at].text); i >= 0 {
		return i / len("零")
	}
	return -1
}

// scanHan reads the longest Chinese numeral below 1000. 零五 counts as two digits, like 05.
func scanHan(tokens []token) (parts, int) {
	if tokens[0].kind != han {
		return parts{}, 0
	}
	n, at := 0, 0
	has := func(i int, text string) bool {
		return i < len(tokens) && tokens[i].text == text && (i == 0 || tokens[i].glued)
	}
	if d := hanDigit(tokens, 0); d > 0 && has(1, "百") {
		n, at = d*100, 2
	}
	switch d := hanDigit(tokens, at); {
	case d == 0 && hanDigit(tokens, at+1) > 0:
		return parts{number: number{n: n + hanDigit(tokens, at+1), width: 2}}, at + 2
	case d > 0 && has(at+1, "十"):
		n, at = n+d*10, at+2
	case d >= 0 && at == 0:
		return whole(d), 1
	case d > 0: // 一百五 is 150
		return whole(n + d*10), at + 1
	case has(at, "十"):
		n, at = n+10, at+1
	case has(at, "廿"):
		n, at = n+20, at+1
	}
	if d := hanDigit(tokens, at); d > 0 && tokens[at].text != "两" {
		n, at = n+d, at+1
	}
	return whole(n), at
}

// scanHanYear reads a year given digit by digit: 二零二七.
func scanHanYear(tokens []token) (parts, int) {
	n := 0
	for i := range 4 {
		d := hanDigit(tokens, i)
		if d < 0 {
			return parts{}, 0
		}
		n = n*10 + d
	}
	return whole(n), 4
}
