package plan

import (
	"slices"
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/numeral"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
)

// Work is what a sub-agent or a plan has come to.
type Work struct {
	// Request is what was asked, and Sources all that tools and earlier steps gave.
	Request, Sources string
	// Prose is the model's own text, if it wrote any. Found reports that a tool gave something.
	Prose string
	Found bool
	Lang  locales.Lang
}

var (
	refusal     = lazy.Compile(`(?i)^\W*(?:sorry|I(?:['’]m| am) (?:sorry|unable|not able)|I (?:can['’]?t|cannot|don['’]t have)|as an AI|抱歉|对不起|我(?:无法|不能)|作为一个)`)
	placeholder = lazy.Compile(`(?i)\[(?:your|insert|name|date|recipient|姓名|日期|你的)[^\]]{0,30}\]`)
	linkEnds    = lazy.Compile(`^(?:https?://)?(?:www\.)?|[/)]+$`)
)

// Review holds some work against its request and its sources, by code. It returns what to tell the model, or "" if nothing is wrong.
func Review(w Work) string {
	lang, hasWords := locales.Detect(w.Prose)
	strange := unsupported(w.Prose, w.Request+"\n"+w.Sources)
	switch {
	case w.Prose == "" && w.Found:
		return ""
	case !hasWords:
		return "There was no result. Give one."
	case machineText.MatchString(w.Prose) && !asksForCode.MatchString(w.Request):
		return "Write plain sentences."
	case len(strange) > 0:
		return "Leave out what the text does not say: " + strings.Join(strange, ", ") + "."
	case (lang != w.Lang || kana.MatchString(w.Prose)) && !namesLanguage.MatchString(w.Request):
		return "Write in " + languageName(w.Lang) + "."
	case refusal.MatchString(w.Prose), placeholder.MatchString(w.Prose), loops(w.Prose), strings.Contains(w.Request, strings.Trim(w.Prose, marks)):
		return "Give the finished result itself, once, from the text."
	case !namesLanguage.MatchString(w.Request) && strays(w.Prose, w.Sources):
		return "Keep to what the text says."
	}
	return ""
}

// unsupported returns the links, addresses and figures in a text that its sources lack. A single digit may be a count.
func unsupported(text, sources string) []string {
	var missing []string
	text, sources = strings.ToLower(text), strings.ToLower(sources)
	for _, find := range []func(string) []words.Span{words.Addresses, words.Links} {
		bare := func(span words.Span) string { return linkEnds.ReplaceAllString(span.Text, "") }
		known := find(sources)
		for _, span := range find(text) {
			host, _, _ := strings.Cut(bare(span), "/")
			if !slices.ContainsFunc(known, func(k words.Span) bool {
				return bare(k) == bare(span) || host == bare(span) && strings.HasPrefix(bare(k), host+"/")
			}) {
				missing = append(missing, span.Text)
			}
			text = strings.Replace(text, span.Text, " ", 1)
		}
	}
	known := numeral.Figures(sources)
	for _, n := range numeral.Figures(text) {
		rounds := func(k string) bool { return k == n || strings.HasPrefix(k, n+".") }
		if len(n) > 1 && !slices.ContainsFunc(known, rounds) && !slices.Contains(missing, n) {
			missing = append(missing, n)
		}
	}
	return missing
}

// loops reports a text in which a sentence comes three times.
func loops(text string) bool {
	seen := map[string]int{}
	for _, s := range sentence.FindAllString(text, -1) {
		if s = strings.TrimSpace(s); len(words.Terms(s)) > 2 {
			if seen[s]++; seen[s] == 3 {
				return true
			}
		}
	}
	return false
}

// strays reports a text of some length that has under a fifth of its words from sources in its own language.
func strays(text, sources string) bool {
	const long = 8
	own, theirs := units(text), units(sources)
	textLang, _ := locales.Detect(text)
	sourceLang, hasSources := locales.Detect(sources)
	shared := slices.DeleteFunc(slices.Clone(own), func(unit string) bool { return !slices.Contains(theirs, unit) })
	return hasSources && textLang == sourceLang && len(own) >= long && len(theirs) >= long && 5*len(shared) < len(own)
}
