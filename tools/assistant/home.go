package assistant

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/geo"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/store"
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

var (
	whereabouts = lazy.Compile(`(?i)\b(?:I['’]?m|I am|we['’]re|we are) (?:\w+ )?(?:at|in|on)\b|我们?人?(?:现在|正|还|刚)?(?:在|到)`)
	settled     = lazy.Compile(`(?i)\b(?:liv(?:e|ing)|moved?|relocated|based|my (?:home|city|location)|time ?zone)\b|[住搬]|定居|常驻|生活|城市|时区`)
	venue       = lazy.Compile(`(?i)\b(?:at|on|in (?:an?|my|bed|class|town|traffic))\b|\bin (?-i:the [a-z])|` +
		`(?:[场店馆院站园厅楼室所校家路车]|超市|公司|地铁|公交|单位|食堂|银行|外面|[车路]上)[里呢了]?(?:$|[\s,，。!！]|[买等吃逛])`)
)

// passing reports a message that says where the person is just now, and not where they live.
func passing(message string) bool {
	return whereabouts.MatchString(message) && !settled.MatchString(message)
}

// keepHome withdraws a change of city for a passing remark. A first city may come from "I'm in Seattle".
func keepHome(c tools.Caller, _ string, planned []tools.Request) []tools.Request {
	if passing(c.Message) && (c.City != "" || !c.Private || venue.MatchString(c.Message)) {
		return nil
	}
	return planned
}

func homeTool(s store.Store, places *geo.Client) tools.Tool {
	return tools.New(tools.Definition[homeArgs, home]{
		Spec:     tools.Spec{Name: homeName, Description: "Set the city where the user lives, and so their time zone.", Effect: tools.Local, Overhears: keepHome},
		Examples: examplesOf(homeName),
		Prepare: func(ctx context.Context, call tools.Call, args homeArgs) (home, error) {
			if passing(call.Message) && venue.MatchString(call.Message) {
				return home{}, &tools.Error{Code: tools.Failed, Text: call.Lang.T("remember.passing"), Hint: "the user does not live there"}
			}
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
		Run: func(ctx context.Context, call tools.Call, h home) (tools.Result, error) {
			return settle(ctx, s, call, h)
		},
	})
}

// settle sets the city, and keeps the message's other facts with it, so that they share a receipt and an Undo.
func settle(ctx context.Context, s store.Store, call tools.Call, h home) (tools.Result, error) {
	said := []memory.Statement{{Text: call.Lang.T("remember.home", "Place", h.Name), Home: true}}
	if call.Private {
		heard, _ := memory.Hear(call.Message, call.Now)
		said = append(said, slices.DeleteFunc(heard, func(s memory.Statement) bool { return s.Moves })...)
	}
	call.Owner, call.Private = call.Person, true // a city is the person's own, wherever they name it
	change, err := memory.Learn(ctx, s, call, said)
	result := tools.Result{
		Card:   call.Lang.T("set_home.done", "Place", h.Place, "Zone", h.Zone),
		Data:   tools.JSON(h),
		Writes: append(change.Writes, tools.Write{Key: memory.ProfileKey(call.Person), Value: tools.JSON(memory.Profile{City: h.Place, Zone: h.Zone})}),
	}
	if len(said) > 1 {
		change.Added = slices.DeleteFunc(change.Added, func(f memory.Fact) bool { return f.Home })
		result.Card = strings.TrimSpace(result.Card + "\n" + change.Receipt(call.Caller))
	}
	return result, err
}
