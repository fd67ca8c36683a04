package planning

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

const (
	maxJudged = 8
	maxPoints = 200
	maxPoint  = 200
)

// point is a decision, an action or an open question, in the notes' own words.
type point struct {
	Kind     kind      `json:"kind"`
	Text     string    `json:"text"`
	Owner    string    `json:"owner,omitempty"`
	Due      time.Time `json:"due,omitzero"`
	HasClock bool      `json:"has_clock,omitempty"`
}

type minutes struct {
	Title  string
	Day    time.Time
	Names  []string
	Points []point
	// Unjudged counts the doubtful lines that the model did not get to.
	Unjudged int
}

const (
	latinName = `(?-i:@\pL[\pL\d._-]*|\p{Lu}[\p{Latin}'’-]+(?: \p{Lu}[\p{Latin}-]+)?(?: (?:and|&) \p{Lu}\p{Latin}+)?)`
	hanName   = `(?:[小老阿]\p{Han}|\p{Han}(?:经理|老师|主任|总监|律师|总|工|姐|哥)|[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡余杜叶程苏魏吕丁沈姚卢姜崔钟谭陆汪范金石廖贾夏韦方白邹孟熊秦邱江尹薛段雷侯龙史陶黎贺顾毛郝龚邵钱严武戴莫孔汤]\p{Han}{1,2}?)`
)

var (
	filler    = pattern(`^(?:(?:ok(?:ay)?|so|right|well|yes|yeah|yep|sure|great|cool|fine|alright|also|and|then|btw|np|no problem)\b[\s,.!—-]*|(?:好的?|行|嗯+|可以|没问题|另外|对了|还有)[，,\s]+|那么?)+`)
	smallTalk = pattern(`\b(?:how (?:was|are|is|'s) (?:you|your|every)|good (?:morning|weekend)|coffee|lunch\?|grab (?:a |some )?(?:lunch|bite)|for lunch|hear me|on mute|be right back|brb|be (?:\S+ ){0,3}late|happy birthday|the game|see (?:you|ya)|lol|haha)\b`,
		`吃什么|吃啥|吃了吗|咖啡|奶茶|听得[到见]|天气|周末(?:过得|去哪)|哈哈|早上好|晚到|倒杯水`)
	undecided = pattern(`\b(?:tbd|tbc|undecided|unresolved|open question|still (?:open|unclear|unknown)|unclear (?:if|whether|who|how)|not (?:yet )?(?:been )?(?:decided|agreed|settled)|no (?:decision|agreement)|(?:have|has|did|could)(?:n['’]t| not) (?:yet )?(?:decided?|agreed?)|(?:nobody|no one) kn[oe]ws?|yet to (?:be )?decided?)\b`,
		`待定|未定|没有?(?:确定|决定|结论|定)|尚未|待确认|待讨论|不确定|再议|再定`)
	unsure  = pattern(`\b(?:not sure|no idea|dunno|don['’]?t know|good question|unclear|tbd|park (?:it|that)|no clue)\b`, `不知道|不清楚|不确定|再说|再看|没定|不好说|没想好`)
	decided = pattern(`\b(?:agreed|decided|decision(?: is|:)|approved|signed off|settled on|resolved to|voted|(?:we(?:['’]ll|['’]re| will| are)?|let['’]s) (?:go|going|stick|sticking) with|final call)`,
		`决定|敲定|定了|定为|定在|定下|确定|一致|同意|通过了|批准|拍板|就[按用选]`)
	proposed = pattern(`^(?:let['’]s|we(?:['’]ll|['’]re| will| are| should| need to| must| have to))\b|\b(?:postponed|moved to|moves to|cancell?ed|stays at|needs? to)\b`, `^(?:就|我们|咱们?)|改为|改到|推迟|取消|需要|必须|务必`)
	hedged   = pattern(`\b(?:maybe|might|perhaps|what if|won['’]t|will not|can['’]t|cannot|already|yesterday|last (?:week|month|time))\b`, `也许|可能|要不|已经|昨天|上周|不了`)
	assent   = pattern(`^(?:yes|yeah|yep|sure|ok(?:ay)?|will do|on it|can do|done|agreed|me|i can|i will|i['’]ll (?:do|take) (?:it|that))\b`, `^(?:好|行|可以|没问题|收到|我来|同意)`)
	declined = pattern(`^(?:no\b(?:[^ ]|$)|nope|sorry|i can['’]?t|can['’]?t)`, `^(?:不行|抱歉|我?没空|我?来不及)`)

	promised  = pattern(`^(?:i(?:['’]ll| will| can|['’]m going to| am going to| need to| have to)|let me|will) (.+)`, `^我(?:来|负责|会|去|得|要)(.+)`, `^我((?:今|明|后天|下?周|本周|这周|月底|\d).+)`)
	pointer   = pattern(`^(?:do|take|handle|own|take care of|look into) (?:it|that|this)(?: one)?$`, `^(?:吧|做|弄|搞|处理|负责|跟进)吧?$`)
	assigned  = pattern(`^(`+latinName+`)(?:['’]ll| will| to| should| must| needs to| has to| is going to| is to| (?:agreed|offered|promised|volunteered) to) (.+)`, `^(`+latinName+`) ((?:owns|takes|handles|is (?:on|responsible for|handling|taking)) .+)`, `^(?:由|请|让|安排)?@?(`+hanName+`|\p{Latin}+|\p{Han}{1,4}[部组])\s*(?:负责|牵头|来|去|要|需要?|将|会)(.+)`)
	requested = pattern(`^(`+latinName+`)[,:]? (?:can you|could you|will you|would you|please|pls) (.+)`, `^(?:can|could) (`+latinName+`) (.+)`, `^@?(`+hanName+`|\p{Latin}+)[，,\s]*(?:麻烦你?|请你?|你能不能|你能|你来|你)(.+)`)
	ownerTag  = pattern(`[(（\[]\s*(?:owner:? |负责人：)?(`+latinName+`|`+hanName+`)\s*(?:[,，]([^)）\]]*))?[)）\]]`, `[,，]?\s*(?:owner:|assigned to|负责人[:：]?|由)\s*(`+latinName+`|`+hanName+`)(?:负责|[，,。\s]|$)`)
	leadName  = lazy.Compile(`^(?:由|请|让)?(` + hanName + `)\s*((?:在|于|今|明|后天|下?周|本周|这周|月底|\d).+)|^(@\pL+|\p{Lu}\p{Latin}+)(?: [-–—|] |: )(.+)`)
	notAName  = pattern(`^(?:we|it|this|that|they|he|she|you|there|these|those|the|our|who|what|which|how|when|nothing|need|needs|want|plan|going|moved?|agreed|decided|happy|good|nice|back|due|thanks|welcome|remember|try|talk|reply|write|send|switch|next|someone|somebody|everyone)\b`, `^(?:周[一二三四五六日末会报]|方案|程序|金额|任务|许多|马上|何时|小时|小组|老板们)`)
	stateVerb = pattern(`^(?:be|cost|rise|fall|stay|remain|increase|drop|probably|likely|not|see|hear|say|think|understand)\b`, `^(?:说|觉得|认为|看到|议|上)`)
	nextOwner = lazy.Compile(`(?:,| and|, and) (\p{Lu}\p{Latin}+ (?:will|to) |I['’]ll )|[，,]((?:由|请)?` + hanName + `(?:负责|来|去|在|今|明|下?周|本周))`)
	before    = pattern(`^before\b`, `[之以]?前$`)
	tableHead = pattern(`\| (?:owner|who|assignee|responsible|负责人|责任人)(?: \||$)`, `^(?:owner|who|负责人|责任人) \|`)
	deadline  = pattern(`^(?:by|before|due|until)\b`, `前$`)
	leftover  = pattern(`(?:[\s,|]+(?:by|before|due|on|until|please|pls))+$`, `[(（]\s*[)）]`, `^(?:在|于|之?前|负责)+`, `(?:[，,]?(?:截止|好吗|可以吗|行吗|吗|吧)|[，,](?:完成|搞定))+$`, `^\||\|$`)
)

// minutesOf picks the points by their wording, and asks the model about a few lines that the wording leaves in doubt.
func minutesOf(ctx context.Context, call tools.Call, text string) minutes {
	ctx, cancel := context.WithTimeout(ctx, judgingTime)
	defer cancel()
	n := notesOf(text, call.Now)
	n.remarks = byOwner(n.remarks)
	m, judged, seen := minutes{Title: n.title, Day: n.day, Names: n.names}, 0, map[string]bool{}
	for i := range n.remarks {
		p, doubtful := n.pointAt(i, call.Name)
		if doubtful {
			verdict := ""
			if judged++; judged <= maxJudged {
				verdict = judge(ctx, call.Model, n.doubtAt(i, p))
			}
			switch verdict {
			case "":
				m.Unjudged++
				continue
			case "task":
				p.Kind = action
			case "decision":
				p.Kind = decision
			case "open":
			default:
				continue
			}
		}
		switch p.Kind {
		case action:
			n.setDue(&p)
		case decision:
			p.Text, p.Owner = tidy(filler.ReplaceAllString(n.remarks[i].text, "")), ""
		default:
		}
		p.Text = capital(words.Clip(p.Text, maxPoint))
		if key := p.Owner + "\n" + strings.ToLower(p.Text); p.Kind != "" && p.Text != "" && !seen[key] && len(m.Points) < maxPoints {
			m.Points, seen[key] = append(m.Points, p), true
		}
	}
	return m
}

// byOwner cuts a sentence that gives several people something to do.
func byOwner(remarks []remark) []remark {
	var all []remark
	for _, r := range remarks {
		text, start := r.text, 0
		for _, m := range nextOwner.FindAllStringSubmatchIndex(text, -1) {
			next := max(m[2], m[4])
			if first := text[start:m[0]]; !notAName.MatchString(text[next:]) && len(words.Terms(filler.ReplaceAllString(first, ""))) > 2 {
				all, start = append(all, remark{r.speaker, first, r.kind}), next
			}
		}
		all = append(all, remark{r.speaker, text[start:], r.kind})
	}
	return all
}

// groups returns the groups that took part in a match.
func groups(re *lazy.Regexp, text string) []string {
	m := re.FindStringSubmatch(text)
	if m == nil {
		return nil
	}
	return slices.DeleteFunc(m[1:], func(group string) bool { return group == "" })
}

// owned returns the action in a sentence that says who does it.
func (n notes) owned(text string, forms ...*lazy.Regexp) (point, bool) {
	for _, form := range forms {
		g := groups(form, text)
		switch {
		case g == nil || notAName.MatchString(g[0]):
		case form == ownerTag:
			return point{Kind: action, Owner: strings.TrimPrefix(g[0], "@"), Text: joined(" ", without(text, ownerTag), strings.Join(g[1:], ""))}, true
		case !stateVerb.MatchString(g[1]):
			return point{Kind: action, Owner: strings.TrimPrefix(g[0], "@"), Text: g[1]}, true
		}
	}
	return point{}, false
}

// reply returns the next remark by another speaker, if it comes soon.
func (n notes) reply(i int) remark {
	const soon = 4
	for _, r := range n.remarks[i+1 : min(i+soon, len(n.remarks))] {
		if r.speaker != n.remarks[i].speaker {
			return r
		}
	}
	return remark{}
}

// pointAt returns what a remark is, if anything, and reports whether that is in doubt.
func (n notes) pointAt(i int, writer string) (point, bool) {
	r := n.remarks[i]
	whole := filler.ReplaceAllString(r.text, "")
	text, asks := tidy(whole), strings.HasSuffix(whole, "?") || strings.HasSuffix(whole, "？")
	promise, reply := groups(promised, text), n.reply(i)
	if tableHead.MatchString(text) {
		return point{}, false
	}
	switch r.kind {
	case decision:
		return point{Kind: decision}, false
	case question:
		return point{Kind: question, Text: whole}, false
	case action:
		if p, ok := n.owned(text, assigned, requested, ownerTag, leadName); ok {
			return p, false
		}
		if promise != nil {
			return point{Kind: action, Owner: cmp.Or(r.speaker, writer), Text: promise[0]}, false
		}
		return n.byName(text, r.speaker), false
	default:
	}
	if len(words.Terms(text)) < 3 || smallTalk.MatchString(text) && !decided.MatchString(text) && !n.hasDay(text) {
		return point{}, false
	}
	if p, ok := n.owned(text, requested); ok {
		if reply.speaker == p.Owner && declined.MatchString(reply.text) {
			return point{}, false
		}
		if reply.speaker == p.Owner && !n.hasDay(p.Text) {
			p.Due = n.dueIn(reply.text)
		}
		return p, false
	}
	p, isOwned := n.owned(text, assigned, leadName)
	switch {
	case undecided.MatchString(text):
		return point{Kind: question, Text: strings.TrimRight(whole, ".。;；")}, false
	case asks && (unsure.MatchString(reply.text) || reply.text == "" && (r.speaker != "" || !n.answered(i))):
		return point{Kind: question, Text: whole}, false
	case asks && (r.speaker == "" || assent.MatchString(reply.text) || declined.MatchString(reply.text) || promised.MatchString(reply.text)):
		return point{}, false
	case asks:
		return point{Kind: question, Text: whole}, true
	case hedged.MatchString(text) && !decided.MatchString(text):
		return point{}, false
	case promise != nil && !stateVerb.MatchString(promise[0]):
		return n.promiseAt(i, cmp.Or(r.speaker, writer), promise[0]), false
	case isOwned && (!decided.MatchString(text) || !words.HasHan(text)):
		// "Pricing will change" is worded like "Kim will call".
		return p, !words.HasHan(p.Owner) && !slices.Contains(n.names, p.Owner) && len(n.names) > 0 && !n.hasDay(text)
	case decided.MatchString(text):
		return point{Kind: decision}, false
	}
	if p = n.byName(text, ""); proposed.MatchString(text) || p.Owner != "" && n.hasDay(text) {
		return p, true
	}
	return point{}, false
}

// answered reports a question in written notes that the next words answer.
func (n notes) answered(i int) bool {
	return i+1 < len(n.remarks) && (assent.MatchString(n.remarks[i+1].text) || declined.MatchString(n.remarks[i+1].text))
}

// promiseAt returns a speaker's own action. "I'll do it" is about what was said before, unless that was asked of them by name.
func (n notes) promiseAt(i int, owner, text string) point {
	p := point{Kind: action, Owner: owner, Text: text}
	bare := p
	if n.setDue(&bare); !pointer.MatchString(bare.Text) {
		return p
	}
	for j := i - 1; j >= max(i-3, 0); j-- {
		earlier := tidy(filler.ReplaceAllString(n.remarks[j].text, ""))
		if _, asked := n.owned(earlier, requested); asked {
			break
		}
		if n.remarks[j].speaker != n.remarks[i].speaker {
			bare.Text = without(earlier, whoCan)
			return bare
		}
	}
	return point{}
}

var whoCan = pattern(`^(?:who (?:can|will|wants to)|can (?:someone|somebody|anyone)|(?:someone|somebody|we) (?:needs? to|should|has to|have to))\b`, `^(?:谁|有没有人|有人)(?:来|能|可以|去|负责)?`)

// byName returns an action whose owner is the speaker, or else a known name that it begins with or has as a table's cell.
func (n notes) byName(text, speaker string) point {
	for _, name := range n.names {
		if rest, found := strings.CutPrefix(text, name); found && speaker == "" && (words.HasHan(name) || strings.HasPrefix(rest, " ")) {
			return point{Kind: action, Owner: name, Text: tidy(rest)}
		}
		if cell := "| " + name + " |"; strings.Contains(text+" |", cell) {
			return point{Kind: action, Owner: name, Text: strings.Replace(text+" |", cell, "", 1)}
		}
	}
	return point{Kind: action, Owner: speaker, Text: text}
}

func (n notes) hasDay(text string) bool { return !n.dueIn(text).IsZero() }

func (n notes) dueIn(text string) time.Time {
	p := point{Text: text}
	n.setDue(&p)
	return p.Due
}

// setDue reads an action's deadline, or else its last day, and takes that out of its words where it stands apart.
func (n notes) setDue(p *point) {
	p.Text = tidy(p.Text)
	phrase := ""
	for _, span := range when.Find(p.Text, n.day) {
		// A time to be ahead of is no time for a reminder, but it is a deadline.
		ahead := strings.TrimSpace(before.ReplaceAllString(span.Text, ""))
		r, err := when.Parse(ahead, n.day)
		if err != nil || span.Unclear && ahead == span.Text || r.Repeat != "" || !r.HasDate && !r.HasClock || r.Time.Before(clock.Midnight(n.day)) || deadline.MatchString(phrase) {
			continue
		}
		after := strings.TrimLeft(p.Text[span.End:], marks+")）|")
		if strings.HasPrefix(after, "的") || strings.HasSuffix(span.Text, "'s") || strings.HasSuffix(span.Text, "’s") {
			continue // the day of something else
		}
		if p.Due, p.HasClock, phrase = r.Time, r.HasClock, ""; r.End.Sub(r.Time) > 25*time.Hour {
			p.Due = r.End.AddDate(0, 0, -1)
		} else if deadline.MatchString(span.Text) || span.Start == 0 || words.HasHan(span.Text) || after == "" && !strings.HasPrefix(span.Text, "for ") {
			phrase = span.Text
		}
	}
	if phrase != "" {
		p.Text = cutOut(p.Text, phrase)
	}
	p.Text = without(tidy(p.Text), leftover, leftover)
}

func (n notes) doubtAt(i int, p point) tools.Question {
	if p.Kind == question {
		return tools.Question{
			Instruction: "A question from a work chat, and the next message. Is the question answered, still open, or small talk?",
			Examples: [][2]string{
				{"Q: Which room is it in?\nNext: The big one upstairs.", "answered"}, {"Q: Does legal need to see this?\nNext: I pushed the new build.", "open"},
				{"Q: Seen any good films?\nNext: Not lately.", "small talk"}, {"Q: 现在库存多少？\nNext: 还有三百件。", "answered"},
			},
			Text: "Q: " + words.Clip(p.Text, maxPoint) + "\nNext: " + words.Clip(n.reply(i).text, maxPoint), Choices: []string{"answered", "open", "small talk"},
		}
	}
	return tools.Question{
		Instruction: "A line from a meeting. Is it a task that somebody must do, a decision that was made, or other talk?",
		Examples: [][2]string{
			{"We need to renew the licence", "task"}, {"We are all a bit tired", "other"}, {"Let's keep the old logo", "decision"},
			{"我们这个月挺忙的", "other"}, {"年会改到一月", "decision"}, {"需要更新报价单", "task"},
		},
		Text: words.Clip(n.remarks[i].text, maxPoint), Choices: []string{"task", "decision", "other"},
	}
}

// people returns those who were there, and those who have something to do.
func (m minutes) people() []string {
	all := slices.Clone(m.Names)
	for _, p := range m.Points {
		for _, owner := range namesIn(p.Owner) {
			if !slices.Contains(all, owner) {
				all = append(all, owner)
			}
		}
	}
	return all
}
