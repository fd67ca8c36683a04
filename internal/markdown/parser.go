package markdown

import (
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/nod/nod/internal/lazy"
)

// newParser reads CommonMark with tables, less HTML blocks and link definitions, which hide text.
func newParser() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(parser.NewListParser(), 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(parser.NewBlockquoteParser(), 800),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized(parser.NewLinkParser(), 200),
			util.Prioritized(parser.NewAutoLinkParser(), 300),
			util.Prioritized(parser.NewRawHTMLParser(), 400),
			util.Prioritized(emphasis(0), 500),
		),
		parser.WithParagraphTransformers(util.Prioritized(extension.NewTableParagraphTransformer(), 200)),
		parser.WithASTTransformers(util.Prioritized(extension.NewTableASTTransformer(), 0)),
	)
}

// emphasis parses runs of its character. It departs from CommonMark in two ways: stars
// work next to Chinese punctuation, and sums, ranges and file names are left alone.
type emphasis byte

func (emphasis) Trigger() []byte                           { return []byte("*_~") }
func (e emphasis) IsDelimiter(b byte) bool                 { return b == byte(e) }
func (emphasis) CanOpenCloser(a, b *parser.Delimiter) bool { return a.Char == b.Char }

func (e emphasis) OnMatch(consumes int) ast.Node {
	if e == '~' {
		return extast.NewStrikethrough()
	}
	return ast.NewEmphasis(consumes)
}

func (emphasis) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	line, segment := block.PeekLine()
	run := parser.ScanDelimiter(line, before, 1, emphasis(line[0]))
	rest := line[run.OriginalLength:]
	after := ' '
	if len(rest) > 0 {
		after, _ = utf8.DecodeRune(rest)
	}
	switch {
	case literal(run, before, after, rest):
		run.CanOpen, run.CanClose = false, false
	case run.Char != '_' && (isWide(before) || isWide(after)):
		// Chinese has no spaces for CommonMark's rule about punctuation to lean on.
		run.CanOpen, run.CanClose = !unicode.IsSpace(after), !unicode.IsSpace(before)
	}
	run.Segment = segment.WithStop(segment.Start + run.OriginalLength)
	block.Advance(run.OriginalLength)
	if !run.CanOpen && !run.CanClose {
		return ast.NewTextSegment(run.Segment)
	}
	pc.PushDelimiter(run)
	return run
}

var fileExtension = lazy.Compile(`^\.[a-z]`)

// literal reports a run that is part of the text, as in 2*4, 2**8, src/*.go, __init__.py or 3~5.
func literal(run *parser.Delimiter, before, after rune, rest []byte) bool {
	inName := before == '/' || fileExtension.Get().Match(rest[:min(2, len(rest))])
	switch {
	case run.Char == '~':
		return run.OriginalLength != 2
	case run.Char == '_':
		return run.OriginalLength > 1 || inName
	case run.OriginalLength == 1:
		return inName || (isAlphanumeric(before) || before == ')' || before == '%') && (isAlphanumeric(after) || after == '(') ||
			unicode.IsLetter(before) && unicode.IsDigit(after)
	}
	return isAlphanumeric(before) && unicode.IsDigit(after)
}

func isAlphanumeric(r rune) bool { return r < utf8.RuneSelf && util.IsAlphaNumeric(byte(r)) }

func isWide(r rune) bool {
	width := util.EastAsianWidth(r)
	return width == "W" || width == "F"
}
