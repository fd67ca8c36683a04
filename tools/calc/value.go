package calc

import (
	"math"
	"math/big"
	"strconv"
	"strings"
)

// How tightly each form binds, loosest first.
const (
	adding = iota + 1
	multiplying
	negating
	raising
	whole
)

const (
	// maxExactBits bounds a fraction's size. Past it a value is rounded to precision bits.
	maxExactBits = 20_000
	precision    = 4096
	// shownDigits is how many significant digits a rounded result shows.
	shownDigits = 12
)

// value is a number together with the way it was reached, in plain symbols.
type value struct {
	n       *big.Rat
	text    string
	binding int
	rounded bool
	percent bool
	degrees bool
}

func literal(n *big.Rat) value {
	places, _ := n.FloatPrec()
	return value{n: n, text: n.FloatString(places), binding: whole}
}

func integer(n int64) value { return literal(big.NewRat(n, 1)) }

// within returns the text, in brackets if it binds more loosely than its place needs.
func (v value) within(binding int) string {
	if v.binding < binding {
		return "(" + v.text + ")"
	}
	return v.text
}

func (v value) float() float64 {
	f, _ := v.n.Float64()
	return f
}

// bounded refuses a value of too many digits, and rounds one that has grown costly.
func (v value) bounded() (value, error) {
	above, below := v.n.Num().BitLen(), v.n.Denom().BitLen()
	if math.Abs(float64(above-below))*math.Log10(2) > maxDigits {
		return value{}, errTooLarge
	}
	if above+below > maxExactBits {
		v.n, _ = new(big.Float).SetPrec(precision).SetRat(v.n).Rat(nil)
		v.rounded = true
	}
	return v, nil
}

// decimal writes the value without separators, so that it can be pasted anywhere.
func (v value) decimal() (digits string, exact bool) {
	if places, ends := v.n.FloatPrec(); ends && !v.rounded && places <= 30 {
		return v.n.FloatString(places), true
	}
	approximate := new(big.Float).SetPrec(128).SetRat(v.n)
	_, power, _ := strings.Cut(approximate.Text('e', shownDigits-1), "e")
	exponent, _ := strconv.Atoi(power)
	if exponent < -shownDigits || v.rounded && exponent >= shownDigits {
		return approximate.Text('g', shownDigits), false
	}
	digits = v.n.FloatString(max(shownDigits-1-exponent, 2))
	return strings.TrimSuffix(strings.TrimRight(digits, "0"), "."), false
}

func fromFloat(f float64) (*big.Rat, error) {
	switch {
	case math.IsNaN(f):
		return nil, errUndefined
	case math.IsInf(f, 0):
		return nil, errTooLarge
	}
	// Fifteen digits leave out the noise of binary, so that floor(log(1000)) is 3.
	n, _ := new(big.Rat).SetString(strconv.FormatFloat(f, 'g', 15, 64))
	return n, nil
}
