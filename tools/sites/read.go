package sites

import (
	"encoding/csv"
	"net/netip"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"
	"golang.org/x/text/width"

	"github.com/nod/nod/internal/egress"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
)

const (
	separators = ",;\t|"
	// maxHeading is how many lines of titles may stand above a list.
	maxHeading = 20
)

var (
	lineEnds    = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\u200b", "", "，", ", ", "；", "; ", "、", ", ")
	comment     = lazy.Compile(`^"?(?:#|//)|^; `)
	lateComment = lazy.Compile(`\s(?:#|//\s).*`)
	betweenAll  = lazy.Compile(`[\s\p{Z}"“”<>|]+|\]\(`)
	attempt     = lazy.Compile(`(?i):/|^www|^\S+\.\pL\S*$`)
	// homeSuffixes end names that are no public ones, but are meant as hosts.
	homeSuffixes = []string{"lan", "local", "localhost", "internal", "home", "corp", "example", "test", "invalid"}
)

func tidy(text string) string { return width.Fold.String(lineEnds.Replace(text)) }

// readTyped reads addresses between commas, spaces or lines.
func (l *list) readTyped(text string) {
	for _, token := range tokensOf(tidy(text), true) {
		if address, ok := egress.Parse(token); ok {
			l.add(address)
		} else {
			l.skip(token)
		}
	}
}

// readFile reads a table by its address columns, if a header names them, and anything else line by line.
func (l *list) readFile(text string) {
	lines := strings.Split(tidy(text), "\n")
	start := slices.IndexFunc(lines, func(line string) bool { return !isEmpty(line) && len(addressesIn(line, false)) > 0 })
	if start < 0 {
		return
	}
	for i := start - 1; i >= max(0, start-maxHeading); i-- {
		if l.readTable(lines[i], strings.Join(lines[i+1:], "\n")) {
			return
		}
	}
	lines = slices.DeleteFunc(lines, isEmpty)
	// Where every line has a separator, it divides cells. Otherwise one may be a part of an address.
	tabular, begun := len(lines) > 1, false
	for _, line := range lines {
		tabular = tabular && (strings.ContainsAny(line, ",;") || len(addressesIn(line, false)) == 0)
	}
	for _, line := range lines {
		found := addressesIn(line, !tabular)
		begun = begun || len(found) > 0
		l.add(found...)
		if len(found) == 0 && (begun || attempt.MatchString(line)) { // a title is no mistake
			l.skip(line)
		}
	}
}

// readTable reports false, and takes nothing, unless the header names a column that holds addresses.
func (l *list) readTable(header, body string) bool {
	for _, separator := range separators {
		heads := slices.Concat(rowsOf(header, separator)...)
		if len(heads) < 2 {
			continue
		}
		rows := rowsOf(body, separator)
		// "Site" may head the names, so it counts only where no column is headed "URL".
		for _, names := range [][]string{locales.Words("check_sites.url_columns"), locales.Words("check_sites.site_columns")} {
			var columns []int
			for i, head := range heads {
				if words.HasAny(head, names) {
					columns = append(columns, i)
				}
			}
			if slices.ContainsFunc(rows, func(row []string) bool { return len(addressesAt(row, columns)) > 0 }) {
				l.readRows(heads, rows, columns)
				return true
			}
		}
	}
	return false
}

func (l *list) readRows(heads []string, rows [][]string, columns []int) {
	for _, row := range rows {
		line := strings.Join(row, " ")
		if isEmpty(line) || slices.Equal(row, heads) {
			continue
		}
		found := addressesAt(row, columns)
		if len(found) == 0 && len(row) != len(heads) { // a row that is out of step with the header
			found = addressesIn(line, true)
		}
		if l.add(found...); len(found) == 0 {
			l.skip(line)
		}
	}
}

func rowsOf(text string, separator rune) [][]string {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.LazyQuotes, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, true, -1, separator != '\t'
	rows, _ := reader.ReadAll() // so lenient a reader has no errors
	return rows
}

func addressesAt(row []string, columns []int) []egress.Address {
	var found []egress.Address
	for _, i := range columns {
		if i < len(row) {
			found = append(found, addressesIn(row[i], true)...)
		}
	}
	return found
}

func isEmpty(line string) bool {
	line = strings.TrimSpace(line)
	return strings.Trim(line, separators+"\" -=:`") == "" || comment.MatchString(line)
}

// addressesIn returns a line's addresses. Among other words, "J.Smith" and "notes.txt" are none.
func addressesIn(line string, keepCommas bool) []egress.Address {
	var found []egress.Address
	tokens := tokensOf(lateComment.ReplaceAllString(line, ""), keepCommas)
	for _, token := range tokens {
		if address, ok := egress.Parse(token); ok && (len(tokens) == 1 || !address.Bare || isKnownHost(address.Host())) {
			found = append(found, address)
		}
	}
	return found
}

func isKnownHost(host string) bool {
	_, notIP := netip.ParseAddr(host)
	ending := host[strings.LastIndex(host, ".")+1:]
	_, isPublic := publicsuffix.PublicSuffix("a." + ending)
	return notIP == nil || isPublic || ending == host || slices.Contains(homeSuffixes, ending)
}

// tokensOf cuts a text at spaces, commas and semicolons. With keepCommas, those within a path or a query stay.
func tokensOf(text string, keepCommas bool) []string {
	var tokens []string
	for _, field := range betweenAll.Split(text, -1) {
		start, from, inPath := 0, 0, false
		for from <= len(field) {
			end := len(field)
			if at := strings.IndexAny(field[from:], ",;"); at >= 0 {
				end = from + at
			}
			piece := field[from:end]
			if _, isAddress := egress.Parse(piece); from > 0 && (!inPath || isAddress || piece == "") {
				tokens, start, inPath = append(tokens, field[start:from-1]), from, false
			}
			inPath = inPath || keepCommas && strings.ContainsAny(strings.Replace(piece, "://", "", 1), "/?")
			from = end + 1
		}
		tokens = append(tokens, field[start:])
	}
	for i, token := range tokens {
		tokens[i] = unwrap(token)
	}
	return slices.DeleteFunc(tokens, func(token string) bool { return token == "" })
}

// unwrap removes the marks that a sentence or a list puts around an address.
func unwrap(token string) string {
	token = strings.TrimRight(strings.TrimLeft(token, "('`•"), ".。:'`")
	if !strings.Contains(token, "(") {
		token = strings.TrimRight(token, ")")
	}
	if _, ok := egress.Parse(token); !ok { // brackets belong to an IPv6 address
		token = strings.Trim(token, "[]")
	}
	return token
}
