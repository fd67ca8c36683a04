package watch

import (
	"slices"
	"strings"

	"github.com/nod/nod/internal/condition"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

var (
	// ticking matches what changes on a page only because time passes.
	ticking = lazy.Compile(`(?i)\b(?:\d+|an?|a few|one) ?(?:s|m|h|d|w|(?:sec|second|min|minute|hr|hour|day|week|month|year)s?) ago\b|\bjust now\b|` +
		`[\d一两二三四五六七八九十几半]+ ?(?:秒钟?|分钟|个?小时|天|周|个月|年)前|刚刚|\d{4}-\d\d-\d\d[T ]\d\d:\d\d\S*|\b\d{1,2}:\d\d:\d\d\b`)
	// A line that says when the page was made is no news as a whole.
	stamp = lazy.Compile(`(?i)^\W*(?:page |last )?(?:updated|modified|generated|refreshed|checked|as of|current time|server time)\b[\w\s:/.,+-]{0,40}$|` +
		`^(?:最后|最近|上次)?(?:更新|刷新|生成|当前)(?:时间|于)[\d\s:：/.年月日时分秒今昨天-]{0,40}$`)
	digit = lazy.Compile(`\d|…`)
)

// steadyLines returns a text's lines without what only tells the time.
func steadyLines(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		line = strings.Join(strings.Fields(ticking.ReplaceAllString(line, "…")), " ")
		if line != "" && (!stamp.MatchString(strings.ReplaceAll(line, "…", "0")) || !digit.MatchString(line)) {
			lines = append(lines, line)
		}
	}
	return lines
}

// difference words a change between two readings, with before and after, or returns "" if the test sees none.
func difference(lang locales.Lang, t condition.Test, last, now tools.Reading) string {
	if last.Text == "" && now.Text == "" {
		if t == condition.Falls && now.Low >= last.Low || t == condition.Rises && now.High <= last.High || now.Low == last.Low && now.High == last.High {
			return ""
		}
		return lang.T("watch.difference", "Before", last.Shown, "After", now.Shown)
	}
	old, fresh := steadyLines(last.Text), steadyLines(now.Text)
	gone, added := missingFrom(fresh, old), missingFrom(old, fresh)
	if len(gone)+len(added) == 0 {
		return ""
	}
	return lang.T("watch.difference", "Before", excerpt(lang, gone), "After", excerpt(lang, added))
}

// missingFrom returns the lines that a text lacks, or has fewer of.
func missingFrom(text, lines []string) []string {
	counts := make(map[string]int, len(text))
	for _, line := range text {
		counts[line]++
	}
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		counts[line]--
		return counts[line] >= 0
	})
}

func excerpt(lang locales.Lang, lines []string) string {
	if len(lines) == 0 {
		return lang.T("watch.nothing")
	}
	return words.Clip(strings.Join(lines[:min(len(lines), 20)], " / "), 300)
}
