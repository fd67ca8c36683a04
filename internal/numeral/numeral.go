// Package numeral reads numbers as people write them, in figures, in English words and in Chinese.
package numeral

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/nod/nod/internal/lazy"
)

var (
	figures = lazy.Compile(`^(?:(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+)(?:e([+-]?\d+))?`)
	// A run of Chinese numerals. Figures may stand for its digits, as in 3万5 and 1.2亿.
	chineseNumber = lazy.Compile(`^(?:\d+(?:\.\d+)? ?[十百千万亿]|[零〇一二两三四五六七八九十百千万亿]+(?:点[零〇一二三四五六七八九]+[万亿]*)?)+\d*`)
	chinesePart   = lazy.Compile(`[十百千万亿]|[^十百千万亿]+`)
	englishPart   = lazy.Compile(`^( and | |-)?([a-z]+)`)
	chineseDigits = strings.NewReplacer("零", "0", "〇", "0", "一", "1", "二", "2", "两", "2", "三", "3", "四", "4",
		"五", "5", "六", "6", "七", "7", "八", "8", "九", "9", "点", ".", " ", "")
)

// maxExponent bounds a number such as 1e9.
const maxExponent = 1000

// Read returns the number that text starts with and its size in bytes, which is 0 if
// there is none. The number is nil if it is too large.
func Read(text string) (*big.Rat, int) {
	if run := chineseNumber.FindString(text); run != "" {
		return readChinese(run)
	}
	m := figures.FindStringSubmatch(text)
	if m == nil {
		return readEnglish(nil, text)
	}
	if exponent, _ := strconv.Atoi(m[1]); exponent > maxExponent || exponent < -maxExponent {
		return nil, len(m[0])
	}
	value, _ := new(big.Rat).SetString(strings.ReplaceAll(m[0], ",", ""))
	if scaled, size := readEnglish(value, text[len(m[0]):]); size > 0 {
		return scaled, len(m[0]) + size
	}
	return value, len(m[0])
}

// spoken adds up a number that is spoken in digits and units, largest unit first.
type spoken struct {
	terms []*big.Rat
	units []int64
}

func (n *spoken) add(digits *big.Rat) {
	n.terms, n.units = append(n.terms, digits), append(n.units, 1)
}

// scale multiplies everything since the last larger unit: the 三百 in 一亿三百万. A bare unit counts once.
func (n *spoken) scale(unit int64) {
	from := len(n.units)
	for from > 0 && n.units[from-1] <= unit {
		from--
	}
	term := big.NewRat(1, 1)
	if from < len(n.terms) {
		term = sum(n.terms[from:])
	}
	n.terms, n.units = append(n.terms[:from], term.Mul(term, big.NewRat(unit, 1))), append(n.units[:from], unit)
}

func sum(terms []*big.Rat) *big.Rat {
	total := new(big.Rat)
	for _, term := range terms {
		total.Add(total, term)
	}
	return total
}

func readChinese(run string) (*big.Rat, int) {
	units := map[string]int64{"十": 10, "百": 100, "千": 1e3, "万": 1e4, "亿": 1e8}
	parts := chinesePart.FindAllString(chineseDigits.Replace(run), -1)
	var n spoken
	for i, part := range parts {
		if unit, ok := units[part]; ok {
			n.scale(unit)
			continue
		}
		digits, ok := new(big.Rat).SetString(part)
		switch last := i == len(parts)-1; {
		case !ok:
			return nil, 0
		case part == "0" && !last: // the 零 of 一千零十
		case i > 0 && last && len(part) == 1: // 一万五 is 15000, unlike 一万零五
			n.add(digits.Mul(digits, big.NewRat(units[parts[i-1]], 10)))
		default:
			n.add(digits)
		}
	}
	return sum(n.terms), len(run)
}

// readEnglish reads number words, or only units after figures that are given as start.
func readEnglish(start *big.Rat, text string) (*big.Rat, int) {
	units := map[string]int64{"dozen": 12, "hundred": 100, "k": 1e3, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
	var n spoken
	if start != nil {
		n.add(start)
	}
	size, room := 0, int64(100) // a word must be below room to continue the number
	for {
		m := englishPart.FindStringSubmatch(text[size:])
		if m == nil {
			break
		}
		small, isSmall := smallNumber(m[2])
		switch unit, isUnit := units[m[2]]; {
		case isUnit && m[1] != " and " && m[1] != "-" && (m[2] != "k" || start != nil):
			n.scale(unit)
			room = 100
		case isSmall && start == nil && small < room && (m[1] == " " || m[1] == "" || (m[1] == "-") == (room == 10)):
			n.add(big.NewRat(small, 1))
			if room = 0; small >= 20 {
				room = 10
			}
		default:
			return sum(n.terms), size
		}
		size += len(m[0])
	}
	return sum(n.terms), size
}

func smallNumber(word string) (int64, bool) {
	ones := strings.Fields("zero one two three four five six seven eight nine ten " +
		"eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	if i := slices.Index(ones, word); i >= 0 {
		return int64(i), true
	}
	i := slices.Index(strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety"), word)
	return int64(20 + 10*i), i >= 0
}
