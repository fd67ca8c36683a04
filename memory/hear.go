package memory

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/when"
)

const (
	// maxHeard is the longest message that is listened to, in characters. A longer one is mostly pasted.
	maxHeard = 1000
	// maxClause is the longest clause that is taken for a fact.
	maxClause = 200
)

// Statement is one thing to remember.
type Statement struct {
	Text string
	// Source, heard alone, gives the same statement.
	Source string
	Until  time.Time
	// Moves reports that the speaker says where they live, and Place is the city, if they name one.
	Moves bool
	Place string
	// Home reports the city of the person's Profile.
	Home bool
	// Replaces is the text of a fact that this one corrects.
	Replaces string
	// disowned is what the speaker says is not true of them, but of someone else.
	disowned string
}

var (
	quotation = lazy.Compile("(?m)\"[^\"]*\"|“[^”]*”|「[^」]*」|《[^》]*》|`[^`]*`|(?:^|\\s)['‘][^\n]*?\\w['’](?:\\W|$)|^>.*|\\b(?:[A-Z]|Mrs?|Ms|Dr|St)\\.")
	// dictation begins words that are meant for somebody or something else, up to the end of the message.
	dictation = lazy.Compile(`(?im)(?:^|[,.;!?] |\b(?:and|please|you|then|also) )(?:remind (?:me|us)|tell (?:[^m]|m[^e])|e-?mail|mail|text|message|write|reply|draft|send|` +
		`translate|say|proofread|rewrite|rephrase|correct|summari[sz]e|pretend|imagine|role-?play|let \w+ know|forget)\b|\b(?:wrote|writes|says|said|saying):|` +
		`提醒|告诉[^你]|转告|翻译|润色|造句|改写|扮演|假装|回复|邮件|写[一个封首篇句]|[跟和对给][^你，。]{1,6}[说发]|(?:^|[^别])忘[掉记了]|说[:：]`)
	// unreal begins words that the speaker does not assert, up to the end of the sentence.
	unreal = lazy.Compile(`(?i)\b(?:if|unless|suppose|supposing|assuming|whether|wish|maybe|perhaps|said|says|thinks|claims|not that|don['’]?t think|not true)\b|` +
		`如果|假如|假设|要是|万一|也许|可能|以为|听说|[他她们人谁]说|想知道|不是说`)
	fullStop  = lazy.Compile(`[.!?]+(?:\s+|$)|[;\n。！？；]+`)
	clauseEnd = lazy.Compile(`(?i),? (?:but|so|because|although)\b,? ?|,? and (?:now |lately,? )?(I|my)\b|, | [-–—] |—|[，：]|: |,(\p{Han})|\p{Han}( +)\p{Han}|但是|不过|而且`)
	listItem  = lazy.Compile(`(?i)^(?:(?:and|or) )?[\w-]+(?: [\w-]+)?(?: (?:and|or) [\w-]+(?: [\w-]+)?)?$`)
	notItem   = lazy.Compile(`(?i)\b(?:I|im|you|it|they|thanks?|please|any\w*|what\w*|ideas?|suggest|find|recommend|though|honestly|lol)\b`)
	asks      = lazy.Compile(`(?i)^(?:do|does|did|am|is|are|can|could|should|would|will|what|why|how|which|who|where)\b|[吗呢么]$|是不是|来着`)
	fleeting  = lazy.Compile(`(?i)\b(?:today|tonight|tomorrow|right now|at the moment|this (?:morning|afternoon|evening|time)|for now)\b|今[天晚早]|明[天晚早]|这会|暂时|这次|这顿|待会`)
	filler    = lazy.Compile(`(?i)^(?:\W*(?:btw|by the way|fyi|oh|ok|also|and|actually|well|no|now|hi|hey)\b|[\s,，]*(?:对了|另外|还有|其实|顺便说一[下句]|不对))*[\s,，]*`)
	until     = lazy.Compile(`(?i)\b(?:until|till|through) |(?:直到|待到|住到|一直到|出差到)|^我.*到`)
	state     = lazy.Compile(`(?i)^(?:I['’]?m|I am|I['’]ll be) (?:in|at|on|away|off|out|staying|working|travell?ing)\b|^我(?:会|要)?(?:在|休假|请假|出差)`)
	city      = lazy.Compile(`^(\p{Lu}[\pL.'-]+(?: \p{Lu}[\pL.'-]+)*)(?: now| these days| last \w+| recently)?$|^(\p{Han}{2,6}?)了?$`)
	dwelling  = lazy.Compile(`[楼房家区村里边院店]|宿舍|公寓|附近|学校|乡下`)
)

// Hear returns the lasting facts that a message states, and whether it says nothing else.
func Hear(message string, now time.Time) (heard []Statement, only bool) {
	if utf8.RuneCountInString(message) > maxHeard {
		return nil, false
	}
	only = true
	// Marks and wordings are sought in the masked text, whose offsets are the message's.
	masked := quotation.ReplaceAllStringFunc(message, func(q string) string {
		inner := strings.Trim(q, " ,.!?;\n")
		return strings.Replace(q, inner, strings.Repeat("Q", len(inner)), 1)
	})
	if at := dictation.FindStringIndex(masked); at != nil {
		masked, only = masked[:at[0]], false
	}
	start, subject := 0, ""
	for _, end := range append(fullStop.FindAllStringIndex(masked, -1), []int{len(masked), len(masked)}) {
		if end[0] > start {
			question := strings.ContainsAny(masked[end[0]:end[1]], "?？")
			more, all := hearSentence(message[start:end[0]], masked[start:end[0]], question, &subject, now)
			heard, only = append(heard, more...), only && all
		}
		start = end[1]
	}
	return heard, only && len(heard) > 0
}

// hearSentence hears one sentence. subject is what a pronoun stands for, and is kept up to date.
func hearSentence(text, masked string, question bool, subject *string, now time.Time) (heard []Statement, only bool) {
	only = true
	if at := unreal.FindStringIndex(masked); at != nil {
		masked, only = masked[:at[0]], false
	}
	if s, ok := wholeSentence(text, masked); ok && !question {
		return []Statement{s}, only
	}
	spans := clauses(masked)
	for i, span := range spans {
		lead := len(filler.FindString(masked[span[0]:span[1]]))
		clause, plain := strings.TrimSpace(text[span[0]+lead:span[1]]), strings.TrimSpace(masked[span[0]+lead:span[1]])
		if plain == "" {
			continue
		}
		if question && i == len(spans)-1 || asks.MatchString(plain) || utf8.RuneCountInString(clause) > maxClause {
			only = false
			continue
		}
		end := endOf(plain, now)
		c, ok := claimOf(plain)
		if !end.IsZero() && (ok || state.MatchString(plain)) {
			heard = append(heard, Statement{Text: clause, Source: clause, Until: end})
			continue
		}
		if !ok || c.asked || fleeting.MatchString(plain) {
			if only = false; enName.MatchString(plain) {
				*subject = enName.FindStringSubmatch(plain)[1]
			} else if i == len(spans)-1 {
				*subject = ""
			}
			continue
		}
		only = only && c.start == 0
		c.object = strings.TrimSpace(clause[c.objectAt:min(c.objectEnd, len(clause))])
		if *subject != "" && c.kind == taste && (enPronoun.MatchString(c.object) || zhPronoun.MatchString(c.object)) {
			clause, c.object = clause[:c.objectAt]+*subject, *subject
		}
		if enVague.MatchString(c.object) || zhVague.MatchString(c.object) || len(keywords(c.object)) == 0 {
			only = false
			continue
		}
		*subject, clause = c.object, clause[c.start:]
		heard = append(heard, Statement{Text: clause, Source: clause, Moves: c.kind == home && c.who == "", Place: placeOf(c)})
	}
	return heard, only
}

// wholeSentence reads the wordings that span clauses.
func wholeSentence(text, masked string) (Statement, bool) {
	group := func(at []int, n int) string { return text[at[2*n]:at[2*n+1]] }
	for _, form := range slices.Concat(enDisown, zhDisown) {
		at := form.FindStringSubmatchIndex(masked)
		if at == nil {
			continue
		}
		who, rest, self := group(at, 1), group(at, 2), "我"
		if !strings.ContainsFunc(who, isHan) {
			if rest, self = " "+rest, "I"; strings.HasPrefix(rest, " allergic") {
				rest = " is" + rest
			}
		}
		if _, ok := claimOf(self + rest); ok {
			return Statement{Text: who + rest, Source: group(at, 0), disowned: self + rest}, true
		}
	}
	if at := enVerdict.FindStringSubmatchIndex(masked); at != nil && !enVague.MatchString(group(at, 1)) {
		verdict := "I " + group(at, 2) + " " + group(at, 1)
		return Statement{Text: verdict, Source: verdict}, true
	}
	return Statement{}, false
}

// clauses returns where the clauses of a sentence begin and end. The items of a list stay together.
func clauses(sentence string) (spans [][2]int) {
	start, afterComma := 0, false
	add := func(end int) {
		if part := sentence[start:end]; afterComma && listItem.MatchString(part) && !notItem.MatchString(part) && filler.FindString(part) != part {
			spans[len(spans)-1][1] = end
		} else {
			spans = append(spans, [2]int{start, end})
		}
	}
	for _, at := range clauseEnd.FindAllStringSubmatchIndex(sentence, -1) {
		from, to := at[0], at[1]
		if next := max(at[2], at[4]); next >= 0 { // this begins the next clause
			to = next
		} else if at[6] >= 0 { // a space between Chinese characters
			from, to = at[6], at[7]
		}
		add(from)
		start, afterComma = to, sentence[from:to] == ", "
	}
	add(len(sentence))
	return spans
}

// endOf returns the end of a clause such as "in London until Friday". One that ends today is not worth keeping.
func endOf(clause string, now time.Time) time.Time {
	at := until.FindStringIndex(clause)
	if at == nil {
		return time.Time{}
	}
	for _, span := range when.Find(clause[at[1]:], now) {
		reading, err := when.Parse(span.Text, now)
		if err != nil || span.Start > 0 || reading.Repeat != "" || reading.Time.Format(time.DateOnly) <= now.Format(time.DateOnly) || !reading.HasDate {
			continue
		}
		if reading.End.IsZero() {
			return reading.Time
		}
		return reading.End
	}
	return time.Time{}
}

func placeOf(c claim) string {
	name := city.FindStringSubmatch(c.object)
	if c.kind != home || c.who != "" || c.past || c.against || name == nil || dwelling.MatchString(c.object) {
		return ""
	}
	return name[1] + name[2]
}

var (
	speaker = lazy.Compile(`(?i)^\W*(?:I|im|my|we|our)\b|^我`)
	musing  = lazy.Compile(`(?i)[?？]|\bI(?:['’]?m| am| was) (?:\w+ly |just |so |very |a bit )?(?:at|on|in|\w+ing|tired|hungry|bored|busy|late|back|here|home|sick|fine|good|glad|sorry|curious|not sure)\b|` +
		`\bI (?:\w+ly |just )?(?:think|agree|wonder|hope|guess|feel|see|mean|want|need|had|didn['’]?t|appreciate)\b|^我(?:们|人)?(?:现在)?(?:在|正|刚|想|要|觉得|有点|到了|好|饿|累|困)`)
)

// MayLast reports whether a text that Hear makes nothing of could still be a lasting fact of the speaker's.
func MayLast(text string) bool {
	if c, ok := claimOf(text); ok && !c.asked {
		return false // Hear knows this wording, and had its reason
	}
	return speaker.MatchString(text) && !musing.MatchString(text) && !unreal.MatchString(text) && !fleeting.MatchString(text) && !asks.MatchString(text)
}
