package planning

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

const (
	meetingName  = "read_meeting"
	usualMeeting = 30 * time.Minute
	// alone answers "with whom?", and anyDay "which day?".
	alone  = "nobody"
	anyDay = "any"
)

type meetingArgs struct {
	Request string `json:"request,omitempty" kind:"id"`
	With    string `json:"with,omitempty" kind:"address" help:"who is to come"`
	When    string `json:"when,omitempty" kind:"time" help:"the day or days to look in"`
	Length  string `json:"length,omitempty" kind:"piece" help:"how long it is"`
}

type meeting struct {
	Title string `json:"title"`
	With  string `json:"with"`
	// When is the days to look in, and Search the length and the people, as find_slot reads them.
	When   string `json:"when"`
	Search string `json:"search"`
	// At is the meeting's interval, where the request leaves nothing to find.
	At     string `json:"at"`
	Invite string `json:"invite"`
}

var (
	// inviting is the wording that asks for a slot to be booked and the people to be told.
	inviting = pattern(`(?:\b(?:and|then|also)\s+)*\b(?:(?:e-?mail|mail|invite|notify|tell) (?:her|him|them|everyone|everybody|both)\b(?: (?:an?|the) invit\w+)?|send (?:her |him |them |everyone |out )?(?:an? |the )?(?:calendar )?invit\w+(?: out)?|let (?:her|him|them|everyone) know|book it(?: in)?|put it in (?:the|my) calendar)`,
		`(?:并且?|然后|再|顺便)*(?:(?:给[他她]们?|给大家)?[发写]一?[个封下]?(?:会议)?(?:邀请|通知|邮件)(?:给[他她]们?|给大家)?|(?:通知|邀请)(?:一下)?(?:[他她]们?|大家|对方)|[订定]下来|[订定]好|把?邀请发了)`)
	guests = pattern(`\b(?:with|w/|between me and|for me(?:,| and)|invite|get|meet(?: with)?)\s+(.+?)(?:\s(?:about|re|to|at|in|on|for|over|regarding|together|some ?time|when(?:ever)?|that|so|and (?:book|send|put|find))\b|[:;?!(—]|, (?:sort|set|find|book|pick|any|please)\b|\.(?:\s|$)|$)`,
		`(?:[和跟与同]|约上?|叫上|拉上?|召集|邀请)\s*([^，。；个一下]+?)\s*(?:一起|的|开|见|聊|谈|碰|讨论|商量|沟通|通|视频|电话|过一?[下过]|对一?[下对齐]|都|约|找|安排|做|来|参加|[，。；]|$)`)
	agendaWords = pattern(`\b(?:about|regarding|re:?|to (?:discuss|go over|go through|talk about|review|plan))\s+(?:the |our )?(.+?)(?:\s(?:with|some ?time|when(?:ever)?|and)\b|[,;?!]|\.(?:\s|$)|$)`,
		`(?:讨论|商量|聊|谈|过|对|主题是|议题是)(?:一下|一聊|聊|谈|下)?([^，。；一]{2,20}?)(?:的会议?|的事)?(?:[，。；]|$)`)
	occasion = pattern(`\b(?:an?|the|our)\s+((?:[\w-]+ ){0,2}?(?:review|kick-?off|retro(?:spective)?|interview|one-(?:to|on)-one|1:1|workshop|demo|sync|catch-?up|debrief|handover|planning|call|lunch|coffee))\b`,
		`(?:开|安排|约|组织|排)一?[个场次]?的?([^，。；和跟与个的一开约]{1,8}会)`)
	notAGuest = pattern(`^(?:me|us|i|it|an?|the|some|her|him|them|book|send|find|time|\d.*)(?:\s|$)`, `^(?:我|我们|[他她]们?|时间|会议?)$`)
	whenever  = pattern(`\b(?:asap|as soon as|soon(?:est)?|earliest|first (?:free|open|available)|next (?:free|open|available)|whenever|any ?(?:time|day))\b`, `尽快|最近|最早|随便|哪天都|越快`)
	vagueTime = pattern(`\bsome ?time\b|\bat some point\b`, `找一?个?(?:时间|空档|空)|抽个?空`)
)

// timing is what a text says about time: a phrase for when, and a length.
type timing struct {
	phrase, rest string
	length       time.Duration
}

func timingOf(text string, now time.Time) timing {
	t := timing{rest: text}
	for _, span := range when.Find(text, now) {
		r, err := when.Parse(span.Text, now)
		if err != nil || span.Unclear {
			continue
		}
		if t.rest = cutOut(t.rest, span.Text); r.Duration > 0 && (!r.HasClock || !r.End.IsZero()) {
			if t.length = r.Duration; !r.HasDate && !r.HasClock {
				continue
			}
		}
		for _, phrase := range []string{joined(" ", t.phrase, span.Text), joined(" ", span.Text, t.phrase)} {
			if _, err := when.Parse(phrase, now); err == nil {
				t.phrase = phrase
				break
			}
		}
	}
	t.rest = tidy(t.rest)
	return t
}

func (o Options) meetingTool() tools.Tool {
	spec := hidden(meetingName, "Read who a meeting is with, and when and how long it is to be.")
	spec.Known = func(ctx context.Context, c tools.Caller, text string) []string {
		if declines(text) {
			return []string{tidy(text)}
		}
		if known := o.Known(ctx, c, text); len(known) > 0 {
			return known
		}
		// The answer may be names that are not known yet. Their addresses are asked for later.
		if names := namesIn(text); !slices.ContainsFunc(names, func(name string) bool { return !bareName.MatchString(name) }) {
			return names
		}
		return nil
	}
	return tools.New(tools.Definition[meetingArgs, meeting]{Spec: spec, Prepare: o.readMeeting, Run: asData[meeting]})
}

var bareName = pattern(`^(?:` + latinName + `|` + hanName + `)$`)

// guestsIn returns the people whom a request names, with the words that say so.
func (o Options) guestsIn(ctx context.Context, c tools.Caller, text string) (names []string) {
	add := func(name string) {
		has := func(known string) bool {
			return words.HasAny(known, []string{name}) || words.HasAny(name, []string{known})
		}
		if !notAGuest.MatchString(name) && !everyone.MatchString(name) && !isCaller(c, name) && !slices.ContainsFunc(names, has) {
			names = append(names, name)
		}
	}
	for _, address := range words.Addresses(text) {
		names, text = append(names, address.Text), strings.Replace(text, address.Text, ",", 1)
	}
	for _, name := range o.Known(ctx, c, agendaWords.ReplaceAllString(text, " ")) {
		add(name)
	}
	for _, m := range guests.FindAllStringSubmatch(text, -1) {
		for _, name := range namesIn(m[1] + m[2]) {
			add(name)
		}
	}
	return names
}

func (o Options) readMeeting(ctx context.Context, call tools.Call, a meetingArgs) (meeting, error) {
	request := words.Clip(a.Request, maxRequest)
	said := timingOf(request, call.Now)
	rest := vagueTime.ReplaceAllString(noMail.ReplaceAllString(inviting.ReplaceAllString(said.rest, ";"), ";"), "")
	m := meeting{With: cmp.Or(a.With, strings.Join(o.guestsIn(ctx, call.Caller, rest), ", ")), When: cmp.Or(a.When, said.phrase)}
	if g := groups(occasion, rest); g != nil && !slices.Contains([]string{"call", "lunch", "coffee"}, g[0]) {
		m.Title = capital(g[0])
	}
	if g := groups(agendaWords, rest); g != nil {
		m.Title = joined(call.Lang.T("read_meeting.joint"), m.Title, capital(tidy(g[0])))
	}
	ask := func(param string, set func(*meetingArgs, string), answers ...string) error {
		question := &tools.Error{Code: tools.Missing, Param: param, Hint: "ask for it"}
		for _, answer := range answers {
			next := a
			set(&next, answer)
			label := call.Lang.T("read_meeting.choice." + strings.ReplaceAll(answer, " ", "_"))
			question.Choices = append(question.Choices, tools.Button{Label: label, Request: tools.Ask(meetingName, next)})
		}
		return question
	}
	length := cmp.Or(timingOf(a.Length, call.Now).length, timingOf(a.When, call.Now).length, said.length)
	reading, _ := when.Parse(m.When, call.Now)
	if reading.HasClock && reading.End.Sub(reading.Time) <= 2*time.Hour && length == 0 {
		length = max(reading.End.Sub(reading.Time), 0)
	}
	switch {
	case m.With == "":
		return m, ask("with", func(a *meetingArgs, answer string) { a.With = answer }, alone)
	case m.When == "" && !whenever.MatchString(request):
		return m, ask("when", func(a *meetingArgs, answer string) { a.When = answer }, anyDay, "tomorrow", "next week")
	case length == 0 && a.Length == "" && a.When != "":
		// Only a request that was this vague is asked.
		return m, ask("length", func(a *meetingArgs, answer string) { a.Length = answer }, "30 min", "1 hour", "90 min")
	}
	length = cmp.Or(length, usualMeeting)
	if m.Search = fmt.Sprintf("%d minutes", int(length.Minutes())); declines(m.With) {
		m.With = ""
	} else if m.Search += " with " + m.With; o.CanMail(call.Caller) && !noMail.MatchString(request) {
		m.Invite = "yes"
	}
	switch {
	case m.When == anyDay:
		m.When = ""
	case reading.HasClock && (reading.End.IsZero() || reading.End.Sub(reading.Time) == length):
		m.At = interval(reading.Time, reading.Time.Add(length))
	case reading.Duration > 0 && !reading.HasClock && !reading.End.IsZero():
		m.When = interval(reading.Time, reading.End)
	}
	return m, nil
}
