package table

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/currency"
	"golang.org/x/text/width"
)

// figure is a number whose decimal mark may not be known yet.
type figure struct {
	digits, unit string
	negative     bool
}

var groupMarks = strings.NewReplacer(" ", "_", "\u00a0", "_", "\u202f", "_", "\u2009", "_", "'", "_", "’", "_")

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

func isMissing(cell string) bool {
	if len(cell) > 7 {
		return false
	}
	switch strings.ToLower(cell) {
	case "", "-", "--", "—", "–", "/", "?", "n/a", "#n/a", "na", "nan", "null", "none", "#div/0!", "无":
		return true
	}
	return false
}

func narrow(cell string) string {
	if utf8.RuneCountInString(cell) == len(cell) {
		return cell
	}
	return width.Fold.String(cell)
}

// splitNumber takes the sign and the unit from around a number.
func splitNumber(cell string) (f figure, ok bool) {
	if len(cell) > 48 {
		return f, false
	}
	cell = strings.TrimPrefix(narrow(cell), "'")
	start, end := strings.IndexFunc(cell, isDigit), strings.LastIndexFunc(cell, isDigit)+1
	if start < 0 {
		return f, false
	}
	if start > 0 && (cell[start-1] == '.' || cell[start-1] == ',') {
		start--
	}
	f.digits = cell[start:end]
	if around := cell[:start] + cell[end:]; around != "" {
		f.negative = strings.ContainsAny(around, "-−–") || strings.Contains(around, "(") && strings.Contains(around, ")")
		if f.unit, ok = unitOf(strings.Trim(around, "+-−–() \u00a0\u202f")); !ok {
			return f, false
		}
	}
	if strings.ContainsFunc(f.digits, func(r rune) bool { return r > '9' || r < ',' }) {
		f.digits = groupMarks.Replace(f.digits)
	}
	if _, ok = f.value('.'); !ok {
		_, ok = f.value(',')
	}
	return f, ok
}

func unitOf(text string) (string, bool) {
	sign, _ := utf8.DecodeLastRuneInString(text)
	switch {
	case text == "元" || text == "RMB" || text == "¥元":
		return "¥", true
	case text == "" || text == "%" || unicode.Is(unicode.Sc, sign) && utf8.RuneCountInString(text) <= 3:
		return text, true
	case len(text) != 3 || text != strings.ToUpper(text):
		return "", false
	}
	_, err := currency.ParseISO(text)
	return text, err == nil
}

// value reads the number with a decimal mark. It fails where the other marks then do not group thousands.
func (f figure) value(decimal byte) (float64, bool) {
	whole, fraction, _ := strings.Cut(f.digits, string(decimal))
	text := f.digits
	if strings.ContainsAny(whole, ".,_") {
		groups := strings.FieldsFunc(whole, func(r rune) bool { return r == '.' || r == ',' || r == '_' })
		for i, group := range groups {
			// In India, all groups but the last have two digits.
			if len(group) > 3 || i == 0 && group[0] == '0' || i > 0 && len(group) < 2 || i == len(groups)-1 && len(group) != 3 {
				return 0, false
			}
		}
		if len(groups) < 2 {
			return 0, false
		}
		text = strings.Join(groups, "") + "." + fraction
	} else if decimal == ',' {
		text = strings.Replace(text, ",", ".", 1)
	}
	if strings.ContainsFunc(text, func(r rune) bool { return !isDigit(r) && !strings.ContainsRune(".eE+-", r) }) {
		return 0, false
	}
	value, err := strconv.ParseFloat(text, 64)
	if f.negative && value != 0 {
		value = -value
	}
	return value, err == nil && value < 1e100 && value > -1e100
}

// isCode reports digits that a number would not keep, such as a postcode's or an order's.
func (f figure) isCode() bool {
	return len(f.digits) > 1 && (f.digits[0] == '0' || len(f.digits) > 15) && !strings.ContainsAny(f.digits, ".,_eE")
}
