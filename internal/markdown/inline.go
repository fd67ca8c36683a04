package markdown

import (
	"net/url"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"

	"github.com/nod/nod/internal/lazy"
)

var (
	tagName    = lazy.Compile(`^<(/?)(\w+)[\s/>]`)
	closingTag = lazy.Compile(`</(\w+)>`)
	escape     = lazy.Compile(`\\[[:punct:]]|&#?\w+;`)
	href       = lazy.Compile(`\shref=["']([^"']*)`)
)

func (r *renderer) inlines(parent ast.Node, outer Style) {
	style := outer // as changed by the HTML tags so far
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		if raw, ok := n.(*ast.RawHTML); ok {
			style = r.tag(string(raw.Segments.Value(r.source)), style, outer)
		} else {
			r.inline(n, style)
		}
	}
}

func (r *renderer) inline(n ast.Node, style Style) {
	switch n := n.(type) {
	case *ast.Text:
		r.text(n, style)
	case *ast.AutoLink:
		r.write(string(n.Label(r.source)), style)
	case *ast.Link:
		r.link(n, unescape(n.Destination), style)
	case *ast.Image:
		r.link(n, unescape(n.Destination), style)
	case *ast.CodeSpan:
		style.Code = true
		r.inlines(n, style)
	case *ast.Emphasis:
		style.Bold, style.Italic = style.Bold || n.Level == 2, style.Italic || n.Level == 1
		r.inlines(n, style)
	case *extast.Strikethrough:
		style.Strike = true
		r.inlines(n, style)
	}
}

func (r *renderer) text(n *ast.Text, style Style) {
	if value := n.Value(r.source); n.IsRaw() {
		r.write(string(value), style)
	} else {
		r.write(unescape(value), style)
	}
	// In a chat, a line break is meant as one.
	if n.SoftLineBreak() || n.HardLineBreak() {
		r.breakLines(1)
	}
}

// link keeps only web links alive: other schemes can mention people or open apps.
func (r *renderer) link(n ast.Node, destination string, style Style) {
	style.Link = webLink(destination)
	first := len(r.spans)
	r.inlines(n, style)
	var label strings.Builder
	for _, span := range r.spans[first:] {
		label.WriteString(span.Text)
	}
	scheme, address, _ := strings.Cut(destination, ":")
	switch {
	case (scheme == "mailto" || scheme == "tel") && !strings.Contains(label.String(), address):
		r.write(" ("+address+")", style)
	case label.Len() == 0:
		r.write(style.Link, style)
	}
}

func webLink(destination string) string {
	if u, err := url.Parse(destination); err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" {
		return destination
	}
	return ""
}

// unescape reads each escape once, so that what one yields is not taken for another.
func unescape(value []byte) string {
	return string(escape.Get().ReplaceAllFunc(value, func(found []byte) []byte {
		switch {
		case found[0] == '\\':
			return found[1:]
		case found[1] == '#':
			return util.ResolveNumericReferences(found)
		}
		return util.ResolveEntityNames(found)
	}))
}

// closedTags names the tags that source closes. Any other, as in "List<String>" or "the <b> tag", is text.
func closedTags(source string) map[string]bool {
	closed := map[string]bool{"br": true, "hr": true}
	for _, match := range closingTag.FindAllStringSubmatch(source, -1) {
		closed[strings.ToLower(match[1])] = true
	}
	return closed
}

// tag applies one of the HTML tags that models use for layout, and returns the style that follows it.
func (r *renderer) tag(raw string, style, outer Style) Style {
	var name string
	var opens bool
	if match := tagName.FindStringSubmatch(strings.ToLower(raw)); match != nil && r.closed[match[2]] {
		name, opens = match[2], match[1] == ""
	}
	switch name {
	case "b", "strong":
		style.Bold = opens || outer.Bold
	case "i", "em":
		style.Italic = opens || outer.Italic
	case "s", "del":
		style.Strike = opens || outer.Strike
	case "code", "pre", "kbd":
		style.Code = opens
	case "a":
		style.Link = outer.Link
		if match := href.FindStringSubmatch(raw); match != nil {
			style.Link = webLink(unescape([]byte(match[1])))
		}
	case "h1", "h2", "h3", "h4", "h5", "h6":
		style.Bold = opens || outer.Bold
		r.breakLines(1)
	case "li":
		r.breakLines(1)
		if opens {
			r.write("• ", style)
		}
	case "td", "th":
		if opens && r.gap == 0 {
			r.write(" | ", style)
		}
	case "br", "hr", "p", "div", "ul", "ol", "table", "thead", "tbody", "tr", "blockquote":
		r.breakLines(1)
	case "u", "span":
	default:
		r.write(raw, style)
	}
	return style
}
