package remember

import (
	"context"
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
)

const (
	showName   = "show_memory"
	exportName = "export_memory"
	// screenful is how many facts one message lists.
	screenful = 8
	maxShown  = 120
)

var exporting = lazy.Compile(`(?i)\b(?:export|download)\b|\b(?:as|in|to) a file\b|导出|下载|[成个]文件`)

type showArgs struct {
	About string `json:"about,omitempty" kind:"piece" help:"a subject to look for; leave out for everything"`
}

type showing struct {
	About  string `json:"about,omitempty"`
	Export bool   `json:"export,omitempty"`
}

var oneself = lazy.Compile(`(?i)^(?:me|myself|us|我|我们)$`)

func showTool(m *memory.Memory) tools.Tool {
	return tools.New(tools.Definition[showArgs, showing]{
		Spec: tools.Spec{
			Name: showName, Description: "List, search or export what you remember about the user.", Effect: tools.Read, Personal: true, Command: "memory",
			Extract: func(message string) json.RawMessage {
				if exporting.MatchString(message) || aboutMe.MatchString(message) {
					return tools.JSON(showArgs{})
				}
				return nil
			},
			// The router goes by a question's subject, and "what's the wifi password" is none that it knows.
			Recognizes: func(ctx context.Context, c tools.Caller, message string) json.RawMessage {
				if facts, _ := m.Asked(ctx, c.Owner, message); len(facts) > 0 && len(c.Files) == 0 {
					return tools.JSON(showArgs{About: message})
				}
				return nil
			},
		},
		Examples: examplesOf(showName),
		Prepare: func(_ context.Context, call tools.Call, a showArgs) (showing, error) {
			if exporting.MatchString(call.Message + " " + a.About) {
				return showing{Export: true}, nil
			}
			return showing{About: oneself.ReplaceAllString(a.About, "")}, nil
		},
		Run: func(ctx context.Context, call tools.Call, s showing) (tools.Result, error) {
			switch {
			case s.Export:
				return export(ctx, m, call)
			case s.About == "":
				return overview(ctx, m, call)
			}
			if facts, err := m.Asked(ctx, call.Owner, s.About); len(facts) > 0 {
				return list(call, call.Lang.T("show_memory.answer"), facts[:min(len(facts), screenful)]), err
			}
			facts, err := m.Find(ctx, call.Owner, s.About, screenful)
			if len(facts) == 0 {
				return tools.Result{Card: call.Lang.T("show_memory.no_match", "About", s.About)}, err
			}
			return list(call, call.Lang.T("show_memory.found", "About", s.About), facts), err
		},
	})
}

var aboutMe = lazy.Compile(`(?i)\b(?:about|on) me\W*$`)

func overview(ctx context.Context, m *memory.Memory, call tools.Call) (tools.Result, error) {
	facts, err := m.Facts(ctx, call.Owner)
	if len(facts) == 0 {
		return tools.Result{Card: call.Lang.T("show_memory.empty")}, err
	}
	title := call.Lang.T("show_memory.title")
	if !call.Private {
		title = call.Lang.T("show_memory.title_shared")
	}
	result := list(call, title, facts[:min(len(facts), screenful)])
	if more := len(facts) - screenful; more > 0 {
		result.Card += "\n" + call.Lang.T("show_memory.more", "More", more)
	}
	result.Buttons = append(result.Buttons, tools.Button{Label: call.Lang.T("export_memory.label"), Request: tools.Ask(exportName, struct{}{}), Stay: true})
	return result, err
}

// list numbers facts under a title, each with a button that forgets it.
func list(call tools.Call, title string, facts []memory.Fact) tools.Result {
	result := tools.Result{Card: title, Data: tools.JSON(map[string]any{"facts": facts})}
	for i, fact := range facts {
		result.Card += "\n" + strconv.Itoa(i+1) + ". " + words.Clip(fact.Said(), maxShown) + dates(call, fact)
		result.Buttons = append(result.Buttons, tools.Button{
			Label: call.Lang.T("show_memory.delete", "Number", i+1), Request: tools.Ask(forgetOneName, oneArgs{fact.ID}), Stay: true,
		})
	}
	return result
}

func day(call tools.Call, t time.Time) string { return t.In(call.Now.Location()).Format(time.DateOnly) }

func dates(call tools.Call, fact memory.Fact) string {
	if fact.Until.IsZero() {
		return call.Lang.T("show_memory.dated", "Day", day(call, fact.At))
	}
	return call.Lang.T("show_memory.dated_until", "Day", day(call, fact.At), "Until", day(call, fact.Until.Add(-time.Second)))
}

func exportTool(m *memory.Memory) tools.Tool {
	return tools.New(tools.Definition[struct{}, struct{}]{
		Spec:    tools.Spec{Name: exportName, Description: "Send all memories as a file.", Effect: tools.Read, Hidden: true, PartOf: showName},
		Prepare: tools.AsGiven[struct{}],
		Run: func(ctx context.Context, call tools.Call, _ struct{}) (tools.Result, error) {
			return export(ctx, m, call)
		},
	})
}

func export(ctx context.Context, m *memory.Memory, call tools.Call) (tools.Result, error) {
	facts, err := m.Facts(ctx, call.Owner)
	if len(facts) == 0 {
		return tools.Result{Card: call.Lang.T("show_memory.empty")}, err
	}
	var file strings.Builder
	for _, fact := range facts {
		file.WriteString("- " + fact.Said() + dates(call, fact) + "\n")
		for _, past := range fact.Was {
			file.WriteString("  " + call.Lang.T("export_memory.was", "Text", past.Text, "Day", day(call, past.At)) + "\n")
		}
	}
	return tools.Result{Card: call.Lang.T("export_memory.done", "Total", len(facts)), Files: []tools.Made{{Name: "memory.txt", Content: []byte(file.String())}}}, err
}
