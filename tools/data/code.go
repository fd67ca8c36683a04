package data

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nod/nod/internal/chart"
	"github.com/nod/nod/internal/sandbox"
	"github.com/nod/nod/internal/sheet"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const codeName = "run_code"

type codeArgs struct {
	Code  string   `json:"code" kind:"message" help:"Starlark that prints its result, or the task in words"`
	Files []string `json:"files,omitempty" kind:"file" help:"the CSV or xlsx files that it reads"`
}

// program is code to run, or a task for which the model writes it.
type program struct {
	Code  string   `json:"code,omitempty"`
	Task  string   `json:"task,omitempty"`
	Files []string `json:"files,omitempty"`
}

func (o Options) codeTool() tools.Tool {
	return tools.New(tools.Definition[codeArgs, program]{
		Spec: tools.Spec{
			Name: codeName, Description: "Write and run a small program, for a calculation with many steps.",
			Effect: tools.Read, Timeout: 5 * time.Minute,
		},
		Examples: examplesOf(codeName),
		Prepare:  o.prepareCode,
		Run:      o.runCode,
	})
}

// codeIn returns the code in a message, or "" if the message is in words.
func codeIn(message string) string {
	if m := fenced.FindStringSubmatch(message); m != nil {
		return m[1]
	}
	candidates := []string{message}
	for _, mark := range []string{":", "：", "\n", " "} {
		if _, after, found := strings.Cut(message, mark); found {
			candidates = append(candidates, after)
		}
	}
	for _, code := range candidates {
		if code = strings.Trim(code, "` \n"); strings.Contains(code, "(") && sandbox.IsCode(starlarkOf(code)) {
			return code
		}
	}
	return ""
}

func (o Options) prepareCode(ctx context.Context, call tools.Call, a codeArgs) (program, error) {
	p := program{Code: a.Code, Files: a.Files}
	if inWords(call.Caller) {
		if p.Code = codeIn(a.Code); p.Code == "" {
			p.Task = a.Code
		}
	}
	for _, file := range call.Files {
		if len(a.Files) == 0 {
			p.Files = append(p.Files, file.Name)
		}
	}
	if !call.FilesAreOld && len(p.Files) > 0 || len(a.Files) > 0 && !inWords(call.Caller) {
		return p, nil
	}
	// An earlier file is read only for a request that speaks of one.
	meant := o.filesMeant(ctx, call.Caller, "", a.Code, sheet.Known)
	speaks := words.HasAny(a.Code, locales.Words("run_code.table_words"))
	p.Files = slices.DeleteFunc(meant, func(name string) bool {
		return !words.HasAny(a.Code, []string{stem(name)}) && (!speaks || len(meant) > 1)
	})
	return p, nil
}

func (o Options) runCode(ctx context.Context, call tools.Call, p program) (tools.Result, error) {
	tables, err := o.allTables(ctx, call.Caller, p.Files, call.Message)
	if err != nil {
		return tools.Result{}, err
	}
	var outcome sandbox.Outcome
	try := func(code string) string {
		if p.Code = code; len(code) <= sandbox.MaxCodeKB<<10 {
			p.Code = starlarkOf(code)
		}
		outcome, err = sandbox.Run(ctx, sandbox.Job{Code: p.Code, Tables: tables})
		if err != nil || outcome.Exceeded == "" && outcome.Fault == "" && len(outcome.Printed)+len(outcome.Plots) > 0 {
			return ""
		}
		return cmp.Or(trouble(locales.English, p.Code, outcome), "It printed nothing.")
	}
	if p.Task == "" || call.Model == nil {
		try(cmp.Or(p.Code, p.Task))
	} else if failed := write(ctx, call.Model, codeQuestion(p.Task, tables), try); failed != nil {
		return tools.Result{}, failed
	}
	if err != nil {
		return tools.Result{}, err
	}
	if text := trouble(call.Lang, p.Code, outcome); text != "" {
		if p.Task != "" {
			text = paragraphs(call.Lang.T("run_code.gave_up"), text)
		}
		return tools.Result{}, &tools.Error{Code: tools.Failed, Text: text, Hint: trouble(locales.English, p.Code, outcome)}
	}
	return p.result(call.Lang, outcome, caveats(call.Lang, tables...)), nil
}

// trouble says why code failed, or nothing if it did not.
func trouble(lang locales.Lang, code string, outcome sandbox.Outcome) string {
	limits := map[sandbox.Limit]any{
		sandbox.Time: sandbox.MaxTime.Seconds(), sandbox.Memory: sandbox.MaxMemoryMB, sandbox.Output: sandbox.MaxOutputKB, sandbox.Size: sandbox.MaxCodeKB,
	}
	if outcome.Exceeded != "" {
		return lang.T("run_code.exceeded."+string(outcome.Exceeded), "Limit", limits[outcome.Exceeded])
	}
	if outcome.Fault == "" {
		return ""
	}
	place, cause, _ := strings.Cut(outcome.Fault, " ")
	first, _, _ := strings.Cut(place, ":")
	source := strings.Split(code, "\n")
	line, err := strconv.Atoi(first)
	if err != nil {
		cause = outcome.Fault
	}
	line = min(max(line, 1), len(source))
	return lang.T("run_code.fault", "Line", line, "Cause", cause, "Source", clip(source[line-1], 120))
}

func (p program) result(lang locales.Lang, outcome sandbox.Outcome, notes []string) tools.Result {
	printed := strings.TrimRight(outcome.Printed, "\n")
	result := tools.Result{Data: tools.JSON(map[string]string{"code": p.Code, "output": printed}), Outside: len(p.Files) > 0, Cites: true}
	all := strings.Split(printed, "\n")
	shown := words.Clip(lines(all[:min(len(all), 2*shownRows)]), 1500)
	if shown != printed {
		result.Files = append(result.Files, tools.Made{Name: "output.txt", Content: []byte(outcome.Printed)})
		notes = append(notes, lang.T("run_code.in_file"))
	}
	for i, plot := range outcome.Plots {
		if picture, err := draw(plot); err == nil {
			result.Files = append(result.Files, tools.Made{Name: fmt.Sprintf("chart-%d.png", i+1), Content: picture})
		} else {
			notes = append(notes, lang.T("analyze_table.no_chart"))
		}
	}
	if p.Task != "" {
		notes = append(notes, lang.T("run_code.written", "Code", words.Clip(p.Code, 1200)))
	}
	if shown == "" {
		shown = lang.T("run_code.silent")
		if len(outcome.Plots) > 0 {
			shown = lang.T("run_code.drawn")
		}
	}
	result.Card = paragraphs(shown, lines(notes))
	return result
}

func draw(p sandbox.Plot) ([]byte, error) {
	switch p.Kind {
	case "bar":
		return chart.Bar(p.Title, p.Labels, p.Y)
	case "line":
		return chart.Line(p.Title, p.Labels, p.Y)
	}
	return chart.Scatter(p.Title, "", "", p.X, p.Y)
}
