package document

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/nod/nod/internal/lazy"
)

// outline gathers text under its headings.
type outline struct {
	parts      Document
	heading    string
	body, line strings.Builder
	// cells are those of the table row that is open.
	cells []string
}

func (o *outline) takeLine() string {
	defer o.line.Reset()
	return strings.Join(strings.Fields(o.line.String()), " ")
}

func (o *outline) endLine() {
	if line := o.takeLine(); line != "" {
		o.body.WriteString(line + "\n")
	}
}

func (o *outline) endCell() { o.cells = append(o.cells, o.takeLine()) }

func (o *outline) endRow() {
	o.body.WriteString(row(o.cells))
	o.cells = nil
}

func (o *outline) begin(heading string) {
	o.parts = append(o.parts, Part{Heading: o.heading, Text: o.body.String()})
	o.heading = heading
	o.body.Reset()
}

func (o *outline) document() Document {
	o.endLine()
	o.begin("")
	return o.parts
}

// row words a table's row as a line, or an empty one as nothing.
func row(cells []string) string {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	if len(cells) == 0 {
		return ""
	}
	return strings.Join(cells, " | ") + "\n"
}

var markdownHeading = lazy.Compile(`^ {0,3}#{1,6}[ \t\x{a0}]+(.*?)(?:\s+#+)?\s*$`)

// readMarkdown keeps the text as it was typed, so that it can be quoted.
func readMarkdown(_ context.Context, data []byte) (Document, error) {
	text, err := decode(data)
	var o outline
	inCode := false
	for line := range strings.Lines(text) {
		if start := strings.TrimSpace(line); strings.HasPrefix(start, "```") || strings.HasPrefix(start, "~~~") {
			inCode = !inCode
		}
		if m := markdownHeading.FindStringSubmatch(line); m != nil && !inCode {
			o.begin(m[1])
		} else {
			o.body.WriteString(line)
		}
	}
	return o.document(), err
}

var (
	unseenTags  = strings.Fields("head script style noscript template svg")
	headingTags = strings.Fields("h1 h2 h3 h4 h5 h6")
	blockTags   = strings.Fields("p div br li dt dd pre blockquote section article header footer nav table caption hr figcaption")
)

func readHTML(_ context.Context, data []byte) (Document, error) {
	text, err := decode(data)
	if err != nil {
		return nil, err
	}
	root, err := html.Parse(strings.NewReader(text)) // it refuses deep nesting
	if err != nil {
		return nil, err
	}
	var o outline
	o.walk(root, false)
	return o.document(), nil
}

func (o *outline) walk(node *html.Node, inCell bool) {
	children := func(inCell bool) {
		for child := range node.ChildNodes() {
			o.walk(child, inCell)
		}
	}
	switch tag := node.Data; {
	case node.Type == html.TextNode:
		o.line.WriteString(node.Data)
	case slices.Contains(unseenTags, tag):
	case inCell:
		if children(true); slices.Contains(blockTags, tag) || slices.Contains(headingTags, tag) || tag == "td" || tag == "th" {
			o.line.WriteString(" ")
		}
	case tag == "td", tag == "th":
		children(true)
		o.endCell()
	case tag == "tr":
		children(false)
		o.endRow()
	case slices.Contains(headingTags, tag):
		o.endLine()
		children(true)
		o.begin(o.takeLine())
	case slices.Contains(blockTags, tag):
		o.endLine()
		children(false)
		o.endLine()
	default:
		children(false)
	}
}
