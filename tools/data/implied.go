package data

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"slices"
	"strings"

	"github.com/nod/nod/internal/bill"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/sheet"
	"github.com/nod/nod/internal/table"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

const (
	// maxGlanced is the largest file, in bytes, that is read just to see whether a message is about it.
	maxGlanced = 2 << 20
	// maxAfter is how many questions a follow-up builds on.
	maxAfter = 5
)

var (
	// failing spells out the pass mark of Chinese schools. The answer shows it.
	failing = strings.NewReplacer("不及格", "低于60", "没及格", "低于60", "及格", "至少60")
	// goesOn marks a question that only says what differs from the one before.
	goesOn = lazy.Compile(`(?i)^(?:ok\W+|thanks\W+)?(?:and|now|what about|how about|same|only|just|by|per|for|in)\b|` +
		`\b(?:that|it|them|those|these|instead)\b|^(?:那|再|只|按|换|改|其中)|呢[?？]?$|^(?:帮我|给我|能)?(?:画|做|出|来|生成)[成一个张]*\p{Han}{0,2}图`)
)

// concerns reports a message that names a column or a value of an attached table, or asks for a figure.
// A bill has a tool of its own, unless the message names a column that bills do not have.
func concerns(ctx context.Context, c tools.Caller, message string) bool {
	i := slices.IndexFunc(c.Files, func(f tools.File) bool { return sheet.Known(f.Name) })
	if i < 0 {
		return false
	}
	file := c.Files[i]
	if info, err := os.Stat(file.Path); err != nil || info.Size() > maxGlanced {
		return false
	}
	content, _ := sheet.Load(file.Path) // no content makes no table
	tables, err := table.Read(ctx, file.Name, content)
	if err != nil {
		return false
	}
	request := words.Remove(words.Clip(message, maxQuestion), []string{file.Name})
	t := sheetMeant(tables, request)
	named := termsOf(request).takeNames(t.Columns)
	if _, err := bill.Load(ctx, file.Name, content, bill.Reading{}); err == nil {
		return slices.ContainsFunc(named, func(m mention) bool { return !bill.HasColumn(m.columns[0].Name) })
	}
	q, _ := readRequest(request, t, nil)
	figures := q.measure != "" || q.analysis != "" && q.analysis != querying || q.period != ""
	// A long message may have such a word by chance.
	short := len(termsOf(request)) <= 6
	return len(named) > 0 || len(q.filters) > 0 || q.chart || len(q.values) > 0 && (figures || !c.FilesAreOld) || figures && (short || !c.FilesAreOld)
}

// leadingUp returns the questions that a call goes on from.
func leadingUp(earlier json.RawMessage, a analyzeArgs) []string {
	var before inquiry
	if json.Unmarshal(earlier, &before) != nil || before.File != a.File || !goesOn.MatchString(strings.TrimSpace(a.Question)) {
		return nil
	}
	after := append(slices.Clone(before.After), words.Clip(before.Question, maxQuestion))
	return after[max(0, len(after)-maxAfter):]
}

// following completes a question from the one before it.
func (q question) following(before question) question {
	if before.analysis == querying {
		return q
	}
	filtered := func(c *table.Column) bool {
		return slices.ContainsFunc(q.filters, func(f filter) bool { return f.column == c })
	}
	if len(q.values) == 0 && q.measure != table.Count {
		q.values = before.values
	}
	if q.measure == "" && q.analysis == "" {
		q.measure, q.analysis, q.top, q.lowest = before.measure, before.analysis, before.top, before.lowest
	}
	if q.by == nil && q.period == "" && !filtered(before.by) {
		q.by, q.period = before.by, before.period
	}
	for _, f := range before.filters {
		if !filtered(f.column) && f.column != q.by {
			q.filters = append(q.filters, f)
		}
	}
	q.dated = q.dated || before.dated
	return q
}

// imply finds the columns that a request means without naming them: "earns" a salary, and "who" a person.
func (q *question) imply(rest terms, t *table.Table) {
	column := func(sense string, among []*table.Column) *table.Column {
		i := slices.IndexFunc(among, func(c *table.Column) bool { return termsOf(c.Name).has(sense + "_column") })
		if i < 0 || !rest.has(sense+"_asked") {
			return nil
		}
		return among[i]
	}
	for _, sense := range []string{"age", "pay", "price", "quantity", "money"} {
		counts := q.measure == table.Count && sense != "quantity" || sense == "quantity" && rest.has("records")
		if c := column(sense, measurable(t)); c != nil && len(q.values) == 0 && q.unclear == nil && !counts {
			q.values = []*table.Column{c}
		}
	}
	if q.analysis == ranking {
		q.by = cmp.Or(q.by, column("person", t.Of(table.Text)))
	}
}
