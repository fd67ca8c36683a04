package lists

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/tools/internal/gist"
)

// The requests that no wording fits as a whole are read here, by the words that they have.

var (
	adding = gist.Wording{
		Ask: lazy.Compile(`(?i)\b(?:(?:ran |run |running )?(?:out of|low on)|the last of|no more|need(?: to (?:buy|get|pick up|order))?(?: more| some)?|add|put(?: down)?|stick|pop|chuck|throw|bung|(?:jot|write|note)(?: down)?)\b|` +
			`[都也]?(?:已经|快要?|马上)?(?:没有?了|[用吃喝][完光]了|不多了|见底了|不够了)|(?:[再也都]|给我|帮我)*(?:添加|[加记写添补](?:上|一?下|一?[个条笔]|进去|着)|[加记写放][到进在入]|还有)|(?:还?[要得]|需要|记得|该)买[点些]?`),
		Lead:  lazy.Compile(`(?i)^(?:(?:we|i)(?:['’]?(?:re|ve|m|ll))?|are|have|all|almost|nearly|used|looks like)\b(?: (?:we|are|have|all|almost|nearly|used)\b)*|^(?:家里的?|冰箱里的?|我们?|咱们?家?|把)+`),
		Tail:  lazy.Compile(`(?i)(?:(?:^|\s+)(?:down|too|as well|again|(?:on|to|onto|in) (?:it|there|that)|on|(?:from|at) the (?:shops?|store|supermarket)|(?:so|and) (?:add|put) (?:it|them|that|some)|(?:is|are) (?:finished|gone)))+$|[也都]+$`),
		Brief: true,
	}
	taken = gist.Wording{
		Ask: lazy.Compile(`(?i)\b(?:got|grabbed|bought|picked up|finished|did|done with|(?:tick|cross|check) off|remove|delete|drop|lose|ditch|scratch|(?:don['’]?t|no longer) need|no need (?:for|to buy))\b|` +
			`[都也]?(?:已经)?(?:(?:不用|不要|别|不)(?:再?买|做)?了|(?:[买做办弄][完好到]|搞定|买回来|完成)[了啦]|[划勾删去][掉了])`),
		Lead: lazy.Compile(`(?i)^(?:(?:i|we|i['’]?ve|already|finally|take|cross|tick|you can)(?:\s+|$))+|^(?:我们?|刚才?|把|已经|可以)+`),
		Tail: lazy.Compile(`(?i)(?:(?:^|\s+)(?:off|out|already|now|after all|any ?more|(?:is|are) (?:done|sorted)|done|sorted))+$`),
	}
	listNamed = lazy.Compile(placeholders.Replace(`(?i)\b(?:to|on|onto|in|into|from|off|for|with) <list>\b|[在往从]?(?P<list>(?:购物|采购|买菜)(?:清单|单子?)|[待代]办(?:事项|清单)?|清单|单子)(?:里面?|上面?)?`))
	atTheShop = lazy.Compile(`(?i)\b(?:buy\w*|shops?|store|supermarket|market)\b|买|超市|市场`)
	// stays marks the words from which on a message is about what is still wanted.
	stays = lazy.Compile(`(?i)\b(?:but|except|still|keep|not the|couldn['’]?t|didn['’]?t|haven['’]?t)\b.*|(?:但是?|不过|除了).*|[^，, ]*(?:还没|没买|没做|留着|还要|还得)[^，, ]*`)
)

// fronted ends at the 把 that brings the items forward, after a clause that led up to them.
var fronted = lazy.Compile(`^.*(?:[，,。 ]|帮我|帮忙|麻烦|请)[把将]`)

// withoutLeadUp takes the chatter off items that stand at the start of a request. Only a task may be a long clause.
func withoutLeadUp(items string, list name) string {
	if strings.HasSuffix(items, "，") {
		return items
	}
	if lead := fronted.FindString(items); lead != "" {
		return items[len(lead):]
	}
	clauses := gist.Clauses(items)
	if len(clauses) < 2 {
		return items
	}
	wording := adding
	wording.Brief = list.Key == shopping && (!goods.MatchString(clauses[0].Text) || strings.ContainsAny(clauses[0].Text, "想要做吃"))
	return cmp.Or(wording.Keep(items), items)
}

// picks returns a tool's reader of requests with a lead-up, an afterthought or a wording of their own.
func picks(tool string) func(string) (map[string]string, bool) {
	return func(text string) (map[string]string, bool) {
		if len(text) > maxRequest {
			return nil, false
		}
		if clauses := gist.Clauses(text); len(clauses) > 1 {
			for _, clause := range clauses[1:min(len(clauses), 4)] {
				if r, ok := read(tool, text[clause.Start:]); ok && r.bounded && r.items != "" && tool != showName {
					return map[string]string{"items": r.items, "list": r.list}, true
				}
			}
		}
		text, list := toDo.ReplaceAllString(text, "${2}todo${1}"), ""
		if m := listNamed.FindStringSubmatch(text); m != nil {
			text, list = strings.Replace(text, m[0], "", 1), m[1]+m[2]
		} else if strings.Contains(strings.ToLower(text), "list") || strings.Contains(text, "单") || strings.Contains(text, "列表") {
			return nil, false // it names a list in a way that is left to the model
		}
		if tool == showName {
			if list == "" && atTheShop.MatchString(text) {
				list = shopping
			}
			return map[string]string{"list": list}, false
		}
		wording := adding
		if tool != addName {
			wording, text = taken, stays.ReplaceAllString(text, "")
		}
		items, asked := wording.Find(text)
		if items == "" || vague.MatchString(items) || tool == addName && !asked {
			return nil, false
		}
		return map[string]string{"items": items, "list": list}, asked && tool != addName
	}
}

// mentioned returns the items that a sentence names in full. One word more may be another thing: "oat milk".
func mentioned(sentence string, among []item) []item {
	said := stems(sentence)
	holds := func(all, some []string) bool {
		return len(some) > 0 && !slices.ContainsFunc(some, func(word string) bool { return !slices.Contains(all, word) })
	}
	found := filtered(among, func(i item) bool { return holds(said, stems(i.Text)) })
	widest := filtered(found, func(i item) bool {
		own := stems(i.Text)
		return !slices.ContainsFunc(found, func(other item) bool { return other.ID != i.ID && holds(stems(other.Text), own) })
	})
	if len(widest) == 1 && len(said) < len(stems(widest[0].Text))+2 || stays.MatchString(sentence) {
		return nil
	}
	return widest
}
