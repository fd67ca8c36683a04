package agenda

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/nod/nod/tools"
)

// DetailParam is the argument that takes the answer to a question about a stored call.
const DetailParam = "detail"

// Vet tries the arguments of calls that will run unattended, so that a missing place is asked for now.
// detail is the answer to the last such question. again returns the vetting tool's own call for other calls.
func Vet(ctx context.Context, registry *tools.Registry, call tools.Call, requests []tools.Request, detail string,
	again func([]tools.Request) tools.Request,
) ([]tools.Request, error) {
	requests, call.Earlier = slices.Clone(requests), nil
	for i := 0; i < len(requests); i++ {
		tool, ok := registry.Find(requests[i].Tool)
		if !ok {
			return nil, &tools.Error{Code: tools.Invalid, Text: call.Lang.T("gate.no_such_tool", "Tool", requests[i].Tool), Hint: "there is no such tool"}
		}
		if other, ok := registry.Find(tool.Spec().Unattended); ok && other.Spec().Name == tool.Spec().Unattended {
			tool, requests[i].Tool = other, other.Spec().Name
		}
		_, err := tool.Prepare(ctx, call, requests[i].Args)
		failure, _ := errors.AsType[*tools.Error](err)
		switch {
		case failure == nil || failure.Code == tools.Temporary:
		case failure.Code == tools.Failed || failure.Param == "":
			return nil, failure
		case detail != "":
			requests[i], detail = With(requests[i], failure.Param, detail), ""
			i--
		default:
			question := tools.Error{Code: tools.Missing, Param: DetailParam, Text: failure.Text, Hint: failure.Hint}
			if question.Text == "" {
				question.Text, _ = call.Lang.Lookup(requests[i].Tool + ".ask." + failure.Param)
			}
			for _, choice := range failure.Choices {
				chosen := slices.Clone(requests)
				chosen[i] = choice.Request
				question.Choices = append(question.Choices, tools.Button{Label: choice.Label, Request: again(chosen)})
			}
			return nil, &question
		}
	}
	return requests, nil
}

// With returns a call with one argument set.
func With(request tools.Request, param, value string) tools.Request {
	args := Args(request)
	args[param] = value
	return tools.Ask(request.Tool, args)
}

// Args returns a call's arguments.
func Args(request tools.Request) map[string]any {
	var args map[string]any
	if json.Unmarshal(request.Args, &args) != nil || args == nil {
		return map[string]any{}
	}
	return args
}
