package condition

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/nod/nod/internal/flow"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// row is one item of a result whose shape no tool declares. A bare value is its field "value".
type row struct {
	fields map[string]any
	line   string
}

const bare = "value"

var (
	// titles are the fields that name an item, best first.
	titles     = []string{"title", "name", "subject", "text", "summary", "label", bare}
	stateField = lazy.Compile(`(?i)status|state|level|状态`)
	keyField   = lazy.Compile(`(?i)(?:^| )(?:id|sku|code|key|rank|number|no)$`)
	floorField = lazy.Compile(`(?i)\b(?:min|minimum|threshold|reorder|safety)\b`)
	// inChinese gives the English words, which fields mostly have, for the states that people ask about.
	inChinese = strings.NewReplacer("不足", " low ", "不够", " low ", "偏低", " low ", "偏少", " low ", "快没了", " low ", "告急", " low ", "低", " low ", "少", " low ",
		"逾期", " overdue ", "过期", " expired ", "失败", " failed ", "紧急", " urgent ", "缺货", " out of stock ", "库存", " stock ", "价格", " price ", "数量", " quantity ")
)

// rowsOf returns the runs of a step with Each, or else the items of the longest list in its data, or else that data.
func rowsOf(found []flow.Value) []row {
	var rows []row
	for _, value := range found {
		for _, run := range value.Items {
			r := rowOf(run.Data)
			if r.line = strings.Join(strings.Split(strings.TrimSpace(run.Text), "\n"), ", "); !strings.Contains(r.line, plain(run.Item)) {
				r.line = plain(run.Item) + ": " + r.line
			}
			rows = append(rows, r)
		}
		if value.Items != nil || value.Data == nil {
			continue
		}
		list, isList := value.Data.([]any)
		fields, _ := value.Data.(map[string]any)
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			if inner, ok := fields[name].([]any); ok && len(inner) >= len(list) {
				list, isList = inner, true
			}
		}
		if !isList {
			list = []any{value.Data}
		}
		for _, item := range list {
			rows = append(rows, rowOf(item))
		}
	}
	return rows
}

func rowOf(item any) row {
	fields, ok := item.(map[string]any)
	if !ok {
		return row{map[string]any{bare: item}, plain(item)}
	}
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if text := plain(fields[name]); text != "" {
			parts = append(parts, words.Spaced(name)+": "+text)
		}
	}
	return row{fields, strings.Join(parts, ", ")}
}

// plain returns a single value as text, and "" for anything else.
func plain(value any) string {
	switch v := value.(type) {
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case string, bool:
		return fmt.Sprint(v)
	}
	return ""
}

// namesOf returns the fields of a type that every row has.
func namesOf[T any](rows []row) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(rows[0].fields)), func(name string) bool {
		return slices.ContainsFunc(rows, func(r row) bool { _, ok := r.fields[name].(T); return !ok })
	})
}

// judgeRows reads a condition as a limit on a figure, a flag's name, a state's word, or "low" against a row's own minimum.
func judgeRows(text string, rows []row) []finding {
	if len(rows) == 0 {
		return nil
	}
	passes := rowTest(text, rows)
	if passes == nil {
		return nil
	}
	findings := make([]finding, len(rows))
	for i, r := range rows {
		findings[i] = finding{r.line, passes(r.fields)}
	}
	return findings
}

func rowTest(text string, rows []row) func(map[string]any) bool {
	english := inChinese.Replace(text)
	says := func(phrase string) bool { return words.HasAny(text+" . "+english, []string{words.Spaced(phrase)}) }
	figures := slices.DeleteFunc(namesOf[float64](rows), func(name string) bool { return keyField.MatchString(words.Spaced(name)) })
	floors := slices.DeleteFunc(slices.Clone(figures), func(name string) bool { return !floorField.MatchString(words.Spaced(name)) })
	figures = slices.DeleteFunc(figures, func(name string) bool { return slices.Contains(floors, name) })
	if named := slices.DeleteFunc(slices.Clone(figures), func(name string) bool { return !slices.ContainsFunc(words.Terms(words.Spaced(name)), says) }); len(named) > 0 {
		figures = named
	}
	number := func(fields map[string]any, name string) float64 { n, _ := fields[name].(float64); return n }
	if t, limit, ok := readLimit(text); ok {
		if len(figures) != 1 {
			return nil
		}
		return func(fields map[string]any) bool {
			n := number(fields, figures[0])
			return Condition{Test: t, Limit: limit}.Passes(tools.Reading{Low: n, High: n}, nil) != deniedLimit.MatchString(text)
		}
	}
	denied := negating.MatchString(english) || strings.ContainsAny(english, "不未")
	for _, name := range namesOf[bool](rows) {
		// "Low" is the flag low_stock, but "out of stock" is not in_stock.
		terms := slices.DeleteFunc(words.Terms(words.Spaced(name)), func(term string) bool { return term == "is" || term == "has" })
		if len(terms) > 0 && (says(strings.Join(terms, " ")) || len(terms[0]) > 2 && says(terms[0]) && says("low") == slices.Contains(terms, "low")) {
			return func(fields map[string]any) bool { return (fields[name] == true) != denied }
		}
	}
	states := slices.DeleteFunc(namesOf[string](rows), func(name string) bool { return !stateField.MatchString(name) })
	for _, name := range states {
		if slices.ContainsFunc(rows, func(r row) bool { return says(plain(r.fields[name])) }) {
			return func(fields map[string]any) bool { return says(plain(fields[name])) != denied }
		}
	}
	if says("low") && len(floors) == 1 && len(figures) == 1 {
		return func(fields map[string]any) bool {
			return (number(fields, figures[0]) <= number(fields, floors[0])) != denied
		}
	}
	// A state that no row is in, said in one word of the rows' language.
	if terms := words.Terms(copula.ReplaceAllString(english, " ")); len(states) == 1 && !denied && len(terms) == 1 && !words.HasHan(terms[0]+plain(rows[0].fields[states[0]])) {
		return func(fields map[string]any) bool { return words.HasAny(plain(fields[states[0]]), terms) }
	}
	return nil
}

var copula = lazy.Compile(`(?i)\b(?:is|are|it|it's|they|any|of|them|running|stock)\b|[有的了]`)

// pick takes from each item its field of the argument's name, or else of its kind. Links may also come from a result's text.
func (w Wanted) pick(found []flow.Value) []any {
	var picked []any
	add := func(value any) {
		if plain(value) != "" && !slices.Contains(picked, value) && (w.Limit == 0 || len(picked) < w.Limit) {
			picked = append(picked, value)
		}
	}
	for _, r := range rowsOf(found) {
		value := w.field(r)
		if kind := tools.Kind(w.Kind); kind != tools.Number && kind != tools.Integer {
			value = plain(value)
		}
		add(value)
	}
	for _, value := range found {
		if len(picked) == 0 && tools.Kind(w.Kind) == tools.Link {
			for _, link := range words.Links(value.Text) {
				add(link.Text)
			}
		}
	}
	return picked
}

func (w Wanted) field(r row) any {
	names := slices.Sorted(maps.Keys(r.fields))
	own := strings.ToLower(words.Spaced(w.Name))
	wanted := []string{own, own[strings.LastIndex(own, " ")+1:]} // "product id" may be "id"
	switch kind := tools.Kind(w.Kind); {
	case kind == tools.Link:
		wanted = append(wanted, "url", "link", "href")
	case kind == tools.Address:
		wanted = append(wanted, "email", "address")
	case keyField.MatchString(own):
		wanted = append(wanted, bare)
	default:
		wanted = append(wanted, titles...)
	}
	for _, want := range wanted {
		if i := slices.IndexFunc(names, func(name string) bool {
			return strings.EqualFold(words.Spaced(name), want) && plain(r.fields[name]) != ""
		}); i >= 0 {
			return r.fields[names[i]]
		}
	}
	return nil
}
