package web

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/width"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/locales"
)

// shortBlock is the longest line, in characters, that stands out as a price or a notice. A longer one is prose.
const shortBlock = 80

const codes = `USD|EUR|GBP|CNY|RMB|JPY|HKD|TWD|CAD|AUD|SGD|CHF|INR|KRW`

var (
	amounts = lazy.Compile(`((?:\b(?:US|HK|NT|CA|AU|NZ|[ACSR]))?\$|[¥€£₹₩]|\b(?:` + codes + `)) ?(\d+(?:[.,']\d+)*)` +
		`|(\d{1,3}(?: \d{3})+(?:,\d\d)?|\d+(?:[.,']\d+)*) ?([€元円]|(?:` + codes + `)\b)`)
	grouped = lazy.Compile(`^(\d+|\d{1,3}(?:[,.' ]\d{2,3})*[,.' ]\d{3})(?:[.,](\d{1,2}))?$`)
	// With these signs a dot never sets off thousands.
	dotDecimal = lazy.Compile(`^(?:US)?[$£¥]\d+\.\d+$`)
	rangeTail  = lazy.Compile(`^ ?[-–~] ?\d+(?:[^%\d]|$)`)
	signs      = map[string]string{"USD": "$", "EUR": "€", "GBP": "£", "CNY": "¥", "RMB": "¥", "元": "¥", "JPY": "JP¥", "円": "JP¥", "INR": "₹", "KRW": "₩"}

	otherBefore = phrases("fetch_page.cues.no_price_before", "", `[^\pL\d¦]*$`)
	otherAfter  = phrases("fetch_page.cues.no_price_after", `^ ?`, "")
	priceBefore = phrases("fetch_page.cues.price_before", "", `[^\pL\d]*$`)
)

// phrases matches the entries of a list in locales, as whole words where the script has any.
func phrases(key, before, after string) func() *lazy.Regexp {
	return sync.OnceValue(func() *lazy.Regexp {
		var all []string
		for _, phrase := range locales.Words(key) {
			pattern := regexp.QuoteMeta(phrase)
			if 'a' <= phrase[0] && phrase[0] <= 'z' {
				pattern = `\b` + pattern
			}
			if last := phrase[len(phrase)-1]; 'a' <= last && last <= 'z' {
				pattern += `\b`
			}
			all = append(all, pattern)
		}
		return lazy.Compile(`(?i)` + before + `(?:` + strings.Join(all, "|") + `)` + after)
	})
}

type price struct {
	Amount float64 `json:"amount"`
	// Currency is a code or a sign, as the page gives it.
	Currency string `json:"currency,omitempty"`
}

func (p price) String() string {
	figure := strings.TrimSuffix(message.NewPrinter(language.English).Sprintf("%.2f", p.Amount), ".00")
	sign := cmp.Or(signs[p.Currency], p.Currency)
	if sign != "" && 'A' <= sign[len(sign)-1] && sign[len(sign)-1] <= 'Z' {
		sign += " "
	}
	return sign + figure
}

// numberOf reads an amount however its thousands and its cents are set off.
func numberOf(text string) (float64, bool) {
	m := grouped.FindStringSubmatch(text)
	if m == nil {
		return 0, false
	}
	whole := strings.NewReplacer(",", "", ".", "", "'", "", " ", "").Replace(m[1])
	number, err := strconv.ParseFloat(whole+"."+m[2], 64)
	return number, err == nil && number > 0 && number < 1e15
}

// mention is an amount of money in a line, with the text between it and its neighbours.
type mention struct {
	price
	before, after string
}

func mentionsIn(text string) []mention {
	text = width.Fold.String(text)
	var found []mention
	end := 0
	for _, m := range amounts.FindAllStringSubmatchIndex(text, -1) {
		var currency, figure string
		if m[2] >= 0 {
			currency, figure = text[m[2]:m[3]], text[m[4]:m[5]]
		} else {
			currency, figure = text[m[8]:m[9]], text[m[6]:m[7]]
		}
		amount, ok := numberOf(figure)
		if dotDecimal.MatchString(currency + figure) {
			amount, _ = strconv.ParseFloat(figure, 64)
			ok = amount > 0
		}
		if ok {
			found = append(found, mention{price{amount, currency}, text[end:m[0]], text[m[1]:]})
		}
		end = m[1]
	}
	return found
}

// shownPrice returns the one price that stands out: the only one that is called a price, or else the only one.
func shownPrice(blocks []block) *price {
	var all, labelled []price
	for at, b := range top(blocks) {
		short := utf8.RuneCountInString(b.current) <= shortBlock
		for i, m := range mentionsIn(b.current) {
			if i == 0 && at > 0 && strings.TrimSpace(m.before) == "" && isLabel(blocks[at-1].current) {
				m.before = blocks[at-1].current
			}
			called := priceBefore().MatchString(m.before)
			if !short && !called || otherBefore().MatchString(m.before) || otherAfter().MatchString(m.after) {
				continue
			}
			if rangeTail.MatchString(m.after) {
				return nil
			}
			if all = append(all, m.price); called || b.priced {
				labelled = append(labelled, m.price)
			}
		}
	}
	if len(labelled) > 0 {
		return onlyPrice(labelled)
	}
	return onlyPrice(all)
}

// top returns as much of a page as is searched for its own price and stock.
func top(blocks []block) []block {
	const lines = 3000
	return blocks[:min(len(blocks), lines)]
}

// isLabel reports a line that only says what the next line's amount is.
func isLabel(line string) bool {
	return strings.HasSuffix(width.Fold.String(line), ":") || otherBefore().FindString(line) == line || priceBefore().FindString(line) == line
}

func onlyPrice(prices []price) *price {
	if len(prices) == 0 || slices.ContainsFunc(prices, func(p price) bool { return p.Amount != prices[0].Amount }) {
		return nil
	}
	return &prices[0]
}
