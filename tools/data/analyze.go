package data

import (
	"context"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/sheet"
	"github.com/nod/nod/internal/table"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

const (
	analyzeName = "analyze_table"
	// maxQuestion is how many characters of a request are read.
	maxQuestion = 1000
)

type analyzeArgs struct {
	Question string   `json:"question,omitempty" kind:"message" help:"what to find out, in the user's words"`
	File     string   `json:"file,omitempty" kind:"file" help:"the CSV or xlsx file"`
	Columns  []string `json:"columns,omitempty" kind:"id"`
}

// inquiry is a call with the questions that it goes on from, oldest first.
type inquiry struct {
	analyzeArgs
	After []string `json:"after,omitempty"`
}

// saying returns the call with words added to its question.
func (a analyzeArgs) saying(more string) tools.Request {
	a.Question += "; " + more
	return tools.Ask(analyzeName, a)
}

func (o Options) analyzeTool() tools.Tool {
	return tools.New(tools.Definition[analyzeArgs, inquiry]{
		Spec: tools.Spec{
			Name: analyzeName, Description: "Describe a spreadsheet or CSV, compute totals, rankings, trends and correlations, and plot them.",
			Effect: tools.Read, Timeout: 3 * time.Minute, Opens: sheet.Known, Concerns: concerns,
			// Columns can have any name, such as the weather's, so a correlation with a chart is known by its form.
			Claims: func(message string, likeliest tools.Spec) bool {
				return (likeliest.Name == "" || likeliest.Effect == tools.Read) &&
					words.HasAny(message, vocabulary("claim_relation")) && words.HasAny(message, vocabulary("claim_chart"))
			},
		},
		Examples: examplesOf(analyzeName),
		Prepare: func(ctx context.Context, call tools.Call, a analyzeArgs) (inquiry, error) {
			files := o.filesMeant(ctx, call.Caller, a.File, a.Question, sheet.Known)
			if len(files) != 1 {
				return inquiry{}, choice("file", call.Lang.T("analyze_table.ask.file"), files, func(name string) tools.Request {
					return tools.Ask(analyzeName, analyzeArgs{Question: a.Question, File: name})
				})
			}
			a.File = files[0]
			return inquiry{a, leadingUp(call.Earlier, a)}, nil
		},
		Run: o.analyze,
	})
}

func (o Options) analyze(ctx context.Context, call tools.Call, in inquiry) (tools.Result, error) {
	a := in.analyzeArgs
	tables, err := o.tables(ctx, call.Caller, a.File, a.Question)
	if err != nil {
		return tools.Result{}, err
	}
	request := words.Remove(words.Clip(a.Question, maxQuestion), []string{path.Base(a.File)})
	t := sheetMeant(tables, request)
	if len(tables) > 1 && len(termsOf(t.Name).takeNames(t.Columns)) == 0 {
		request = words.Remove(request, []string{t.Name})
	}
	q := understand(request, t, a.Columns, in.After...)
	r := report{lang: call.Lang, args: a, table: t, question: q}
	if asking, ok := r.doubt(); ok {
		return asking, nil
	}
	if q.analysis == querying {
		return o.query(ctx, call, queryArgs{Question: a.Question, Source: a.File})
	}
	if asking, ok := r.settleColumns(); ok {
		return asking, nil
	}
	all := t.Rows
	narrow(t, q.filters)
	if err := r.write(); err != nil {
		return tools.Result{}, failure(call.Lang, err)
	}
	return r.result(all, tables), nil
}

// sheetMeant returns the worksheet that a request names, else the one whose columns it names most, else the longest.
func sheetMeant(tables []*table.Table, request string) *table.Table {
	score := func(t *table.Table) int {
		return len(termsOf(request).takeNames(t.Columns)) + 2*min(1, termsOf(request).index(termsOf(t.Name))+1)
	}
	// A button for another sheet ends the question with its name.
	if i := slices.IndexFunc(tables, func(t *table.Table) bool { return strings.HasSuffix(request, "; "+t.Name) }); i >= 0 {
		return tables[i]
	}
	return slices.MaxFunc(tables, func(a, b *table.Table) int { return (score(a)-score(b))<<22 + a.Rows - b.Rows })
}

// doubt asks how to read a column that the answer depends on.
func (r *report) doubt() (tools.Result, bool) {
	for _, d := range r.table.Doubts {
		isDate := d.Readings[0] == table.MonthFirst
		if isDate && d.Column != r.by && r.period == "" && r.analysis != trending && r.analysis != describing && r.analysis != querying && !r.dated {
			continue
		}
		asking := tools.Result{Card: r.lang.T(d.Cause.Key, d.Cause.Pairs...), Outside: true, Cites: true}
		for _, reading := range d.Readings {
			asking.Buttons = append(asking.Buttons, tools.Button{
				Label: r.lang.T("analyze_table.spelling." + string(reading)), Request: r.args.saying(vocabulary(string(reading))[0]),
			})
		}
		return asking, true
	}
	return tools.Result{}, false
}

// settleColumns fills in the values where the table leaves no choice, and otherwise asks.
func (r *report) settleColumns() (tools.Result, bool) {
	need, options := 1, r.unclear
	if r.analysis == correlating {
		need = 2
	}
	if options == nil {
		options = slices.DeleteFunc(measurable(r.table), func(c *table.Column) bool { return slices.Contains(r.values, c) })
		if len(r.values) >= need || r.analysis == describing || r.analysis == listing || r.analysis == correlating || r.measure == table.Count {
			return tools.Result{}, false
		}
		if len(options) <= 1 {
			r.values = options
			return tools.Result{}, false
		}
	}
	asking := tools.Result{Card: r.lang.T("analyze_table.which_column"), Outside: true, Cites: true}
	for _, c := range options[:min(len(options), maxButtons)] {
		picked := r.args
		picked.Columns = append(slices.Clone(picked.Columns), c.Name)
		asking.Buttons = append(asking.Buttons, tools.Button{Label: clip(c.Name, 30), Request: tools.Ask(analyzeName, picked)})
	}
	return asking, true
}

func (r *report) result(allRows int, tables []*table.Table) tools.Result {
	source := path.Base(r.args.File)
	if len(tables) > 1 {
		source += " › " + r.table.Name
	}
	basis := r.lang.T("analyze_table.basis", "File", source, "Rows", count(allRows), "Count", allRows)
	if len(r.filters) > 0 {
		var texts []string
		for _, f := range r.filters {
			texts = append(texts, clip(f.text, 80))
		}
		basis = r.lang.T("analyze_table.filtered", "File", source, "Rows", count(r.table.Rows), "All", count(allRows), "Filter", strings.Join(texts, ", "))
	} else if r.analysis == describing && len(tables) == 1 {
		basis = ""
	}
	notes := caveats(r.lang, r.table)
	if basis != "" {
		notes = slices.Insert(notes, 0, basis)
	}
	for _, other := range tables[:min(len(tables), maxButtons)] {
		if other != r.table && r.analysis == describing {
			r.buttons = append(r.buttons, tools.Button{Label: clip(other.Name, 30), Request: r.args.saying(other.Name), Stay: true})
		}
	}
	r.data.Analysis, r.data.Rows = r.analysis, r.table.Rows
	return tools.Result{
		Card: paragraphs(append(r.blocks, lines(notes))...), Data: tools.JSON(r.data),
		Files: r.files, Buttons: r.buttons, Outside: true, Cites: true,
	}
}

// attach adds a chart. The figures stand without one that cannot be drawn.
func (r *report) attach(picture []byte, err error) {
	if err != nil {
		r.blocks = append(r.blocks, r.lang.T("analyze_table.no_chart"))
		return
	}
	r.files = append(r.files, tools.Made{Name: "chart.png", Content: picture})
}
