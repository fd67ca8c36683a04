package data

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/numeral"
	"github.com/nod/nod/internal/table"
)

var firstFew = lazy.Compile(`前[\d两三四五六七八九十]`)

type analysis string

const (
	describing  analysis = "describe"
	measuring   analysis = "measure"
	ranking     analysis = "rank"
	trending    analysis = "trend"
	correlating analysis = "correlation"
	listing     analysis = "rows"
	// querying is for a request that holds more than code can read.
	querying analysis = "query"
)

// question is what a request asks of a table.
type question struct {
	analysis analysis
	// measure is empty where the request names none.
	measure table.Measure
	values  []*table.Column
	by      *table.Column
	period  string
	filters []filter
	// top is how many are ranked, or zero where the request does not say.
	top           int
	lowest, chart bool
	// dated reports a request that names a month or a year.
	dated bool
	// unclear holds the columns that one word of the request fits equally.
	unclear []*table.Column
}

// understand reads a request by the table's own names and values. Picked names settle what is unclear.
// What it leaves out is taken from the requests that it goes on from.
func understand(request string, t *table.Table, picked []string, after ...string) question {
	var before question
	for _, earlier := range after {
		q, _ := readRequest(earlier, t, nil)
		before = q.following(before)
	}
	q, rest := readRequest(request, t, picked)
	q = q.following(before)
	hard := q.analysis == querying
	q.decide(rest, t)
	hasNumber := slices.ContainsFunc(rest, func(term string) bool { return strings.ContainsAny(term, "0123456789") })
	if hard || hasNumber && q.analysis != describing {
		q.analysis = querying
	}
	return q
}

// readRequest returns what a request itself says, and the terms that name nothing in the table.
func readRequest(request string, t *table.Table, picked []string) (question, terms) {
	request, limit := cutBound(failing.Replace(request))
	rest := termsOf(request)
	all := slices.Clone(rest)
	for _, topic := range []table.Spelling{table.DayFirst, table.MonthFirst, table.DecimalPoint, table.DecimalComma, "idiom"} {
		for _, phrase := range vocabulary(string(topic)) {
			rest.take(termsOf(phrase))
		}
	}
	mentions := rest.takeNames(t.Columns)
	q := question{filters: rest.takeValues(t)}
	mentions = append(mentions, rest.takeParts(slices.DeleteFunc(slices.Clone(t.Columns), func(c *table.Column) bool {
		return slices.ContainsFunc(mentions, func(m mention) bool { return m.columns[0] == c })
	}))...)
	slices.SortFunc(mentions, func(a, b mention) int { return cmp.Compare(a.at, b.at) })
	for i, c := range t.Columns {
		if at := slices.IndexFunc(mentions, func(m mention) bool { return slices.Contains(m.columns, c) }); slices.Contains(picked, c.Name) && at >= 0 {
			mentions[at].columns = t.Columns[i : i+1]
		} else if slices.Contains(picked, c.Name) {
			mentions = append(mentions, mention{at: -1, columns: t.Columns[i : i+1]})
		}
	}
	q.dated = len(slices.Clone(rest).takePeriods(&table.Column{Kind: table.Date})) > 0
	if clock := timeColumn(t); clock != nil && clock.Kind != table.Text {
		q.filters = append(q.filters, rest.takePeriods(clock)...)
	}
	q.readWords(rest, all)
	q.place(mentions, all)
	q.imply(rest, t)
	placed := limit == nil || q.placeBound(*limit, slices.Index(all, boundMark), mentions, t)
	if !placed || rest.has("hard") {
		q.analysis = querying
	}
	return q, rest
}

func (q *question) readWords(rest, all terms) {
	q.chart = rest.has("chart")
	for _, m := range []table.Measure{table.Median, table.Deviation, table.Mean, table.Max, table.Min, table.Count, table.Sum} {
		if rest.has(string(m)) {
			q.measure = cmp.Or(q.measure, m)
		}
	}
	for _, period := range []string{"day", "week", "month", "quarter", "year"} {
		if all.has(period) {
			q.period = cmp.Or(q.period, period)
		}
	}
	switch q.lowest = rest.has("bottom"); {
	case rest.has("correlation"):
		q.analysis = correlating
	case q.measure == table.Max || q.measure == table.Min:
	case q.lowest || rest.has("top") || firstFew.MatchString(strings.Join(rest, "")):
		q.analysis, q.top = ranking, rest.takeCount()
	case rest.has("trend"):
		q.analysis = trending
	}
}

// takeCount finds the 5 of "top five".
func (t terms) takeCount() int {
	for i, term := range t {
		text := term
		if len(term) == len("十") && term[0] >= 0x80 {
			text = strings.Join(t[i:min(i+3, len(t))], "")
		}
		if n, size := numeral.Read(text); n != nil && size >= len(term) && n.IsInt() && n.Num().IsInt64() && (n.Num().Int64() > 1 || term == "1") {
			t[i] = ""
			return int(min(n.Num().Int64(), maxRows))
		}
	}
	return 0
}

// place makes each named column a value or the grouping.
func (q *question) place(mentions []mention, all terms) {
	for _, m := range mentions {
		c := m.columns[0]
		afterBy := m.at > 0 && (all[m.at-1:m.at].isOne("by") || m.at > 1 && all[m.at-2:m.at].isOne("by"))
		groups := c.Kind != table.Number || q.analysis != correlating && (isLabel(c) || afterBy && q.analysis != ranking && len(mentions) > 1)
		switch {
		case len(m.columns) > 1:
			q.unclear = m.columns
		case !groups:
			q.values = append(q.values, c)
		case slices.ContainsFunc(q.filters, func(f filter) bool { return f.column == c }) && !afterBy:
		case q.by == nil || afterBy && q.analysis != ranking:
			q.by = c
		}
	}
	// In "total sales", a column called Total is not meant.
	if named := slices.DeleteFunc(slices.Clone(q.values), func(c *table.Column) bool { return termsOf(c.Name).isOne("sum", "count", "mean") }); len(named) > 0 && q.analysis != correlating {
		q.values = named
	}
}

// placeBound puts a bound on the column of numbers that is named nearest to it.
func (q *question) placeBound(b bound, at int, mentions []mention, t *table.Table) bool {
	var column *table.Column
	if all := measurable(t); len(all) == 1 {
		column = all[0]
	} else if len(q.values) > 0 {
		column = q.values[0]
	} else if len(all) > 0 && isMoney(all[0]) {
		column = all[0]
	}
	nearest := 1 << 30
	for _, m := range mentions {
		if far := max(at-m.at, m.at-at+1); m.columns[0].Kind == table.Number && far < nearest {
			column, nearest = m.columns[0], far
		}
	}
	if column == nil {
		return false
	}
	q.filters = append(q.filters, b.on(column))
	if len(q.values) == 0 && q.measure != table.Count {
		q.values = []*table.Column{column}
	} else if len(q.values) > 1 || q.measure == table.Count {
		q.values = slices.DeleteFunc(q.values, func(c *table.Column) bool { return c == column })
	}
	if q.analysis == "" && q.measure == "" {
		q.analysis, q.top = ranking, maxRows
	}
	return true
}

// decide settles the analysis where no word names it.
func (q *question) decide(rest terms, t *table.Table) {
	if i := slices.IndexFunc(q.filters, func(f filter) bool { return f.several }); i >= 0 && q.by == nil {
		q.by = q.filters[i].column
	} else if i < 0 && len(q.filters) > 0 && q.analysis == "" && q.measure == "" && len(q.values) == 0 && q.period == "" && !q.chart && !rest.has("by") && !rest.has("describe") {
		q.analysis = listing
		return
	}
	if q.by == nil && (q.period != "" || q.analysis == trending) {
		q.by = timeColumn(t)
	}
	// "How many units" asks for their sum, and "how many orders" for the rows.
	if q.measure == table.Count && len(q.values) > 0 {
		q.measure = table.Sum
	}
	switch {
	case q.analysis != "":
	case len(q.values) == 2 && q.by == nil && q.measure == "" && (q.chart || rest.has("against")):
		q.analysis = correlating
	case q.by != nil && isTime(q.by):
		q.analysis = trending
	case q.by != nil, q.measure != "" && !rest.has("describe"), len(q.values) > 0 && len(q.filters) > 0 && !q.chart:
		q.analysis = measuring
	default:
		q.analysis = describing
	}
	if q.by != nil && q.measure == "" && len(q.values) == 0 && (len(measurable(t)) == 0 || rest.has("spread")) {
		q.measure = table.Count
	}
	// Where no figure is named, money is what people mean.
	if all := measurable(t); len(q.values) == 0 && len(all) > 0 && isMoney(all[0]) && q.measure != table.Count && q.analysis != describing && q.analysis != correlating {
		q.values = all[:1]
	}
}

func isMoney(c *table.Column) bool { return termsOf(c.Name).has("money") && natural(c) == table.Sum }

// isLabel reports numbers that name things, such as years and ids.
func isLabel(c *table.Column) bool {
	name := termsOf(c.Name)
	return name.isOne("clock") || len(name) > 0 && (name[len(name)-1:].isOne("label") || name[max(len(name)-2, 0):].isOne("label"))
}

func isTime(c *table.Column) bool { return c.Kind == table.Date || termsOf(c.Name).isOne("clock") }

func timeColumn(t *table.Table) *table.Column {
	for _, c := range slices.Concat(t.Of(table.Date), t.Columns) {
		if isTime(c) {
			return c
		}
	}
	return nil
}

// measurable returns the columns of quantities, with those that look like money first.
func measurable(t *table.Table) []*table.Column {
	columns := slices.DeleteFunc(t.Of(table.Number), isLabel)
	if i := slices.IndexFunc(columns, isMoney); i > 0 {
		columns[0], columns[i] = columns[i], columns[0]
	}
	return columns
}

// natural is the measure for a request that names none: prices and rates are not added up.
func natural(c *table.Column) table.Measure {
	if c.Unit == "%" || termsOf(c.Name).has("level") {
		return table.Mean
	}
	return table.Sum
}
