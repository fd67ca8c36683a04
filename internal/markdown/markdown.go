// Package markdown turns a model's Markdown into styled text for a chat, which has no
// headings, lists or tables of its own. Where markup is doubtful, the characters are kept.
package markdown

import (
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
)

// Style is how a stretch of text looks. The zero value is plain.
type Style struct {
	Bold, Italic, Strike, Quote bool
	// Code is inline code. Block is a block of code, in Language if that is known.
	Code, Block bool
	Language    string
	// Link is an http or https URL.
	Link string
}

// Span is a stretch of text in one style.
type Span struct {
	Text string
	Style
}

const (
	// maxIndent keeps deep lists on a phone's screen.
	maxIndent = 6
	rule      = "———"
)

// Render returns the text of source with its markup turned into styles and layout.
func Render(source string) []Span {
	r := &renderer{source: []byte(source), closed: closedTags(source)}
	r.blocks(newParser().Parse(text.NewReader(r.source)), Style{}, 2)
	return r.spans
}

type renderer struct {
	source []byte
	closed map[string]bool
	spans  []Span
	depth  int // of lists
	// gap is the line breaks that are owed before the next text, so none lead, trail or pile up.
	gap int
	// marked reports that a list's marker was written last, and its text belongs on that line.
	marked bool
}

func (r *renderer) breakLines(n int) {
	if !r.marked {
		r.gap = max(r.gap, n)
	}
}

func (r *renderer) write(s string, style Style) {
	if s == "" {
		return
	}
	if r.gap > 0 && len(r.spans) > 0 {
		inQuote := style.Quote && r.spans[len(r.spans)-1].Quote
		r.spans = append(r.spans, Span{strings.Repeat("\n", r.gap), Style{Quote: inQuote}})
	}
	r.spans = append(r.spans, Span{s, style})
	r.gap, r.marked = 0, false
}

func (r *renderer) blocks(parent ast.Node, style Style, gap int) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		r.breakLines(gap)
		r.block(n, style)
	}
}

func (r *renderer) block(n ast.Node, style Style) {
	switch n := n.(type) {
	case *ast.Heading:
		style.Bold = true
		r.inlines(n, style)
	case *ast.Blockquote:
		style.Quote = true
		r.blocks(n, style, 2)
	case *ast.List:
		r.list(n, style)
	case *ast.FencedCodeBlock:
		r.code(n, Style{Quote: style.Quote, Block: true, Language: string(n.Language(r.source))})
	case *ast.CodeBlock:
		r.code(n, Style{Quote: style.Quote, Block: true})
	case *ast.ThematicBreak:
		r.write(rule, style)
	case *extast.Table:
		r.table(n, style)
	default:
		r.inlines(n, style)
	}
}

func (r *renderer) code(n ast.Node, style Style) {
	r.write(strings.TrimRight(string(n.Lines().Value(r.source)), "\r\n"), style)
}

func (r *renderer) list(list *ast.List, style Style) {
	indent := strings.Repeat("   ", min(r.depth, maxIndent))
	r.depth++
	number := list.Start
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		marker := "• "
		if list.IsOrdered() {
			marker = strconv.Itoa(number) + ". "
			number++
		}
		r.breakLines(1)
		r.write(indent+marker, style)
		r.marked = true
		r.blocks(item, style, 1)
		r.marked = false
	}
	r.depth--
}

// table gives each row a line. Aligned columns would wrap on a phone.
func (r *renderer) table(table *extast.Table, style Style) {
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		rowStyle := style
		rowStyle.Bold = row.Kind() == extast.KindTableHeader
		r.breakLines(1)
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			if cell != row.FirstChild() {
				r.write(" | ", style)
			}
			r.inlines(cell, rowStyle)
		}
	}
}
