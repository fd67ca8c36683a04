package plan

import (
	"strings"

	"github.com/nod/nod/internal/lazy"
)

// The function words of both languages that planning by code relies on.
var (
	politeOpening = lazy.Compile(`(?i)^(?:[\s,，!！]*(?:(?:hey|hi|ok|okay|so|oh|also|please|pls|plz|kindly|nod|` +
		`(?:can|could|would|will) (?:you|u))\b|请问|请你|请|麻烦你|麻烦|能不能|可以|帮我|帮忙|对了|那个))+[\s,，]*`)
	politeClosing = lazy.Compile(`(?i)(?:[\s,，]+(?:please|pls|plz|thanks|thank you|thx|谢谢|好吗|行吗))+[\s.!?。！？]*$`)
	// listJoint stands between the items of a list.
	listJoint       = lazy.Compile(`(?i)\s*[,，]?\s+(?:and|or|vs\.?|versus|&)\s+|\s*(?:、|还是|以及|或者|和|跟|与)\s*`)
	onlyJoint       = lazy.Compile(`(?i)^[\s,，、;]*(?:and|or|&|和|跟|与|还有|还是|或者|以及)?[\s,，]*$`)
	endsInJoint     = lazy.Compile(`(?:和|跟|与|还是|或者|以及)$`)
	startsWithJoint = lazy.Compile(`^(?:和|跟|与|还是|或者|以及)`)
	sentenceEnd     = lazy.Compile(`[.!?\n]\s*$`)
	// clauseJoint may stand between two requests.
	clauseJoint = lazy.Compile(`(?i)(?:[。；;！!？?，\n]|[.,]\s|\s+(?:and|then|also|plus)\s|然后|顺便|另外|还有|对了|并且)` +
		`(?:[\s,，]*(?:(?:and|then|also|plus)\b|然后|顺便|另外|还有|对了|并且|再))*[\s,，]*`)
	sentenceJoint = lazy.Compile(`[。；;！!？?，\n]|[.,]\s`)
	pronoun       = lazy.Compile(`(?i)\b(?:her|him|them|me|us)\b|[他她我你]`)
	joints        = lazy.Compile(`(?i)\b(?:and|also|please|pls|too|in|as well|add|oh|ok)\b|[再也并且还要请一下吧份]`)
	leadTime      = lazy.Compile(`(?i)\b(?:\d+|an?|half an|one|two|three|five|ten|fifteen|twenty|thirty) ?(?:m|mins?|minutes?|h|hrs?|hours?|days?|weeks?) ` +
		`(?:before(?:hand)?|early|earlier|ahead|in advance)\b|提前[\d一两二三四五六七八九十半个]+(?:分钟?|小时|刻钟|天|周)`)
	nextInLine = lazy.Compile(`(?i)(?:\b(?:then|also|plus)|然后|顺便|另外|对了|再)[\s,，]*$`)
	// newSubject is a joint that announces another request.
	newSubject = lazy.Compile(`(?i)(?:\b(?:also|plus)|顺便|另外|对了)[\s,，再]*$`)
	thatDay    = lazy.Compile(`(?i)\b(?:that|the same) day\b|那天|当天`)
	correcting = lazy.Compile(`(?i)^\W*(?:no|nope|not|wrong|sorry|oops|actually|wait|I meant)\b|\binstead\W*$|^[^@]{0,8}(?:不对|不是|错了|改成|换成)`)
	nextInList = lazy.Compile(`^ (?:and|&) (\p{Lu}\p{Ll}+)`)
	afterLabel = lazy.Compile(`(?i)^(?:[\s:：,，=]|[是为写]|(?:is|line|of)\b)+`)
	dayWord    = lazy.Compile(`(?i)\b(?:mon|tues|wednes|thurs|fri|satur|sun|to)day\b|\btomorrow\b|(?:周|星期|礼拜)[一二三四五六日天]|[今明后]天`)
	plainComma = lazy.Compile(`^\s*[,，]\s*$`)
	question   = lazy.Compile(`(?i)^(?:who|what|what'?s|when|where|why|how|which|tell me|explain)\b|什么|怎么|啥|哪|谁|吗$`)
	// A time after a determiner or before 的 describes a thing ("the 3pm meeting"), and does not say when to act.
	determiner = lazy.Compile(`(?i)\b(?:the|my|our|a|an|his|her|their|your|about)\s+$`)
	assent     = lazy.Compile(`(?i)^(?:y|yes|yep|yeah|ok|okay|sure|confirm|approve|go ahead|do it|send|send it|` +
		`好|好的|行|可以|是|是的|对|确认|确定|发|发吧|发送)(?:,? please)?$`)
	lead        = lazy.Compile(`(?i)^[\s,，:：]*(?:(?:me|us)\b[\s,:]*)?(?:(?:to|that|about)\s+)?`)
	nameLead    = lazy.Compile(`(?i)^(?:in|at|for|it'?s)\s+|^(?:在|是)`)
	preposition = lazy.Compile(`(?i)^(?:at|on|by|for|around|until)\s+`)
	digits      = lazy.Compile(`[0-9]+(?::[0-9]+)?`)
	figure      = lazy.Compile(`[1-9][0-9]*`)
	harmfulFood = lazy.Compile(`(?i)allerg|intoleran|co?eliac|(?:can'?t|cannot) (?:eat|drink)|过敏|不耐受|不能[吃喝]`)
	aboutFood   = lazy.Compile(`(?i)\b(?:eat\w*|food|meals?|dish\w*|cook\w*|recipes?|restaurants?|menu|take-?(?:away|out)|snacks?|` +
		`breakfast|lunch|dinner|supper|desserts?|hungry|drinks?|order)\b|[吃喝饭餐菜饿]|外卖|美食|零食|食[物谱材]|夜宵|甜[点品]`)
	// changing marks a question about something that does not stay the same.
	changing    = lazy.Compile(`(?i)\b(?:current(?:ly)?|latest|right now|as of|rates?|prices?|scores?)\b|最新|目前|汇率|价格|股价|比分`)
	onlyPointer = lazy.Compile(`(?i)^(?:this|that|these|it)(?: (?:over|on))? to$`)
	// asksForCode marks a message to which a tool call, or JSON, may be the proper answer.
	asksForCode = lazy.Compile(`(?i)\bjson\b|\btool.?calls?\b|\bfunction.?call|工具调用|函数调用`)
)

const marks = " \t\r\n,，、.。:：;；!！?？-–—~～"

func isYes(text string) bool { return assent.MatchString(strings.Trim(text, marks)) }

// unquote removes the quotation marks around a whole text.
func unquote(text string) string {
	for _, pair := range [][2]string{{`"`, `"`}, {"'", "'"}, {"“", "”"}, {"‘", "’"}, {"「", "」"}} {
		inner, opened := strings.CutPrefix(text, pair[0])
		inner, closed := strings.CutSuffix(inner, pair[1])
		if opened && closed && !strings.Contains(inner, pair[1]+" ") {
			return inner
		}
	}
	return text
}

// trimLead removes what joins a command to its text: "/remind me to stretch".
func trimLead(text string) string { return strings.TrimSpace(lead.ReplaceAllString(text, "")) }
