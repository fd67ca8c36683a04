package reminder

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/permit"
	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/agenda"
	"github.com/nod/nod/tools/internal/gist"
)

const (
	taskName = agenda.TaskTool
	tryName  = "try_task"
	trimmed  = " \t\n,，、.。:：;；!！-"
)

var (
	delivering = lazy.Compile(`(?i)\b(?:send|give|get|show|message|text|push) (?:me|us)\b|\bpost\b|给我们?(?:发|推送?|报)(?:一?下|一?[份个])?|(?:sent|delivered|posted) to (?:me|us)\b|(?:发|推)送?给?我们?|播报|推送`)
	enquiring  = lazy.Compile(`(?i)^(?:what time|when|where|who|why|how|is|are|do|does)\b|几点|什么时候`)
	composing  = lazy.Compile(`(?i)\b(?:send|give|tell|show|teach|write|suggest|recommend)\b|给我|发我|告诉我|推送|推荐|讲|写|教我`)
	telling    = lazy.Compile(`(?i)^(?:please |can you |could you )?(?:(?:tell|let) (?:me|us)(?: know)?|i(?:['’]?d| would)? (?:like|want))\b|^(?:请|麻烦|帮我|以后|今后|往后)|告诉我们?|\b(?:here|please)$`)
)

type taskArgs struct {
	When    string `json:"when" kind:"time" help:"when or how often, in the user's own words"`
	Request string `json:"request" kind:"task" help:"the request to carry out then, without its time"`
	Title   string `json:"title,omitempty" kind:"id"`
	Detail  string `json:"detail,omitempty" kind:"name" help:"only the answer to a question"`
}

type task struct {
	agenda.Timing
	Text  string          `json:"text"`
	Steps []tools.Request `json:"steps,omitempty"`
	// Plain reports a text that asks for nothing, and so is a reminder's.
	Plain bool `json:"plain,omitempty"`
	// Sends are the steps that the task's card approves in advance. Asks reports others, which get a card each time.
	Sends []send `json:"sends,omitempty"`
	Asks  bool   `json:"asks,omitempty"`
}

func taskTool(s store.Store, registry *tools.Registry) tools.Tool {
	return tools.New(tools.Definition[taskArgs, task]{
		Spec: tools.Spec{
			Name: taskName, Description: "Carry out a request later or on a repeat, with fresh data.", Effect: tools.Local,
			Extract: extractTask, Claims: claimsTask,
		},
		Examples: examplesOf(taskName),
		Prepare: func(ctx context.Context, call tools.Call, args taskArgs) (t task, err error) {
			if t.Timing, err = agenda.ReadTime(call, args.When); err != nil {
				return t, err
			}
			if words, later := tools.IsLater(args.Request); later {
				t.Text = words
				return t, nil
			}
			steps, planned := tools.Requests(args.Request)
			if t.Text = args.Request; !planned {
				t.Plain = call.Message != "" && !composing.MatchString(call.Message)
				return t, nil
			}
			t.Text = titleOf(call.Caller, args.Title, steps)
			t.Steps, err = agenda.Vet(ctx, registry, call, steps, args.Detail, func(chosen []tools.Request) tools.Request {
				return tools.Ask(taskName, taskArgs{When: args.When, Request: string(tools.JSON(chosen)), Title: args.Title})
			})
			if err == nil {
				err = t.findSends(ctx, s, registry, call)
			}
			return t, err
		},
		Preview: func(c tools.Caller, t task) string {
			return c.Lang.T("schedule_task.preview", "When", agenda.Describe(c, t.Reading, t.When), "Text", t.Text) + t.previewSends(c)
		},
		Permits: func(t task) bool { return len(t.Sends) > 0 },
		Run: func(ctx context.Context, call tools.Call, t task) (tools.Result, error) {
			if t.Plain {
				return set(ctx, call, reminder{t.Timing, t.Text})
			}
			entry := agenda.NewEntry(call, schedule.Task, t.Timing, t.Text)
			card := call.Lang.T("schedule_task.done", "When", agenda.Describe(call.Caller, t.Reading, t.When), "Text", t.Text)
			for _, step := range t.Steps {
				entry.Steps = append(entry.Steps, schedule.Step(step))
			}
			writes := []tools.Write{agenda.Save(entry)}
			for _, send := range t.Sends {
				grant := t.grantFor(call.Caller, entry.ID, send)
				writes = append(writes, tools.Write{Key: permit.GrantKey(grant.Person, grant.ID), Value: tools.JSON(grant)})
				card += "\n" + call.Lang.T("grant.made", "Grant", grant.Describe(call.Lang, call.Now))
			}
			if t.Asks {
				card += "\n" + call.Lang.T("schedule_task.will_ask")
			}
			ref := agenda.Ref{ID: entry.ID}
			return tools.Result{
				Card: card + workdayNote(call.Caller, t.Phrase), Data: tools.JSON(agenda.Show(entry, call.Now)), Writes: writes,
				Revise:  new(tools.Ask(agenda.ChangeTool, ref)),
				Buttons: []tools.Button{{Label: call.Lang.T("schedule_task.try"), Request: tools.Ask(tryName, ref), Stay: true}},
			}, nil
		},
	})
}

// workdayNote admits that "working days" are Monday to Friday, in the language where holidays move them.
func workdayNote(c tools.Caller, phrase string) string {
	if !strings.Contains(phrase, "工作日") {
		return ""
	}
	return "\n" + c.Lang.T("reminder.workdays")
}

// titleOf returns the person's own words for a task, or else its tools' labels.
func titleOf(c tools.Caller, title string, steps []tools.Request) string {
	if title != "" {
		return title
	}
	var labels []string
	for _, step := range steps {
		label, ok := c.Lang.Lookup(step.Tool + ".label")
		if !ok {
			label = step.Tool
		}
		labels = append(labels, label)
	}
	return strings.Join(slices.Compact(labels), " + ")
}

// whenToRun returns the phrase that says when a request is to be made: a repeat, or else the first with a clock.
func whenToRun(message string) (when.Span, when.Reading, bool) {
	now := time.Now()
	spans := when.Find(message, now)
	for _, suits := range []func(when.Reading) bool{
		func(r when.Reading) bool { return r.Repeat != "" },
		func(r when.Reading) bool { return r.HasClock },
		func(when.Reading) bool { return true },
	} {
		for _, span := range spans {
			if reading, err := when.Parse(span.Text, now); err == nil && !span.Unclear && suits(reading) {
				return span, reading, true
			}
		}
	}
	return when.Span{}, when.Reading{}, false
}

func extractTask(message string) json.RawMessage {
	span, _, ok := whenToRun(message)
	if !ok {
		return nil
	}
	request := strings.Trim(strings.TrimSpace(message[:span.Start])+" "+strings.TrimSpace(message[span.End:]), trimmed)
	request = gist.Bare(strings.TrimPrefix(request, "以后"))
	if at := delivering.FindStringIndex(request); at != nil && (at[0] <= len("could you please ") || at[1] == len(request)) && !strings.Contains(request, "@") {
		if rest := request[at[1]:]; rest != "" {
			request = rest
		} else {
			request = strings.TrimPrefix(request[:at[0]], "把")
		}
	}
	request = strings.Trim(telling.ReplaceAllString(strings.Trim(request, trimmed), ""), trimmed)
	return tools.JSON(taskArgs{When: span.Text, Request: request, Title: request})
}

// claimsTask reports a request for a read that says how often it is wanted, or when it is to be delivered.
// An outward tool that takes no time would drop a repeat that leads the request, so that is a task too.
func claimsTask(message string, likeliest tools.Spec) bool {
	if likeliest.Name != "" && likeliest.Effect == tools.Outward && !slices.ContainsFunc(likeliest.Params, func(p tools.Param) bool { return p.Kind == tools.Time }) {
		span, reading, ok := whenToRun(message)
		return ok && span.Start == 0 && reading.Repeat != ""
	}
	if likeliest.Effect != tools.Read || likeliest.Name == listName {
		return false
	}
	span, reading, ok := whenToRun(message)
	leads := ok && span.Start == 0
	asks := strings.ContainsAny(message, "?？吗") || enquiring.MatchString(message)
	return ok && (reading.Repeat != "" && !asks || delivering.MatchString(message) && (reading.Repeat != "" || reading.HasClock && leads))
}

// tryTool runs a task once now, and leaves its series as it is.
func tryTool(s store.Store) tools.Tool {
	type args struct {
		ID string `json:"id" kind:"id"`
	}
	return tools.New(tools.Definition[args, args]{
		Spec:    tools.Spec{Name: tryName, Description: "Run a scheduled task once now.", Effect: tools.Local, Hidden: true},
		Prepare: tools.AsGiven[args],
		Preview: func(c tools.Caller, _ args) string { return c.Lang.T("schedule_task.try") },
		Run: func(ctx context.Context, call tools.Call, a args) (tools.Result, error) {
			entry, err := agenda.Load(ctx, s, call.Caller, a.ID)
			entry.Extra = call.Now
			return tools.Result{Quiet: true, Writes: []tools.Write{agenda.Save(entry), {Key: schedule.FailingKey(entry.Owner, entry.ID)}}}, err
		},
	})
}
