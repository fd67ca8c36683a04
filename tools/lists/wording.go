package lists

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/gist"
)

// A request's items and its list's name are both free text, which the examples' frames cannot
// take apart. So the requests that name a list are read by the patterns here.

// maxRequest is the longest message that is read, in bytes.
const maxRequest = 16 << 10

const (
	englishName = `(?:[\p{L}\d'’-]+ ){0,3}?list(?: (?:called|named|for|of) [^,.:;\n]{1,40}?)??|todos?|tasks|groceries|shopping`
	chineseName = `[\p{Han}A-Za-z0-9]{0,8}?(?:清单|列表|单子|[书片影]单|购物单|采购单|[待代]办(?:事项)?|todo)(?:清单|列表)?`
)

var placeholders = strings.NewReplacer(
	"(?P<", "(?P<", // a group's name is no placeholder
	"<items>", `(?P<items>.+)`,
	"<my list>", `(?P<list>(?:my|our|the|this|that|a new) (?:`+englishName+`))`,
	"<list>", `(?P<list>(?:(?:my|our|the|a new) )?(?:`+englishName+`))`,
	"<单>", ` ?(?P<list>`+chineseName+`) ?(?:里面|里边|里|上面|上|中)?`,
	"<项>", `(?P<items>.+?)`,
	"<put>", `(?:add|put|stick|pop|throw|chuck|bung|include|append|save|(?:write|jot|note)(?: down)?)`,
	"<tick>", `(?:tick|check|cross|mark|strike)`,
	"<drop>", `(?:remove|delete|drop|take|scratch|scrap|erase|lose|ditch|bin|get rid of)`,
	"<done>", `(?:done|complete|completed|finished|bought)`,
	"<加>", `(?:添加|加|记|放|写|列|存)`,
	"<删>", `(?:删掉|删除|删了|去掉|移除|拿掉)`,
	"<勾>", `(?:划掉|勾掉|勾上|打勾|打个勾|标记?为?已?完成)`,
	"<完>", `(?:做完|完成|办完|办好|搞定|买好|买到|买完|买)了`,
	"<:>", `\s*[:：\n]\s*`,
)

// wording is one way to put a request.
type wording struct {
	pattern string
	// list and items are what the wording stands for, where it has no such group.
	list, items string
	// bounded reports that it begins and ends with its own words, so that it holds no other request.
	bounded bool
}

var wordings = map[string][]wording{
	addName: {
		{pattern: `<put> (?:(?:this|these|the following) )?(?:to|on|onto|in) <list>(?:<:>|, )<items>`},
		{pattern: `<put> <items> (?:to|on|onto|in|into) <my list>`, bounded: true},
		{pattern: `<put> <items> (?:to|on|onto|in|into) <list>`, bounded: true},
		{pattern: `(?:start|make|create|begin)(?: me)?(?: a)?(?: new)? <list>(?: with |<:>)<items>`},
		{pattern: `(?:add (?:an? )?)?(?:new )?(?:to-?do|task)(?:<:>| to |,? )<items>`, list: todo},
		{pattern: `(?:(?:for|on|to) )?<list>(?:<:>| add )<items>`},
		{pattern: `(?:(?:i|we) (?:need|have|must|should)(?: to)? |need to |gotta )?(?P<items>buy .+)`},
		{pattern: `add <项>(?: (?:to|on) (?:it|that|there))?`},
		{pattern: `[把将]<项>[也都]?<加>(?:到|进|入|在)<单>去?`, bounded: true},
		{pattern: `(?:新?建|创建|列)一?[个份张]?<单>[:：，,]\s*<items>`},
		{pattern: `(?:<加>|新增|新建)(?:到|进|入|一?[个条项])?<单>[:：，, ]\s*<items>`},
		{pattern: `(?:添加|新增|新建|[加记]一?[个条])待办(?:事项)?<项>`, list: todo},
		{pattern: `(?:添加|加)<项>(?:到|进)<单>`, bounded: true},
		{pattern: `<项>，都<加>(?:到|进|入|在)<单>去?`, bounded: true},
		{pattern: `<项>[都也]?<加>(?:到|进|入|在)<单>去?`},
		{pattern: `(?:在|往|给)?<单>[再也]?(?:添加|新增|加上?|记上?|写上?)(?:一下|一[条项]|个|点)?[:：]?\s*<items>`},
		{pattern: `<单><:><items>`},
		{pattern: `(?:我们?)?(?:还?要|需要|还?得)(?P<items>买[^的].*)`},
	},
	showName: {
		{pattern: `(?:is|are) (?:there )?<items> (?:on|in) <list>(?: yet| already)?`, bounded: true},
		{pattern: `(?:do|did|have) (?:i|we) (?:already )?(?:have|got|put|add|added) <items> (?:on|in|to) <list>(?: yet| already)?`, bounded: true},
		{pattern: `does <list> (?:have|include|contain) <items>`},
		{pattern: `(?:which|what|how many) lists (?:do|have) (?:i|we) (?:have|got|keep)|(?:(?:show|list)(?: me)? |what are )?(?:all )?(?:of )?(?:my|our) lists`, bounded: true},
		{pattern: `(?:what(?:['’]?s| is| else is| do (?:i|we) have| have (?:i|we) got)|(?:is there )?anything)(?: left| still)? (?:on|in) <list>`, bounded: true},
		{pattern: `(?:show|see|view|open|read|display|check|list|(?:pull|bring) up|let me see|(?:can|may) i see)(?: me| out)? <list>`, bounded: true},
		{pattern: `what (?:else )?do (?:i|we) (?:still )?(?:need|have) to buy`, list: shopping, bounded: true},
		{pattern: `(?P<list>(?:(?:my|our|the) )?(?:(?:\w+ )?list|todos?))`},
		{pattern: `我们?都?有(?:哪些|几个|什么)(?:清单|列表)|(?:看看|列出)?我?的?(?:所有|全部)的?(?:清单|列表)`, bounded: true},
		{pattern: `<单>都?还?(?:有|剩下?)些?(?:什么|啥|哪些)(?:东西|事|没做|没买)?`},
		{pattern: `<单>(?:有没有|是不是有)<项>`},
		{pattern: `<单>有<项>(?:吗|没有|没|么)`},
		{pattern: `<项>(?:在不在|在)<单>(?:吗|么)?`},
		{pattern: `(?:给我|让我|我想|我要)?(?:看看|查看|看|显示|打开|列出|查查|查)(?:一下|下)?<单>`, bounded: true},
		{pattern: `把?<单>(?:发给?我|给我)(?:看看|看一?下|一下)?`},
		{pattern: `(?P<list>(?:我们?的)?\p{Han}{0,2}(?:清单|[书片]单|待办(?:事项)?))`},
	},
	tickName: {
		{pattern: `<tick> off <items> (?:on|from|in) <list>`, bounded: true},
		{pattern: `<tick> <items> off(?: of| on| from)? <list>`, bounded: true},
		{pattern: `<tick> <项> (?:as )?<done> (?:on|in) <list>`, bounded: true},
		{pattern: `(?:<tick> off|cross out|(?:i['’]?m )?done with|done:?) <items>`},
		{pattern: `<tick> <项> (?:off|(?:as )?<done>)`},
		{pattern: `(?:i |we |i['’]ve |we['’]ve )?(?:just |already )?bought <项>(?: already)?`},
		{pattern: `<单>的?(?:东西|事情?)?(?:全部|全都|都|全)(?:已经)?<完>`, items: "all"},
		{pattern: `[把将]?<单>的<项>(?:都?<勾>了?|都?(?:已经)?<完>)`},
		{pattern: `[把将]?<项>(?:从|在)<单><勾>`, bounded: true},
		{pattern: `(?:从|在)?<单><勾><items>`},
		{pattern: `<勾><单>的<items>`},
		{pattern: `<勾><items>`},
		{pattern: `[把将给]?<项>都?(?:可以)?<勾>了?`},
		{pattern: `我?<项>(?:[这那][条项个])?都?(?:已经)?<完>`},
	},
	removeName: {
		{pattern: `(?:<drop>|clear) <items> (?:from|off|off of|out of|on|in) <list>`, bounded: true},
		{pattern: `(?:clear|empty|wipe|reset|delete|erase|remove|scrap|get rid of|chuck|ditch)(?: out| all)? (?P<list>(?:my|our|the) (?:[\p{L}\d'’-]+ ){0,3}?(?:list|todos|tasks)|(?:\w+ )?list|todos)`, items: "all", bounded: true},
		{pattern: `(?:remove|delete) (?P<items>(?:number |item |#)?\d[\d ,and-]*)`},
		{pattern: `[把将]?<单>(?:的东西)?(?:全部|全都|都|全|整个)?(?:清空|清掉|<删>)了?`, items: "all"},
		{pattern: `[把将]?<单>的<项>都?<删>`},
		{pattern: `[把将]?<项>从<单><删>`, bounded: true},
		{pattern: `(?:从|在)?<单><删><items>`},
		{pattern: `<删><单>的<items>`},
		{pattern: `(?:清空|清掉|清除|<删>)(?:一下|整个)?<单>`, items: "all", bounded: true},
		{pattern: `<删>(?P<items>第.{1,3}[个项条])`},
	},
}

var compiled = sync.OnceValue(func() map[string]*lazy.Regexp {
	all := map[string]*lazy.Regexp{}
	for _, ofTool := range wordings {
		for _, w := range ofTool {
			all[w.pattern] = lazy.Compile(`(?is)^(?:` + placeholders.Replace(w.pattern) + `)$`)
		}
	}
	return all
})

var (
	opening = lazy.Compile(`(?i)^(?:[\s,，!！]*(?:(?:hey|hi|ok|okay|oh|and|also|now|just|please|pls|plz|nod|(?:can|could|would|will) (?:you|u))\b|` +
		`请问|请你|请|麻烦你|麻烦|能不能|帮我|帮忙|对了|顺便|再))+[\s,，]*`)
	closing = lazy.Compile(`(?i)(?:[\s,]+(?:please|pls|plz|thanks|thx|cheers|thank you|(?:would|will) (?:you|u)|for me|too|as well|again)|[\s,，]*(?:谢谢|好吗|吧|呢|啊|呀|呗|哈|哦|一下)|[\s.!?。！？])+$`)
	toDo    = lazy.Compile(`(?i)\bto[ -]do(s\b|\s+list|\s*:)|^to-do\b|(\b(?:my|our|to) )to[ -]do$`)
	// A name holds no word that would make it a part of a sentence.
	notAName    = lazy.Compile(`(?i)\s(?:my|our|from|off|on|in|me|it)\s.*\blist$|^(?:a|an|some|your|mailing|this is)\s|^[^我咱]+我|[把从给每这那]|然后|清空|删|[加放记写][到进入在]|怎么|如何|什么|一[个份张下]`)
	anotherList = lazy.Compile(`(?i)\b(?:to|on|from|off) (?:my|our|the) (?:\S+ ){0,2}list\b|(?:清单|待办)[里上中]?[，,]`)
	// vague items are none: the person is asked for them.
	vague = lazy.Compile(`(?i)^(?:something|an? (?:new )?(?:item|thing|task)|(?:some|a few) (?:items|things)|it|th(?:is|at|ese|ose)|them|东西|一[项条个]|[这那]个|[它都也])$`)
	// numberSeries is not to be cut into clauses, of which "3" would be a sum.
	numberSeries = lazy.Compile(`^\D{0,8}\d+(?:(?:[\s,，、&和]|and)+\d+)+\D{0,2}$`)
	ownList      = lazy.Compile(`(?i)^(?:my|our)\s|^[我咱]`)
)

// request is what code has read in a message.
type request struct {
	items, list string
	bounded     bool
}

func read(tool, message string) (request, bool) {
	if len(message) > maxRequest {
		return request{}, false
	}
	text := closing.ReplaceAllString(opening.ReplaceAllString(gist.Opened(message), ""), "")
	text = toDo.ReplaceAllString(text, "${2}todo${1}")
	for _, w := range wordings[tool] {
		pattern := compiled()[w.pattern]
		m := pattern.FindStringSubmatch(text)
		if m == nil {
			continue
		}
		r := request{items: w.items, list: w.list, bounded: w.bounded}
		if at := pattern.SubexpIndex("items"); at > 0 {
			r.items = m[at]
		}
		if at := pattern.SubexpIndex("list"); at > 0 {
			r.list = m[at]
		}
		if tool == addName && !w.bounded && strings.HasPrefix(w.pattern, "<项>") {
			r.items = withoutLeadUp(r.items, nameOf(r.list))
		}
		if vague.MatchString(r.items) {
			r.items = ""
		}
		if strings.HasSuffix(r.items, "，") { // a clause of its own, and no item
			return request{}, false
		}
		if !notAName.MatchString(nameOpening.ReplaceAllString(r.list, "")) && !anotherList.MatchString(r.items) {
			return r, true
		}
	}
	return request{}, false
}

// specOf declares a tool that reads its own arguments. The argument for its items has the given name.
func (k keeper) specOf(tool, description string, effect tools.Effect, items string) tools.Spec {
	spec := tools.Spec{
		Name: tool, Description: description, Effect: effect, Picks: picks(tool),
		Extract: func(message string) json.RawMessage {
			r, ok := read(tool, message)
			if !ok {
				return nil
			}
			return tools.JSON(map[string]string{items: r.items, "list": r.list})
		},
		// "Add call Sam at 3 to my list" is no reminder. "The list" alone may be one that the model has written.
		Claims: func(message string, likeliest tools.Spec) bool {
			r, ok := read(tool, message)
			list := nameOf(r.list)
			surely := list.Key == todo || list.Key == shopping || ownList.MatchString(r.list)
			likely := slices.Contains([]string{addName, showName, tickName, removeName}, likeliest.Name)
			return ok && (r.bounded && (surely || likely) || likely && numberSeries.MatchString(r.items))
		},
	}
	if remarks[tool] != nil {
		spec.Recognizes = k.recognizes(tool)
	}
	return spec
}
