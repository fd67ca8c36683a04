package calc

import (
	"math"
	"math/big"
	"strings"
)

func bindingOf(operator string) int {
	switch operator {
	case "+", "-":
		return adding
	case "^":
		return raising
	}
	return multiplying
}

func operate(a value, operator string, b value) (value, error) {
	binding := bindingOf(operator)
	switch {
	case operator == "的", operator == "of" && (a.percent || !a.n.IsInt()): // "3 of 5" is no product
		operator = "×"
	case operator == "off" && a.percent:
		return operate(b, "-", a)
	case binding == adding && b.percent && !a.percent && a.text != "1": // 80 + 15% is 92, as on a desk calculator
		factor, err := operate(integer(1), operator, b)
		if err != nil {
			return value{}, err
		}
		return operate(a, "×", factor)
	}
	v := value{
		n: new(big.Rat), text: a.within(binding) + " " + operator + " " + b.within(binding+1), binding: binding,
		rounded: a.rounded || b.rounded, percent: binding == adding && a.percent && b.percent,
	}
	if (operator == "÷" || operator == "mod") && b.n.Sign() == 0 {
		return value{}, errByZero
	}
	switch operator {
	case "+":
		v.n.Add(a.n, b.n)
	case "-":
		v.n.Sub(a.n, b.n)
	case "×":
		v.n.Mul(a.n, b.n)
	case "÷":
		v.n.Quo(a.n, b.n)
	case "mod":
		v.n.Sub(a.n, v.n.Mul(b.n, floor(v.n.Quo(a.n, b.n))))
	case "^":
		return raise(a, b)
	default:
		return value{}, errUnreadable
	}
	return v.bounded()
}

func raise(base, exponent value) (value, error) {
	v := value{text: base.within(whole) + "^" + exponent.within(whole), binding: raising, rounded: base.rounded || exponent.rounded}
	if base.n.Sign() == 0 && exponent.n.Sign() < 0 {
		return value{}, errByZero
	}
	bits := float64(base.n.Num().BitLen()+base.n.Denom().BitLen()-2) * math.Abs(exponent.float())
	if exponent.n.IsInt() && bits <= maxExactBits {
		times := new(big.Int).Abs(exponent.n.Num())
		v.n = new(big.Rat).SetFrac(new(big.Int).Exp(base.n.Num(), times, nil), new(big.Int).Exp(base.n.Denom(), times, nil))
		if exponent.n.Sign() < 0 {
			v.n.Inv(v.n)
		}
		return v.bounded()
	}
	power := math.Pow(base.float(), exponent.float())
	if power == 0 && base.n.Sign() != 0 {
		return value{}, errTooLarge
	}
	var err error
	v.n, err = fromFloat(power)
	v.rounded = true
	return v, err
}

func floor(n *big.Rat) *big.Rat { return new(big.Rat).SetInt(new(big.Int).Div(n.Num(), n.Denom())) }

func negate(v value) value {
	v.n, v.text, v.binding = new(big.Rat).Neg(v.n), "-"+v.within(raising), negating
	return v
}

// apply works out a function or a postfix operator.
func apply(name string, x value) (value, error) {
	switch name {
	case "²":
		return raise(x, integer(2))
	case "³":
		return raise(x, integer(3))
	case "half", "halved":
		return operate(x, "÷", integer(2))
	case "double", "doubled":
		return operate(x, "×", integer(2))
	case "%":
		return value{
			n: new(big.Rat).Quo(x.n, big.NewRat(100, 1)), text: x.within(whole) + "%", binding: whole, rounded: x.rounded, percent: true,
		}.bounded()
	case "°":
		x.text, x.binding, x.degrees = x.within(whole)+"°", whole, true
		return x, nil
	case "!", "factorial of":
		return factorial(x)
	case "root":
		name = "sqrt"
	case "third root":
		name = "cbrt"
	}
	v := value{n: new(big.Rat), text: name + "(" + x.text + ")", binding: whole, rounded: x.rounded}
	var err error
	switch name {
	case "abs":
		v.n.Abs(x.n)
	case "floor":
		v.n = floor(x.n)
	case "ceil":
		v.n.Neg(floor(v.n.Neg(x.n)))
	case "round":
		v.n.SetString(x.n.FloatString(0))
	case "sqrt":
		v.n, err = squareRoot(x.n)
		v.rounded = err != nil || x.rounded || new(big.Rat).Mul(v.n, v.n).Cmp(x.n) != 0
	case "sin", "cos", "tan":
		if v.rounded = true; !x.degrees {
			v.text = strings.TrimSuffix(v.text, ")") + " rad)"
		}
		v.n, err = trigonometry(name, x)
	default:
		v.n, err = approximate(name, x)
		v.rounded = true
	}
	return v, err
}

func roundTo(x, places value) (value, error) {
	if !places.n.IsInt() || places.n.Sign() < 0 || places.float() > maxDigits {
		return value{}, errUnreadable
	}
	n, _ := new(big.Rat).SetString(x.n.FloatString(int(places.float())))
	return value{n: n, text: "round(" + x.text + ", " + places.text + ")", binding: whole, rounded: x.rounded}, nil
}

func factorial(x value) (value, error) {
	switch {
	case !x.n.IsInt() || x.n.Sign() < 0:
		return value{}, errUndefined
	case x.float() > maxDigits:
		return value{}, errTooLarge
	}
	product := new(big.Int).MulRange(1, x.n.Num().Int64())
	return value{n: new(big.Rat).SetInt(product), text: x.within(whole) + "!", binding: whole, rounded: x.rounded}.bounded()
}

// squareRoot is √(ab)/b for a/b, which is exact wherever the root is a fraction.
func squareRoot(n *big.Rat) (*big.Rat, error) {
	if n.Sign() < 0 {
		return nil, errUndefined
	}
	const extraBits = 200
	root := new(big.Int).Mul(n.Num(), n.Denom())
	root.Sqrt(root.Lsh(root, 2*extraBits))
	return new(big.Rat).SetFrac(root, new(big.Int).Lsh(n.Denom(), extraBits)), nil
}

func trigonometry(name string, angle value) (*big.Rat, error) {
	radians := angle.float()
	if angle.degrees {
		radians = math.Mod(radians, 360) * math.Pi / 180
	}
	sin, cos := math.Sincos(radians)
	// π is inexact, so a right angle leaves a trace where there should be nothing.
	const trace = 1e-14
	if math.Abs(sin) < trace && math.Abs(radians) > 1 {
		sin = 0
	}
	if math.Abs(cos) < trace {
		cos = 0
	}
	switch {
	case name == "sin":
		return fromFloat(sin)
	case name == "cos":
		return fromFloat(cos)
	case cos == 0:
		return nil, errUndefined
	}
	return fromFloat(sin / cos)
}

func approximate(name string, x value) (*big.Rat, error) {
	if x.n.Sign() <= 0 && strings.HasPrefix(name, "l") {
		return nil, errUndefined
	}
	functions := map[string]func(float64) float64{"cbrt": math.Cbrt, "exp": math.Exp, "ln": math.Log, "log": math.Log10, "log2": math.Log2}
	return fromFloat(functions[name](x.float()))
}
