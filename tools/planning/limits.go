package planning

import (
	"strconv"
	"strings"
	"time"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/numeral"
)

// limit is a time that nothing new may take: some hours of every day, or of one.
type limit struct {
	Day  time.Time     `json:"day,omitzero"`
	From time.Duration `json:"from"`
	To   time.Duration `json:"to"`
}

const wholeDay = 24 * time.Hour

var (
	bound = pattern(`\b(before|by|until|till|til|earlier than|after|past|from|later than|(?:start|begin|finish|end|home|back|done)\w*(?: at| around)?)\s+(noon|midday|\d{1,2}|seven|eight|nine|ten|eleven|six|five)(?:[:.](\d\d))?\s*([ap]\.?m)?\b`,
		`(早上|上午|中午|下午|傍晚|晚上|晚|早)?([\d一二两三四五六七八九十]{1,3})(?:点钟?(半|\d\d)?|:(\d\d))[之以]?(前|后|再|才|开始|出门|起床?|回|到家|结束)`)
	negated  = pattern(`\b(?:no|not|nothing|never|none|don['’]?t|can['’]?t|won['’]?t|avoid|busy|sleep\w*|asleep|bed|work\w*)\b`, `不|别|没空|睡|有事`)
	upTo     = pattern(`^(?:before|by|until|till|til|earlier|finish|end|home|back|done|前|回|到家|结束)`)
	lieIn    = pattern(`\b(?:sleep in|sleeping in|lie[- ]in|late start|no early|nothing (?:too )?early|not too early)\b`, `懒觉|自然醒|[别不]要?太早|不想早起`)
	keepFree = pattern(`\b(?:free|clear|empty|off|nothing|busy|working|no plans)\b`, `[不别]要?安排|[不别]要?排|空着|空出|留空|留白|没空|有事|加班|上班`)
)

// limitsOf reads "nothing before 10", "home by six on Sunday" or "keep Saturday evening free".
func limitsOf(clause string, w wishes, now time.Time) []limit {
	var limits []limit
	day, named := w.within(timingOf(bound.ReplaceAllString(clause, " "), now).phrase, now)
	var only time.Time
	if named && day.HasDate && day.End.Sub(day.Time) <= wholeDay+time.Hour {
		only = clock.Midnight(day.Time)
	}
	for _, m := range bound.FindAllStringSubmatch(clause, -1) {
		ends := upTo.MatchString(m[1]+m[9]) != negated.MatchString(clause)
		clock, ok := clockOf(m[2]+m[6], m[3]+m[7]+m[8], strings.ToLower(m[4]+m[5]), ends)
		switch {
		case !ok:
		case ends:
			limits = append(limits, limit{only, clock, wholeDay})
		default:
			limits = append(limits, limit{only, 0, clock})
		}
	}
	switch {
	case len(limits) > 0:
	case lieIn.MatchString(clause):
		limits = append(limits, limit{only, 0, 11 * time.Hour})
	case named && keepFree.MatchString(clause) && !planWords.MatchString(keepFree.ReplaceAllString(clause, "")) && day.End.Sub(day.Time) <= wholeDay+time.Hour && !day.End.IsZero():
		start := clock.Midnight(day.Time)
		limits = append(limits, limit{only, day.Time.Sub(start), day.End.Sub(start)})
	}
	return limits
}

// clockOf reads an hour. A bare one is in the evening where it ends a day, and in the daytime where it starts one.
func clockOf(hour, minute, half string, ends bool) (time.Duration, bool) {
	const noon, earliestStart = 12, 6
	n := int64(noon)
	if number, _ := numeral.Read(strings.ToLower(hour)); number != nil {
		n = number.Num().Int64()
	}
	minutes, _ := strconv.Atoi(strings.Replace(minute, "半", "30", 1))
	morning := strings.HasPrefix(half, "a") || strings.HasPrefix(half, "早") || half == "上午" || half == "中午" && n > earliestStart
	if n < noon && !morning && (half != "" || ends || n < earliestStart) {
		n += noon
	}
	return time.Duration(n)*time.Hour + time.Duration(minutes)*time.Minute, n <= 24 && minutes < 60
}
