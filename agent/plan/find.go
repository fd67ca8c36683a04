package plan

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// finding is what code alone finds in a text for one tool: its times, addresses and links.
type finding struct {
	// calls has one entry, or one for each of several listed times.
	calls []values
	// rest is the text without what was found.
	rest string
	// unclear names an argument that is there, but cannot be read.
	unclear string
}

// isFree reports an argument that code cannot recognise by its form.
func isFree(p tools.Param) bool {
	return !slices.Contains([]tools.Kind{tools.Time, tools.Address, tools.Link, tools.Message, tools.Attachment, tools.ID}, p.Kind)
}

func find(spec tools.Spec, text string, c tools.Caller) finding {
	f, now := finding{calls: []values{{}}}, c.Now
	var used []words.Span
	var kinds []tools.Kind
	for _, param := range spec.Params {
		if isFree(param) || slices.Contains(kinds, param.Kind) {
			continue
		}
		kinds = append(kinds, param.Kind)
		var spans []words.Span
		switch param.Kind {
		case tools.Address:
			spans = firstList(text, words.Addresses(text))
			f.set(param, texts(spans), ", ")
			spans = cover(text, spans)
		case tools.Link:
			// The name of a file looks like that of a site.
			spans = slices.DeleteFunc(words.Links(text), func(s words.Span) bool {
				return slices.ContainsFunc(c.Files, func(file tools.File) bool { return strings.EqualFold(file.Name, s.Text) })
			})
			if !param.List && len(spans) > 1 {
				spans = spans[:1]
			}
			f.set(param, texts(spans), "")
		case tools.Message:
			f.set(param, []string{text}, "")
		case tools.Attachment:
			spans = f.setFiles(param, text, c, hasKind(spec, tools.Link) && len(words.Links(text)) > 0)
		case tools.Time:
			spans = f.setTime(param, text, now)
		default:
		}
		used = append(used, spans...)
	}
	f.rest = cut(text, used)
	return f
}

func (f *finding) set(param tools.Param, found []string, joint string) {
	for _, call := range f.calls {
		switch {
		case len(found) == 0:
		case param.List:
			call[param.Name] = found
		default:
			call[param.Name] = strings.Join(found, joint)
		}
	}
}

// setFiles takes the files that a text names, or else all. Those of an earlier message yield to links in this one.
func (f *finding) setFiles(param tools.Param, text string, c tools.Caller, hasLinks bool) []words.Span {
	var names []string
	var spans []words.Span
	for _, file := range c.Files {
		if span, ok := words.Locate(text, file.Name); ok {
			names, spans = append(names, file.Name), append(spans, span)
		}
	}
	if len(names) == 0 && (!c.FilesAreOld || !hasLinks) {
		names = fileNames(c.Files)
	}
	if param.List {
		f.set(param, names, "")
	} else if len(names) > 0 {
		f.calls = multiply(f.calls, param.Name, names)
	}
	return spans
}

func fileNames(files []tools.File) []string {
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = file.Name
	}
	return names
}

// setTime picks the phrase that says when, and returns the spans that it used.
func (f *finding) setTime(param tools.Param, text string, now time.Time) []words.Span {
	all := when.Find(text, now)
	// "The meeting is at 3, remind me 15 minutes before."
	if at := leadTime.FindStringIndex(text); at != nil {
		lead := words.Span{Text: text[at[0]:at[1]], Start: at[0], End: at[1]}
		for _, span := range all {
			if _, err := when.Parse(span.Text+" "+lead.Text, now); err == nil && !span.Overlaps(lead) && !span.Unclear {
				f.set(param, []string{span.Text, lead.Text}, " ")
				return []words.Span{span.Span, lead}
			}
		}
	}
	if phrase, used := meantTime(text, all, now); phrase != "" {
		f.set(param, []string{phrase}, "")
		return used
	}
	acting := slices.DeleteFunc(slices.Clone(all), func(s when.Span) bool {
		return determiner.MatchString(text[max(0, s.Start-10):s.Start]) || strings.HasPrefix(text[s.End:], "的")
	})
	if len(acting) == 0 {
		acting = all
	}
	if len(acting) == 0 {
		return nil
	}
	if acting[0].Unclear {
		f.unclear = param.Name
		return []words.Span{acting[0].Span}
	}
	var spans []words.Span
	for _, span := range acting {
		if !span.Unclear {
			spans = append(spans, span.Span)
		}
	}
	if listed := firstList(text, spans); len(listed) > 1 {
		f.calls = multiply(f.calls, param.Name, shareDay(texts(listed), now))
		return cover(text, listed)
	}
	// A day and a clock may stand apart: "tomorrow, wake me at 7".
	first, _ := when.Parse(spans[0].Text, now)
	for _, later := range spans[1:] {
		second, _ := when.Parse(later.Text, now)
		clockFollows := !first.HasClock && second.HasClock && !second.HasDate
		dayFollows := first.HasClock && !first.HasDate && !second.HasClock && !strings.HasPrefix(strings.ToLower(later.Text), "for ")
		if _, err := when.Parse(spans[0].Text+" "+later.Text, now); err == nil && (clockFollows || dayFollows) {
			f.set(param, []string{spans[0].Text, later.Text}, " ")
			return []words.Span{spans[0], later}
		}
	}
	f.set(param, []string{spans[0].Text}, "")
	return spans[:1]
}

// shareDay gives the first phrase's day to later ones that have only a clock: "Friday at 9 and at 4".
func shareDay(phrases []string, now time.Time) []string {
	first, _ := when.Parse(phrases[0], now)
	for i, phrase := range phrases[1:] {
		if later, _ := when.Parse(phrase, now); first.HasDate && first.Repeat == "" && later.HasClock && !later.HasDate {
			phrases[i+1] = first.Time.Format(time.DateOnly) + " " + phrase
		}
	}
	return phrases
}

// firstList returns the first span and those that follow it as a list.
func firstList(text string, spans []words.Span) []words.Span {
	for i := 1; i < len(spans); i++ {
		if !onlyJoint.MatchString(text[spans[i-1].End:spans[i].Start]) {
			return spans[:i]
		}
	}
	return spans
}

// cover returns one span from the first to the last.
func cover(text string, spans []words.Span) []words.Span {
	if len(spans) == 0 {
		return nil
	}
	start, end := spans[0].Start, spans[len(spans)-1].End
	return []words.Span{{Text: text[start:end], Start: start, End: end}}
}

func texts(spans []words.Span) []string {
	found := make([]string, len(spans))
	for i, span := range spans {
		found[i] = span.Text
	}
	return found
}

// cut removes spans from a text, and leaves a space only between words that need one.
func cut(text string, spans []words.Span) string {
	slices.SortFunc(spans, func(a, b words.Span) int { return cmp.Compare(b.Start, a.Start) })
	limit := len(text)
	for _, span := range spans {
		if span.End > limit {
			continue
		}
		before, after := strings.TrimRight(text[:span.Start], " "), strings.TrimLeft(text[span.End:], " ")
		if before != "" && after != "" && before[len(before)-1] < 0x80 && after[0] < 0x80 && !strings.ContainsRune(marks, rune(after[0])) {
			before += " "
		}
		text, limit = before+after, min(span.Start, len(before))
	}
	return strings.TrimSpace(text)
}

// multiply returns a copy of each call for each value of one argument.
func multiply(calls []values, name string, each []string) []values {
	var more []values
	for _, call := range calls {
		for _, value := range each {
			more = append(more, merge(call, values{name: value}))
		}
	}
	return more
}

// merge returns the arguments of base with those of over in their place.
func merge(base, over values) values {
	merged := values{}
	for _, from := range []values{base, over} {
		for name, value := range from {
			merged[name] = value
		}
	}
	return merged
}
