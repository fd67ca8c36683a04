package bill

import (
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/lazy"
)

// Question is what a request asks of some bills.
type Question struct {
	Periods []Period
	// Subjects and Names are the categories and merchants that it is about; none means everything.
	Subjects []Subject
	Names    []string
	// Unknown is what it asks the cost of, where the bills have no such thing.
	Unknown                         string
	Compare, Twice, Largest, Income bool
	rest                            string
	asksCost                        bool
}

var (
	comparing = lazy.Compile(`(?i)\b(?:than|compar\w+|vs|versus|differen\w+|(?:go(?:ne)?|went) (?:up|down)|increased?|decreased?)\b|[对相环]比|比较一?下|比一?比|比.*[多少高低涨降]|[和跟与].*比|[多少]花了|哪个月?.{0,3}[多少高]`)
	doubling  = lazy.Compile(`(?i)\b(?:twice|two times|duplicate[ds]?|dupes?|doubled?|overlapping)\b|重复|两次|两遍|双份|[扣付交]重|多扣`)
	largest   = lazy.Compile(`(?i)\b(?:biggest|largest|most expensive|priciest|top \w+ (?:purchases|items|expenses|transactions))\b|最大|最贵|大额`)
	earning   = lazy.Compile(`(?i)\b(?:income|earn\w*|came in|received?)\b|收入|进账|收了`)
	costing   = lazy.Compile(`(?i)\b(?:how much|spen[dt]\w*|paid|pay|total|cost)\b.*\b(?:on|at|to|with)\b|多少`)
	overall   = lazy.Compile(`(?i)\b(?:summar\w+|break ?down|overview|organi[sz]e|analy[sz]e|categori[sz]e|category|where|refund\w*|leave out|exclud\w+|ignor\w+|without|except)\b|整理|汇总|总结|分析|分类|哪一?类|退款|花[在到]?哪|不算|除了|不含`)
	hanFiller = lazy.Compile(`支付宝|微信|信用卡|银行卡?|账单|流水|明细|多少钱?|一共|总共|合计|加起来|花销|开销|花费|消费|支出|收入|帮我|麻烦|请问|看看|看一?下|算算|算一?下|查查|查一?下|告诉我|` +
		`我们|到底|大概|分别|方面|上面|比较|对比|相比|一下|最大|最贵|哪个月?|哪些|几[笔次]|这些|这个|这份|那么|还是|[转付]给|[我在给的了花钱呢吗啊吧呀和跟与比那是有共]`)
	filler = strings.Fields(`a about all altogether am amount an and any are at average bank be been bill bills biggest buy bought by can card came compare compared cost costs could csv did do does
		down each earn expense expenses expensive export far file for from go goes going gone had has have here heres how i im in income increase is it ive just largest less list many me money month months more most much my
		net of on or our out over overall paid pay paying payment payments per please pls purchase purchases s send sent show since so spend spending spent statement statements sum tell than that the these this
		times to top total transactions up us versus vs was we went were what whats which with you alipay wechat`)
)

// Ask reads a request, as far as that can be done without the bills.
func Ask(text string, now time.Time) Question {
	q := Question{Compare: comparing.MatchString(text), Twice: doubling.MatchString(text), Largest: largest.MatchString(text), asksCost: costing.MatchString(text)}
	q.Periods, q.rest = Periods(text, now, !q.Compare)
	if overall.MatchString(text) && !q.Compare {
		q.rest, q.Largest = "", false
	} else {
		q.Income = earning.MatchString(text)
	}
	q.Compare = q.Compare || len(q.Periods) > 1
	return q
}

// Within finds what the question is about among a ledger's categories and merchants.
func (q Question) Within(l *Ledger) Question {
	const longest, mostNames = 300, 4
	rest := " " + fold(string([]rune(q.rest)[:min(longest, len([]rune(q.rest)))])) + " "
	take := func(word string, s Subject) {
		if strings.Contains(rest, word) && !slices.Contains(q.Subjects, s) {
			q.Subjects = append(q.Subjects, s)
		}
		rest = strings.Replace(rest, word, " ", 1)
	}
	own := map[string]bool{}
	for _, e := range l.Entries {
		if c := e.Category; !own[c] {
			if own[c] = true; c != "" && !slices.Contains(known().categories, c) && holds(rest, fold(c)) {
				take(fold(c), Subject{Category: c})
			}
		}
	}
	mentioned := func(name string) bool {
		return len(name) > 1 && slices.ContainsFunc(l.Entries, func(e *Entry) bool { return e.Kind == Spend && e.Mentions(name) })
	}
	takeNames := func(names []string) {
		for _, name := range names {
			if _, isSubject := subjectNamed(name); !isSubject && len(q.Names) < mostNames && strings.Contains(rest, name) && mentioned(name) {
				q.Names, rest = append(q.Names, name), strings.Replace(rest, name, " ", 1)
			}
		}
	}
	// A merchant's whole name may hold a category's, as "Corner Coffee" does.
	takeNames(chineseNames(rest, l))
	takeNames(phrases(rest))
	var names []string
	scan(rest, known().names, func(word string, _ Subject) { names = append(names, word) })
	slices.SortStableFunc(names, func(a, b string) int { return len(b) - len(a) })
	for _, word := range names {
		s, _ := subjectNamed(word)
		take(word, s)
	}
	if left := phrases(rest); len(q.Subjects)+len(q.Names) == 0 && len(left) > 0 {
		for _, name := range strings.Fields(left[0]) {
			if q.asksCost && len(q.Names) == 0 && len(name) > 3 && mentioned(name) {
				q.Names = []string{name}
			}
		}
		if q.asksCost && len(q.Names) == 0 {
			q.Unknown = left[0]
		}
	}
	return q
}

// chineseNames returns the payees and brands in a folded request, longest first. No space sets
// them off, and they may hold the characters that a question is made of.
func chineseNames(text string, l *Ledger) []string {
	var found []string
	add := func(name string, _ Subject) {
		if len(name) > len("上") && strings.ContainsFunc(name, isHan) && !slices.Contains(found, name) && hanFiller.FindString(name) != name {
			found = append(found, name)
		}
	}
	scan(text, known().keywords, add)
	for _, e := range l.Entries {
		if e.Kind == Spend && strings.Contains(text, e.Name()) {
			add(e.Name(), Subject{})
		}
	}
	slices.SortStableFunc(found, func(a, b string) int { return len(b) - len(a) })
	return found
}

// phrases returns the runs of words in a folded request that are not how any question is put.
func phrases(text string) []string {
	var found []string
	joined := false
	for word := range strings.FieldsSeq(hanFiller.ReplaceAllString(text, " a ")) {
		if len(word) > len("上") {
			word = strings.TrimRight(word, "上里多少转付用掉交")
		}
		switch {
		case slices.Contains(filler, word) || len(word) <= len("上") && strings.ContainsFunc(word, isHan) || word == "":
			joined = false
		case joined:
			found[len(found)-1] += " " + word
		default:
			found, joined = append(found, word), true
		}
	}
	return found
}
