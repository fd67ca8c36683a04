package bill

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/nod/nod/internal/lazy"
)

// Rule puts a merchant's payments, or only those of one amount, under a category.
type Rule struct {
	Subject
	// Who is the merchant as the person wrote it. It may be empty in a correction that gives an amount.
	Who string
	// Cents is the amount, or 0 for any.
	Cents int64
	// Lasting reports words such as "from now on". Firm reports a verb of filing, such as "count as", and not a mere "is".
	Lasting, Firm bool
	// Word is the category as the person wrote it.
	Word string
	// Own reports a category that is the person's own word.
	Own    bool
	folded string
}

var (
	lasting = lazy.Compile(`(?i)(?:以后|今后|往后|下次|从今往后)也?都?(?:(?:这么|这样|照这样?|按这个)来?(?:算|记|分|归))?|都(?:这么|这样)[算记]|` +
		`\b(?:(?:and )?(?:always|keep) (?:count|do|treat|file)(?:ing)? (?:it|that|them) (?:that way|like that|so)|from now on|in (?:the )?future|` +
		`going forward|always|every (?:time|month)|(?:and )?remember (?:that|it|this)$)`)
	opening = lazy.Compile(`(?i)^(?:[\s,.:!]|不对|错了|分错了|搞错了|其实|对了|记住|记得|请|麻烦|帮我|账单[里中]|把|(?:no|nope|wrong|actually|oh|btw|please|pls|remember that|remember|in bills|(?:can|could) you)\b)*`)
	denial  = lazy.Compile(`(?i)(?:不是|不算|别算|不该算|不属于)[^,.; 是]{1,8}[, ]*而?|,? (?:and )?(?:not|instead of|rather than) [\pL &]+$|\b(?:isn't|is not|wasn't|was not) [\pL &]+[,;] (?:it|that)`)
	filing  = lazy.Compile(`(?i)^(?:count|treat|file|put|move|mark|book|label|tag|change|make|(?:re)?categori[sz]e|(?:re)?classify) (.+) (?:as|under|to|into|in) (.+)$`)
	linking = lazy.Compile(`(?i)^(.+?)(?:都|全部?|应该|要|得|一律)*(?:(算[作成到在进]?|归类?[到为入进]|记[到为成作在]|改[成为到]|[放挪移分划][到进]|属于|` +
		` (?:counts? as|go(?:es)? (?:under|in|to)|belongs? (?:in|under|to)|should (?:be|go|count)(?: under| in| as)?) )|是| (?:is|was|are|were) |'s )(.+)$`)
	sumGiven  = lazy.Compile(`(?i)(?:^|[^\d,.a-z-])[¥$£€]?(\d+(?:,\d{3})*(?:\.\d\d?)?)(?:块钱?|元|[^\d月号日a-z-]|$)`)
	whoFiller = lazy.Compile(`(?i)\b(?:the|that|those|this|these|my|our|all|any|every|anything|everything|i|we|sent|paid|payments?|transfers?|charges?|purchases?|transactions?|` +
		`money|one|to|from|at|for|on|dollars|pounds|euros|yuan|bucks|quid)\b|^\s*我?[转付发打]?给|^\s*在|的?[那这](?:[一几两]?[笔个些条家]|\s|$)|的?(?:转账|付款|消费|支出|订单|扣款)|[转付花]?的钱?\s*$|[¥$£€]`)
	whatFiller = lazy.Compile(`(?i)^(?:(?:actually|really|all|just|my|our|the|a|an|for)\s+|我的|[交付]的|给)+|(?:\s*(?:category|please|pls|too|thanks|类别?|里面?|那类|[吧啊哈呀哦的了]))+$`)
)

// ParseRule reads a sentence such as "the 900 to Sam is rent" or "山姆都算买菜".
func ParseRule(text string) (r Rule, ok bool) {
	const longestWho, longestOwn = 60, 20
	text = strings.NewReplacer("。", ".", "’", "'", "、", ",").Replace(width.Fold.String(text))
	r.Lasting = lasting.MatchString(text)
	text = strings.Trim(opening.ReplaceAllString(lasting.ReplaceAllString(text, " "), ""), " ,.;!")
	text = strings.Trim(denial.ReplaceAllString(text, ""), " ,.;!?")
	var what string
	if m := filing.FindStringSubmatch(text); m != nil {
		r.Who, what, r.Firm = m[1], m[2], true
	} else if m := linking.FindStringSubmatch(text); m != nil {
		r.Who, what, r.Firm = m[1], m[3], m[2] != ""
	}
	if i := strings.IndexAny(what, ",.;!"); i >= 0 {
		what = what[:i]
	}
	what = whatFiller.ReplaceAllString(strings.TrimSpace(what), "")
	r.Word = what
	if r.Subject, ok = subjectNamed(what); !ok {
		r.Subject, r.Own = Subject{Category: what}, true
	}
	// A stored rule quotes its merchant, whose name may hold figures and small words.
	quoted := ""
	if before, rest, found := strings.Cut(r.Who, "“"); found {
		quoted, rest, _ = strings.Cut(rest, "”")
		r.Who = before + " " + rest
	}
	if m := sumGiven.FindStringSubmatchIndex(r.Who); m != nil {
		r.Cents = centsIn(r.Who[m[2]:m[3]])
		r.Who = r.Who[:m[2]] + " " + strings.TrimLeft(r.Who[m[3]:], "块钱元")
	}
	if quoted == "" {
		quoted = strings.Join(strings.Fields(whoFiller.ReplaceAllString(r.Who, " ")), " ")
	}
	r = r.For(strings.Trim(quoted, ` ,"`))
	return r, what != "" && (r.folded != "" || r.Cents > 0) && utf8.RuneCountInString(r.Who) <= longestWho && utf8.RuneCountInString(what) <= longestOwn
}

// For returns the rule for another merchant.
func (r Rule) For(who string) Rule {
	r.Who, r.folded = who, fold(who)
	return r
}

// Same reports a rule about the same payments.
func (r Rule) Same(other Rule) bool { return r.folded == other.folded && r.Cents == other.Cents }

// Fits reports whether the rule is about a row.
func (r Rule) Fits(e *Entry) bool {
	return e.Kind == Spend && (r.Cents == 0 || r.Cents == e.Cents || r.Cents == e.Kept()) && (r.folded == "" || e.Mentions(r.folded))
}
