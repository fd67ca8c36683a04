package web

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"mime"
	"net/http"
	"strings"

	readability "codeberg.org/readeck/go-readability/v2"
	"github.com/go-shiori/dom"
	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"github.com/nod/nod/internal/document"
	"github.com/nod/nod/internal/egress"
	"github.com/nod/nod/internal/textfile"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
)

// maxArticleElements bounds the search for an article. A larger page is read whole.
const maxArticleElements = 30000

type page struct {
	URL   string `json:"url"`
	Title string `json:"title,omitempty"`
	// Text is the article, or all visible text where the page is none.
	Text    string `json:"text"`
	Price   *price `json:"price,omitempty"`
	InStock *bool  `json:"in_stock,omitempty"`
	// Answer is the model's answer or summary, where one was asked for.
	Answer string `json:"answer,omitempty"`

	visible string
	// lead is Text without the menus around it.
	lead string
}

// pageOf fails with a *locales.Error.
func pageOf(ctx context.Context, answer egress.Answer) (page, error) {
	kind, _, _ := mime.ParseMediaType(answer.ContentType)
	if kind == "" || kind == "application/octet-stream" {
		kind, _, _ = mime.ParseMediaType(http.DetectContentType(answer.Body))
	}
	var p page
	switch {
	case strings.Contains(kind, "html"):
		doc, err := html.Parse(strings.NewReader(textOf(answer)))
		if err != nil {
			return page{}, locales.Fail(err, "fetch_page.tangled")
		}
		p = htmlPage(doc, answer)
	case strings.HasSuffix(kind, "pdf"):
		doc, err := document.Parse(ctx, "page.pdf", answer.Body)
		if ctx.Err() != nil {
			return page{}, &egress.Failure{Kind: egress.Timeout, Err: ctx.Err()}
		}
		if err != nil {
			return page{}, err
		}
		p = plainPage(doc.Text())
		p.Price, p.InStock = nil, nil // an amount in a report is no offer
	case strings.HasPrefix(kind, "text/"), strings.HasSuffix(kind, "json"), strings.HasSuffix(kind, "xml"):
		p = plainPage(textOf(answer))
	default:
		return page{}, locales.Fail(nil, "fetch_page.not_text", "Type", words.Clip(kind, 40))
	}
	if p.visible == "" {
		return page{}, locales.Fail(nil, "fetch_page.empty")
	}
	p.URL = answer.URL.String()
	return p, nil
}

func textOf(answer egress.Answer) string {
	encoding, name, certain := charset.DetermineEncoding(answer.Body, answer.ContentType)
	if !certain && name == "windows-1252" { // its answer where the page states nothing
		return textfile.Decode(answer.Body)
	}
	text, _ := encoding.NewDecoder().Bytes(answer.Body) // a decoder replaces what it cannot read
	return strings.TrimPrefix(string(text), "\ufeff")
}

func plainPage(text string) page {
	p := page{Text: strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n"))}
	var blocks []block
	lines, isJSON := jsonLines(p.Text)
	if !isJSON {
		lines = strings.Split(p.Text, "\n")
	}
	for _, line := range lines {
		if line = words.Flat(line); line != "" {
			blocks = append(blocks, block{text: line, current: line})
		}
	}
	p.visible = join(blocks)
	p.lead = p.visible
	p.Price, p.InStock = shownPrice(blocks), shownStock(blocks)
	return p
}

// jsonLines returns a JSON text's values as "name: value", one a line, in their order.
func jsonLines(text string) ([]string, bool) {
	if !json.Valid([]byte(text)) {
		return nil, false
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var lines []string
	var read func(name string)
	read = func(name string) {
		token, _ := decoder.Token() // the text is valid
		opening, nested := token.(json.Delim)
		if !nested {
			lines = append(lines, strings.TrimPrefix(name+": ", ": ")+fmt.Sprint(cmp.Or[any](token, "null")))
			return
		}
		for decoder.More() {
			inner := name
			if opening == '{' {
				key, _ := decoder.Token()
				inner = words.Clip(strings.TrimPrefix(name+"."+fmt.Sprint(key), "."), 120)
			}
			read(inner)
		}
		_, _ = decoder.Token()
	}
	read("")
	return lines, len(lines) > 0
}

func htmlPage(doc *html.Node, answer egress.Answer) page {
	seen := look(doc)
	p := page{visible: join(seen.blocks)}
	p.Price, p.InStock = offerOf(doc, seen)
	p.Text, p.lead = p.visible, cmp.Or(join(seen.central()), p.visible)
	if title := dom.QuerySelector(doc, "head title"); title != nil {
		p.Title = words.Flat(dom.TextContent(title))
	}
	parser := readability.NewParser()
	// What matters on a shop's page is in the short lines that an article would leave out.
	if p.Price != nil || p.InStock != nil || seen.elements > maxArticleElements || !parser.CheckDocument(doc) {
		return p
	}
	if article, err := parser.ParseAndMutate(doc, answer.URL); err == nil && article.Node != nil {
		p.Title = cmp.Or(words.Flat(article.Title()), p.Title)
		if text := join(look(article.Node).blocks); text != "" {
			p.Text, p.lead = text, text
		}
	}
	return p
}
