package sites

import (
	"bytes"
	_ "embed" // the report's template
	"html/template"
	"strings"

	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

//go:embed report.html
var reportHTML string

var reportTemplate = template.Must(template.New("report").Parse(reportHTML))

type reportRow struct {
	URL, Link, Mark, State, Detail, Certificate string
}

// report is one HTML file that needs nothing else.
func (f survey) report(lang locales.Lang) (tools.Made, error) {
	var rows []reportRow
	for _, s := range f.byUrgency() {
		state := s.state(f.CheckedAt)
		row := reportRow{
			URL: s.URL, Link: s.URL, Mark: marks[state], Detail: s.detail(lang, f.CheckedAt),
			State: lang.T("check_sites.state." + [...]string{down: "down", unchecked: "unchecked", warned: "up", fine: "up"}[state]),
		}
		if !strings.HasPrefix(s.URL, "http://") && !strings.HasPrefix(s.URL, "https://") {
			row.Link = "https://" + s.URL
		}
		if s.Error == "" && !s.turnsAway() {
			row.Detail = lang.T("check_sites.status", "Status", s.Status) + lang.T("check_sites.comma") + row.Detail
		}
		if s.Expires.After(f.CheckedAt) && s.Error == "" {
			row.Certificate = lang.T("check_sites.valid_until", "Date", s.endDate(f.CheckedAt))
		}
		rows = append(rows, row)
	}
	var page bytes.Buffer
	err := reportTemplate.Execute(&page, map[string]any{
		"Lang": lang.T("check_sites.report_language"), "Headline": f.headline(lang), "Notes": f.notes(lang), "Rows": rows,
		"Title": lang.T("check_sites.report_title", "Time", f.CheckedAt.Format("2006-01-02 15:04 (UTC-07:00)")),
	})
	return tools.Made{Name: "sites-" + f.CheckedAt.Format("2006-01-02-1504") + ".html", Content: page.Bytes()}, err
}
