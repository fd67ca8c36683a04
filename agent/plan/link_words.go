package plan

import (
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
)

// standIn takes a pronoun's place while a tool reads a clause, and shows which argument the result is for.
const standIn = "Xqz"

const (
	resultNoun = `(?:results?|summary|answer|report|forecast|translation|output|findings|lines|text|list|chart|file|paragraph|titles|links|pages|ones|items|hits|papers|articles|sites)`
	eachOf     = `(?:(?:each|every one|all) of (?:them|those|these|the ` + resultNoun + `)|(?:each|every) (?:one|result|page|link|item|hit|paper|article)|them all|each)`
	firstOf    = `the (?:first|top|best)(?: (?:two|three|four|five|\d))?(?: (?:one|result|link|page|hit|paper|article)s?)?`
	pointerEN  = `(` + eachOf + `|` + firstOf + `|(?:the|that|those|these|both) ` + resultNoun + `|all of (?:it|that)|everything|both|it|that|this|them|those|these)`
	handsEN    = `(?:e-?mail|mail|send|save|store|write|put|add|append|note|copy|share|file|log|draft|read|open|fetch|visit|check|summari[sz]e)`
	pointerZH  = `((?:[查搜找]到|得到|上面|以上|刚才|总结|翻译|搜索|查询|整理)?好?的?(?:每一?[个条篇项页](?:结果|网页|链接|页面)?|(?:第一|前[两二三四五\d])[个条篇项](?:结果|网页|链接|页面)?|` +
		`(?:这些?|那些?|这[个份段张]|那[个份段张]|两个)?(?:结果|内容|总结|摘要|译文|报告|答案|天气|预报|图表?|话|链接|网页|标题)|它们?|[这那][个些份段]?)|[查搜找]到的)`
	handsZH = `(?:(?:用|通过)?邮件)?(?:发送|发邮件|发|寄|保存|存|写|记|添加|追加|加|放)(?:给|到|进|入|成|为|在|至)`
	thenZH  = `(?:再|并|就|也|都|请|帮我|最后|接着|分别)*`
)

// The function words of requests that hang together.
var (
	// Each of these has the pointing words as its first group.
	pointers = []*lazy.Regexp{
		lazy.Compile(`(?i)^` + handsEN + ` ` + pointerEN + `(?: (?:over|on|down|along|out))?(?:$| (?:to|into|in|as|on|onto|with|for me)\b)`),
		lazy.Compile(`(?i)^(?:e-?mail|mail|send) \S+(?: (?:about|with))? ` + pointerEN + `$`),
		lazy.Compile(`(?i)^(?:\S+ ){1,4}(?:of|for|on) (` + eachOf + `|them)$`),
		lazy.Compile(`^` + thenZH + `[把将]?` + pointerZH + thenZH + `(?:` + handsZH + `|打开|读|看)`),
		lazy.Compile(`^` + thenZH + `(?:打开|读一?下?|阅读|看一?下|看看)` + pointerZH + `(?:看看|读一?下|看一?下)?$`),
		lazy.Compile(`^` + thenZH + `(?:查一?下?|查查|查询|看一?下|看看)(每一?[个种件款]|它们|各自)`),
	}
	// Chinese, and terse English, leave the pronoun out.
	unspokenZH = lazy.Compile(`^` + thenZH + `(` + handsZH + `[^：:，,]*)$`)
	unspokenEN = lazy.Compile(`(?i)^(e-?mail|mail|send|save|append|add) ((?:to|into|as) [^:]+)$`)
	handsOnZH  = lazy.Compile(`(?:并|再|之?后再?)(?:把|` + handsZH + `)|` + handsZH)
	eachWord   = lazy.Compile(`(?i)\b(?:each|every|all|them|those|these)\b|每|它们|各|[这那]些`)
	firstWord  = lazy.Compile(`(?i)\b(?:first|top|best)\b|第一|前`)
	allWord    = lazy.Compile(`(?i)\b(?:both|everything|all|results|them|those|these)\b|两个|[这那]些|它们`)
	lookingAt  = lazy.Compile(`(?i)^(?:read|open|fetch|visit|check|summari[sz]e)\b|\b(?:of|for|on) (?:each|every|all|them)\b|(?:打开|阅读|读|看|查[^到询]|查询[^结])`)
	toMyself   = lazy.Compile(`(?i)^send me\b|^send .* to me$|[^件]发给我$|^发给我$`)

	writing = lazy.Compile(`(?i)^(?:(?:summari[sz]e|condense|shorten|translate|rewrite|sum up|write up)(?: ` + pointerEN + `)?(?:$| (?:in|into|to|as|briefly)\b)|` +
		`(?:sum|write) ` + pointerEN + ` up\b|(?:turn|make) ` + pointerEN + ` into an? (?:\w+ )?(?:paragraph|summary|sentence|note|message)|write an? (?:\w+ )?(?:summary|paragraph)(?: (?:of|about|from) ` + pointerEN + `)?$)|` +
		`^` + thenZH + `(?:[把将]?` + pointerZH + `)?(?:用.{1,5}?|简单|简要)?(?:(?:总结|概括|归纳|翻译)(?:一下|下)?$|(?:总结|概括|归纳|翻译|整理|改写|缩写|写|译)[成为][^.]{1,10}$)`)

	supposes  = lazy.Compile(`(?i)\b(?:(?:but )?only if|if|unless)\b|要是|如果|假如|若是|除非`)
	suffixed  = lazy.Compile(`的话|(?:^|[^成早])(就)`)
	then      = lazy.Compile(`(?i)\s*(?:[,，]\s*(?:then\b|那么?就?|就|则)?|\bthen\b|的话[,，]?\s*就?|那?就|则)\s*`)
	otherwise = lazy.Compile(`(?i)[\s,，;；.。]*(?:\b(?:and |but )?(?:otherwise|or else|else|if not|if it (?:doesn['’]t|isn['’]t|won['’]t)|if I['’]m not)(?:,| then\b)|\botherwise\b|否则|要?不然|不是的话|不行的话|没有的话)(?:的话)?[\s,，]*就?`)
	whether   = lazy.Compile(`(?i)\b(?:check|see|ask(?: \S+)?|know|out|wonder\w*|tell (?:me|us)|as|even|what)\s+$|(?:看看|问问?|查查)$`)
	courtesy  = lazy.Compile(`(?i)^(?:you\b|u\b|(?:i|it)[\w'’ ]{0,14}(?:not|n['’]t)(?: there)? already\b|possible|necessary|needed|(?:that|it)(?:['’]s| is) (?:ok|okay|fine|possible|not too)|not too)|^你?(?:方便|可以|能|不麻烦)$`)
	ifSo      = lazy.Compile(`(?i)^(?:so|yes|I am|it (?:is|does|will)|there (?:is|are)|(not|no)|是|有|会|(不是|没有|不会))$`)
	anyAtAll  = lazy.Compile(`(?i)\b(?:any|some|one) (?:of them |of those )?(?:is|are)\b|^有.*的$`)
	dictating = lazy.Compile(`(?i)[:：](?:[^/\d]|$)|\b(?:that|saying|say|asking|to ask|to tell|remind me|remember)\b|说|告诉[他她]|内容|提醒我|记住`)
	joinsOn   = lazy.Compile(`(?i)(?:\b(?:and|then|also)|然后|另外|还有|顺便)[\s,，]*$`)

	// A filter has the condition as its second group, and is replaced whole by a pronoun.
	filterEN = lazy.Compile(`(?i)\b((?:any|those|the|all|whichever|whatever|anything)(?: [\w-]+){0,2}? (?:that|which) ((?:is|are|ha(?:s|ve)|aren['’]t|isn['’]t) .+?))(?: (?:to|into|on|onto) .+)?$`)
	filterZH = lazy.Compile(`^` + thenZH + `[把将]?((?:其中|哪些|那些)?(.{1,14}?)的(?:那些|那几个|\p{Han}{2})??)` + thenZH + `(?:` + handsZH + `|邮件通知|通知|给)`)
	// addressing is all that stands in a request for a mail that does not say what to write.
	addressing = lazy.Compile(`(?i)\b(?:e-?mail|mail|send|write|notify|alert|tell|let|know|message|an?|to|about|with|it|them|that|note|over|please)\b|` +
		`发送?|写|给|一?[个封]|用?邮件|通知|告诉|说一声|一[下声]|把|它们?|[都就再也吧]`)
	possessing = lazy.Compile(`(?i)^(.+?) (?:of|for|on) (.+)$`)
	possessed  = lazy.Compile(`^(查一?下?|查查|查询|看一?下|看看)?(.+)的([^的]+)$`)
	thirdParty = lazy.Compile(`(?i)\b(?:he|she)\b|(?:^|[^其])[他她]`)
	// eitherWay turns a Chinese question into the statement that it asks about.
	eitherWay = strings.NewReplacer("有没有", "有", "会不会", "会", "是不是", "是", "下不下", "下", "挂没挂", "挂了", "了没有", "了", "了没", "了")
)

// tidy removes the marks and courtesies around a clause.
func tidy(text string) string {
	return strings.Trim(politeClosing.ReplaceAllString(politeOpening.ReplaceAllString(strings.Trim(text, marks), ""), ""), marks)
}

// reference is a clause that points at an earlier result.
type reference struct{ before, pointer, after string }

func (r reference) with(text string) string { return r.before + text + r.after }

func referenceIn(clause string) (reference, bool) {
	text := tidy(clause)
	if toMyself.MatchString(text) {
		return reference{}, false
	}
	for _, pattern := range pointers {
		if at := pattern.FindStringSubmatchIndex(text); at != nil {
			r := reference{text[:at[2]], text[at[2]:at[3]], text[at[3]:]}
			if isHan(r.pointer) && !lookingAt.MatchString(r.before) {
				r.before, r.after = "把", strings.TrimLeft(r.after, "再并就也都分别")
			}
			return r, true
		}
	}
	if m := unspokenZH.FindStringSubmatch(text); m != nil {
		return reference{"把", "它", m[1]}, true
	}
	if m := unspokenEN.FindStringSubmatch(text); m != nil {
		return reference{m[1] + " ", "it", " " + m[2]}, true
	}
	return reference{}, false
}

// filterIn reads "mail ops about any that are down" as a reference and a condition.
func filterIn(clause string) (r reference, condition string, ok bool) {
	text := tidy(clause)
	if at := filterEN.FindStringSubmatchIndex(text); at != nil && at[2] > 0 && !dictating.MatchString(text[:at[2]]) {
		return reference{text[:at[2]], "them", text[at[3]:]}, text[at[4]:at[5]], true
	}
	if at := filterZH.FindStringSubmatchIndex(text); at != nil {
		return reference{"把", "它们", strings.TrimLeft(text[at[3]:], "再并就也都分别")}, text[at[4]:at[5]], true
	}
	return reference{}, "", false
}

// onlyAddresses reports a request, less its people, that says nothing of its own.
func onlyAddresses(rest string) bool {
	return len(words.Terms(addressing.ReplaceAllString(rest, " "))) == 0
}

// The words that end a condition, and what stands under it.
var (
	actionVerb = lazy.Compile(`(?i)\b(?:add|put|e-?mail|mail|send|cancel|book|schedule|move|save|write|create|delete|remove|archive|forward|reply|` +
		`remind|tell|let|notify|alert|search|look up|find|set|tick|open|order|file)\b|帮我|把|给|取消|提醒|通知|告诉|发邮件给|发给`)
	nounNext       = lazy.Compile(`(?i)\b(?:an?|any|the|new|no|unread|urgent|important|is|there['’]s|have|got|my)\s+$`)
	afterCondition = lazy.Compile(`(?i)[.;]\s+\pL|[。；]\p{Han}|[,，]?\s*(?:\b(?:and )?(?:also|either way|anyway|in any case|regardless)\b|\b(?:and|but) if\b|另外|顺便|对了)|[,，]\s*(?:if\b|如果|要是)`)
	joinsOnFirst   = lazy.Compile(`(?i)^[\s,，.;。；]*(?:(?:and|but|also|either way|anyway|in any case|regardless)\b\s*|另外|顺便|对了)*`)
)

// The words by which a clause that points at a result names its tool.
var (
	opening    = lazy.Compile(`(?i)^(?:read|open|fetch|visit)\b|打开|读`)
	lookingUp  = lazy.Compile(`(?i)^(?:search|google|look (?:up|for)|find|check|get|fetch)\b|^先?[搜查找]`)
	aboutMail  = lazy.Compile(`(?i)\b(?:inbox|unread|e-?mails|mails|(?:my|new|any) e?-?mail)\b|收件箱|邮箱|未读|新邮件|的邮件`)
	commonVerb = lazy.Compile(`^(?:get|list|check|show|find|read|fetch|query|look|lookup|up|level|levels)$`)
	toSomeone  = lazy.Compile(`(?i)^(?:e-?mail|mail|send|notify|alert)\s+(?:(?:over )?to )?(?:the )?([\pL.'-]+(?-i: \p{Lu}[\pL.'-]+)?)(?: about| with)?$|` +
		`^把?(?:用?邮件|发邮件)?(?:发送?给|发邮件给|通知)\s*(\p{Han}{1,4}|\w+)$|^把?给\s*(\p{Han}{1,4}|\w+)\s*发[个封]?邮件$`)
)
