// Package sites checks whether web sites are up, and reports on them in the chat or by mail.
package sites

import (
	"context"
	_ "embed" // the examples
	"strconv"
	"time"

	"github.com/nod/nod/internal/egress"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/mail"
)

const (
	checkName = "check_sites"
	// checkTimeout is enough for the longest list even if no site answers.
	checkTimeout = (maxSites/sideBySide + 2) * siteTimeout
)

//go:embed check_examples.txt
var checkExamples string

type arguments struct {
	URLs []string `json:"urls,omitempty" kind:"link" help:"the sites' addresses"`
	File string   `json:"file,omitempty" kind:"file" help:"an attached list of addresses"`
	// Report is true or false. As an id it is left to code and buttons, so that no check waits for the model.
	Report string `json:"report,omitempty" kind:"id"`
}

type resolved struct {
	list
	Report bool `json:"report,omitempty"`
}

type service struct {
	client *egress.Client
	mail   mail.Options
}

// New returns check_sites and mail_site_report.
func New(client *egress.Client, mailbox mail.Options) []tools.Tool {
	s := service{client: client, mail: mailbox}
	return []tools.Tool{s.checkTool(), s.mailTool()}
}

func (s service) checkTool() tools.Tool {
	return tools.New(tools.Definition[arguments, resolved]{
		Spec: tools.Spec{
			Name: checkName, Description: "Check whether web sites are up, how fast they answer and when their certificates end.",
			Effect: tools.Read, Claims: reportsTrouble, Timeout: checkTimeout, Every: 10 * time.Minute,
			Measures: []tools.Measure{{Name: downMeasure, Type: tools.Flag}, {Name: latencyMeasure, Type: tools.Figure}, {Name: expiringMeasure, Type: tools.Flag}},
		},
		Examples: checkExamples,
		Prepare:  prepareCheck,
		Run:      s.runCheck,
	})
}

func prepareCheck(_ context.Context, call tools.Call, args arguments) (resolved, error) {
	sites, err := listOf(call.Caller, args.URLs, args.File)
	report, unset := strconv.ParseBool(args.Report)
	if unset != nil {
		report = asksForReport(call.Message)
	}
	return resolved{list: sites, Report: report}, err
}

// asksForReport ignores the words inside addresses, such as the end of "index.html".
func asksForReport(message string) bool {
	start, own := 0, ""
	for _, link := range words.Links(message) {
		own, start = own+message[start:link.Start]+" ", link.End
	}
	return words.HasAny(own+message[start:], locales.Words("check_sites.report_words"))
}

func (s service) runCheck(ctx context.Context, call tools.Call, asked resolved) (tools.Result, error) {
	found, err := s.survey(ctx, asked.list, call.Now)
	if err != nil {
		return tools.Result{}, err
	}
	result := tools.Result{Card: found.card(call.Lang), Data: tools.JSON(found), Readings: found.readings(call.Lang)}
	if asked.File != "" { // the file may be out of reach by the next time
		result.Revise = new(tools.Ask(checkName, arguments{URLs: asked.URLs}))
	}
	if !asked.Report && len(found.Sites) <= cardRows {
		again := tools.Ask(checkName, arguments{URLs: asked.URLs, Report: "true"})
		result.Buttons = []tools.Button{{Label: call.Lang.T("check_sites.get_report"), Request: again}}
		return result, nil
	}
	report, err := found.report(call.Lang)
	result.Files = []tools.Made{report}
	return result, err
}
