package assistant

import (
	"context"
	"time"

	"github.com/nod/nod/internal/geo"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
)

const homeName = "set_home"

type homeArgs struct {
	Place string `json:"place" kind:"name" help:"the city where the user lives"`
}

type home struct {
	// Place is the full name, which the geocoder finds again without doubt.
	Place string `json:"place"`
	Name  string `json:"name"`
	Zone  string `json:"zone"`
}

func homeTool(geocodingURL string) tools.Tool {
	places := geo.New(geocodingURL)
	return tools.New(tools.Definition[homeArgs, home]{
		Spec:     tools.Spec{Name: homeName, Description: "Set the city where the user lives, and so their time zone.", Effect: tools.Local},
		Examples: examplesOf(homeName),
		Prepare: func(ctx context.Context, call tools.Call, args homeArgs) (home, error) {
			place, err := places.Find(ctx, args.Place, call.Lang)
			if err != nil {
				return home{}, geo.Explain(err, call.Lang, args.Place, "place", func(name string) tools.Request { return tools.Ask(homeName, homeArgs{name}) })
			}
			if _, err := time.LoadLocation(place.Zone); err != nil || place.Zone == "" {
				place.Zone = call.Now.Location().String()
			}
			return home{Place: place.String(), Name: place.Name, Zone: place.Zone}, nil
		},
		Preview: func(c tools.Caller, h home) string {
			return c.Lang.T("set_home.preview", "Place", h.Place, "Zone", h.Zone)
		},
		Run: func(_ context.Context, call tools.Call, h home) (tools.Result, error) {
			return tools.Result{
				Card:   call.Lang.T("set_home.done", "Place", h.Place, "Zone", h.Zone),
				Data:   tools.JSON(h),
				Writes: []tools.Write{{Key: memory.ProfileKey(call.Person), Value: tools.JSON(memory.Profile{City: h.Place, Zone: h.Zone})}},
			}, nil
		},
	})
}
