package web

import (
	"slices"
	"strings"

	"github.com/nod/nod/internal/geo"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/gist"
)

const marks = " \t\r\n,，、.。:：;；!！?？~～"

var (
	polite = lazy.Compile(`(?i)^(?:(?:hey|hi|ok|please|pls|(?:can|could|would|will) (?:you|u)|I (?:want|need|would like) you to)\b[\s,]*|` +
		`(?:请问|请|麻烦你?|你能|能不能|可以|帮我|帮忙|给我|替我)[\s，,]*)+`)
	// order is the wording that asks for a search. A bare verb may begin a name: "search engines", "搜狐".
	order = lazy.Compile(`(?i)^(?:(?:do|run) an? (?:quick )?(?:web |internet |google )?search(?: (?:for|on|about))?|` +
		`(?:web ?)?search(?: (?:on )?(?:the web|the internet|the net|online|google|wikipedia))?(?: (?:for|about|up))?|` +
		`(?:look|check) online(?: for)?|look (?:up|for)(?: online)?|google(?: for| search)?|find(?: me| out(?: about)?)?(?: online)?)(?:[\s:,]+|$)|` +
		`^(?:(?:上网|联网|[在去到]?网上|用?(?:百度|谷歌))(?:帮我)?)?(?:(?:搜索|查询|查找|[搜查找])(?:一?下|一[搜查找]|[搜查找]看?)|搜索|搜个|找个|搜\s)|` +
		`^(?:上网|联网|[在去到]?网上)[搜查找]|^(?:百度|谷歌|google ?)一?下`)
	company    = lazy.Compile(`(?i)^(?:google (?:stock|shares?|earnings|news|maps|pixel|cloud|ceo)|search engines?|find my)\b|^搜索引擎`)
	closing    = lazy.Compile(`(?i)(?:[\s,]+(?:please|pls|thanks|for me|on the (?:web|internet))|[，,\s]*(?:谢谢|好吗|吧))+$`)
	party      = lazy.Compile(`(?i)[\s,，]*(?:(?:\bfor )?\b(?:\d+|two|three|four|five|six|seven|eight) ?(?:ppl|people|persons|pax|of us)\b|[\d两三四五六七八九十]+(?:个人|位)的?)`)
	continuing = lazy.Compile(`(?i)^(?:(?:and|ok|no|what about|how about|i meant?)\b[\s,]*|那么?|还有|换成)+|(?:呢|\binstead)$`)
	pointsBack = lazy.Compile(`(?i)\b(?:it|its|one|ones|them|they|that|there|some|a few)\b|[它那这]|哪[款个家]|^(?:怎么|有没有|多少)`)
	opening    = lazy.Compile(`(?i)^(?:(?:open|read|visit) |打开\s*)(?:https?://)?[\w-]+(?:\.[\w-]+)+/`)
	nearHere   = lazy.Compile(`(?i)\b(?:near me|near here|around here|close by|nearby)\b|^我?家?(?:这?附近|周边|周围)`)
)

// queryOf takes what is addressed to Nod out of a query that is the person's own sentence.
func queryOf(c tools.Caller, given string) string {
	query := words.Flat(given)
	if !strings.Contains(c.Message, given) || strings.Contains(c.Message, `"query"`) {
		return query
	}
	// What comes before an order to search only leads up to it, if the order says what for.
	for _, clause := range gist.Clauses(query) {
		rest := polite.ReplaceAllString(strings.TrimSpace(query[clause.Start:]), "")
		if sought := order.ReplaceAllString(rest, ""); sought != rest && len(words.Terms(sought)) > 2 && !pointsBack.MatchString(sought) {
			query = rest
			break
		}
	}
	query = polite.ReplaceAllString(query, "")
	if !company.MatchString(query) {
		query = order.ReplaceAllString(query, "")
	}
	query = closing.ReplaceAllString(strings.TrimRight(query, marks), "")
	if words.HasAny(query, locales.Words("search_web.eating")) {
		query = party.ReplaceAllString(query, " ")
	}
	if query = strings.Trim(words.Flat(query), " ,，、:："); c.City != "" && !geo.IsPoint(c.City) && nearHere.MatchString(query) {
		query = words.Flat(nearHere.ReplaceAllLiteralString(query, " "+c.City+" "))
	}
	return query
}

// followUp joins "and in Berlin?" to the search before it. A whole new question stands alone.
func followUp(earlier, query string) string {
	const short = 5
	query = strings.Trim(continuing.ReplaceAllString(query, ""), marks)
	if len(words.Terms(query)) > short {
		return query
	}
	return words.Flat(query + " " + earlier)
}

// aboutAPage reports a question that looks like a search, but gives the whole address of the page to answer it from.
func aboutAPage(message string, likeliest tools.Spec) bool {
	message = polite.ReplaceAllString(message, "")
	return (likeliest.Name == "search_web" && !order.MatchString(message) || likeliest.Effect == tools.Read && likeliest.Name != "check_sites" && opening.MatchString(message)) &&
		slices.ContainsFunc(words.Links(message), func(link words.Span) bool { return strings.Contains(link.Text, "/") })
}
