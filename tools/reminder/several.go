package reminder

import (
	"context"
	"strconv"
	"strings"

	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/agenda"
)

type several struct {
	Reminders []reminder `json:"reminders"`
}

func severalTool() tools.Tool {
	return tools.New(tools.Definition[agenda.Several, several]{
		Spec: tools.Spec{Name: agenda.SetSeveralTool, Description: "Set several reminders.", Effect: tools.Local, Hidden: true},
		Prepare: func(_ context.Context, call tools.Call, args agenda.Several) (s several, err error) {
			if !args.Valid() {
				return s, &tools.Error{Code: tools.Invalid, Text: call.Lang.T("planning.uneven", "Limit", agenda.MaxSeveral), Hint: "give one time for each text"}
			}
			for i, text := range args.Texts {
				at, err := agenda.ReadTime(call, args.Times[i])
				if err != nil {
					return s, &tools.Error{Code: tools.Failed, Text: call.Lang.T("set_reminders.stale"), Hint: "a time has passed or cannot be read", Err: err}
				}
				s.Reminders = append(s.Reminders, reminder{at, text})
			}
			return s, nil
		},
		Preview: func(c tools.Caller, s several) string { return s.describe(c) },
		Run: func(ctx context.Context, call tools.Call, s several) (tools.Result, error) {
			result := tools.Result{Card: call.Lang.T("set_reminders.done", "Count", len(s.Reminders)) + "\n" + s.describe(call.Caller), Data: tools.JSON(s)}
			for _, r := range s.Reminders {
				// The same reminder has the same key, so that a second tap adds nothing.
				call.Key = ids.Of(call.Destination, r.Text, strconv.FormatInt(r.When.Unix(), 10))
				one, err := set(ctx, call, r)
				if err != nil {
					return tools.Result{}, err
				}
				result.Writes = append(result.Writes, one.Writes...)
			}
			return result, nil
		},
	})
}

func (s several) describe(c tools.Caller) string {
	var all []string
	for _, r := range s.Reminders {
		all = append(all, "• "+agenda.Describe(c, r.Reading, r.When)+" · "+r.Text)
	}
	return strings.Join(all, "\n")
}
