package routines

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/nod/nod/tools"
)

const maxButtons = 12

// sayTool shows a text that a routine has put together. Its buttons are objects, which tools.New cannot declare.
type sayTool struct{}

type saying struct {
	Text    string         `json:"text"`
	Buttons []tools.Button `json:"buttons,omitempty"`
}

func (sayTool) Spec() tools.Spec {
	return tools.Spec{
		Name: "say", Description: "Show a text.", Effect: tools.Read, Hidden: true,
		Params: []tools.Param{{Name: "text", Kind: tools.Text}, {Name: "buttons", Kind: tools.ID, List: true, Optional: true}},
	}
}

func (sayTool) Prepare(_ context.Context, call tools.Call, raw json.RawMessage) (tools.Action, error) {
	var args struct {
		Text    any
		Buttons []struct {
			Label any
			tools.Request
		}
	}
	if err := json.Unmarshal(raw, &args); err != nil {
		return tools.Action{}, &tools.Error{Code: tools.Failed, Text: call.Lang.T("routines.bad_buttons"), Hint: "buttons must be a list of label, tool and args", Err: err}
	}
	said := saying{Text: lines(args.Text)}
	for _, b := range args.Buttons {
		if label := lines(b.Label); label != "" && b.Tool != "" && len(said.Buttons) < maxButtons {
			said.Buttons = append(said.Buttons, tools.Button{Label: label, Request: b.Request, Stay: true})
		}
	}
	return tools.Action{Args: tools.JSON(said), Effect: tools.Read}, nil
}

func (sayTool) Run(_ context.Context, _ tools.Call, action tools.Action) (tools.Result, error) {
	var said saying
	err := json.Unmarshal(action.Args, &said)
	return tools.Result{Card: said.Text, Buttons: said.Buttons, Quiet: said.Text == ""}, err
}

// lines words a value. A list has a line for each item that is not empty.
func lines(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case string:
		return strings.TrimSpace(v)
	case []any:
		var all []string
		for _, item := range v {
			all = append(all, lines(item))
		}
		return strings.Join(slices.DeleteFunc(all, func(line string) bool { return line == "" }), "\n")
	case float64:
		return string(tools.JSON(v))
	}
	return fmt.Sprint(value)
}
