package routines

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/nod/nod/internal/flow"
	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/agenda"
)

type replayArgs struct {
	Name    string `json:"name" kind:"id"`
	Changes string `json:"changes,omitempty" kind:"id"`
}

// replay is a routine's name with what a request changes.
type replay struct {
	Name   string              `json:"name"`
	Values map[string][]string `json:"values,omitempty"`
	// Schedule is when to run it, if not now, and Changes are the words of the rest.
	Schedule string `json:"schedule,omitempty"`
	Changes  string `json:"changes,omitempty"`
}

func (s Saved) replayTool() tools.Tool {
	return tools.New(tools.Definition[replayArgs, replay]{
		Spec: tools.Spec{Name: replayName, Description: "Run a saved routine.", Effect: tools.Read, Hidden: true, Recognizes: s.recognizes},
		Prepare: func(ctx context.Context, call tools.Call, a replayArgs) (replay, error) {
			r, err := s.find(ctx, call.Caller, a.Name)
			if err != nil {
				return replay{}, err
			}
			asked, unread := readChanges(r, a.Changes, call.Now)
			if unread != "" {
				return asked, refusal(call.Lang, "unread", "Words", unread, "Name", r.Name, "Parameters", parameters(call.Lang, r))
			}
			if !call.FilesAreOld {
				for _, file := range call.Files {
					asked.give(r, tools.Attachment, file.Name)
				}
			}
			return asked, nil
		},
		Run: func(ctx context.Context, call tools.Call, asked replay) (tools.Result, error) {
			r, err := s.find(ctx, call.Caller, asked.Name)
			if err != nil {
				return tools.Result{}, err
			}
			if asked.Schedule == "" {
				return tools.Result{Quiet: true, Flow: &flow.Flow{Title: r.Name, Steps: s.stepsWith(r, asked.Values)}}, nil
			}
			later := tools.JSON([]tools.Request{tools.Ask(replayName, replayArgs{r.Name, asked.Changes})})
			title := words.OneLine(r.Name + " " + asked.Changes)
			return tools.Result{Quiet: true, Then: new(tools.Ask(agenda.TaskTool, map[string]string{"when": asked.Schedule, "request": string(later), "title": title}))}, nil
		},
	})
}

// mentioned returns the routine with the longest name in a message, and the words on either side.
func (s Saved) mentioned(ctx context.Context, c tools.Caller, message string) (r record.Routine, before, after string, ok bool) {
	const longest = 2000
	if len(message) > longest {
		return r, "", "", false
	}
	all, _ := s.of(ctx, c) // without them, the message is planned as any other
	slices.SortStableFunc(all, func(a, b record.Routine) int { return len(b.Name) - len(a.Name) })
	for _, r := range all {
		if at, found := words.Locate(message, r.Name); found {
			return r, message[:at.Start], message[at.End:], true
		}
	}
	return r, "", "", false
}

func (s Saved) recognizes(ctx context.Context, c tools.Caller, message string) json.RawMessage {
	r, before, after, ok := s.mentioned(ctx, c, message)
	if !ok {
		return nil
	}
	changes, ok := callsFor(r, before, after, c.Now)
	if !ok {
		return nil
	}
	return tools.JSON(replayArgs{r.Name, changes})
}
