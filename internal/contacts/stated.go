package contacts

import (
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
)

const maxName = 60

var (
	lead = lazy.Compile(`^(?i:[\s,，;；.。:：]|(?:and|also|oh|hey|hi|well|please|pls|fyi|btw|by the way|ok|okay|so|` +
		`remember|note|save|add|store|that|new contact|contact)\b|` +
		`请|帮我|麻烦|[哦噢嗯]|对了|还有|另外|记住|记一下|记下|存一下|保存|添加|新增|联系人)+`)
	// statements are the ways to say whose address follows.
	statements = []*lazy.Regexp{
		lazy.Compile(`^(?i)(.+?)['’]s? (?:new |work )?(?:e-?mail address|e-?mail|mail address|mail|address)\s*(?:is now|is|as|=|:)?$`),
		lazy.Compile(`^(?i)(?:the )?(?:e-?mail address|e-?mail|address) (?:of|for) (.+?)\s*(?:is|:)$`),
		lazy.Compile(`^(?i)(.+?)的?新?(?:电子)?(?:邮箱地址|邮件地址|邮箱|\s*email\s*)(?:是|为|改成了?|换成了?|[:：])?$`),
	}
	// lookUp is a question whose possessive marks the name off.
	lookUp = lazy.Compile(`^(?i)(?:(?:what(?:['’]?s| is| was)|do (?:you|i) (?:have|know)|find|look up|give me|show me) (.+?)['’]s (?:e-?mail|mail)(?: address)?|` +
		`(?:请问|帮我|查一?下|查查|找一?下)*(\p{Han}{2,3}?|[a-z ]+?)\s*的邮箱(?:地址)?(?:是?多少|是什么|是啥)?)[\s?？]*$`)
	// nobody matches words that stand where a name would, and are none.
	nobody = lazy.Compile(`^(?i:my|his|her|their|your|its?|the|this|that|an?|[我你他她它]们?|这个?|那个?)$|` +
		`(?i)[,，。:：?？]|\b(?:send|write|forward|reply|tell|to|cc|no|wrong)\b|[发给到把]|抄送|不对|错了`)
	pronoun = lazy.Compile(`(?i)\b(?:my|his|her|their|your|the|an?)$`)
)

// stated returns the contacts that a text states in so many words: "Kim's email is …".
func stated(text string) []Contact {
	var found []Contact
	start := 0
	for _, address := range words.Addresses(text) {
		before := strings.TrimSpace(lead.ReplaceAllString(text[start:address.Start], ""))
		start = address.End
		for _, statement := range statements {
			if m := statement.FindStringSubmatch(before); m != nil {
				if name := strings.TrimSpace(m[1]); isName(name) {
					found = append(found, Contact{Name: name, Address: address.Text})
				}
				break
			}
		}
	}
	return found
}

func isName(text string) bool {
	const maxWords = 8
	return fold(text) != "" && len(words.Terms(text)) <= maxWords && !nobody.MatchString(text) && !pronoun.MatchString(text)
}
