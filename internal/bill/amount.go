package bill

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/currency"
	"golang.org/x/text/width"

	"github.com/nod/nod/internal/lazy"
)

// maxAmount keeps the sum of any bill far inside an int64 of cents.
const maxAmount = 1e11

type amount struct {
	cents    int64
	currency string
	// side is "cr" or "dr", where the cell says so.
	side string
}

var currencyNames = [][2]string{
	{"HK$", "HKD"}, {"US$", "USD"}, {"NT$", "TWD"}, {"CA$", "CAD"}, {"C$", "CAD"}, {"A$", "AUD"}, {"S$", "SGD"}, {"$", "$"}, {"£", "GBP"}, {"€", "EUR"},
	{"₹", "INR"}, {"JP¥", "JPY"}, {"人民币", "CNY"}, {"美元", "USD"}, {"港币", "HKD"}, {"港元", "HKD"}, {"欧元", "EUR"}, {"英镑", "GBP"}, {"日元", "JPY"},
	{"澳元", "AUD"}, {"加元", "CAD"}, {"韩元", "KRW"}, {"新加坡元", "SGD"}, {"RMB", "CNY"}, {"¥", "CNY"}, {"元", "CNY"},
}

// currencyIn returns the currency that a cell or a heading names, or "".
func currencyIn(text string) string {
	text = strings.ToUpper(text)
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < 'A' || r > 'Z' }) {
		if _, err := currency.ParseISO(word); err == nil {
			return word
		}
	}
	for _, name := range currencyNames {
		if strings.Contains(text, name[0]) {
			return name[1]
		}
	}
	return ""
}

var grouped = lazy.Compile(`^\d{1,3}(?:[.,]\d{2,3})*[.,]\d{3}$`)

// parseAmount reads money. point is the column's decimal mark, or 0 if that is unknown; it settles "1.234".
func parseAmount(cell string, point byte) (a amount, ok bool) {
	cell = width.Fold.String(cell)
	first, last := strings.IndexAny(cell, "0123456789"), strings.LastIndexAny(cell, "0123456789")
	if first < 0 {
		return a, false
	}
	if first > 0 && (cell[first-1] == '.' || cell[first-1] == ',') {
		first--
	}
	around := cell[:first] + " " + cell[last+1:]
	negative := strings.ContainsAny(around, "-−–(")
	around = strings.ToLower(strings.TrimFunc(around, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("-−–()+'=\".", r) }))
	if n := len(around) - 2; n >= 0 && (around[n:] == "cr" || around[n:] == "dr") && (n == 0 || !unicode.IsLetter(rune(around[n-1])) || around[n-1] >= 0x80) {
		around, a.side = strings.TrimSpace(around[:n]), around[n:]
	}
	if around != "" {
		if a.currency = currencyIn(around); a.currency == "" || len(around) > len("新加坡元") {
			return a, false
		}
	}
	figures := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '\'' || r == '’' {
			return -1
		}
		return r
	}, cell[first:last+1])
	if figures, ok = plainFigures(figures, point); !ok {
		return a, false
	}
	value, err := strconv.ParseFloat(figures, 64)
	if a.cents = int64(math.Round(value * 100)); negative {
		a.cents = -a.cents
	}
	return a, err == nil && value < maxAmount
}

// plainFigures drops the marks between thousands, and makes the decimal mark a dot.
func plainFigures(figures string, point byte) (string, bool) {
	i := strings.LastIndexAny(figures, ".,")
	if i < 0 {
		return figures, true
	}
	whole, fraction, mark := figures[:i], figures[i+1:], figures[i]
	if len(fraction) == 3 && whole != "0" && grouped.MatchString(figures) && !strings.ContainsRune(whole, rune('.'+','-mark)) {
		switch {
		case strings.IndexByte(whole, mark) >= 0, point != 0 && mark != point, point == 0 && mark == ',':
			return strings.ReplaceAll(figures, string(mark), ""), true
		case point == 0:
			return "", false
		}
	}
	if strings.ContainsAny(whole, ".,") {
		if strings.IndexByte(whole, mark) >= 0 || !grouped.MatchString(whole) {
			return "", false
		}
		whole = strings.ReplaceAll(whole, string('.'+','-mark), "")
	}
	return whole + "." + fraction, true
}

// decimalMark returns the mark that a cell shows to be the decimal one, or 0.
func decimalMark(cell string) byte {
	i := strings.LastIndexAny(cell, ".,")
	if digits := strings.LastIndexAny(cell, "0123456789") - i; i >= 0 && digits > 0 && digits != 3 {
		return cell[i]
	}
	return 0
}

// Decimal writes cents as "-1234.50".
func Decimal(cents int64) string {
	if cents < 0 {
		return "-" + Decimal(-cents)
	}
	return fmt.Sprintf("%d.%02d", cents/100, cents%100)
}

// Money writes cents for a person: "¥1,234.50".
func Money(cents int64, currency string) string {
	if cents < 0 {
		return "-" + Money(-cents, currency)
	}
	text := Decimal(cents)
	for i := len(text) - len("000.00"); i > 0; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	if sign, ok := signs[currency]; ok {
		return sign + text
	}
	return currency + " " + text
}

var signs = map[string]string{"": "", "$": "$", "CNY": "¥", "GBP": "£", "EUR": "€", "USD": "US$", "HKD": "HK$"}
