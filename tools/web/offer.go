package web

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/go-shiori/dom"
	"golang.org/x/net/html"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
)

var (
	formerPrice  = lazy.Compile(`(?i)strikethrough|listprice|msrp|srp`)
	currencyCode = lazy.Compile(`^[A-Z]{3}$`)
)

// stated is what one kind of structured data says.
type stated struct {
	prices       []price
	availability []string
}

// offerOf returns a page's price and stock, each from the first source that has one. A source that has several gives none.
func offerOf(doc *html.Node, seen *sight) (*price, *bool) {
	blocks := seen.central()
	shown, stock := shownPrice(blocks), shownStock(blocks)
	struck := map[float64]bool{}
	for _, m := range mentionsIn(words.Flat(seen.struck.String())) {
		struck[m.Amount] = shown == nil || shown.Amount != m.Amount
	}
	found := shown
	for _, source := range []stated{openGraph(doc), microdata(seen.properties), linkedData(doc)} { // the best comes last
		// Structured data can lag behind a sale.
		if prices := slices.DeleteFunc(source.prices, func(p price) bool { return struck[p.Amount] }); len(prices) > 0 {
			found = onlyPrice(prices)
		}
		stock = cmp.Or(statedStock(source.availability), stock)
	}
	if found != nil && found.Currency == "" && shown != nil {
		found.Currency = shown.Currency
	}
	return found, stock
}

func (s *stated) addPrice(figure, currency string) {
	figure, currency = words.Flat(figure), strings.ToUpper(strings.TrimSpace(currency))
	if !currencyCode.MatchString(currency) {
		currency = ""
	}
	if amount, err := strconv.ParseFloat(figure, 64); err == nil && amount > 0 && amount < 1e15 {
		s.prices = append(s.prices, price{amount, currency})
	} else if amount, ok := numberOf(figure); ok {
		s.prices = append(s.prices, price{amount, currency})
	} else if found := mentionsIn(figure); len(found) == 1 {
		s.prices = append(s.prices, found[0].price)
	}
}

func linkedData(doc *html.Node) stated {
	var s stated
	for _, script := range dom.QuerySelectorAll(doc, `script[type="application/ld+json"]`) {
		decoder := json.NewDecoder(strings.NewReader(words.Flat(dom.TextContent(script)))) // shops leave line breaks in strings
		decoder.UseNumber()
		var value any
		if decoder.Decode(&value) == nil {
			s.readLinked(value, "")
		}
	}
	return s
}

// readLinked follows only the keys that lead to the page's own offer, and not to shipping or other products.
func (s *stated) readLinked(value any, currency string) {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			s.readLinked(item, currency)
		}
	case map[string]any:
		text := func(key string) string { return scalar(v[key]) }
		if formerPrice.MatchString(text("priceType")) {
			return
		}
		currency = cmp.Or(text("priceCurrency"), currency)
		keys := []string{"@graph", "mainEntity", "hasVariant", "offers"}
		if text("price") == "" {
			s.addPrice(text("lowPrice"), currency)
			s.addPrice(text("highPrice"), currency)
			keys = append(keys, "priceSpecification")
		}
		s.addPrice(text("price"), currency)
		s.availability = append(s.availability, text("availability"))
		for _, key := range keys {
			s.readLinked(v[key], currency)
		}
	}
}

func scalar(value any) string {
	if number, ok := value.(json.Number); ok {
		return number.String()
	}
	text, _ := value.(string)
	return text
}

func microdata(properties []*html.Node) stated {
	values := map[string][]string{}
	for _, node := range properties {
		if name := dom.GetAttribute(node, "itemprop"); slices.Contains([]string{"price", "lowPrice", "highPrice", "priceCurrency", "availability"}, name) {
			values[name] = append(values[name], cmp.Or(dom.GetAttribute(node, "content"), dom.GetAttribute(node, "href"), dom.TextContent(node)))
		}
	}
	s := stated{availability: values["availability"]}
	for _, figure := range slices.Concat(values["price"], values["lowPrice"], values["highPrice"]) {
		s.addPrice(figure, cmp.Or(values["priceCurrency"]...))
	}
	return s
}

func openGraph(doc *html.Node) stated {
	values := map[string]string{}
	for _, meta := range dom.GetElementsByTagName(doc, "meta") {
		if space, name, _ := strings.Cut(cmp.Or(dom.GetAttribute(meta, "property"), dom.GetAttribute(meta, "name")), ":"); space == "og" || space == "product" {
			values[name] = dom.GetAttribute(meta, "content")
		}
	}
	s := stated{availability: []string{values["availability"]}}
	s.addPrice(cmp.Or(values["sale_price:amount"], values["price:amount"]), cmp.Or(values["price:currency"], values["sale_price:currency"]))
	return s
}
