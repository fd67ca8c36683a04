package routines

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const nameMarks = " \t\n\"'“”‘’「」《》()（）,，、.。:：;；!！?？"

var (
	savingForm = lazy.Compile(`(?i)^\W*(?:\w+\W+){0,4}(?:save|keep|store|turn|make|remember) (?:all )?(?:of )?(?:this|that|it|these|those)(?: \w+){0,2} (?:as |into )?(?:an? |my )?(?:\S+ ){0,3}(?:routine|macro|workflow)\b|(?:存|做|变|设|记)(?:成|为)[^，。]{0,16}(?:例程|流程)`)
	// nameForms find a new routine's name, the surest first: one in quotation marks.
	nameForms = []*lazy.Regexp{
		lazy.Compile(`["“「《]([^"”」》]+)["”」》]`),
		lazy.Compile(`(?i)\b(?:called|named|titled|(?:call|name) (?:it|this|that)|(?:under|with) the name(?: of)?|name is|name:)\s*(.+)`),
		lazy.Compile(`(?:叫做|叫作|叫它|叫|命名为|名为|名字是|名字用|名称是|[取起]名[叫为]?)(.+?)(?:的(?:例程|流程).*)?$`),
		lazy.Compile(`(?i)\b(?:as|into) (?:(?:an?|my|the) )?(?:new )?(?:routine|macro|workflow|shortcut)\b[:,]?(.*)`),
		lazy.Compile(`(?i)\b(?:as|into) (?:(?:an?|my|the) )?(.+?)(?: routine| macro| workflow|$)`),
		lazy.Compile(`[存做变设](?:成|为)(?:一个|个)?(?:新的?)?(?:例程|流程)[：:]?(.*)`),
		lazy.Compile(`存(?:成|为)(?:一个|个)?(.+?)(?:例程|流程|$)`),
	}
	// nameEnd is where a sentence goes on after a name.
	nameEnd = lazy.Compile(`(?i)[,，。;；!！?？]|(?:^|\s)(?:please|pls|thanks|so (?:that|i|we)|for (?:me|us|later|next time)|that i|i can)\b|(?:就行|就好|好了|吧|吗)+[\s.。!！?？]*$`)
)

// givenName returns what a request to save calls the routine, or "".
func givenName(message string) string {
	for i, form := range nameForms {
		if m := form.FindStringSubmatch(message); m != nil && i == 0 {
			return m[1]
		} else if m != nil {
			return strings.Trim(nameEnd.Split(m[1], 2)[0], nameMarks)
		}
	}
	return ""
}

// trimWords takes the given phrases, and marks, off both ends of a text.
func trimWords(text string, phrases []string) string {
	phrases = slices.SortedFunc(slices.Values(phrases), func(a, b string) int { return len(b) - len(a) })
	for {
		text = strings.Trim(text, nameMarks)
		i := slices.IndexFunc(phrases, func(phrase string) bool {
			at, ok := words.Locate(text, phrase)
			return ok && (at.Start == 0 || at.End == len(text))
		})
		if i < 0 {
			return text
		}
		at, _ := words.Locate(text, phrases[i])
		text = text[:at.Start] + text[at.End:]
	}
}

// callsFor reports whether the words around a routine's name ask for it to be run, and returns those that change it.
// A name may be an everyday word, so that takes a word such as "run", or else nothing but changes after the name.
func callsFor(r record.Routine, before, after string, now time.Time) (changes string, ok bool) {
	const fewWords = 4
	frame := slices.Concat(savedWords("run"), savedWords("routine"), savedWords("filler"))
	rest := before + " " + after
	if words.HasAny(rest, savedWords("asks")) || words.HasAny(rest, savedWords("delete")) {
		return "", false
	}
	told := words.HasAny(rest, savedWords("run")) || words.HasAny(rest, savedWords("routine"))
	lead := trimWords(before, frame)
	if asked, unread := readChanges(r, lead, now); unread != "" || !told && lead != "" && asked.Schedule == "" {
		return "", false
	} else if place := asked.Values[paramNames[tools.Name]]; len(place) > 0 && !strings.HasSuffix(strings.Trim(before, nameMarks), "的") && !words.HasAny(lead, savedWords("place")) {
		return "", false // these words are only something else that is said first
	}
	changes = strings.TrimSpace(lead + " " + trimWords(after, frame))
	asked, unread := readChanges(r, changes, now)
	if !told && len(asked.Values[paramNames[tools.Name]]) > 0 && !words.HasAny(after, savedWords("place")) {
		return "", false
	}
	return changes, unread == "" || words.HasAny(before, savedWords("run")) && len(words.Terms(unread)) <= fewWords
}

// give sets the first parameter of a kind that is still unchanged, or adds to a list. It reports false if there is none.
func (p *replay) give(r record.Routine, kind tools.Kind, value string) bool {
	last := -1
	for i, param := range r.Params {
		if param.Kind == kind && len(p.Values[param.Name]) == 0 {
			p.Values[param.Name] = []string{value}
			return true
		} else if param.Kind == kind {
			last = i
		}
	}
	if last < 0 || kind != tools.Address && !r.Params[last].Uses[0].List {
		return false
	}
	p.Values[r.Params[last].Name] = append(p.Values[r.Params[last].Name], value)
	return true
}

// readChanges finds new values for a routine's parameters in a text, and returns the words that it cannot account for.
func readChanges(r record.Routine, text string, now time.Time) (asked replay, unread string) {
	asked = replay{Name: r.Name, Values: map[string][]string{}, Changes: text}
	text = asked.readNamed(r, text)
	take := func(span words.Span, taken bool) {
		if taken {
			text = text[:span.Start] + strings.Repeat(" ", span.End-span.Start) + text[span.End:]
		}
	}
	for _, span := range words.Addresses(text) {
		take(span, asked.give(r, tools.Address, span.Text))
	}
	for _, span := range words.Links(text) {
		take(span, asked.give(r, tools.Link, span.Text))
	}
	for _, span := range when.Find(text, now) {
		if reading, err := when.Parse(span.Text, now); err == nil && !span.Unclear {
			take(span.Span, asked.readTime(r, span.Text, reading, now))
		}
	}
	joints := slices.Concat(savedWords("place"), savedWords("recipient"), savedWords("filler"), savedWords("joint"), savedWords("run"))
	for _, mark := range savedWords("recipient") {
		if at, ok := words.Locate(text, mark); ok {
			if name := trimWords(text[at.End:], joints); isName(name) && asked.give(r, tools.Address, name) {
				text = text[:at.Start]
			}
		}
	}
	if unread = trimWords(words.OneLine(text), joints); isName(unread) && asked.give(r, tools.Name, unread) {
		unread = ""
	}
	return asked, unread
}

// isName reports a few plain words.
func isName(text string) bool {
	const mostWords, mostCharacters = 3, 7
	terms := words.Terms(text)
	return len(terms) > 0 && len(terms) <= mostCharacters && len(strings.Fields(text)) <= mostWords &&
		!strings.ContainsAny(text, "@/:=0123456789") && len(words.Links(text)) == 0 && !words.HasAny(text, savedWords("joint"))
}

// readNamed reads each "name=value", by the names that the receipt shows, and returns what comes before the first.
func (p *replay) readNamed(r record.Routine, text string) string {
	params := map[string]record.Param{}
	var names []string
	for _, param := range r.Params {
		for _, lang := range locales.All() {
			params[paramName(lang, param)], names = param, append(names, regexp.QuoteMeta(paramName(lang, param)))
		}
	}
	if len(names) == 0 {
		return text
	}
	named := regexp.MustCompile(`(?i)(?:^|[\s,，;；])(` + strings.Join(names, "|") + `)\s*(?:[=＝]|改成|改为|换成)`)
	for _, at := range slices.Backward(named.FindAllStringSubmatchIndex(text, -1)) {
		param, value := params[strings.ToLower(text[at[2]:at[3]])], strings.Trim(text[at[1]:], nameMarks)
		if p.Values[param.Name], text = []string{value}, text[:at[0]]; param.Kind == tools.Link {
			p.Values[param.Name] = strings.Fields(strings.ReplaceAll(value, ", ", " "))
		}
	}
	return text
}

// readTime takes a time as a parameter's where the routine has one like it, and otherwise as when to run.
func (p *replay) readTime(r record.Routine, phrase string, reading when.Reading, now time.Time) bool {
	for _, param := range r.Params {
		old, err := when.Parse(param.Default[0], now)
		if param.Kind != tools.Time || err != nil || len(p.Values[param.Name]) > 0 || reading.Repeat != "" || reading.HasClock && !old.HasClock {
			continue
		}
		// "On Friday" keeps the hour that the routine has.
		if revised, err := when.Revise(phrase, old, now); err == nil && old.HasClock && old.Repeat == "" && (!reading.HasClock || !reading.HasDate) {
			phrase = revised.Time.Format("2006-01-02T15:04")
		}
		p.Values[param.Name] = []string{phrase}
		return true
	}
	if p.Schedule != "" {
		return false
	}
	p.Schedule, p.Changes = phrase, strings.Trim(words.OneLine(strings.Replace(p.Changes, phrase, "", 1)), nameMarks)
	return true
}
