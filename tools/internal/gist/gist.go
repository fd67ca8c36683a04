// Package gist takes the chatter off a request: greetings, apologies, thanks, particles,
// and the words that only ask. What is left is the thing asked about, in the person's words.
package gist

import (
	"slices"
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
)

const (
	marks = " \t\r\n,，、.。:：;；!！?？-–—~～…"
	// maxText is the longest request, in bytes, that is read.
	maxText = 1000
)

var (
	opening = lazy.Compile(`(?i)^(?:(?:hey+|hi|hiya|hello|yo|ok|okay|oh|ugh|um+|hmm+|so|and|also|actually|btw|just|please|pls|plz|kindly|nod|sorry|` +
		`(?:can|could|would|will) (?:you|u|ya)|would you mind|do me a favou?r and|i (?:need|want) (?:you|u) to|i['’]?d like you to)(?:[\s,!]+|$)|` +
		`(?:你好|您好|哈喽|哎呀?|诶|嗯+|哦|唉|对了|那个[，, ]|顺便|不好意思|请问|请你|请|麻烦你?|劳驾|拜托|你?能不能|可不可以|能否|你?(?:能|可以)?帮(?:我|忙)|替我)[\s,，!！]*)+`)
	wishing = lazy.Compile(`^我?(?:想要?|要|需要|打算)(把|将|让你|请你)`)
	closing = lazy.Compile(`(?i)(?:(?:^|[\s,]+)(?:please|pls|plz|thanks?(?: you| u)?(?: so much| a lot| very much)?|thx|ty|cheers|for me|(?:would|will|can|could) (?:you|u|ya)|ok|okay|lol|mate)|` +
		`[\s,，]*(?:谢谢你?|多谢|谢啦|谢了|辛苦了?|麻烦了|[好行]吗|可以吗|好不好|[行好]不|一下下?|[呗啦呀啊哈哦噢嘛呢哟]|\p{So})|[\s.!?。！？~～])+$`)
	// 吧 ends a request, except in the words for a bar.
	suggesting = lazy.Compile(`([^酒网清贴])吧$`)
	// aside is a clause that says nothing about the thing asked for.
	aside = lazy.Compile(`(?i)^(?:(?:good )?(?:morning|afternoon|evening)|there|wait|right|well|hope .*|how are (?:you|u)|to bother (?:you|u)|one more thing|quick one|` +
		`(?:before|in case|or|or else|otherwise|so) i(?:['’]?ll| will| don['’]?t)? forget(?: it| again)?|(?:i )?(?:almost|nearly) forgot|while i (?:think of it|remember)|` +
		`(?:i['’]?m |i['’]?ll |i )?(?:always |keep |gonna |going to |will |probably |definitely )*forget(?:ting)?(?: it| this| otherwise| again)?|(?:it['’]?s|this is) (?:really |very )?important|` +
		`it|th(?:is|at|ese|ose)(?: one)?|them|me|then|in|` +
		`早|早上好|在吗|打扰.?|我?(?:差点儿?|怕|别|免得|省得|不然|要不|老是?|总是?|肯定|容易|又|会|我|给)+忘[了记掉]*|我?记性[不太差好行]+|很重要|到时候?|到点|[这那](?:个|件?事儿?)|[我你它下吗吧了的去都也]|一声)$`)
	clauseEnd = lazy.Compile(`[，。；！？;!?\n]+\s*|[,.]+(?:\s+|$)|\s+[-–—]\s+|\p{Han}([ 　,]+)`)
	hanStart  = lazy.Compile(`^\p{Han}`)
)

// Opened returns a request without the greetings and courtesies that it begins with.
func Opened(text string) string {
	text = opening.ReplaceAllString(strings.TrimSpace(text), "")
	if m := wishing.FindStringSubmatch(text); m != nil {
		text = strings.TrimPrefix(strings.TrimPrefix(m[1], "让你"), "请你") + text[len(m[0]):]
	}
	return text
}

// Bare returns a request without the courtesies and particles at its ends.
func Bare(text string) string {
	return strings.Trim(suggesting.ReplaceAllString(closing.ReplaceAllString(Opened(strings.Trim(text, marks)), ""), "$1"), marks)
}

// Clauses cuts a text at its marks, and at the spaces that stand for them in Chinese.
func Clauses(text string) []words.Span {
	var clauses []words.Span
	start := 0
	add := func(end int) {
		if strings.Trim(text[start:end], marks) != "" {
			clauses = append(clauses, words.Span{Text: text[start:end], Start: start, End: end})
		}
	}
	for _, m := range clauseEnd.FindAllStringSubmatchIndex(text, -1) {
		if m[2] >= 0 && !hanStart.MatchString(text[m[3]:]) {
			continue
		}
		add(max(m[0], m[2]))
		start = m[1]
	}
	add(len(text))
	return clauses
}

// Wording is how one kind of request is put.
type Wording struct {
	// Ask matches the words that ask, wherever they stand.
	Ask *lazy.Regexp
	// Lead matches what leads up to the thing where that comes before the asking, and Tail what trails it anywhere.
	Lead, Tail *lazy.Regexp
	// Brief leaves out the clauses that lead up to the thing, unless they are short enough to be more of a series.
	Brief bool
}

// Find returns what follows the words that ask, or else what precedes them. It reports whether there are such words.
func (w Wording) Find(text string) (thing string, asked bool) {
	if len(text) > maxText {
		return "", false
	}
	at := w.Ask.FindStringIndex(text)
	if at == nil {
		return w.Keep(text), false
	}
	if after := w.telling(text[at[1]:]); len(after) > 0 {
		return w.trimEnd(text[at[1]:][after[0].Start:after[len(after)-1].End]), true
	}
	return w.Keep(text[:at[0]]), true
}

// Keep returns the clauses of a text that say something, without what leads up to that and trails it.
func (w Wording) Keep(text string) string {
	clauses := w.telling(text)
	if len(clauses) == 0 {
		return ""
	}
	first := 0
	if w.Brief {
		const short = 3
		for first = len(clauses) - 1; first > 0 && len(words.Terms(clauses[first-1].Text)) <= short; {
			first--
		}
	}
	return w.trim(text[clauses[first].Start:clauses[len(clauses)-1].End])
}

func (w Wording) telling(text string) []words.Span {
	return slices.DeleteFunc(Clauses(text), func(clause words.Span) bool {
		own := w.trim(w.Ask.ReplaceAllString(clause.Text, ""))
		return own == "" || aside.MatchString(own) || aside.MatchString(Bare(clause.Text))
	})
}

func (w Wording) trim(text string) string {
	return w.trimEnd(Bare(w.Lead.ReplaceAllString(Bare(text), "")))
}

func (w Wording) trimEnd(text string) string {
	for range 2 {
		text = suggesting.ReplaceAllString(closing.ReplaceAllString(text, ""), "$1")
		text = strings.Trim(w.Tail.ReplaceAllString(text, ""), marks)
	}
	return text
}
