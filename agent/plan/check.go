package plan

import (
	"slices"
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/locales"
)

type fault int

const (
	noFault fault = iota
	faultEmpty
	faultCode
	faultClaim
	faultLanguage
	faultInvented
)

// verdict is what may be shown of a model's answer, and what was wrong with it.
type verdict struct {
	text  string
	fault fault
}

const (
	doneEnglish = `set|scheduled|sent|emailed|mailed|saved|added|created|booked|noted|stored|recorded|updated|deleted|removed|` +
		`cancell?ed|moved|ordered|placed|reserved|forwarded|changed|rescheduled|memori[sz]ed|remembered|paused|confirmed|delivered`
	thingEnglish = `reminders?|e-?mails?|mail|messages?|events?|meetings?|appointments?|alarms?|timers?|notes?|preferences?|` +
		`tasks?|items?|orders?|bookings?|reservations?|invitations?|invites?|files?`
	doneChinese = `设置|设定|设好|设了|定好|订好|发送|发出|发给|发了|寄出|添加|加入|加到|创建|保存|记录|记住|记下|安排|预订|预定|预约|` +
		`取消|删除|修改|更新|改好|下单|通知|转发|暂停|打开|关闭|关掉`
)

var (
	// claim matches a sentence that says, or promises, that the assistant has acted. Only code may say that.
	claim = lazy.Compile(`(?i)` + strings.Join([]string{
		`\b(?:I|we)(?:['’]ve| have| had)?(?: (?:just|already|now|also|successfully|gone ahead and))* (?:` + doneEnglish +
			`|made a note|put (?:it|that|this)|turned (?:on|off)|let \w+ know|told|notified|informed|taken care)\b`,
		`\b(?:` + thingEnglish + `)\b[^.!?\n]{0,60}?\b(?:has been|have been|is now|is all|was successfully)(?: \w+ly)? (?:` + doneEnglish + `)\b`,
		`\b(?:(?:your|the) (?:` + thingEnglish + `) (?:is|are|was|were)|(?:it|that|this)(?: has been|['’]s been| is now)) (?:` + doneEnglish + `|on its way)\b`,
		`^\W*(?:(?:ok|okay|sure|great|alright)\W+)?(?:` + thingEnglish + `) (?:\w+ly )?(?:` + doneEnglish + `)\b`,
		`\bI(?:['’]ll| will|['’]m going to| am going to)(?: (?:now|definitely|make sure to|be sure to|go ahead and))? ` +
			`(?:remind|remember|send|email|notify|schedule|book|order|set|save|add|alert|ping|wake|make a note|keep (?:that|it|this) in mind)\b`,
		`\bI(?:['’]m| am) (?:now )?(?:sending|setting|scheduling|booking|saving|adding|ordering)\b`,
		`\byou(?:['’]ll| will) (?:be (?:reminded|notified)|(?:get|receive) a (?:reminder|notification))`,
		`^\W*(?:(?:ok|okay|sure|great|alright)\W+)?(?:all done|done|all set|you['’]re all set|it['’]s done|consider it done|sent|saved|noted|scheduled|booked)\s*(?:[.!,:—-]|$)`,
		`(?:已经?|成功)(?:[为帮给替][你您]|[把将][^。！？，]{1,20})?(?:成功)?(?:` + doneChinese + `)`,
		`(?:` + doneChinese + `)(?:好了|好啦|成功|完成|完毕)|记住[了啦]|记下[了啦]|搞定|[帮为给替][你您](?:` + doneChinese + `)[^。！？]{0,20}[了啦]`,
		`(?:我会|我将|会在|将在|到时候?|届时|准时)[^。！？]{0,24}(?:提醒|通知|叫)[你您]|我会记住|这就[去帮给发]`,
	}, "|"))
	sentence = lazy.Compile(`(?s).*?(?:[.!?]+(?:\s+|$)|[。！？]+\s*|\n+|$)`)
	// machineText matches a tool call or raw JSON, also a broken one.
	machineText = lazy.Compile(`</?(?:tool_call|function|tool_response|think)|\[TOOL_CALLS\]|^\s*(?:` + "```" + `\w*\s*)?(?:\[\s*)?\{\s*["}]|^\s*\[\s*\]\s*$|` +
		`"(?:name|tool|function)"\s*:[^}]*"(?:arguments|parameters|args)"`)
	kana = lazy.Compile(`[\p{Hiragana}\p{Katakana}\p{Hangul}]`)
	// namesLanguage marks a message that may ask for an answer in another language.
	namesLanguage = lazy.Compile(`(?i)translat|\b(?:in|into|to) (?:english|chinese|mandarin|japanese|korean)\b|翻译|[英日韩法德俄][文语]|西班牙语`)
)

// check decides what may be shown of an answer. Where tools have acted, their receipts say so,
// and the model's own claims are dropped without counting as a fault.
func (j *job) check(reply model.Reply, acted bool) verdict {
	text := strings.TrimSpace(reply.Content)
	if machineText.MatchString(text) && !asksForCode.MatchString(j.Message) {
		return verdict{fault: faultCode}
	}
	sentences := sentence.FindAllString(text, -1)
	if reply.Cut && len(sentences) > 1 {
		sentences = append(sentences[:len(sentences)-1], "…")
	}
	honest := slices.DeleteFunc(slices.Clone(sentences), claim.MatchString)
	if len(honest) < len(sentences) && !acted {
		return verdict{fault: faultClaim}
	}
	text = strings.TrimSpace(strings.Join(honest, ""))
	lang, hasWords := locales.Detect(text)
	switch {
	case text == "" && !acted:
		return verdict{fault: faultEmpty}
	case (hasWords && lang != j.Lang || kana.MatchString(text)) && !namesLanguage.MatchString(j.Message) && !strings.Contains(text, "```"):
		return verdict{text, faultLanguage}
	}
	return verdict{text: text}
}

// nudge tells the model what was wrong with its answer.
func (j *job) nudge(f fault, withTools bool) string {
	switch {
	case f == faultLanguage:
		return "Answer in " + languageName(j.Lang) + "."
	case f == faultClaim && withTools:
		return "Nothing has been done, because you called no tool. Call the tool now, or say that you cannot."
	case f == faultClaim:
		return "You cannot set, send or save anything here, so do not say that you did."
	case f == faultInvented:
		return "You cannot look anything up here, so give no new figures."
	case withTools:
		return "Call a tool, or answer in plain " + languageName(j.Lang) + "."
	}
	return "Answer in plain " + languageName(j.Lang) + " sentences."
}

// plan returns the answer, or says that there is none.
func (v verdict) plan(lang locales.Lang) Plan {
	switch {
	case v.fault == faultClaim:
		return Plan{Note: lang.T("plan.not_done"), Failed: true}
	case v.text == "":
		return Plan{Note: lang.T("plan.no_answer"), Failed: true}
	}
	return Plan{Reply: v.text}
}
