package planning

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/document"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/agenda"
)

const (
	// maxNotes is in characters: the transcript of a meeting of some hours.
	maxNotes = 300_000
	// shownPoints keeps each of a card's lists to a screen. The mail has them all.
	shownPoints = 12
	// leastNotes is the fewest words that can be notes.
	leastNotes = 5
)

var (
	// outcomes names what is wanted of notes, and aboutNotes any request about them.
	outcomes = pattern(`\baction (?:items?|points?|list)\b|\b(?:actions|to-?dos|next steps|follow-?ups|takeaways|minutes from)\b|\bwho(?:['’]s| is)? (?:owes|does|doing|has to do|needs to do|owns) what\b`,
		`待办|行动项|纪要|分工|谁(?:负责|该?做|要做|干)(?:什么|啥)`)
	aboutNotes = pattern(outcomes.String(), `\b(?:notes|minutes|transcript|recap|tl;?dr|summari[sz]e|sum up|write up|decisions|thread)\b`, `会议记录|笔记|整理|总结|提取|梳理|聊天记录`)
	ordering   = pattern(`^(?:tl;?dr|summari[sz]e|sum up|recap|pull|extract|turn|list|write up|give me|what are|who\b|(?:e-?mail|mail|send) (?:this|these|it|the (?:action|notes|minutes|summary)))`, `^(?:把|以上|上面|整理|总结|提取|梳理|列|发给)`)
	onlyRecap  = pattern(`\btl;?dr\b|\bwho owes what\b|\bcatch me up\b|\bjust\b|\bonly\b`, `太长不看|就行|就好|只要`)
	firstColon = pattern(`:\s|：`)
)

// apart tells a request from the notes that are pasted before or after it.
func apart(message string) (request, notes string) {
	lines := strings.Split(strings.TrimSpace(message), "\n")
	head, last := lines[0], len(lines)-1
	if last > 0 && ordering.MatchString(without(lines[last], polite)) && (aboutNotes.MatchString(lines[last]) || mailing.MatchString(lines[last])) {
		request, lines = lines[last], lines[:last]
	}
	inline := ""
	if colon := firstColon.FindStringIndex(head); colon != nil {
		head, inline = head[:colon[0]], head[colon[1]:]
	}
	_, isHeading := headingOf(head)
	switch asks := aboutNotes.MatchString(head) || mailing.MatchString(head); {
	case len(lines) == 1 && inline == "" && request == "":
		return head, ""
	case asks && (request == "" || !isHeading) && !title.MatchString(head):
		lines[0], request = inline, joined(". ", head, request)
	}
	return words.Clip(request, maxRequest), strings.TrimSpace(strings.Join(lines, "\n"))
}

type notesArgs struct {
	Request string `json:"request,omitempty" kind:"id"`
	File    string `json:"file,omitempty" kind:"id"`
	Notes   string `json:"notes,omitempty" kind:"text" help:"the notes"`
}

type notesSource struct {
	notesArgs
	// Outside reports notes that the person did not type.
	Outside bool `json:"outside,omitempty"`
}

func (o Options) notesTool() tools.Tool {
	return tools.New(tools.Definition[notesArgs, notesSource]{
		Spec:    hidden("read_notes", "Find the decisions, actions and open questions in a meeting's notes."),
		Prepare: findNotes,
		Run: func(ctx context.Context, call tools.Call, s notesSource) (tools.Result, error) {
			text, err := s.text(ctx, call)
			if err != nil {
				return tools.Result{}, err
			}
			return o.notesResult(call.Caller, s, minutesOf(ctx, call, text)), nil
		},
	})
}

func findNotes(_ context.Context, call tools.Call, a notesArgs) (notesSource, error) {
	request, pasted := apart(a.Request)
	s := notesSource{notesArgs: notesArgs{Request: request}}
	switch {
	case a.Notes != "":
		s.Notes = a.Notes
	case len(words.Terms(pasted)) >= leastNotes:
		s.Notes = pasted
	case call.Quote != "" && (a.File == "" || call.FilesAreOld):
		s.Notes, s.Outside = call.Quote, true
	case a.File != "":
		s.File, s.Outside = a.File, true
	default:
		return s, &tools.Error{Code: tools.Missing, Param: "notes", Hint: "ask for the notes"}
	}
	return s, nil
}

func (s notesSource) text(ctx context.Context, call tools.Call) (string, error) {
	text := s.Notes
	if s.File != "" {
		i := slices.IndexFunc(call.Files, func(f tools.File) bool { return f.Name == s.File })
		if i < 0 {
			return "", &tools.Error{Code: tools.Failed, Text: call.Lang.T("read_notes.no_file", "Name", s.File), Hint: "no such attachment"}
		}
		parts, err := document.Read(ctx, call.Files[i].Path)
		if cause, known := call.Lang.Explain(err); known {
			return "", &tools.Error{Code: tools.Failed, Text: call.Lang.T("read_notes.unread", "Name", s.File, "Cause", cause), Hint: "the file cannot be read", Err: err}
		} else if err != nil {
			return "", err
		}
		var lines []string
		for _, part := range parts {
			if part.Heading != "" {
				lines = append(lines, "# "+part.Heading)
			}
			lines = append(lines, part.Text)
		}
		text = strings.Join(lines, "\n")
	}
	if utf8.RuneCountInString(text) > maxNotes {
		return "", &tools.Error{Code: tools.Failed, Text: call.Lang.T("read_notes.too_long", "Limit", maxNotes), Hint: "the notes are too long"}
	}
	return text, nil
}

func (o Options) notesResult(c tools.Caller, s notesSource, m minutes) tools.Result {
	wish, body := mailWishOf(s.Request), m.write(c, len(m.Points), true)
	others := slices.DeleteFunc(m.people(), func(name string) bool { return isCaller(c, name) })
	if wish.toAll {
		wish.to = append(wish.to, others...)
	}
	unasked := !wish.refused && c.Private && o.CanMail(c) && !onlyRecap.MatchString(s.Request)
	result := tools.Result{Card: cmp.Or(m.write(c, shownPoints, false), c.Lang.T("read_notes.nothing")), Outside: s.Outside}
	if m.Unjudged > 0 {
		result.Card += "\n\n" + c.Lang.T("read_notes.unjudged", "Count", m.Unjudged)
	}
	result.Data = tools.JSON(map[string]any{
		"points": m.Points, "mail": body != "" && (wish.asked || unasked), "to": strings.Join(wish.to, ", "), "others": strings.Join(others, ", "),
		"subject": c.Lang.T("read_notes.subject", "Title", cmp.Or(m.Title, m.Day.Format(time.DateOnly))), "body": body,
	})
	if reminders := m.reminders(c); len(reminders.Texts) > 0 {
		result.Buttons = []tools.Button{{Label: c.Lang.T("read_notes.remind"), Request: tools.Ask(agenda.SetSeveralTool, reminders), Stay: true}}
	}
	return result
}

func isCaller(c tools.Caller, name string) bool {
	first, _, _ := strings.Cut(c.Name, " ")
	return strings.EqualFold(name, first) || strings.EqualFold(name, c.Name)
}

// write lists the points by their kind. A mail may be read on another day, so it never says "tomorrow".
func (m minutes) write(c tools.Caller, limit int, forMail bool) string {
	var blocks []string
	for _, k := range []kind{decision, action, question} {
		var lines []string
		for _, p := range m.Points {
			if p.Kind != k {
				continue
			}
			line, today := p.line(c.Lang), c.Now
			if forMail {
				today = p.Due.AddDate(0, 0, -3)
			}
			if !p.Due.IsZero() {
				describe := when.DescribeDay
				if p.HasClock {
					describe = when.Describe
				}
				line = c.Lang.T("read_notes.due", "Action", line, "When", describe(p.Due, today, c.Lang))
			}
			lines = append(lines, "• "+line)
		}
		if len(lines) > limit {
			lines = append(lines[:limit], c.Lang.T("read_notes.more", "Count", len(lines)-limit))
		}
		if len(lines) > 0 {
			blocks = append(blocks, c.Lang.T("read_notes.heading."+string(k))+"\n"+strings.Join(lines, "\n"))
		}
	}
	return strings.Join(blocks, "\n\n")
}

func (p point) line(lang locales.Lang) string {
	if p.Kind != action {
		return p.Text
	}
	return lang.T("read_notes.action", "Owner", cmp.Or(p.Owner, lang.T("read_notes.nobody")), "Text", p.Text)
}

// reminders come on the morning of an action's day, or an hour before its time. Without either, they come the next morning.
func (m minutes) reminders(c tools.Caller) agenda.Several {
	const morning = 9 * time.Hour
	var all agenda.Several
	for _, p := range m.Points {
		if p.Kind != action || len(all.Texts) == agenda.MaxSeveral {
			continue
		}
		due := at(p.Due, morning)
		if p.HasClock {
			due = p.Due.Add(-time.Hour)
		}
		switch {
		case due.After(c.Now):
		case clock.Midnight(p.Due).Equal(clock.Midnight(c.Now)):
			due = c.Now.Add(15 * time.Minute).Truncate(time.Minute)
		default:
			due = at(c.Now.AddDate(0, 0, 1), morning)
		}
		all.Texts, all.Times = append(all.Texts, p.line(c.Lang)), append(all.Times, due.Format(time.RFC3339))
	}
	return all
}
