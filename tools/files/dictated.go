package files

import (
	"encoding/json"
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/workspace"
	"github.com/nod/nod/tools"
)

const (
	// into is what stands before a file's name in Chinese, with no space between.
	into = `(?:保存|另存|存|写|记|追加|添加|加|补|放)(?:到|为|成|进|入|在)|名字?(?:为|叫|是)|叫做?|(?:新建|创建|建)一?个?(?:文件)?`
	// quoted is a text in any kind of quotation marks.
	quoted = `["“「](.+)["”」]`
)

var (
	writes   = lazy.Compile(`(?i)\b(?:save|write|overwrite|replace|put|add|append|store|create|make|start|new|jot|note|stick|(?:in|into|to) a (?:\w+ )?file)\b|存|写|记|加|补|建|覆盖|改成|换成`)
	leadIn   = lazy.Compile(`^(?:.*(?:` + into + `)|(?:请|帮我|麻烦)*(?:往|在|给|把|将|覆盖))(?:文件)?`)
	textNext = lazy.Compile(`(?is)^[^:：\n"“「]{0,40}?(?:(?:\b(?:with the (?:text|words|line|contents?)|saying|containing|that says)\b|内容[是为写]|写上|加上|加一[行句条]|[改换]成)[:：]?|[:：\n])\s*(\S.*)$`)
	textIn   = lazy.Compile(`(?s)` + quoted)
	textHeld = lazy.Compile(`(?is)^(?:please |can you |could you )*(?:also )?(?:add|append|put|stick|jot|save) (.+?) (?:to|in|into) (?:the end of )?(?:my |the |a )?(?:new |text )*(?:file )?(?:called |named )?$|把(.+?)(?:` + into + `)(?:文件)?\s*$`)
	textLast = lazy.Compile(`(?is)^,? (?:with (.+?) (?:in it|inside)\W*|(?:and|then) (?:put|write|add) (?:in it |in there )?(.+?)(?: in it| in there| inside)?)$`)
	pointing = lazy.Compile(`(?i)^(?:(?:this|that|it|these|those|your|a|an|some|the)\b|这|那|它|刚才|上面|你)`)
	unquoted = lazy.Compile(`(?s)^` + quoted + `$`)
)

// dictated reads a request that gives both a file's name and its very words.
func dictated(message string) json.RawMessage {
	if args, ok := edit(message); ok {
		return tools.JSON(args)
	}
	m, ok := workspace.LooksNamed(message)
	if !ok {
		return nil
	}
	lead := leadIn.FindString(m.Name)
	if strings.HasPrefix(m.Name[len(lead):], ".") {
		lead = ""
	}
	before, content := m.Before+lead, ""
	if next := textNext.FindStringSubmatch(m.After); next != nil {
		content = unquoted.ReplaceAllString(next[1], "$1")
	} else if in := textIn.FindStringSubmatch(before + m.After); in != nil {
		content = in[1]
	} else if last := textLast.FindStringSubmatch(m.After); last != nil && !pointing.MatchString(last[1]+last[2]) {
		content = last[1] + last[2]
	} else if held := textHeld.FindStringSubmatch(before); held != nil && !pointing.MatchString(held[1]+held[2]) {
		content = strings.TrimSpace(held[1] + held[2])
	}
	if content == "" || !writes.MatchString(strings.Replace(before+" "+m.After, content, "", 1)) {
		return nil
	}
	return tools.JSON(writeArgs{Path: m.Name[len(lead):], Content: content})
}
