package calc

import (
	"math/big"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/numeral"
)

type kind int

const (
	unknown  kind = iota // a word that means nothing here
	filler               // a word that may stand beside an expression without changing it
	mark                 // punctuation
	currency             // skipped within an expression
	number
	constant
	infix
	postfix
	function
	verb   // "multiply" in "multiply 3 by 4"
	joiner // its "by"
	syntax
)

type token struct {
	kind kind
	// name is the meaning that all spellings of a word share.
	name string
	// number is nil in a number that is too large.
	number     *big.Rat
	start, end int
}

// vocabulary maps each spelling to its token.
var vocabulary = sync.OnceValue(func() map[string]token {
	all := map[string]token{}
	add := func(kind kind, entries ...string) {
		for _, entry := range entries {
			spellings := strings.Split(entry, "|")
			for _, spelling := range spellings {
				all[spelling] = token{kind: kind, name: spellings[0]}
			}
		}
	}
	add(infix, "+|plus|added to|加|加上", "-|−|–|minus|take away|减|减去|减掉|负|negative",
		"×|*|x|✕|·|times|multiplied by|乘|乘以|乘上", "÷|/|divided by|over|除以|除", "mod|modulo|模|取余",
		"^|**|to the power of|to the power|raised to the power of|raised to|to the", "of", "的", "off")
	add(postfix, "%|percent|per cent", "²|squared|平方|的平方", "³|cubed|立方|的立方", "!|factorial|的阶乘", "°|degrees|度",
		"root|的平方根|的算术平方根|开平方|开方|开根号", "third root|的立方根|开立方", "halved|的一半|打对折", "doubled|翻倍")
	add(function, "sqrt|√|square root|square root of|root of|根号|根号下", "cbrt|∛|cube root|cube root of", "abs|absolute value of",
		"round", "floor", "ceil", "ln|natural log of", "log|log10|lg|log of", "log2", "exp",
		"sin|sine of", "cos|cosine of", "tan|tangent of", "factorial of", "half|half of", "double|twice")
	add(constant, "π|pi|圆周率", "e")
	add(verb, "add|sum of", "subtract", "multiply|product of", "divide")
	add(joiner, "and", "to", "by|with", "from")
	add(syntax, "(|[|{|【", ")|]|}|】", "then|and then|再|然后|然后再", "打", "折", "次方|次幂", "倍", "分之", "百分之", "power|th power|th")
	add(mark, ",", ".|。|?|=|:|;|\"|“|”|'|`|~|、|…")
	add(currency, "$|€|£|¥|dollars|euros|pounds|元|块|块钱")
	add(filler, "the", "what|whats|what's|what’s|is|are|does|do|how much|equal|equals|make|makes|come to|please|pls|thanks",
		"calculate|calc|compute|evaluate|solve|work out|figure out|find|get|tell me|give me|for me|can you|could you|again|exactly",
		"hey|hi|ok|so|quick|quickly|quick one|math|maths|result of|value of|answer to",
		"请|请问|帮我|帮忙|给我|麻烦|你|算|计算|一下|下|算一算|求|等于|得|是|为|多少|几|多少钱|一共|总共|结果|的结果|的值|呢|啊|呀|吧|来着|谢谢")
	return all
})

// longestSpelling is in bytes.
const longestSpelling = len("raised to the power of")

var latinWord = lazy.Compile(`^[a-z]+`)

// fold makes full-width forms, case and runs of spaces plain. Tokens are positions in its result.
func fold(text string) string {
	return strings.Join(strings.Fields(strings.ToLower(width.Fold.String(text))), " ")
}

func lex(text string) []token {
	var tokens []token
	for at := 0; at < len(text); {
		if text[at] == ' ' {
			at++
			continue
		}
		next, size := firstToken(text[at:])
		next.start, next.end = at, at+size
		tokens = append(tokens, next)
		at += size
	}
	return tokens
}

// firstToken takes the longer of a word and a number: "一下" is a word, and ".5" a number.
func firstToken(text string) (token, int) {
	value, numberSize := numeral.Read(text)
	for size := min(len(text), longestSpelling); size > numberSize; size-- {
		word, ok := vocabulary()[text[:size]]
		if ok && (size == len(text) || !isLatin(text[size-1]) || !isLatin(text[size])) {
			return word, size
		}
	}
	if numberSize > 0 {
		return token{kind: number, number: value}, numberSize
	}
	if word := latinWord.FindString(text); word != "" {
		return token{}, len(word)
	}
	r, size := utf8.DecodeRuneInString(text)
	if unicode.IsNumber(r) { // such as ½, which must not pass as a word
		return token{kind: syntax}, size
	}
	return token{}, size
}

func isLatin(b byte) bool { return 'a' <= b && b <= 'z' }

// trim drops the question around an expression, and currencies within it.
func trim(tokens []token) []token {
	var kept []token
	for _, t := range tokens {
		if t.kind != currency && t.name != "the" {
			kept = append(kept, t)
		}
	}
	for len(kept) > 0 && kept[0].isAside() {
		kept = kept[1:]
	}
	for len(kept) > 0 && kept[len(kept)-1].isAside() {
		kept = kept[:len(kept)-1]
	}
	return kept
}

func (t token) isAside() bool { return t.kind == filler || t.kind == mark }
