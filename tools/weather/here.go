package weather

import (
	"context"
	"encoding/json"

	"github.com/nod/nod/internal/geo"
	"github.com/nod/nod/tools"
)

type spot struct {
	Place string `json:"place" kind:"name"`
}

// Here returns the tool that answers a shared location with its weather, and offers to make it the home.
func Here(options Options) tools.Tool {
	s := newService(options)
	return tools.New(tools.Definition[spot, resolved]{
		Spec: tools.Spec{
			Name: "weather_here", Description: "Get the weather at a shared location.", Effect: tools.Read, Hidden: true, PartOf: toolName,
			Recognizes: func(_ context.Context, _ tools.Caller, message string) json.RawMessage {
				if !geo.IsPoint(message) {
					return nil
				}
				return tools.JSON(spot{message})
			},
		},
		Prepare: func(ctx context.Context, call tools.Call, at spot) (resolved, error) {
			return s.prepare(ctx, call, arguments{Place: at.Place})
		},
		Run: func(ctx context.Context, call tools.Call, at resolved) (tools.Result, error) {
			result, err := s.run(ctx, call, at)
			result.Revise = new(tools.Ask(toolName, arguments{Place: at.Place}))
			if call.Private && call.City != at.Place {
				result.Buttons = []tools.Button{{Label: call.Lang.T("weather_here.home"), Request: tools.Ask("set_home", spot{at.Place}), Stay: true}}
			}
			return result, err
		},
	})
}
