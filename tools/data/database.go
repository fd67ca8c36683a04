package data

import (
	"context"
	"database/sql"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/locales"
)

const (
	maxQueryTime = 10 * time.Second
	maxRows      = 10_000
	maxResultMB  = 8
	maxSQLKB     = 32
)

// database is a connection that can only read.
type database struct {
	dialect string
	conn    interface {
		QueryContext(context.Context, string, ...any) (*sql.Rows, error)
	}
	// frame stands around a query, with its limit of rows. Only a query is valid inside it.
	frame string
	// catalog lists each table's columns: table, column, type.
	catalog string
	// reset, if set, makes the connection usable after a failed query.
	reset func(context.Context)
	close func()
}

// answer is a query's result.
type answer struct {
	SQL     string   `json:"sql"`
	Columns []string `json:"columns"`
	Rows    [][]any  `json:"rows"`
	// Cut reports that there were more rows.
	Cut bool `json:"cut,omitempty"`
}

func (db *database) query(ctx context.Context, text string, limit time.Duration) (answer, error) {
	text, err := oneQuery(text)
	if err != nil {
		return answer{}, err
	}
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	found, err := db.fetch(limited, fmt.Sprintf(db.frame, text, maxRows+1))
	switch found.SQL = text; {
	case err == nil:
		return found, nil
	case ctx.Err() != nil:
		return found, ctx.Err()
	case limited.Err() != nil:
		return found, locales.Fail(err, "query_database.too_slow", "Seconds", limit.Seconds())
	case db.reset != nil:
		db.reset(ctx)
	}
	cause := strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(err.Error(), "SQL logic error: "), "ERROR: "), " (1)")
	return found, locales.Fail(err, "query_database.refused", "Cause", clip(cause, 200))
}

func (db *database) fetch(ctx context.Context, text string) (answer, error) {
	found := answer{Rows: [][]any{}}
	rows, err := db.conn.QueryContext(ctx, text)
	if err != nil {
		return found, err
	}
	defer rows.Close()
	if found.Columns, err = rows.Columns(); err != nil {
		return found, err
	}
	types, err := rows.ColumnTypes()
	if err != nil {
		return found, err
	}
	for room := maxResultMB << 20; rows.Next(); {
		if found.Cut = len(found.Rows) == maxRows || room < 0; found.Cut {
			break
		}
		row, targets := make([]any, len(types)), make([]any, len(types))
		for i := range row {
			targets[i] = &row[i]
		}
		if err := rows.Scan(targets...); err != nil {
			return found, err
		}
		for i := range row {
			row[i] = plainCell(row[i], types[i].DatabaseTypeName())
			room -= len(fmt.Sprint(row[i])) + 8
		}
		found.Rows = append(found.Rows, row)
	}
	return found, rows.Err()
}

// plainCell returns what JSON and a spreadsheet can both hold.
func plainCell(cell any, declared string) any {
	switch cell := cell.(type) {
	case []byte:
		return strings.ToValidUTF8(string(cell), "\ufffd")
	case time.Time:
		if declared == "DATE" {
			return cell.Format(time.DateOnly)
		}
		return cell.Format(time.RFC3339)
	case float64:
		if math.IsNaN(cell) || math.IsInf(cell, 0) {
			return fmt.Sprint(cell)
		}
	case string:
		var number float64
		if declared == "NUMERIC" && strings.IndexByte(cell+".", '.') <= 13 {
			if _, err := fmt.Sscan(cell, &number); err == nil {
				return plainCell(number, "")
			}
		}
	}
	return cell
}

// relation is a table's name and its columns, each with its type.
type relation struct {
	name           string
	columns, types []string
}

func (db *database) relations(ctx context.Context) ([]relation, error) {
	found, err := db.query(ctx, db.catalog, maxQueryTime)
	var all []relation
	for _, row := range found.Rows {
		if name := fmt.Sprint(row[0]); len(all) == 0 || all[len(all)-1].name != name {
			all = append(all, relation{name: name})
		}
		last := &all[len(all)-1]
		last.columns, last.types = append(last.columns, fmt.Sprint(row[1])), append(last.types, fmt.Sprint(row[2]))
	}
	return slices.Clip(all), err
}
