package calc

import (
	"math"
	"math/big"
)

// parser evaluates as it reads, by precedence climbing. After its first error it reads nothing more.
type parser struct {
	tokens []token
	err    error
}

// evaluate accepts only tokens that are one expression from first to last.
func evaluate(tokens []token) (value, error) {
	for _, t := range tokens {
		if t.kind == unknown {
			return value{}, errUnreadable
		}
	}
	p := parser{tokens: tokens}
	v := p.expression(adding)
	// "3 plus 5, then times 2" carries on from all that came before.
	for len(p.tokens) > 0 {
		p.accept(",")
		p.expect("then")
		v = p.climb(p.suffixes(v), adding)
	}
	return v, p.err
}

func (p *parser) peek(ahead int) token {
	if ahead < len(p.tokens) {
		return p.tokens[ahead]
	}
	return token{}
}

func (p *parser) next() token {
	t := p.peek(0)
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return t
}

func (p *parser) accept(name string) bool {
	found := p.peek(0).name == name
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(name string) {
	if !p.accept(name) {
		p.fail(errUnreadable)
	}
}

// fail returns a harmless value, so that callers need not check.
func (p *parser) fail(err error) value {
	if p.err == nil {
		p.err = err
	}
	p.tokens = nil
	return integer(1)
}

func (p *parser) keep(v value, err error) value {
	if err != nil {
		return p.fail(err)
	}
	return v
}

func (p *parser) expression(loosest int) value { return p.climb(p.operand(), loosest) }

func (p *parser) climb(left value, loosest int) value {
	for {
		operator, size := p.operator()
		binding := bindingOf(operator)
		if operator == "" || binding < loosest {
			return left
		}
		p.tokens = p.tokens[size:]
		if binding != raising { // only powers group from the right
			binding++
		}
		right := p.expression(binding)
		if operator == "^" {
			p.accept("power")
		}
		left = p.keep(operate(left, operator, right))
	}
}

// operator names the infix operator that comes next, and how many tokens spell it.
func (p *parser) operator() (string, int) {
	switch t := p.peek(0); {
	case t.kind == infix:
		return t.name, 1
	case t.name == "%":
		return "mod", 1
	case t.name == "(" || t.name == "π" || t.name == "sqrt":
		return "×", 0
	}
	return "", 0
}

func (p *parser) operand() value {
	switch {
	case p.accept("-"):
		return negate(p.expression(negating))
	case p.accept("+"):
		return p.expression(negating)
	}
	return p.suffixes(p.atom())
}

func (p *parser) atom() value {
	switch t := p.next(); {
	case t.kind == number && t.number == nil:
		return p.fail(errTooLarge)
	case t.kind == number && p.accept("分之"):
		return p.keep(operate(p.atom(), "÷", literal(t.number)))
	case t.kind == number:
		return p.keep(literal(t.number).bounded())
	case t.kind == constant:
		n := new(big.Rat).SetFloat64(map[string]float64{"π": math.Pi, "e": math.E}[t.name])
		return value{n: n, text: t.name, binding: whole, rounded: true}
	case t.kind == function:
		return p.call(t.name)
	case t.kind == verb:
		return p.command(t.name)
	case t.name == "百分之":
		return p.keep(apply("%", p.atom()))
	case t.name == "(":
		v := p.expression(adding)
		p.expect(")")
		return v
	}
	return p.fail(errUnreadable)
}

func (p *parser) call(name string) value {
	if !p.accept("(") {
		return p.keep(apply(name, p.operand()))
	}
	x := p.expression(adding)
	defer p.expect(")")
	if name == "round" && p.accept(",") {
		return p.keep(roundTo(x, p.atom()))
	}
	return p.keep(apply(name, x))
}

// command reads what follows a verb: "3 by 4" after "multiply".
func (p *parser) command(name string) value {
	a := p.expression(multiplying)
	join := p.next().name
	b := p.operand()
	switch name + " " + join {
	case "add and":
		return p.keep(operate(a, "+", b))
	case "add to":
		return p.keep(operate(b, "+", a))
	case "subtract from":
		return p.keep(operate(b, "-", a))
	case "multiply by", "multiply and":
		return p.keep(operate(a, "×", b))
	case "divide by":
		return p.keep(operate(a, "÷", b))
	}
	return p.fail(errUnreadable)
}

func (p *parser) suffixes(v value) value {
	for {
		switch t, after := p.peek(0), p.peek(1); {
		case t.name == "%" && (after.kind == number || after.name == "("): // a remainder
			return v
		case t.kind == postfix:
			v = p.keep(apply(p.next().name, v))
		case t.name == "的" && p.peek(2).name == "次方":
			p.next()
			v = p.keep(raise(v, p.atom()))
			p.next()
		case p.accept("打"):
			v = p.keep(operate(v, "×", p.discount()))
		case !p.accept("倍"):
			return v
		}
	}
}

// discount reads the share that is left to pay: 八折 is 0.8, and 八五折 and 8.5折 are 0.85.
func (p *parser) discount() value {
	share := p.next().number
	p.expect("折")
	if share == nil || share.Cmp(big.NewRat(100, 1)) >= 0 {
		return p.fail(errUnreadable)
	}
	scale := big.NewRat(10, 1)
	if share.Cmp(scale) > 0 {
		scale = big.NewRat(100, 1)
	}
	return literal(scale.Quo(share, scale))
}
