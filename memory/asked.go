package memory

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nod/nod/internal/lazy"
)

// maxAsked is the longest message, in characters, that is taken for a question about a fact.
const maxAsked = 120

var (
	// asksFor marks a question, or a request to be told something.
	asksFor = lazy.Compile(`(?i)[?？]\s*$|\b(?:what|where|when|who|which)(?:['’]?s)?\b|\bhow (?:old|big|tall|much|many)\b|` +
		`\b(?:(?:tell|give|send|show) me|remind me of|I need|I forgot) (?:my|our|the)\b|多[少大高]|什么|[啥哪谁几吗]|来着|发给?我|告诉我|给我看|[报查看]一?下`)
	// ofTheirOwn tells "what's the gate code" from "what is jazz", which a liking for jazz does not answer.
	ofTheirOwn = lazy.Compile(`(?i)\b(?:I|my|our|we|again|code|number|password|pin|address|size|b(?:irth)?day|where(?:['’]?s| is| are) the)\b|` +
		`我|咱|来着|[码号]|生日|地址|电话|邮箱|车牌|[在放停]在?哪`)
	// askingWords are those of the question that its answer would not have.
	askingWords = lazy.Compile(`(?i)\b(?:(?:what|where|when|who)['’]?s|again|tell|told|give|send|show|remind|need|forg[eo]t|remember|recall|know|say|said|hey|hi|ok|um+|wait|` +
		`sorry|quick|pls|plz|btw|oh|ugh|called|name|date|day|put|keep|kept|leave|left|old|big|much|many|kind|type|sort|exactly|ur|number|num)\b|` +
		`[你还]*(?:记得|知道)|记不[得清住]|想不起来?|之前|上次|刚才|[跟和]你说过?|让你记|告诉|发给?|[报查看]?一?下|[查看]看?|帮|请问|多[少大高]|什么(?:时候|地方|名字)?|` +
		`哪[儿里天个一]*|几[月号楼层岁]?|来着|[叫姓放谁忘]|名字|到底|对了|[哎诶嘛呗来]`)
	shorthand = strings.NewReplacer("bday", "birthday", "b-day", "birthday", "wi-fi", "wifi", "favour", "favor", "fave ", "favorite ", "fav ", "favorite ", "mom", "mum", "mother", "mum", "father", "dad")
	// ordering marks a message that wants something done with a fact.
	ordering = lazy.Compile(`(?i)\b(?:forget|delete|remove|erase|change|update|add|set|remind me (?:to|at|in|on|about)|weather)\b|忘[掉记]|删|改|提醒|天气|记住|记一?下|清单|日[程历]`)
)

// Asked returns the facts that answer a question in the question's own words. It asks no model.
func (m *Memory) Asked(ctx context.Context, owner, message string) ([]Fact, error) {
	if utf8.RuneCountInString(message) > maxAsked || !asksFor.MatchString(message) || !ofTheirOwn.MatchString(message) || ordering.MatchString(message) {
		return nil, nil
	}
	// Chinese words have no bounds to go by, so their characters must all be there, in any order.
	asked := slices.DeleteFunc(indexed(askingWords.ReplaceAllString(spelledOut(message), " ")), func(word string) bool {
		return stopWords[word] || strings.ContainsFunc(word, isHan) && utf8.RuneCountInString(word) > 1
	})
	s, err := m.snapshot(ctx, owner)
	if err != nil || len(asked) == 0 {
		return nil, err
	}
	var found []Fact
	for _, fact := range s.texts {
		if common(asked, indexed(spelledOut(fact.Text))) == len(asked) {
			found = append(found, s.byID[fact.ID])
		}
	}
	return found, nil
}

func spelledOut(text string) string { return shorthand.Replace(strings.ToLower(text)) }
