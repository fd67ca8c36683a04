package planning

import (
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
)

// kind is what a line of the notes is.
type kind string

const (
	decision kind = "decision"
	action   kind = "action"
	question kind = "question"
	present  kind = "present"
	dated    kind = "date"
	other    kind = "other"
)

// remark is one sentence of the notes, with who said it and what its label or heading says that it is.
type remark struct {
	speaker, text string
	kind          kind
}

var (
	headings = []struct {
		kind kind
		*lazy.Regexp
	}{
		{decision, pattern(`^(?:key )?(?:decisions?(?: made)?|decided|agreed|agreements?|resolutions?|outcomes?)$`, `^(?:会议)?(?:决定|决议|结论|决策|共识)(?:事项)?$`)},
		{action, pattern(`^(?:actions?(?: items?| points?)?|ai|to[- ]?dos?|next steps?|tasks?|follow[- ]?ups?)$`, `^(?:待办|行动项?|任务|分工|下一步|后续)(?:事项|安排|计划|工作|分工)?$`)},
		{question, pattern(`^(?:open(?: questions?| issues?| points?| items?)?|questions?|unresolved|parking lot|tbd)$`, `^(?:待定|未决|遗留|待确认|待讨论|待解决)(?:问题|事项)?$`)},
		{present, pattern(`^(?:attendees|present|participants|attending)$`, `^(?:参会|与会|出席|参加)(?:人员?|者)?$`)},
		{dated, pattern(`^(?:date|when|(?:会议)?(?:日期|时间))$`)},
		{other, pattern(`^(?:agenda|discussion|notes?|updates?|background|misc|aob|fyi|absent|apologies|location|status|context|topic|subject)$`, `^(?:会议)?(?:议程|议题|讨论|背景|备注|其他|地点|主持人?|记录人|缺席|主题|进展)(?:内容)?$`)},
	}
	title     = pattern(`^(?:[\pL\d&/-]+ ){1,4}(?:sync|meeting|stand-?up|review|retro|kick-?off)(?: notes| minutes)?(?:\s*[,(–—-].*\d.*)?$`, `^[^把帮请将整总理提，]{1,14}(?:周会|例会|晨会|评审会|启动会)(?:记录|纪要)?(?:[\s（(].*\d.*)?$`)
	bullet    = lazy.Compile(`^(?:[\s>]*(?:[-*•·▪–]|\d{1,2}[.)]\s|\d{1,2}[、）]|[（(]\d{1,2}[)）]|[一二三四五六七八九十]、)\s*)+`)
	checkbox  = lazy.Compile(`^(?:\[ ?\]|☐)\s*`)
	timestamp = pattern(`^[\[(]?(?:[\d/.-]{6,10},? )?\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]m)?(?:[\])]\s*(?:- )?| - )`, `\s*[\[(]\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]m)?[\])]`)
	labelled  = lazy.Compile(`^([^:：,，。?？]{1,30}?)\s*(?::\s+|:$|：)(.*)$`)
	person    = lazy.Compile(`^@?(?:\p{Han}{1,4}|\p{Latin}[\p{Latin}\d._'’-]*(?: \p{Lu}[\p{Latin}.'’-]*){0,2})$`)
)

func headingOf(text string) (kind, bool) {
	for _, h := range headings {
		if h.MatchString(strings.Trim(text, marks+"#【】[]")) {
			return h.kind, true
		}
	}
	return "", false
}

// notes are a text, cut into remarks.
type notes struct {
	title   string
	day     time.Time
	remarks []remark
	// names are those of the attendees and the speakers.
	names []string
}

func notesOf(text string, now time.Time) notes {
	const maxNames, maxLine = 50, 2000
	n := notes{day: now}
	name := func(names ...string) {
		for _, name := range names {
			if len(n.names) < maxNames && !slices.Contains(n.names, name) {
				n.names = append(n.names, name)
			}
		}
	}
	var section kind
	inList := false
	for line := range strings.Lines(text) {
		// A section that is a list ends where the list does.
		if item := bullet.MatchString(line); strings.TrimSpace(line) != "" {
			if inList && !item && line[0] != ' ' && line[0] != '\t' {
				section = ""
			}
			inList = item
		}
		line = strings.TrimSpace(bullet.ReplaceAllString(strings.ReplaceAll(strings.TrimSpace(line), "**", ""), ""))
		line = timestamp.ReplaceAllString(line, "")
		r := remark{text: line, kind: section}
		m := labelled.FindStringSubmatch(line)
		k, isHeading := headingOf(line)
		switch {
		case line == "":
			if section == present || section == dated {
				section = ""
			}
			continue
		case isHeading:
			section, inList = k, false
			continue
		case n.title == "" && len(n.remarks) == 0 && (line[0] == '#' || title.MatchString(line)):
			n.title = words.Clip(strings.Trim(line, "# "), 80)
			n.setDay(line, now)
			continue
		case line[0] == '#', m != nil && m[2] == "" && !slices.Contains(n.names, m[1]) && section != action:
			section = ""
			continue
		case checkbox.MatchString(line):
			r.text, r.kind = checkbox.ReplaceAllString(line, ""), action
		case m == nil:
		default:
			if k, isLabel := headingOf(m[1]); isLabel {
				r.text, r.kind = m[2], k
			} else if person.MatchString(m[1]) {
				r.speaker, r.text = strings.TrimPrefix(m[1], "@"), m[2]
				name(r.speaker)
			}
		}
		switch r.kind {
		case present:
			if words.HasHan(r.text) {
				r.text = strings.ReplaceAll(r.text, " ", "、")
			}
			name(namesIn(r.text)...)
		case dated:
			n.setDay(r.text, now)
		case decision, action, question:
			r.text = words.Clip(r.text, maxLine)
			n.remarks = append(n.remarks, r)
		default:
			for _, sentence := range sentences(r.text) {
				n.remarks = append(n.remarks, remark{speaker: r.speaker, text: words.Clip(sentence, maxLine)})
			}
		}
	}
	return n
}

// setDay takes the meeting's day, from which "by Friday" counts. One that has no year is the last of its name.
func (n *notes) setDay(text string, now time.Time) {
	const halfYear = 183
	for _, span := range when.Find(text, now) {
		r, err := when.Parse(span.Text, now)
		if err != nil || span.Unclear || !r.HasDate || r.Repeat != "" {
			continue
		}
		if r.Time.After(now.AddDate(0, 0, halfYear)) {
			r.Time = r.Time.AddDate(-1, 0, 0)
		}
		if r.Time.Before(clock.Midnight(now)) {
			n.day = r.Time
		}
		return
	}
}
