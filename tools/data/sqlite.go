package data

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	sqlitelib "modernc.org/sqlite/lib"

	"github.com/nod/nod/internal/table"
)

const sqliteMagic = "SQLite format 3\x00"

// openSQLite opens a file to read, or with no path a database in memory that holds the tables.
func openSQLite(ctx context.Context, path string, tables []*table.Table) (*database, error) {
	// With _dqs=0, a misspelt "column" is an error rather than a string.
	address := "file::memory:?_dqs=0"
	if path != "" {
		absolute, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		}
		address = (&url.URL{Scheme: "file", Path: filepath.ToSlash(absolute), RawQuery: "mode=ro&_dqs=0&_pragma=busy_timeout(3000)"}).String()
	}
	pool, err := sql.Open("sqlite", address)
	if err != nil {
		return nil, err
	}
	conn, err := pool.Conn(ctx)
	if err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	db := &database{
		dialect: "SQLite", conn: conn, close: func() { _ = errors.Join(conn.Close(), pool.Close()) },
		// All the work is done before the first row, while the driver still heeds a deadline.
		frame: "WITH nod_result AS MATERIALIZED (SELECT * FROM (\n%s\n) LIMIT %d) SELECT * FROM nod_result",
		catalog: `SELECT t.name, c.name AS col, c.type FROM sqlite_schema t, pragma_table_info(t.name) c
			WHERE t.type IN ('table', 'view') AND t.name NOT LIKE 'sqlite_%' ORDER BY t.rowid, c.cid`,
	}
	for _, t := range tables {
		err = errors.Join(err, insert(ctx, conn, t))
	}
	_, lockErr := conn.ExecContext(ctx, "PRAGMA trusted_schema = OFF; PRAGMA hard_heap_limit = 1000000000; PRAGMA query_only = ON")
	_, attachErr := sqlite.Limit(conn, sqlitelib.SQLITE_LIMIT_ATTACHED, 0)
	_, lengthErr := sqlite.Limit(conn, sqlitelib.SQLITE_LIMIT_LENGTH, maxResultMB<<20)
	if err = errors.Join(err, lockErr, attachErr, lengthErr); err != nil {
		db.close()
		return nil, err
	}
	return db, nil
}

func insert(ctx context.Context, conn *sql.Conn, t *table.Table) error {
	declared := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		declared[i] = quoteName(c.Name) + map[table.Kind]string{table.Text: " TEXT COLLATE NOCASE", table.Date: " TEXT", table.Number: " REAL"}[c.Kind]
	}
	name := quoteName(sqlName(t.Name))
	if _, err := conn.ExecContext(ctx, fmt.Sprintf("BEGIN; CREATE TABLE %s (%s)", name, strings.Join(declared, ", "))); err != nil {
		return err
	}
	add, err := conn.PrepareContext(ctx, fmt.Sprintf("INSERT INTO %s VALUES (?%s)", name, strings.Repeat(",?", len(declared)-1)))
	if err != nil {
		return err
	}
	defer add.Close()
	cells := make([]any, len(declared))
	for row := 0; row < t.Rows && ctx.Err() == nil; row++ {
		for i, c := range t.Columns {
			cells[i] = c.Cell(row)
		}
		// A context that can end would cost a goroutine for each row.
		if _, err := add.ExecContext(context.WithoutCancel(ctx), cells...); err != nil {
			return err
		}
	}
	_, err = conn.ExecContext(ctx, "COMMIT")
	return err
}

// sqlName is a table's name as it can be typed.
func sqlName(name string) string {
	return strings.NewReplacer(" ", "_", "-", "_", ".", "_").Replace(name)
}
