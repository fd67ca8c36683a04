package data

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/nod/nod/locales"
)

// Such a role can write the server's files from inside a read-only transaction.
const mightyRole = `SELECT EXISTS (SELECT FROM pg_roles WHERE pg_has_role(oid, 'MEMBER')
	AND (rolsuper OR rolname IN ('pg_write_server_files', 'pg_execute_server_program')))`

// openPostgres begins a read-only transaction that is never committed.
func openPostgres(ctx context.Context, name, address string) (*database, error) {
	config, err := pgx.ParseConfig(address)
	if err != nil {
		return nil, errors.New("the address is not valid") // the library's message quotes it
	}
	// This mode prepares every query, and the server prepares no more than one statement at a time.
	config.DefaultQueryExecMode, config.ConnectTimeout = pgx.QueryExecModeDescribeExec, 10*time.Second
	pool := stdlib.OpenDB(*config)
	conn, err := pool.Conn(ctx)
	if err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	db := &database{
		dialect: "PostgreSQL", conn: conn, close: func() { _ = errors.Join(conn.Close(), pool.Close()) },
		frame: "SELECT * FROM (\n%s\n) AS nod_result LIMIT %d",
		catalog: `SELECT concat_ws('.', nullif(table_schema, 'public'), table_name) AS name, column_name, data_type
			FROM information_schema.columns WHERE table_schema NOT IN ('pg_catalog', 'information_schema') ORDER BY 1, ordinal_position`,
		reset: func(ctx context.Context) { _, _ = conn.ExecContext(ctx, "ROLLBACK TO start") }, // if it fails, so does the next query
	}
	var mighty bool
	if err = conn.QueryRowContext(ctx, mightyRole).Scan(&mighty); err == nil && mighty {
		err = locales.Fail(nil, "query_database.mighty", "Name", name)
	}
	// The server keeps a limit too, as it would otherwise work on after the connection is gone.
	timeout := fmt.Sprint("SET LOCAL statement_timeout = ", (maxQueryTime + time.Second).Milliseconds())
	for _, statement := range []string{"BEGIN READ ONLY", timeout, "SAVEPOINT start"} {
		if err == nil {
			_, err = conn.ExecContext(ctx, statement)
		}
	}
	if err != nil {
		db.close()
		return nil, err
	}
	return db, nil
}
