package data

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"

	"github.com/nod/nod/internal/words"
)

// shownRows is how many rows fit a phone's screen.
const shownRows = 12

// clip puts a text on one line, no longer than limit.
func clip(text string, limit int) string {
	return words.Clip(words.OneLine(text), limit)
}

// paragraphs joins the blocks that are not empty.
func paragraphs(blocks ...string) string {
	return strings.Join(slices.DeleteFunc(blocks, func(b string) bool { return b == "" }), "\n\n")
}

func lines(all []string) string { return strings.Join(all, "\n") }

// figure writes a number with two decimals at most, or three digits if it is small.
func figure(value float64, unit string) string {
	size, decimals := math.Abs(value), 0
	if unit != "" && unit != "%" && size != math.Trunc(size) {
		decimals = 2
	}
	text := message.NewPrinter(language.English).Sprint(number.Decimal(size, number.MinFractionDigits(decimals), number.MaxFractionDigits(2)))
	if size < 1 && decimals == 0 || size >= 1e15 {
		text = strconv.FormatFloat(size, 'g', 3, 64)
	}
	switch {
	case unit == "%":
		text += unit
	case utf8.RuneCountInString(unit) == 3:
		text += " " + unit
	default:
		text = unit + text
	}
	if value < 0 {
		return "-" + text
	}
	return text
}

func count(n int) string { return figure(float64(n), "") }

// tidy drops the last bits of a computed number, which are only noise.
func tidy(value float64) float64 {
	tidied, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 14, 64), 64) // it reads whatever it writes
	return tidied
}

// plain writes a number that may be a year or an id.
func plain(value float64) string { return strconv.FormatFloat(tidy(value), 'f', -1, 64) }
