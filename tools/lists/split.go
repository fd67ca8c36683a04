package lists

import (
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
)

const (
	marks  = " \t\r\n,，、.。:：;；!！?？~～"
	quotes = `"“”「」`
)

var (
	// unbroken is what no separator inside it cuts: quotations, brackets, figures, links, and names with an "and".
	unbroken = lazy.Compile(`(?i)"[^"]*"|“[^”]*”|「[^」]*」|《[^》]*》|\([^)]*\)|（[^）]*）|\d,\d{3}|https?://[!-~]*[\w/]|` +
		`\b(?:mac(?:aroni)? (?:and|&) cheese|half (?:and|&) half|salt (?:and|&) vinegar|sweet (?:and|&) sour|and a half)\b|和牛[^奶肉油]|和牛$|[调温柔饱]和`)
	lineBreak = lazy.Compile(`\s*\n\s*`)
	comma     = lazy.Compile(`(?i)\s*[,，、;；]\s*(?:(?:and then|and|then|also)\s+|还有|以及|然后)?`)
	hanGap    = lazy.Compile(`\p{Han}([ 　]+)`)
	and       = lazy.Compile(`(?i)\s+(?:and|n|&|plus)\s+|还有|以及|[和跟与]`)
	bullet    = lazy.Compile(`^(?:[-*•·]\s*|\d{1,3}[.)]\s+|\d{1,3}、)?(?:\[ ?\]\s*)?`)
	// A task begins with a verb. What follows an "and" without one is more of the same task.
	taskVerb = lazy.Compile(`(?i)^(?:ask|book|buy|call|cancel|check|clean|collect|do|drop|email|feed|file|finish|fix|get|go|make|` +
		`mow|order|pack|pay|phone|pick|plan|post|prepare|print|read|renew|reply|return|review|ring|schedule|send|sign|sort|submit|` +
		`take|text|tidy|update|visit|walk|wash|water|write)\s|^[买交取洗打写寄修订约还拖倒做去给发回]`)
	withWhom    = lazy.Compile(`^(?:给|跟|和|与|向|找|约|问|通知|联系)`)
	capitalised = lazy.Compile(`^(?:the )?\p{Lu}`)
	startsInHan = lazy.Compile(`^\p{Han}`)
)

// splitItems cuts a text into a list's items. Several lines are one item each.
func splitItems(text string, list name) []string {
	parts := cut(text, lineBreak, nil)
	if len(parts) == 1 {
		parts = splitLine(text, list)
	}
	return filtered(mapped(parts, tidy), func(part string) bool { return part != "" })
}

func splitLine(text string, list name) []string {
	tasks := list.Key == todo
	series := cut(text, comma, func(before, after string) bool {
		return !tasks || !withWhom.MatchString(before) || taskVerb.MatchString(after) // 给张三、李四打电话
	})
	var parts []string
	for _, part := range series {
		parts = append(parts, cut(part, and, func(before, after string) bool {
			switch {
			case before == "" || after == "":
				return false
			case tasks:
				return taskVerb.MatchString(after) && strings.ContainsAny(before, " ") || startsInHan.MatchString(after) && taskVerb.MatchString(after) && !withWhom.MatchString(before)
			}
			title := capitalised.MatchString(before) && capitalised.MatchString(after) // War and Peace
			return list.Key == shopping || !title || len(series) > 1
		})...)
	}
	if len(parts) > 1 {
		return parts
	}
	return cut(text, hanGap, func(_, after string) bool {
		return startsInHan.MatchString(after) && (!tasks || taskVerb.MatchString(after))
	})
}

// cut splits a text at those of a pattern's matches, or of its group, that divides accepts. Nil accepts all.
func cut(text string, at *lazy.Regexp, divides func(before, after string) bool) []string {
	var parts []string
	start, whole := 0, unbroken.FindAllStringIndex(text, -1)
	for _, m := range at.FindAllStringSubmatchIndex(text, -1) {
		from, to := m[len(m)-2], m[len(m)-1]
		for len(whole) > 0 && whole[0][1] <= from {
			whole = whole[1:]
		}
		if len(whole) > 0 && whole[0][0] <= from && to <= whole[0][1] {
			continue
		}
		if divides == nil || divides(text[start:from], text[to:]) {
			parts, start = append(parts, text[start:from]), to
		}
	}
	return append(parts, text[start:])
}

// tidy takes the bullet, the outer marks and the quotation marks off an item.
func tidy(text string) string {
	text = strings.TrimRight(strings.TrimLeft(words.OneLine(text), " ,，、:：;；"), marks)
	if rest := bullet.ReplaceAllString(text, ""); !strings.HasPrefix(text, "-") || rest == "" || rest[0] > '9' || text[1] == ' ' {
		text = rest // a minus sign is no bullet
	}
	if inner := strings.Trim(text, quotes); !strings.ContainsAny(inner, quotes) && strings.IndexAny(text, quotes) == 0 && !strings.HasSuffix(text, inner) {
		return inner
	}
	return text
}
