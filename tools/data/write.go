package data

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/sandbox"
	"github.com/nod/nod/internal/table"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// maxMends is how often an error goes back to the model.
const maxMends = 3

// write has the model answer a question with a program. try runs one, and returns its error if the model should mend it.
func write(ctx context.Context, model tools.Model, q tools.Question, try func(program string) (fault string)) error {
	task, tried := q.Text, map[string]bool{}
	for range 1 + maxMends {
		program, err := model.Ask(ctx, q)
		if err != nil {
			return err
		}
		if m := fenced.FindStringSubmatch(program); m != nil {
			program = m[1]
		}
		program = strings.TrimSpace(program)
		if tried[program] { // it would only say the same again
			break
		}
		tried[program] = true
		fault := try(program)
		if fault == "" {
			break
		}
		q.Examples = append(slices.Clip(q.Examples), [2]string{q.Text, program})
		q.Text = "That failed: " + fault + "\nWrite it again in another way, without that mistake.\n" + task
	}
	return nil
}

var plainName = lazy.Compile(`^[a-z_][a-z0-9_]*$`)

func askInSQL(ctx context.Context, call tools.Call, db *database, relations []relation, request string) (found answer, err error) {
	if call.Model == nil {
		return found, locales.Fail(nil, "query_database.needs_sql")
	}
	q := tools.Question{
		Instruction: "Write one " + db.dialect + " SELECT statement that answers the question. Use only the tables and columns given. Answer with the SQL alone.",
		Examples: [][2]string{
			{"TABLE staff (name TEXT, team TEXT, pay REAL)\nQuestion: which teams other than Legal pay the most on average?", "SELECT team, AVG(pay) AS average_pay FROM staff WHERE team <> 'Legal' GROUP BY team ORDER BY 2 DESC"},
			{"TABLE \"借阅\" (\"书名\" TEXT, \"天数\" REAL)\nQuestion: 借了10到20天的有几本？", `SELECT COUNT(*) AS "本数" FROM "借阅" WHERE "天数" BETWEEN 10 AND 20`},
		},
		Text:      fmt.Sprintf("%s\nToday is %s.\nQuestion: %s", schemaFor(ctx, db, relations, request), call.Now.Format(time.DateOnly), request),
		MaxTokens: 200,
	}
	failed := write(ctx, call.Model, q, func(sql string) string {
		if found, err = db.query(ctx, sql, maxQueryTime); err == nil || ctx.Err() != nil || hasKey(err, "query_database.too_slow") {
			return ""
		}
		text, _ := locales.English.Explain(err)
		return text
	})
	if failed != nil {
		return found, failed
	}
	return found, err
}

// schemaFor shows the model the tables that a request names first, each with a row.
func schemaFor(ctx context.Context, db *database, relations []relation, request string) string {
	asked := termsOf(request)
	named := func(r relation) (n int) {
		for _, name := range append([]string{r.name, r.name}, r.columns...) {
			n += min(1, asked.index(termsOf(name))+1)
		}
		return n
	}
	relations = slices.Clone(relations)
	slices.SortStableFunc(relations, func(a, b relation) int { return named(b) - named(a) })
	quoted := func(name string) string {
		if plainName.MatchString(name) {
			return name
		}
		return quoteName(name)
	}
	var all []string
	for _, r := range relations[:min(len(relations), 6)] {
		var parts, columns []string
		for part := range strings.SplitSeq(r.name, ".") {
			parts = append(parts, quoted(part))
		}
		name := strings.Join(parts, ".")
		sample, _ := db.query(ctx, "SELECT * FROM "+name+" LIMIT 1", time.Second) // the model can do without
		for i, column := range r.columns[:min(len(r.columns), 30)] {
			if columns = append(columns, quoted(column)+" "+r.types[i]); len(sample.Rows) > 0 && i < len(sample.Rows[0]) {
				columns[i] += " /* " + clip(cellText(sample.Rows[0][i]), 20) + " */"
			}
		}
		all = append(all, fmt.Sprintf("TABLE %s (%s)", name, strings.Join(columns, ", ")))
	}
	return words.Clip(lines(all), 4000)
}

func codeQuestion(request string, tables []*table.Table) tools.Question {
	q := tools.Question{
		Instruction: "Write a short Starlark program that prints the answer. Starlark is Python without import, f-strings, try, class, is and **. " +
			"It has sum, mean, median, stdev, corr(x, y), round, pow, math.sqrt, and charts: bar(labels, values), line(labels, values), scatter(x, y). Answer with the code alone.",
		Examples: [][2]string{
			{"How many numbers below 500 are divisible by 7 or 11?", "print(len([n for n in range(1, 500) if n % 7 == 0 or n % 11 == 0]))"},
			{"用代码算：300每年涨4%，几年后超过500？", "value, years = 300, 0\nwhile value <= 500:\n    value = value * 1.04\n    years += 1\nprint(years)"},
		},
		Text: request, MaxTokens: 400,
	}
	if len(tables) == 0 {
		return q
	}
	q.Instruction += ` The table is already loaded: rows is a list of dicts, and column("name") is a list. An empty cell is None.`
	q.Examples = [][2]string{
		{`rows[0] = {"team": "Legal", "pay": 4100}` + "\nthe gap between the highest and the lowest pay", "pay = column(\"pay\")\nprint(max(pay) - min(pay))"},
		{`rows[0] = {"书名": "围城", "天数": 12}` + "\n每本书一共借了几天，画个图", "days = {}\nfor row in rows:\n    days[row[\"书名\"]] = days.get(row[\"书名\"], 0) + row[\"天数\"]\n" +
			"for name in days:\n    print(name, days[name])\nbar(days.keys(), days.values())"},
	}
	var samples []string
	for i, t := range tables[:min(len(tables), 4)] {
		var cells []string
		for _, c := range t.Columns[:min(len(t.Columns), 30)] {
			cell := clip(c.Label(0), 20)
			if c.Kind != table.Number {
				cell = fmt.Sprintf("%q", cell)
			}
			cells = append(cells, fmt.Sprintf("%q: %s", clip(c.Name, 60), cell))
		}
		name := "rows"
		if i > 0 {
			name = fmt.Sprintf("tables[%q]", t.Name)
		}
		samples = append(samples, name+"[0] = {"+strings.Join(cells, ", ")+"}")
	}
	q.Text = lines(append(samples, request))
	return q
}

// operand is a name, a number or a bracket, with its calls and indexes.
const operand = `((?:[\w.]+|\([^()]*\))(?:\([^()]*\)|\[[^\[\]]*\])*)`

var (
	pythonToken = lazy.Compile(`#[^\n]*|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\w+|\S`)
	pythonPower = lazy.Compile(`(?m)(^|[^\w.)\]*])` + operand + ` *\*\* *` + operand + `($|[^\w.(\[* ]| +[^* ]| +\*[^*])`)
	pythonisms  = strings.NewReplacer("import math\n", "", " is not None", " != None", " is None", " == None")
)

// starlarkOf mends the habits of Python that need no model: generators become lists, and ** becomes pow.
func starlarkOf(code string) string {
	if sandbox.IsCode(code) {
		return code
	}
	code = pythonPower.ReplaceAllString(pythonisms.Replace(code), "${1}pow(${2}, ${3})${4}")
	type bracket struct {
		at        int
		generates bool
	}
	var open []bracket
	inserts := map[int]string{}
	for _, at := range pythonToken.FindAllStringIndex(code, -1) {
		switch token, last := code[at[0]:at[1]], len(open)-1; {
		case token == "(" || token == "[" || token == "{":
			open = append(open, bracket{at: at[0]})
		case last < 0:
		case token == "for":
			open[last].generates = code[open[last].at] == '('
		case token == ")" || token == "]" || token == "}":
			if open[last].generates {
				inserts[open[last].at+1], inserts[at[0]] = "[", "]"
			}
			open = open[:last]
		}
	}
	var mended strings.Builder
	for at, r := range code {
		mended.WriteString(inserts[at] + string(r))
	}
	return mended.String()
}
