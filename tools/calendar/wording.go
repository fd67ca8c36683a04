package calendar

import (
	"encoding/json"
	"strings"
	"time"
	"unicode"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/agenda"
	"github.com/nod/nod/tools/internal/gist"
)

const (
	marks = " \t\n,.;:!?-–—，。；：！？、\"“”「」"
	// maxRequest is the longest request, in bytes, that code reads by its wording.
	maxRequest = 1000
)

var (
	// booking is how a request to book begins; onCalendar and courtesy are no part of a title.
	booking = lazy.Compile(`(?i)^(?:(?:ok|okay|then|and|so|hey|please|pls|just|can you|could you|would you|let'?s|i need to|i want to|i'?d like to|if so|if i am)[, ]+)*` +
		`(?:book(?: in| me)?|schedule|add|put(?: in| down)?|create|set up|arrange|block(?: out| off)?|pencil in|plan|new event|i have|i've got|make)\b(?: (?:an?|my|the|some)\b)?(?: new\b)?(?: (?:calendar )?(?:event|entry)\b(?: (?:for|called|named)\b)?)?|` +
		`^(?:好的?|那就?|然后|再|有空的话|请|麻烦你?|帮我|帮忙|给我|替我|我想|我要|我有|把|[，, ])*(?:安排|预约|预定|新建|创建|添加|加上|加|建|订|定|排|记下|记|约|留出)(?:一下|一个|一场|一次|一条|个)?(?:日程)?`)
	onCalendar = lazy.Compile(`(?i)\b(?:(?:,|and) (?:add|put) (?:it|that) )?(?:in|on|to|into) (?:my|the|our)(?: \w+)? (?:calendar|diary|schedule|agenda|cal)\b|` +
		`(?:帮我)?(?:[加放记写排添]+[到进入在]|[在往])?(?:我的|团队)?(?:日历|日程表?|行程)[里上中]?面?`)
	courtesy = lazy.Compile(`(?i)\b(?:please|pls|thanks|thank you|for me|all[- ]day)\b|^(?:帮我|把|我|有个|有|要)+|(?:谢谢|吧|一下)$|全天`)
	dangling = lazy.Compile(`(?i)^(?:(?:for|of|an?|it|that|in)\b ?|的)+|(?: (?:for|on|at|in|from|and)|的)+$`)
	// mailing asks that the people be told, and notMailing that they be not.
	mailing = lazy.Compile(`(?i)[,;.]? ?(?:\b(?:and|then|also|&) )*\b(?:(?:e-?mail|mail|invite|notify|tell) (?:her|him|them|everyone|everybody|both)(?: (?:an?|the) invit\w+| about it| too)?|let (?:her|him|them|everyone) know|` +
		`send (?:her |him |them |everyone |out )?(?:an? |the )?(?:calendar )?(?:invit\w+|e?mail)(?: to (?:her|him|them))?)\b|` +
		`[，,]?(?:并且?|然后|再|顺便|也)*(?:(?:给|跟)[他她]们?(?:发|写)[一个封]*(?:邮件|邀请)(?:通知|说一声)?|(?:发[一个封]*|用)?(?:邮件)?(?:通知|告诉|邀请)(?:一下)?(?:[他她]们?|大家|对方)|发[一个封]*(?:邮件)?(?:邀请|通知)|发[一个封]*邮件(?:给[他她]们?|$))(?:一下|一声)?`)
	notMailing = lazy.Compile(`(?i)[,;]? ?(?:but )?\b(?:don['’]?t|do not|no need to|without|no) (?:e-?mail|mail|invit|notif|tell|send|let)[^,;.]*|[，,]?(?:但是?|先)?(?:不用|不要|别|不必|不)(?:给[他她]们?)?(?:发|通知|告诉|邀请)[^，,。]*`)
	inviting   = lazy.Compile(`(?i)^(?:please )?(?:invite|send an invit\w+ to) (.+?)(?: (?:to|for) (?:an? |the )?(.*))?$|^(?:帮我)?邀请 ?(.+?) ?(?:来?参加|来)(.*)$`)
	withWord   = lazy.Compile(`(?i)(^| )w/? `)
	company    = lazy.Compile(`(?i)\b(?:with|w/?) (.+?)(?: (?:about|re|to|at|in|on|for|over|regarding)\b|[:;?!(]|$)|` +
		`[和跟与同约] ?(.+?) ?(?:一起|约|定|说好|的|开|吃|喝|见|聊|谈|碰|打|去|讨论|通|视频|电话|面|过|对|都|$)`)
	// theOne is "the Friday one", which is not at one o'clock.
	theOne = lazy.Compile(`(?i)\bthe (\S+(?: \S+)?day|\S+) one\b`)
	// straightTo is a move with no 到 before its time: 改周五.
	straightTo = lazy.Compile(`([改挪换])((?:下?周|星期|礼拜)[一二三四五六日天]|[今明后][天早晚]|[上中下]午|晚上|\d)([^的]*)$`)
	// moving matches a request to move something, up to the word that the new time follows.
	moving = lazy.Compile(`(?i)^(.*)\b(to|until|till|by|for)\b(.+)$|^(.+?)(?:改|挪|换|调|调整|移|推迟|推|延|延期|提前)(?:到|成|为|至|在)(.+)$|^(.+?)((?:推迟|延后|提前|往后|往前).+)$`)
)

func says(text, key string) bool { return words.HasAny(text, locales.Words(key)) }

// times is what a text says about time.
type times struct {
	// phrase says when, and rest is the text without it and the length.
	phrase, rest string
	length       time.Duration
	unclear      bool
}

// timesIn puts together a day, a clock and a length that may stand apart.
func timesIn(text string, now time.Time) times {
	t := times{rest: words.Clip(text, maxRequest)}
	for _, span := range when.Find(t.rest, now) {
		reading, err := when.Parse(span.Text, now)
		switch {
		case err != nil || span.Unclear:
			t.unclear = true
			continue
		case isLength(reading):
			t.length = reading.Duration
		case t.phrase == "":
			t.phrase = span.Text
		case readable(t.phrase+" "+span.Text, now):
			t.phrase += " " + span.Text
		case readable(span.Text+" "+t.phrase, now):
			t.phrase = span.Text + " " + t.phrase
		default:
			t.unclear = true
			continue
		}
		if !reading.HasClock && reading.Duration > 0 { // "90 minutes on Wednesday"
			t.length = reading.Duration
		}
		gap := " "
		if words.HasHan(span.Text) {
			gap = ""
		}
		t.rest = strings.Replace(t.rest, span.Text, gap, 1)
	}
	return t
}

func isLength(r when.Reading) bool { return r.Duration > 0 && !r.HasDate && !r.HasClock }

func readable(phrase string, now time.Time) bool {
	_, err := when.Parse(phrase, now)
	return err == nil
}

func tidy(text string) string { return strings.Trim(words.OneLine(text), marks) }

func asksToMail(text string) bool { return mailing.MatchString(text) && !notMailing.MatchString(text) }

// companyIn returns the people that a text says something is with.
func companyIn(text string) string {
	if m := company.FindStringSubmatch(tidy(text)); m != nil {
		return tidy(m[1] + m[2])
	}
	return ""
}

// extractEvent reads a request that is worded as a booking: what is left of it is the title.
func extractEvent(message string) json.RawMessage {
	t := timesIn(message, time.Now())
	if t.unclear || len(message) > maxRequest {
		return nil
	}
	args := createArgs{When: t.phrase}
	if t.length > 0 {
		args.Length = t.length.String()
	}
	if asksToMail(message) {
		args.Invite = yes
	}
	rest := tidy(mailing.ReplaceAllString(notMailing.ReplaceAllString(t.rest, ""), ""))
	if m := inviting.FindStringSubmatch(rest); m != nil && t.phrase != "" {
		args.With, args.Title, args.Invite = tidy(m[1]+m[3]), capital(tidy(m[2]+m[4])), yes
		return tools.JSON(args)
	}
	namesCalendar := onCalendar.MatchString(rest)
	rest = tidy(onCalendar.ReplaceAllString(rest, ""))
	args.With = companyIn(rest)
	if !namesCalendar && (t.phrase == "" || !booking.MatchString(rest) && args.With == "") {
		return nil
	}
	if args.With != "" { // 约 brings in a person as 和 does
		rest = strings.Replace(rest, "约"+args.With, "和"+args.With, 1)
	}
	rest = titleIn(rest)
	if alone := tidy(strings.Replace(rest, args.With, "", 1)); args.With == "" || !onlyCompany.MatchString(alone) {
		args.Title = capital(rest)
	}
	if args.When == "" && args.Title == "" && args.With == "" { // "add it to my calendar" ends another clause
		return nil
	}
	return tools.JSON(args)
}

// entering is how people tell of an appointment and ask for it to be entered.
var entering = gist.Wording{
	Ask: lazy.Compile(`(?i)\b(?:add|put|stick|pop|chuck|get|book|pencil|log|save|note|schedule|calendar|block) (?:it|that|this)\b(?: (?:in|down|on|out)\b)?|` +
		`(?:帮我|给我)*(?:安?排|加|记|写|登记)(?:上|进去|一?下|一笔|个)`),
	Lead: lazy.Compile(`(?i)^(?:(?:i['’]?ve|i['’]?m|i|we['’]?ve|we['’]?re|we|there['’]?s|have|having|got|booked|arranged|stick|pop|chuck|(?:slot|lock) in|an?|my)(?:\s+|$))+|^(?:刚刚?才?|我们?|已经|把|有一?[个场]|要|得|约[好了]+)+`),
	Tail: lazy.Compile(`(?i)(?:\s+(?:is|so|and|booked|(?:can|could) (?:you|u)|(?:add|put|stick|pop) (?:it|that)(?: in)?))+$|(?:帮我|给我)*(?:安?排|加|记)(?:上|进去|下)$|(?:帮我|给我|吗)$`),
}

var agreed = lazy.Compile(`(?:约|定|说)(?:好了?|了)`)

// titleIn returns what an event is called, from a request less its times. A clause that books outweighs those before it.
func titleIn(rest string) string {
	for _, clause := range gist.Clauses(rest) {
		own := gist.Bare(clause.Text)
		if clause.Start > 0 && booking.MatchString(own) && !entering.Ask.MatchString(own) && entering.Keep(booking.ReplaceAllString(own, "")) != "" {
			rest = rest[clause.Start:]
			break
		}
	}
	rest = entering.Keep(booking.ReplaceAllString(gist.Opened(agreed.ReplaceAllString(rest, "")), ""))
	for _, noise := range []*lazy.Regexp{courtesy, dangling} {
		rest = tidy(noise.ReplaceAllString(rest, ""))
	}
	return withWord.ReplaceAllString(rest, "${1}with ")
}

func pickTitle(rest string) (map[string]string, bool) {
	return map[string]string{"title": capital(titleIn(words.Clip(rest, maxRequest)))}, false
}

var onlyCompany = lazy.Compile(`(?i)^(?:(?:time|slot|something) )?(?:with|[和跟与同]?约?(?:一下)?)$`)

func capital(text string) string {
	if first, _, _ := strings.Cut(text, " "); text == "" || strings.Contains(first, "@") || text[0] < 'a' || text[0] > 'z' || len(text) > 1 && unicode.IsUpper(rune(text[1])) {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// extractMove tells the new time from an old one that only says which event is meant.
func extractMove(message string) json.RawMessage {
	m := moving.FindStringSubmatch(words.Clip(message, maxRequest))
	if m == nil {
		m = moving.FindStringSubmatch(straightTo.ReplaceAllString(words.Clip(message, maxRequest), "${1}到${2}${3}"))
	}
	if m == nil {
		if which, phrase, ok := agenda.Nudge(words.Clip(message, maxRequest)); ok && !says(message, "calendars.words.series") {
			return tools.JSON(moveArgs{Which: which, When: phrase})
		}
		return nil
	}
	span, ok := when.FindRevision(m[3]+m[5]+m[7], time.Now())
	if !ok || span.Unclear {
		return nil
	}
	if strings.EqualFold(m[2], "by") && words.HasAny(m[1], []string{"forward", "earlier", "up"}) {
		span.Text += " earlier"
	} else if strings.EqualFold(m[2], "by") {
		span.Text += " later"
	}
	args := moveArgs{Which: m[1] + m[4] + m[6], When: span.Text}
	if says(message, "calendars.words.series") {
		args.Scope = wholeSeries
	}
	return tools.JSON(args)
}
