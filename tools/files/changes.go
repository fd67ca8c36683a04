package files

import (
	"regexp"
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/sheet"
	"github.com/nod/nod/internal/workspace"
	"github.com/nod/nod/tools"
)

// The patterns read a request with § in the place of the file's name.
const (
	opening = `(?i)^(?:(?:oh|ok|and|also|actually|now|just|please|pls|(?:can|could) (?:you|u))[, ]+|请|帮我|麻烦|再|顺便)*`
	closing = `(?:,? (?:please|pls|too|as well|thanks)|[吧了啊]|一下)*[.!?。！]?$`
	inFile  = `(?:my |the )?(?:file )?§`
	inside  = `[把将在往给]?(?:文件)?§ ?(?:文件)?(?:里面?|中|上)`
	removes = `(?:删掉|删除|删了|去掉|划掉|拿掉|移除)`
	// maxRequest is the longest request, in bytes, that is read by its form.
	maxRequest = 500
)

func forms(patterns ...string) *lazy.Regexp {
	return lazy.Compile(opening + `(?:` + strings.Join(patterns, "|") + `)` + closing)
}

var (
	swapping = forms(
		`(?:change|replace|swap|correct|update) (.+?) (?:to|with|for) (.+?) in `+inFile,
		`in `+inFile+`,? (?:change|replace|swap|correct|update) (.+?) (?:to|with|for) (.+?)`,
		`(?:change|replace|swap|correct|update) (.+?) in `+inFile+` (?:to|with|for) (.+?)`,
		inside+`[，, ]?[的把将]?(.+?)(?:改|换|替换|修改)[成为](.+?)`)
	striking = forms(
		`(?:remove|delete|take|drop|cross|strike|cut)(?: out| off)? (?:the line )?(.+?) (?:from|out of|off(?: of)?) `+inFile,
		inside+`[，, ]?[的把将]?(.+?)(?:那一?行|这一?行)?给?`+removes,
		`[把将]?(.+?)从§ ?(?:里面?|中)?`+removes,
		removes+`§ ?(?:里面?|中)的(.+?)`)
	adding = forms(
		inFile+` (?:should also (?:say|have|include|list)|also needs) (.+?)`,
		inside+`[，, ]?[再还也]*(?:添加|追加|添|加|补充|补)[上入]?(?:一?[个条行句项笔])?[:： ]*(.+?)`)
	creating = lazy.Compile(opening + `(?:新建|创建|建一?个)`)
	// asking is a question about a change, and no order.
	asking = lazy.Compile(`什么|啥|哪|怎么|[吗没][?？]?$`)
	// everything is no piece of a file's text.
	everything = lazy.Compile(`(?i)^(?:everything|all|(?:the |all the )?(?:text|contents?))$|^的?(?:全部|所有)?(?:内容|东西|文字)?$`)

	renaming = lazy.Compile(opening + `(?:rename|move) ` + inFile + `|§.*\b(?:(?:call|name|rename) it|be (?:called|named|renamed))\b|` +
		`§ (?:in|into|to|under) .*\b(?:folder|directory)\b|§[^里中]*(?:改名|重命名|改叫|[换改]个名|名字.*(?:叫|[改换]成)|(?:移|挪|放|归|丢|扔)[到进入].*(?:文件夹|目录))`)
	discarding = forms(
		`(?:delete|remove|erase|trash|bin|ditch|toss|scrap|get rid of|throw (?:out|away)|(?:i )?(?:don['’]?t|no longer) (?:need|want)) `+inFile+`(?: any ?more)?`,
		inFile+` can go`,
		inFile+`[^§]*\b(?:delete|remove|trash|bin|ditch|toss|scrap|get rid of) it`,
		`把?§ ?(?:这个文件)?[我，, ]*(?:不要了|没用了?|用不[着上到]了?|[，, ]|可以|`+removes+`|扔了)*(?:不要了|扔了|`+removes+`)`)

	// documentName is a name that cannot be a site's.
	documentName = lazy.Compile(`(?i)\.(?:txt|md|csv|tsv|json|log|pdf|docx?|xlsx?|pptx?|png|jpe?g)$`)
	// nameLead is the Chinese that runs into a name.
	nameLead = lazy.Compile(`^(?:.*[把将从往]|(?:请|帮我|麻烦|再|顺便)*(?:在|给|` + removes + `))?`)
	// elsewhere marks a change that is for later, or that goes with another request.
	elsewhere = lazy.Compile(`(?i)\b(?:remind|every|if|when|then|tomorrow|tonight|e?mail|to-?do|the (?:trash|bin)|don['’]?t (?:delete|remove|move|rename|call))\b|://|@|提醒|每|如果|要是|然后|明天|邮件|待办|回收站|别|不要[删改移挪]`)
)

// formOf returns a request with § for the one file that it names, and that name. Both are empty for any other.
func formOf(message string) (form, name string) {
	m, ok := workspace.LooksNamed(message)
	if !ok || len(message) > maxRequest || !documentName.MatchString(m.Name) {
		return "", ""
	}
	lead := nameLead.FindString(m.Name)
	if strings.HasPrefix(m.Name[len(lead):], ".") {
		lead = ""
	}
	return strings.TrimSpace(m.Before + lead + "§" + m.After), m.Name[len(lead):]
}

// pieces returns the texts that a form holds.
func pieces(pattern *lazy.Regexp, form string) (found []string) {
	for i, piece := range pattern.FindStringSubmatch(form) {
		if i > 0 && piece != "" {
			found = append(found, unquoted.ReplaceAllString(strings.TrimSpace(piece), "$1"))
		}
	}
	return found
}

// edit reads a request that changes a part of a file's text.
func edit(message string) (writeArgs, bool) {
	form, name := formOf(message)
	if asking.MatchString(form) {
		return writeArgs{}, false
	}
	if p := pieces(swapping, form); len(p) == 2 && !everything.MatchString(p[0]) {
		return writeArgs{Path: name, Old: p[0], Content: p[1]}, true
	}
	if p := pieces(striking, form); len(p) == 1 && !everything.MatchString(p[0]) {
		return writeArgs{Path: name, Old: p[0], Content: p[0], Edit: removal}, true
	}
	if p := pieces(adding, form); len(p) == 1 && !pointing.MatchString(p[0]) {
		return writeArgs{Path: name, Content: p[0], Append: true}, true
	}
	return writeArgs{}, false
}

// claimsWrite takes a new file whatever its name is about, and an edit.
// It leaves tables alone: "drop duplicates from a.csv" names no text.
func claimsWrite(message string, _ tools.Spec) bool {
	if form, _ := formOf(message); form != "" && creating.MatchString(message) && dictated(message) != nil {
		return !elsewhere.MatchString(message)
	}
	args, ok := edit(message)
	return ok && !sheet.Known(args.Path) && !elsewhere.MatchString(message)
}

// claiming takes a message of some form for a tool, however the router ranks it.
func claiming(pattern *lazy.Regexp) func(string, tools.Spec) bool {
	return func(message string, _ tools.Spec) bool {
		form, _ := formOf(message)
		_, edits := edit(message)
		return !edits && pattern.MatchString(form) && !elsewhere.MatchString(form) && !asking.MatchString(form) && !writesFirst.MatchString(form)
	}
}

// writesFirst marks a file that is yet to be made: "save a.txt in the folder b".
var writesFirst = lazy.Compile(`(?i)\b(?:save|write|create|make|add|append|is|find|open|read|show)\b.*§|[建写存].*§`)

// edited returns a file's text with every Old replaced or taken out. A line that is left with no words goes.
func (a writeArgs) edited(text string) (string, bool) {
	pattern := regexp.QuoteMeta(strings.ToValidUTF8(a.Old, ""))
	if startsWord.MatchString(a.Old) {
		pattern = `\b` + pattern
	}
	if endsWord.MatchString(a.Old) {
		pattern += `\b`
	}
	old, by := regexp.MustCompile("(?i)"+pattern), a.Content
	if a.Edit == removal {
		old, by = regexp.MustCompile(`(?im)^[-*• \t]*`+pattern+`[ \t]*(?:\r?\n|\z)|`+pattern+`(?:、|, )|(?:、|, )?`+pattern), ""
	}
	return old.ReplaceAllLiteralString(text, by), old.MatchString(text)
}

var startsWord, endsWord = lazy.Compile(`^\w`), lazy.Compile(`\w$`)
