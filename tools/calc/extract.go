package calc

import (
	"encoding/json"
	"errors"
	"slices"
	"unicode/utf8"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/tools"
)

var (
	// Ranges, scores, sizes, prices and short dates look like sums: 3-4, 12/25, 4x6, +44.
	lookalike = lazy.Compile(`^\+?[\d.]+(?:[-–/x][\d.]+)*!*$`)
	// Whole dates and telephone numbers are never sums.
	dateOrPhone = lazy.Compile(`^(?:\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[-/]\d\d?[-/]\d{4}|\d{3}-\d{3,4}-\d{4})$`)
)

// extract returns the arguments if the message holds one expression, and nothing
// beside it that could change its meaning. A wrong answer costs more than a model call.
func extract(message string) json.RawMessage {
	if utf8.RuneCountInString(message) > maxLength {
		return nil
	}
	text := fold(message)
	tokens := lex(text)
	// A closing "!" is an exclamation, unless it follows the only number.
	for len(tokens) > 0 && tokens[len(tokens)-1].name == "!" && text[len(text)-1] == '!' && len(trim(tokens)) > 2 {
		tokens = tokens[:len(tokens)-1]
	}
	first := slices.IndexFunc(tokens, token.isArithmetic)
	if first < 0 {
		return nil
	}
	last := len(tokens) - 1
	for !tokens[last].isArithmetic() {
		last--
	}
	before, inside, after := trimCurrency(tokens[:first]), trim(tokens[first:last+1]), trimCurrency(tokens[last+1:])
	if len(before) > 0 && !before[len(before)-1].isAside() || len(after) > 0 && !after[0].isAside() {
		return nil
	}
	expression := text[tokens[first].start:tokens[last].end]
	otherWords := slices.ContainsFunc(slices.Concat(before, after), func(t token) bool { return t.kind == unknown })
	if dateOrPhone.MatchString(expression) || otherWords && lookalike.MatchString(expression) || !isCalculation(inside) {
		return nil
	}
	return tools.JSON(arguments{Expression: expression})
}

func (t token) isArithmetic() bool { return t.kind >= number && t.kind != joiner }

func trimCurrency(tokens []token) []token {
	return slices.DeleteFunc(slices.Clone(tokens), func(t token) bool { return t.kind == currency })
}

// isCalculation is false for a lone quantity, such as -5 or 20%. Dividing by zero counts.
func isCalculation(tokens []token) bool {
	if _, err := evaluate(tokens); errors.Is(err, errUnreadable) {
		return false
	}
	operands := 0
	for _, t := range tokens {
		if t.kind == number || t.kind == constant || t.kind == function || t.kind == postfix && t.name != "%" && t.name != "°" {
			operands++
		}
	}
	return operands > 1
}
