package data

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/numeral"
	"github.com/nod/nod/internal/table"
)

// maxValues is how many different values of a column are looked for in a request.
const maxValues = 5000

// filter keeps some rows. Its text is shown, so that the person sees what was counted.
type filter struct {
	column *table.Column
	text   string
	keeps  func(row int) bool
	// several reports a choice of values, which are then compared.
	several bool
}

// takeValues finds the values of text columns that a request names.
func (t terms) takeValues(tab *table.Table) []filter {
	type value struct {
		column *table.Column
		text   string
		terms  terms
	}
	var named []value
	for _, c := range tab.Of(table.Text) {
		for _, text := range distinct(c, maxValues) {
			if len(text) < 2 || len(text) > 80 {
				continue
			}
			if own := termsOf(text); t.index(own) >= 0 && !own.isOne("filler", "sum", "mean", "top", "bottom", "by") && (len(own) > 1 || len(text) != 3 || text[0] < 0x80) {
				named = append(named, value{c, text, own})
			}
		}
	}
	slices.SortStableFunc(named, func(a, b value) int { return len(b.terms) - len(a.terms) })
	wanted := map[*table.Column][]string{}
	for _, v := range named {
		if t.take(v.terms) >= 0 {
			wanted[v.column] = append(wanted[v.column], v.text)
		}
	}
	var filters []filter
	for _, c := range tab.Columns {
		if values := wanted[c]; values != nil {
			keeps := func(row int) bool {
				return slices.ContainsFunc(values, func(v string) bool { return strings.EqualFold(v, c.Texts[row]) })
			}
			filters = append(filters, filter{c, c.Name + " = " + strings.Join(values, " / "), keeps, len(values) > 1})
		}
	}
	return filters
}

// distinct returns a text column's first different values.
func distinct(c *table.Column, limit int) []string {
	var values []string
	seen := map[string]bool{"": true}
	for _, text := range c.Texts {
		if !seen[text] && len(values) < limit {
			seen[text], values = true, append(values, text)
		}
	}
	return values
}

var yearTerm = lazy.Compile(`^(19|20)\d\d$`)

// takePeriods finds the years and months that a request names.
func (t terms) takePeriods(c *table.Column) []filter {
	var filters []filter
	add := func(numbers []int, names []string, of func(time.Time) int) {
		keeps := func(row int) bool {
			if c.Kind == table.Number {
				return slices.Contains(numbers, int(c.Values[row]))
			}
			return !math.IsNaN(c.Values[row]) && slices.Contains(numbers, of(table.Time(c.Values[row])))
		}
		if len(numbers) > 0 {
			filters = append(filters, filter{c, c.Name + " = " + strings.Join(names, " / "), keeps, len(numbers) > 1})
		}
	}
	var years, months []int
	var yearNames, monthNames []string
	for i, term := range t {
		if year, _ := strconv.Atoi(term); yearTerm.MatchString(term) {
			years, yearNames, t[i] = append(years, year), append(yearNames, term), ""
		}
	}
	for m := time.December; m >= time.January && c.Kind == table.Date; m-- { // 十二月 before 二月
		chinese := strings.Fields("一 二 三 四 五 六 七 八 九 十 十一 十二")[m-1]
		for _, name := range []string{m.String(), m.String()[:3], strconv.Itoa(int(m)) + "月", chinese + "月"} {
			if t.index(terms{"may", "i"}) < 0 && t.take(termsOf(name)) >= 0 {
				months, monthNames = append(months, int(m)), slices.Insert(monthNames, 0, name)
			}
		}
	}
	add(years, yearNames, time.Time.Year)
	add(months, monthNames, func(day time.Time) int { return int(day.Month()) })
	return filters
}

// bound is a comparison such as "over 100".
type bound struct {
	sign  string
	value float64
}

// boundMark stands in a request where a bound was.
const boundMark = "boundmark"

var boundSigns = sync.OnceValue(func() map[string]*lazy.Regexp {
	signs := map[string]*lazy.Regexp{}
	for sign, topic := range map[string]string{">": "above", "<": "below", "≥": "at_least", "≤": "at_most"} {
		signs[sign] = lazy.Compile(`(?i)(` + strings.Join(vocabulary(topic), "|") + `)\s*[$¥€£]?`)
	}
	return signs
})

// cutBound takes the first comparison with a number out of a request.
func cutBound(request string) (string, *bound) {
	for _, sign := range []string{"≥", "≤", ">", "<"} {
		for _, at := range boundSigns()[sign].FindAllStringIndex(request, -1) {
			if number, size := numeral.Read(request[at[1]:]); number != nil && size > 0 {
				value, _ := number.Float64()
				return request[:at[0]] + " " + boundMark + " " + request[at[1]+size:], &bound{sign, value}
			}
		}
	}
	return request, nil
}

func (b bound) on(c *table.Column) filter {
	keeps := func(row int) bool {
		v := c.Values[row]
		return v > b.value && (b.sign == ">" || b.sign == "≥") || v < b.value && (b.sign == "<" || b.sign == "≤") ||
			v == b.value && (b.sign == "≥" || b.sign == "≤")
	}
	return filter{column: c, text: c.Name + " " + b.sign + " " + figure(b.value, c.Unit), keeps: keeps}
}

// narrow leaves in a table only the rows that every filter keeps.
func narrow(t *table.Table, filters []filter) {
	kept := 0
	for row := range t.Rows {
		if slices.ContainsFunc(filters, func(f filter) bool { return !f.keeps(row) }) {
			continue
		}
		for _, c := range t.Columns {
			if c.Kind == table.Text {
				c.Texts[kept] = c.Texts[row]
			} else {
				c.Values[kept] = c.Values[row]
			}
		}
		kept++
	}
	for _, c := range t.Columns {
		c.Texts, c.Values = c.Texts[:min(kept, len(c.Texts))], c.Values[:min(kept, len(c.Values))]
	}
	t.Rows = kept
}
