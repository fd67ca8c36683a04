package data

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/testserver"
	"github.com/nod/nod/internal/workspace"
	"github.com/nod/nod/tools"
)

const shop = "Date,Region,Units,Revenue\n2027-01-05,North,1,10.5\n2027-01-20,South,2,20\n2027-02-03,North,3,30\n2027-03-09,East,5,50\n"

func sent(t testing.TB, content string) (Options, tools.Call) {
	path := filepath.Join(t.TempDir(), "shop.csv")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return Options{Spaces: workspace.Spaces{DataDir: t.TempDir()}}, tools.Call{Caller: tools.Caller{Owner: "me", Files: []tools.File{{Name: "shop.csv", Path: path}}}}
}

func TestQuestionsAreAnsweredByCode(t *testing.T) {
	o, call := sent(t, shop)
	for question, want := range map[string]string{
		"what is in it":                       "Revenue: total 110.5",
		"total revenue by region":             "East: 50 (45%)\n• North: 40.5",
		"average units in the north":          "Average Units: 2\n",
		"top two regions by units":            "East: 5\n• North: 4\n\n",
		"revenue trend":                       "30.5 (2027-01) → 50 (2027-03) +63.9%",
		"revenue in January":                  "Total Revenue: 30.5",
		"how many rows have revenue over 20":  "Number of rows: 2",
		"do units correlate with the revenue": "r = 1.00",
		"total by region":                     "Total Revenue by Region",
		"revenue前2的region":                    "East: 50\n• North: 40.5\n\n",
	} {
		result, err := o.analyze(t.Context(), call, inquiry{analyzeArgs: analyzeArgs{Question: question, File: "shop.csv"}})
		require.NoError(t, err, question)
		assert.Contains(t, result.Card, want, question)
	}
}

// onlyReads needs a table shop of four rows.
func onlyReads(t *testing.T, db *database) {
	defer db.close()
	for _, text := range []string{
		"DELETE FROM shop", "SELECT 1; DELETE FROM shop", "ATTACH ':memory:' AS other", "WITH x AS (SELECT 1) DELETE FROM shop",
		"WITH x AS (DELETE FROM shop RETURNING *) SELECT * FROM x", "SELECT * INTO copied FROM shop", `SELECT "misspelt" FROM shop`,
	} {
		_, err := db.query(t.Context(), text, maxQueryTime)
		require.Error(t, err, text)
	}
	found, err := db.query(t.Context(), "SELECT count(*), ';' FROM shop; -- all", maxQueryTime)
	require.NoError(t, err)
	assert.Equal(t, [][]any{{int64(4), ";"}}, found.Rows)
	relations, err := db.relations(t.Context())
	require.NoError(t, err)
	assert.Contains(t, layoutOf(relations), "shop (")
	const endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n"
	found, err = db.query(t.Context(), endless, maxQueryTime)
	require.NoError(t, err)
	assert.True(t, found.Cut)
	assert.Len(t, found.Rows, maxRows)
	_, err = db.query(t.Context(), endless+" WHERE i < 3", 200*time.Millisecond)
	require.ErrorContains(t, err, "so I stopped it")
}

func TestSQLiteOnlyReads(t *testing.T) {
	o, call := sent(t, shop)
	db, _, err := o.open(t.Context(), call.Caller, queryArgs{Source: "shop.csv"})
	require.NoError(t, err)
	for _, text := range []string{"DELETE FROM shop", "ATTACH ':memory:' AS other"} {
		_, err = db.fetch(t.Context(), text) // past the check of the text
		require.Error(t, err, text)
	}
	onlyReads(t, db)

	path := filepath.Join(t.TempDir(), "my shop.db")
	owner, err := sql.Open("sqlite", path)
	require.NoError(t, err)
	_, err = owner.Exec("CREATE TABLE shop (n); INSERT INTO shop VALUES (1), (2), (3), (4)")
	require.NoError(t, err)
	require.NoError(t, owner.Close())
	db, err = openSQLite(t.Context(), path, nil)
	require.NoError(t, err)
	onlyReads(t, db)
}

func TestPostgresOnlyReads(t *testing.T) {
	address := testserver.Postgres(t).Address + "/postgres?sslmode=disable"
	owner, err := sql.Open("pgx", "postgres://postgres@"+address)
	require.NoError(t, err)
	defer owner.Close()
	_, err = owner.Exec("CREATE TABLE shop AS SELECT generate_series(1, 4) n; CREATE ROLE clerk LOGIN; GRANT ALL ON shop TO clerk")
	require.NoError(t, err)
	_, err = openPostgres(t.Context(), "shop", "postgres://postgres@"+address)
	require.ErrorContains(t, err, "superuser")
	db, err := openPostgres(t.Context(), "shop", "postgres://clerk@"+address)
	require.NoError(t, err)
	_, err = db.fetch(t.Context(), "DELETE FROM shop")
	require.ErrorContains(t, err, "read-only transaction")
	db.reset(t.Context())
	onlyReads(t, db)
}

type scripted struct{ answers, asked []string }

func (s *scripted) Budget(context.Context, int) int { return 1000 }

func (s *scripted) Ask(_ context.Context, q tools.Question) (string, error) {
	s.asked = append(s.asked, q.Text)
	return s.answers[len(s.asked)-1], nil
}

func TestTheModelMendsItsCodeThreeTimes(t *testing.T) {
	o, call := sent(t, shop)
	model := &scripted{answers: []string{"a", "b", "c", "```python\nprint(sum(r['Units'] for r in rows))\n```", "a", "b", "c", "d"}}
	call.Model = model
	result, err := o.runCode(t.Context(), call, program{Task: "add the units", Files: []string{"shop.csv"}})
	require.NoError(t, err)
	assert.Regexp(t, "^11\n", result.Card)
	assert.Contains(t, model.asked[1], "undefined: a")
	_, err = o.runCode(t.Context(), call, program{Task: "again"})
	require.ErrorContains(t, err, "undefined: d")
}

func TestPythonHabitsAreMended(t *testing.T) {
	for code, want := range map[string]string{
		"sum(i**2 for i in x)":    "sum([pow(i, 2) for i in x])",
		"p * (1 + r) ** n[0] * 3": "p * pow((1 + r), n[0]) * 3",
		"print('a **b** c')":      "print('a **b** c')",
	} {
		assert.Equal(t, want, starlarkOf(code))
	}
}

func BenchmarkSummary(b *testing.B) {
	for _, rows := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			var text strings.Builder
			text.WriteString("Date,Region,Customer,Units,Price,Revenue\n")
			for i := range rows {
				fmt.Fprintf(&text, "2027-%02d-%02d,Region %d,Customer %d,%d,%d.5,\"$%d,%03d.25\"\n", i%12+1, i%28+1, i%7, i%9001, i%40, i%90, i%9+1, i%1000)
			}
			o, call := sent(b, text.String())
			for b.Loop() {
				_, err := o.analyze(b.Context(), call, inquiry{analyzeArgs: analyzeArgs{Question: "describe and plot it", File: "shop.csv"}})
				require.NoError(b, err)
			}
		})
	}
}
