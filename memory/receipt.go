package memory

import (
	"strings"
	"time"

	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// Join returns the texts of facts on one line.
func Join(lang locales.Lang, facts []Fact) string {
	texts := make([]string, len(facts))
	for i, fact := range facts {
		texts[i] = fact.Text
	}
	return strings.Join(texts, lang.T("remember.joint"))
}

// Said returns a fact's text, after who said it if that was in a channel.
func (f Fact) Said() string {
	if f.By == "" {
		return f.Text
	}
	return f.By + ": " + f.Text
}

// Receipt words a change for the person.
func (c Change) Receipt(caller tools.Caller) string {
	lang := caller.Lang
	var lines []string
	if len(c.Added) > 0 && caller.Private {
		lines = append(lines, lang.T("remember.done", "Text", Join(lang, c.Added)))
	} else if len(c.Added) > 0 {
		lines = append(lines, lang.T("remember.done_shared", "Text", Join(lang, c.Added)))
	}
	for _, fact := range c.Added {
		if !fact.Until.IsZero() {
			lines = append(lines, lang.T("remember.until", "Day", when.DescribeDay(fact.Until.Add(-time.Second), caller.Now, lang)))
		}
	}
	if len(c.Removed) > 0 {
		lines = append(lines, lang.T("remember.replaced", "Text", Join(lang, c.Removed)))
	}
	return strings.Join(lines, "\n")
}
