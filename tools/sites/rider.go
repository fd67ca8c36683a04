package sites

import (
	"slices"
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/agenda"
)

var clauseStart = lazy.Compile(`(?i)[。；;！!，\n]|[.,]\s|\s(?:and|also|plus)\s`)

// rider takes a closing "and a report every Friday" off a request to check sites, and schedules that report on them.
func (s service) rider(c tools.Caller, message string) (string, *tools.Request) {
	for _, joint := range clauseStart.FindAllStringIndex(message, -1) {
		head, tail := message[:joint[0]], message[joint[1]:]
		links := words.Links(head)
		if len(links) == 0 || !asksForReport(tail) || !words.HasAny(head, slices.Concat(locales.Words("site_rider.checking"), locales.Words("check_sites.measure.down.words"))) {
			continue
		}
		repeat, to, ok := readRider(c, tail)
		if !ok {
			continue
		}
		report := mailArguments{To: to}
		if to == "" {
			report.To = s.mail.Self(c)
		}
		for _, link := range links {
			report.URLs = append(report.URLs, link.Text)
		}
		steps := tools.JSON([]tools.Request{tools.Ask(mailName, report)})
		return head, new(tools.Ask(agenda.TaskTool, map[string]string{"when": repeat, "request": string(steps)}))
	}
	return message, nil
}

// readRider reads a clause that holds a report, a repeat, perhaps recipients, and nothing else.
func readRider(c tools.Caller, clause string) (repeat, to string, ok bool) {
	const longestName = 3
	spans := when.Find(clause, c.Now)
	if len(spans) != 1 {
		return "", "", false
	}
	if reading, err := when.Parse(spans[0].Text, c.Now); err != nil || reading.Repeat == "" {
		return "", "", false
	}
	clause = clause[:spans[0].Start] + " " + clause[spans[0].End:]
	var people []string
	for _, address := range words.Addresses(clause) {
		people, clause = append(people, address.Text), strings.Replace(clause, address.Text, " ", 1)
	}
	known := slices.Concat(locales.Words("site_rider.around"), locales.Words("check_sites.report_words"))
	rest := strings.Trim(words.Remove(clause, known), " ,，.。!！")
	if rest != "" {
		named := slices.ContainsFunc(locales.Words("site_rider.to"), func(cue string) bool { return words.HasAny(clause, []string{cue + " " + rest}) })
		if !named || len(words.Terms(rest)) > longestName {
			return "", "", false
		}
		people = append(people, rest)
	}
	return spans[0].Text, strings.Join(people, ", "), true
}
