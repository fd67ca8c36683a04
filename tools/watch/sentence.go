package watch

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/condition"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// The function words of a conditional request.
var (
	watching = lazy.Compile(`(?i)\b(?:watch|monitor|track|keep (?:an eye|tabs) on)\b|盯|监控|监视|监测|留意`)
	// enquiring marks an "if" that means "whether".
	enquiring = lazy.Compile(`(?i)\b(?:check|see|ask \w+|ask|find out|wonder(?:ing)?)\s+(?:if|when)\b|(?:tell me|let me know) if .*\b(?:will|going to|gonna|need|should)\b|会不会|是否|吗`)
	// selecting marks what follows "tell me" as a condition: "check every hour and tell me what matters".
	selecting = lazy.Compile(`(?i)^(?:what|which|anything)\b|^(?:哪些|有什么|有啥|重要的|要紧的)`)
	noName    = lazy.Compile(`(?:的话|的时候)[,，\s]*$|而且|并且|同时`)
	clauseEnd = lazy.Compile(`(?:[,，]|的话|就|then)\s*$`)
	linking   = lazy.Compile(`(?i)^(?:to|that|about|of)\s+|\s+(?:but|and|please)$`)
)

const trimmed = " \t\n,，、.。:：;；!！"

// sentence is a conditional request, taken apart.
type sentence struct {
	// check says what to look at and what for; message is what to say then; when is the time of the checks.
	check, message, when string
	notifies, supposes   bool
}

func readSentence(text string) sentence {
	var s sentence
	if span, ok := checkTime(text); ok {
		s.when, text = span.Text, text[:span.Start]+" "+text[span.End:]
	}
	notify := condition.OutsideLinks(condition.Notifying, text)
	if s.notifies = notify != nil; !s.notifies {
		s.check, s.supposes = strings.Trim(text, trimmed), condition.OutsideLinks(condition.Supposing, text) != nil
		return s
	}
	before, after := text[:notify[0]], text[notify[1]:]
	s.supposes = condition.OutsideLinks(condition.Supposing, before) != nil || condition.Implied.MatchString(before) || strings.ContainsAny(text[notify[0]:notify[1]], "就才")
	if cue := condition.OutsideLinks(condition.Supposing, after); cue != nil && !s.supposes {
		before, after, s.supposes = before+" "+after[cue[0]:], after[:cue[0]], true
	}
	s.check = strings.Trim(before, trimmed)
	s.message = strings.Trim(linking.ReplaceAllString(strings.Trim(after, trimmed), ""), trimmed)
	if !s.supposes && s.when != "" && s.check != "" && selecting.MatchString(s.message) {
		s.check, s.message, s.supposes = linking.ReplaceAllString(s.check, "")+", "+s.message, "", true
	}
	return s
}

// checkTime returns the phrase that says when to check: a repeat, or a time that stands outside the condition.
// A bare day before the condition is about the condition.
func checkTime(text string) (when.Span, bool) {
	now := time.Now()
	notify, cue := condition.OutsideLinks(condition.Notifying, text), condition.OutsideLinks(condition.Supposing, text)
	for _, span := range when.Find(text, now) {
		reading, err := when.Parse(span.Text, now)
		inMessage := notify != nil && span.Start >= notify[1] && (cue == nil || cue[0] < notify[0] || span.End <= cue[0])
		follows := inMessage && strings.TrimSpace(text[notify[1]:span.Start]) == ""
		precedes := notify != nil && span.End <= notify[0] && strings.TrimSpace(text[span.End:notify[0]]) == "" && clauseEnd.MatchString(text[:span.Start])
		leads := cue != nil && span.End <= cue[0] && reading.HasClock
		if err == nil && (reading.Repeat != "" || follows || precedes || leads || inMessage && reading.HasClock && span.End >= len(strings.TrimRight(text, trimmed))) {
			return span, true
		}
	}
	return when.Span{}, false
}

func extract(message string) json.RawMessage {
	s := readSentence(message)
	if !s.supposes && !s.notifies && s.when == "" && !watching.MatchString(message) {
		return nil
	}
	check := noName.ReplaceAllString(condition.WithoutLimit(s.check), "")
	if cue := condition.OutsideLinks(condition.Supposing, check); cue != nil { // the read's own examples have no "if"
		check = strings.TrimSpace(check[:cue[0]] + check[cue[1]:])
	}
	return tools.JSON(arguments{Check: check, Condition: s.check, Message: s.message, When: s.when})
}

// claims reports a request that has a condition which some tool can check, or that asks to keep checking a link.
// A tool that says nothing of how often to check is asked once, now. Taken for a plain reminder,
// such a request would lose its condition in silence.
func (w service) claims(message string, _ tools.Spec) bool {
	if !condition.Notifying.MatchString(message) && !watching.MatchString(message) {
		return false
	}
	s := readSentence(message)
	if enquiring.MatchString(message) && s.when == "" || enquiring.MatchString(s.message+" if") && s.message != "" {
		return false
	}
	if len(words.Links(s.check)) > 0 {
		return s.notifies && (s.supposes || s.message == "") || condition.OutsideLinks(watching, s.check) != nil
	}
	s.supposes = s.supposes || s.when != "" && s.message == "" && strings.HasSuffix(s.check, "的") // 重要的告诉我
	return s.notifies && s.supposes && slices.ContainsFunc(w.tools.Specs(), func(spec tools.Spec) bool {
		takesLink := slices.ContainsFunc(spec.Params, func(p tools.Param) bool { return p.Kind == tools.Link })
		return !takesLink && spec.Every > 0 && len(spec.Mentioned(s.check)) > 0
	})
}
