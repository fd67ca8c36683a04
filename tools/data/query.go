package data

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/sheet"
	"github.com/nod/nod/internal/table"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const queryName = "query_database"

type queryArgs struct {
	SQL    string `json:"sql,omitempty" kind:"message" help:"one SELECT statement, or the question in words"`
	Source string `json:"source,omitempty" kind:"file" help:"a database's name, or a CSV, xlsx or SQLite file"`
	// Question is the request, where it holds no SQL.
	Question string `json:"question,omitempty" kind:"id"`
}

func isSQLiteName(name string) bool {
	return slices.Contains([]string{".db", ".sqlite", ".sqlite3"}, strings.ToLower(path.Ext(name)))
}

func isSource(name string) bool { return sheet.Known(name) || isSQLiteName(name) }

func (o Options) queryTool() tools.Tool {
	return tools.New(tools.Definition[queryArgs, queryArgs]{
		Spec: tools.Spec{
			Name: queryName, Description: "Run read-only SQL on a database or a data file.",
			Effect: tools.Read, Timeout: 3 * time.Minute, Opens: isSQLiteName,
			Claims: func(message string, _ tools.Spec) bool {
				sql := sqlIn(message)
				return strings.HasPrefix(sql, "SELECT ") && strings.HasPrefix(message, sql)
			},
		},
		Examples: examplesOf(queryName),
		Prepare:  o.prepareQuery,
		Run:      o.query,
	})
}

// databases returns those that a caller may read: they are the owner's, in private.
func (o Options) databases(c tools.Caller) []configs.Database {
	if !c.Admin || !c.Private {
		return nil
	}
	return o.Databases
}

func (o Options) prepareQuery(ctx context.Context, call tools.Call, a queryArgs) (queryArgs, error) {
	request := cmp.Or(call.Message, a.SQL)
	if inWords(call.Caller) && a.Question == "" {
		if sql := sqlIn(a.SQL); sql != "" {
			a.SQL = sql
		} else {
			a.SQL, a.Question = "", a.SQL
		}
	}
	if a.SQL != "" {
		if _, err := oneQuery(a.SQL); err != nil {
			return a, failure(call.Lang, err)
		}
	}
	sources := o.sourcesMeant(ctx, call.Caller, a.Source, request)
	if len(sources) != 1 {
		return a, choice("source", call.Lang.T("query_database.ask.source"), sources, func(name string) tools.Request {
			return tools.Ask(queryName, queryArgs{SQL: a.SQL, Question: a.Question, Source: name})
		})
	}
	a.Source = sources[0]
	return a, nil
}

func (o Options) sourcesMeant(ctx context.Context, c tools.Caller, given, request string) []string {
	files := o.filesMeant(ctx, c, given, request, isSource)
	leftOver := c.FilesAreOld && slices.ContainsFunc(c.Files, func(f tools.File) bool { return f.Name == given })
	if given != "" && !leftOver || given == "" && len(c.Files) > 0 && !c.FilesAreOld {
		return files
	}
	var names []string
	for _, d := range o.databases(c) {
		if names = append(names, d.Name); termsOf(request).index(termsOf(d.Name)) >= 0 {
			return []string{d.Name}
		}
	}
	if len(files) == 1 && words.HasAny(request, []string{stem(files[0])}) {
		return files
	}
	if len(names) > 0 && !leftOver {
		return names
	}
	return append(names, files...)
}

// open connects to a source. The tables are those that were read from a spreadsheet.
func (o Options) open(ctx context.Context, c tools.Caller, a queryArgs) (db *database, tables []*table.Table, err error) {
	for _, d := range o.databases(c) {
		if !strings.EqualFold(d.Name, strings.ReplaceAll(a.Source, "-", "_")) {
			continue
		}
		if address, _ := url.Parse(d.Address); address != nil && strings.HasPrefix(address.Scheme, "postgres") {
			db, err = openPostgres(ctx, d.Name, d.Address)
		} else {
			db, err = openSQLite(ctx, d.Address, nil)
		}
		return db, nil, unreachable(a.Source, err)
	}
	_, file, err := o.Spaces.Open(ctx, c, a.Source)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	if start, _ := io.ReadAll(io.LimitReader(file, int64(len(sqliteMagic)))); string(start) == sqliteMagic {
		db, err = openSQLite(ctx, file.Name(), nil)
		return db, nil, unreachable(a.Source, err)
	}
	names := []string{a.Source}
	for _, other := range c.Files { // for a join
		if sheet.Known(other.Name) && !strings.EqualFold(stem(other.Name), stem(a.Source)) && words.HasAny(a.SQL, []string{sqlName(stem(other.Name))}) {
			names = append(names, other.Name)
		}
	}
	if tables, err = o.allTables(ctx, c, names, a.Question+" "+c.Message); err != nil {
		return nil, nil, err
	}
	db, err = openSQLite(ctx, "", tables)
	return db, tables, unreachable(a.Source, err)
}

func (o Options) allTables(ctx context.Context, c tools.Caller, names []string, request string) (all []*table.Table, err error) {
	for _, name := range names {
		tables, err := o.tables(ctx, c, name, request)
		if err != nil {
			return nil, err
		}
		// A workbook of one sheet goes by its file's name.
		if len(tables) == 1 {
			tables[0].Name = stem(name)
		}
		all = append(all, tables...)
	}
	return all, nil
}

func unreachable(name string, err error) error {
	if _, worded := errors.AsType[*locales.Error](err); err == nil || worded {
		return err
	}
	return locales.Fail(err, "query_database.unreachable", "Name", name, "Cause", clip(err.Error(), 200))
}

func (o Options) query(ctx context.Context, call tools.Call, a queryArgs) (tools.Result, error) {
	db, tables, err := o.open(ctx, call.Caller, a)
	if err != nil {
		return tools.Result{}, failure(call.Lang, err)
	}
	defer db.close()
	relations, err := db.relations(ctx)
	if err != nil {
		return tools.Result{}, failure(call.Lang, err)
	}
	layout := layoutOf(relations)
	if a.SQL == "" && (a.Question == "" || words.HasAny(a.Question, locales.Words("query_database.layout_words"))) {
		return tools.Result{Card: call.Lang.T("query_database.layout", "Name", a.Source, "Tables", layout), Outside: true, Cites: true}, nil
	}
	var found answer
	if a.SQL != "" {
		found, err = db.query(ctx, a.SQL, maxQueryTime)
	} else {
		found, err = askInSQL(ctx, call, db, relations, a.Question)
	}
	if hasKey(err, "query_database.refused") {
		text, _ := call.Lang.Explain(err)
		text = paragraphs(text, call.Lang.T("query_database.layout", "Name", a.Source, "Tables", layout))
		return tools.Result{}, &tools.Error{Code: tools.Failed, Text: text, Hint: err.Error(), Err: err}
	}
	if err != nil {
		return tools.Result{}, failure(call.Lang, err)
	}
	return found.result(call.Lang, a.SQL == "", words.HasAny(a.Question+" "+call.Message, vocabulary("chart")), caveats(call.Lang, tables...))
}

func layoutOf(relations []relation) string {
	var all []string
	for _, r := range relations[:min(len(relations), shownRows)] {
		all = append(all, "• "+clip(fmt.Sprintf("%s (%s)", r.name, strings.Join(r.columns, ", ")), 160))
	}
	if len(relations) > shownRows {
		all = append(all, fmt.Sprint("… +", len(relations)-shownRows))
	}
	return lines(all)
}
