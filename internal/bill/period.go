package bill

import (
	"strconv"
	"strings"
	"time"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/numeral"
)

// Period is the days from From up to, but without, To. The zero value is all time.
type Period struct {
	From time.Time `json:"from,omitzero"`
	To   time.Time `json:"to,omitzero"`
}

// IsZero reports all time.
func (p Period) IsZero() bool { return p.To.IsZero() }

// Has reports whether a time falls in the period.
func (p Period) Has(t time.Time) bool { return p.IsZero() || !t.Before(p.From) && t.Before(p.To) }

// IsMonth reports one whole calendar month.
func (p Period) IsMonth() bool { return p.From.Day() == 1 && p.To.Equal(p.From.AddDate(0, 1, 0)) }

// Before returns the period of the same length that ends where this one begins.
func (p Period) Before() Period {
	if p.From.Day() == 1 && p.To.Day() == 1 {
		return Period{p.From.AddDate(p.From.Year()-p.To.Year(), int(p.From.Month()-p.To.Month()), 0), p.From}
	}
	return Period{p.From.Add(-p.To.Sub(p.From)), p.From}
}

func (p Period) overlaps(q Period) bool { return p.From.Before(q.To) && q.From.Before(p.To) }

// with widens a period to hold a time's day.
func (p Period) with(t time.Time) Period {
	day := t.Truncate(24 * time.Hour)
	if p.IsZero() || day.Before(p.From) {
		p.From = day
	}
	if !day.Before(p.To) {
		p.To = day.Add(24 * time.Hour)
	}
	return p
}

func spanOf(entries []*Entry) (p Period) {
	for _, e := range entries {
		p = p.with(e.Time)
	}
	return p
}

// MonthOf returns the calendar month that holds a time.
func MonthOf(t time.Time) Period { return months(t.Year(), int(t.Month()), 1) }

func months(year, month, count int) Period {
	from := time.Date(year, time.Month(month), 1, 0, 0, 0, 0, time.UTC)
	return Period{from, from.AddDate(0, count, 0)}
}

const (
	han        = `[\d一二两三四五六七八九十]{1,3}`
	monthNames = `jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?`
)

// Money is asked about in the past, so these phrases are read backwards from today, unlike those of package when.
var (
	periodPhrase = lazy.Compile(`(?i)` +
		`\b(?P<year>20\d\d)[-/.](?P<month>\d\d?)(?:[-/.](?P<day>\d\d?))?\b|` +
		`(?:(?P<year>20\d\d)\s*年|(?P<rel>[今去前])年)?\s*(?:(?P<month>` + han + `)\s*月份?(?:(?P<day>` + han + `)[日号])?|第?(?P<quarter>[1-4一二三四])季度)|` +
		`\b(?:(?P<day>\d\d?)(?:st|nd|rd|th)? (?:of )?)?(?P<month>` + monthNames + `)\b(?: (?P<day>\d\d?)(?:st|nd|rd|th)?\b)?(?:,? (?P<year>20\d\d)\b| (?:of )?(?P<rel>last|this) year)?|` +
		`\bq(?P<quarter>[1-4])\b(?: (?P<year>20\d\d))?|` +
		`(?:\b(?:last|past) |最近|过去|[近这])(?P<count>` + han + `|two|three|four|six|twelve) ?个?(?P<unit>day|week|month|天|周|星期|月)s?|` +
		`\bthe (?P<unit>month|week) (?P<rel>before last)|\b(?P<rel>last|this|previous|current) (?P<unit>month|week|year|quarter)\b|` +
		`(?P<rel>上上|[上这本当今去前])一?个?(?P<unit>月|周|星期|礼拜|年|季度)|(?P<rel>[今昨前])(?P<unit>天)|\b(?P<rel>today|yesterday)\b|` +
		`(?P<year>20\d\d)年|\b(?:in|for|of|during) (?P<year>20\d\d)\b`)
	beforeMay = lazy.Compile(`(?i)\b(?:in|for|of|than|to|and|vs|with|from|since|about|last|versus)\.? $`)
	rangeMark = lazy.Compile(`(?i)^\s*(?:to|through|thru|until|till|[-–~到至])\s*$`)
	since     = lazy.Compile(`(?i)\bsince $`)
	monthSpan = lazy.Compile(`(^|[^\d月年-])(` + han + `)\s*([-~到至]` + han + `月)`)
	stepsBack = map[string]int{"last": 1, "previous": 1, "上": 1, "去": 1, "昨": 1, "yesterday": 1, "上上": 2, "前": 2, "before last": 2}
)

// Periods returns the periods that a request names, each the most recent past one, and the request without them.
// With ranges, "January to March" is one period.
func Periods(text string, now time.Time, ranges bool) (found []Period, rest string) {
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC)
	text = monthSpan.ReplaceAllString(text, "${1}${2}月${3}")
	end := 0
	for _, m := range periodPhrase.FindAllStringSubmatchIndex(text, 12) {
		part := map[string]string{}
		for i, name := range periodPhrase.SubexpNames() {
			if m[2*i] >= 0 {
				part[name] = strings.ToLower(text[m[2*i]:m[2*i+1]])
			}
		}
		p := periodOf(part, today)
		if p.IsZero() || part[""] == "may" && !beforeMay.MatchString(text[:m[0]]) {
			continue
		}
		if since.MatchString(text[:m[0]]) || strings.HasPrefix(text[m[1]:], "以来") {
			p.To = today.AddDate(0, 0, 1)
		}
		if last := len(found) - 1; last >= 0 && ranges && rangeMark.MatchString(text[end:m[0]]) {
			if found[last].From.After(p.From) {
				found[last].From = found[last].From.AddDate(-1, 0, 0)
			}
			found[last].To = p.To
		} else {
			found, rest = append(found, p), rest+text[end:m[0]]+" "
		}
		end = m[1]
	}
	return found, rest + text[end:]
}

func whole(text string) int {
	if n, err := strconv.Atoi(text); err == nil {
		return n
	}
	if n, size := numeral.Read(text); size > 0 && n != nil && n.IsInt() {
		return int(n.Num().Int64())
	}
	return monthNamed(text)
}

func periodOf(part map[string]string, today time.Time) Period {
	year, back, count := whole(part["year"]), stepsBack[part["rel"]], whole(part["count"])
	tomorrow := today.AddDate(0, 0, 1)
	if part["month"]+part["quarter"] != "" {
		month, length := whole(part["month"]), 1
		if q := whole(part["quarter"]); q > 0 {
			month, length = 3*q-2, 3
		}
		if year == 0 {
			if year = today.Year() - back; part["rel"] == "" && month > int(today.Month()) {
				year--
			}
		}
		p := months(year, month, length)
		if day := whole(part["day"]); day > 0 {
			p = Period{}.with(p.From.AddDate(0, 0, day-1))
		}
		if month < 1 || month > 12 {
			return Period{}
		}
		return p
	}
	switch part["unit"] {
	case "month", "月":
		if count > 0 {
			return Period{tomorrow.AddDate(0, -count, 0), tomorrow}
		}
		return months(today.Year(), int(today.Month())-back, 1)
	case "week", "周", "星期", "礼拜":
		if count > 0 {
			return Period{tomorrow.AddDate(0, 0, -7*count), tomorrow}
		}
		monday := today.AddDate(0, 0, -(int(today.Weekday())+6)%7-7*back)
		return Period{monday, monday.AddDate(0, 0, 7)}
	case "quarter", "季度":
		return months(today.Year(), (int(today.Month())-1)/3*3+1-3*back, 3)
	case "year", "年":
		return months(today.Year()-back, 1, 12)
	}
	switch {
	case year > 0:
		return months(year, 1, 12)
	case count > 0:
		return Period{tomorrow.AddDate(0, 0, -count), tomorrow}
	}
	return Period{}.with(today.AddDate(0, 0, -back))
}
