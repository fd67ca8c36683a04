package data

import (
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/locales"
)

var (
	// sqlToken is a comment, something in quotes, a word, or any other character.
	sqlToken  = lazy.Compile(`(?s)--[^\n]*|/\*.*?\*/|'[^']*'|"[^"]*"|` + "`[^`]*`" + `|\$\$.*?\$\$|\w+|\S`)
	fenced    = lazy.Compile("(?s)```(?:[a-z]*[ \t]*\n)?(.*?)(?:```|$)")
	sqlInText = lazy.Compile(`(?is)\b(with\s+(recursive\s+)?\w+(\s*\([^)]*\))?\s+as\s*\(|select\s+(\d|\w+\(|.+\bfrom\s)|` +
		`insert\s+into\s|delete\s+from\s|update\s+\S+\s+set\s|(drop|create|alter|truncate)\s+(table|view|index)\s|attach\s+(database\s|')|pragma\s).*`)
	// selectInProse is English that happens to start as a query does.
	selectInProse = lazy.Compile(`(?i)^select\s+(the|all|every|some|me)\s|\bfrom\s+(the|my|this|our)\s`)
	curlyQuotes   = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`)
)

// sqlIn returns the SQL in a message, or "" if the message is in words.
func sqlIn(message string) string {
	if m := fenced.FindStringSubmatch(message); m != nil {
		return m[1]
	}
	sql := sqlInText.FindString(message)
	if selectInProse.MatchString(sql) {
		return ""
	}
	if before, _, _ := strings.Cut(message, sql); strings.HasSuffix(before, "`") {
		sql, _, _ = strings.Cut(sql, "`")
	}
	if !strings.ContainsAny(sql, `'"`) { // as a phone's keyboard types them
		sql = curlyQuotes.Replace(sql)
	}
	return sql
}

// oneQuery returns a single query without its closing semicolon, or the reason why the text is not one.
// It gives the clear message; what forbids writing is the connection.
func oneQuery(sql string) (string, error) {
	if len(sql) > maxSQLKB<<10 {
		return "", locales.Fail(nil, "query_database.too_long", "Limit", maxSQLKB)
	}
	first, end, depth, closed := "", 0, 0, false
	for _, at := range sqlToken.FindAllStringIndex(sql, -1) {
		token := sql[at[0]:at[1]]
		switch {
		case strings.HasPrefix(token, "--") || strings.HasPrefix(token, "/*"):
			continue
		case token == ";":
			closed = true
			continue
		case closed:
			return "", locales.Fail(nil, "query_database.several")
		case token == "(":
			depth++
		case token == ")":
			if depth--; depth < 0 {
				return "", locales.Fail(nil, "query_database.refused", "Cause", `unmatched ")"`)
			}
		case first == "":
			first = strings.ToLower(token)
		}
		end = at[1]
	}
	if first != "select" && first != "with" && first != "values" {
		return "", locales.Fail(nil, "query_database.read_only")
	}
	return strings.TrimSpace(sql[:end]), nil
}

func quoteName(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }
