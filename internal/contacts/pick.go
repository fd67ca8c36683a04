package contacts

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
)

var (
	// asking matches the words that requests to save or find an address are made of.
	asking = lazy.Compile(`(?i)['’]s\b|[,，.。:：;；!！?？=]|\b(?:e-?mails?|mail|address(?:es)?|contacts?|book|what|whats|which|is|was|it|its|that|thats|this|here|heres|the|an?|his|her|their|` +
		`has|have|had|got|do|does|did|you|u|i|me|we|can|could|please|pls|thanks|thx|hey|oh|ok|btw|fyi|and|so|for|of|to|as|at|on|in|under|with|from|now|again|new|changed|updated?|uses?|` +
		`save|saved|store|add|keep|note|down|remember|put|find|look|up|give|tell|show|need|know|remind|get|file|reach|any|anywhere|forgot)\b|` +
		`(?:电子|新的?)?(?:邮箱|邮件)(?:地址|号)?|地址|通讯录里?|联系人|联系方式|[换改][了成]+|[换改]|更新|现在|以后|[他她]的?|[这那哪]个?|多少|什么|啥|来着|有没有|知道|告诉|忘了|` +
		`帮我|给我|发我|麻烦|请问?|保存|添加|加到|加个|[存记查找看]一?[下着住个到]|[的是了吗呢吧啊呀你把用存查]|一下|^我(?:要|想)`)
	moved = lazy.Compile(`(?i)\b(?:changed|new (?:e-?mail )?address|now)\b|[换改]|新邮箱`)
	// whatAddress tells "what is Kim's email" from a question about Kim's mail.
	whatAddress = lazy.Compile(`(?i)\bwhat(?:['’]?s| is) .*s e-?mail(?: again)?\W*$|mail address|的\s*(?:邮箱|e-?mail)(?:地址)?(?:是|多少|给我|发我)`)
)

// pickName returns the one run of a request's words that is no part of the asking.
func pickName(rest string) (map[string]string, bool) {
	const maxWords, maxHan = 3, 5
	runs := slices.DeleteFunc(asking.Split(rest, -1), func(run string) bool { return fold(run) == "" || nobody.MatchString(strings.TrimSpace(run)) })
	if len(runs) != 1 {
		return nil, false
	}
	name := strings.TrimSpace(runs[0])
	short := len(words.Terms(name)) <= maxWords || hanRun.MatchString(name) && utf8.RuneCountInString(name) <= maxHan
	if !short || !isName(name) {
		return nil, false
	}
	return map[string]string{"name": name}, false
}
