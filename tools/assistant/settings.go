package assistant

import (
	"cmp"
	"context"
	"regexp"
	"strings"
	"time"

	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
)

var settingName = regexp.MustCompile(`(?i)^(?:(?:time ?zone|zone|tz|city|home)\b|时区|城市)[\s:：=]*`)

type settingsArgs struct {
	Value string `json:"value,omitempty" kind:"piece" help:"a city or a time zone"`
}

// settings is a new zone, a new city, or neither.
type settings struct {
	Zone string `json:"zone,omitempty"`
	City string `json:"city,omitempty"`
}

// settingsTool shows a person's city and zone, or sets one of them.
func settingsTool(s store.Store) tools.Tool {
	return tools.New(tools.Definition[settingsArgs, settings]{
		Spec: tools.Spec{Name: "change_settings", Description: "Show or change the user's settings.", Effect: tools.Local, Command: "settings", Hidden: true},
		Prepare: func(_ context.Context, call tools.Call, args settingsArgs) (settings, error) {
			value := settingName.ReplaceAllString(args.Value, "")
			if !strings.Contains(value, "/") && !strings.EqualFold(value, "UTC") {
				return settings{City: value}, nil
			}
			for _, name := range []string{value, strings.ToUpper(value), zoneWord.ReplaceAllStringFunc(strings.ReplaceAll(value, " ", "_"), capital)} {
				if _, err := time.LoadLocation(name); err == nil {
					return settings{Zone: name}, nil
				}
			}
			return settings{}, &tools.Error{Code: tools.Failed, Text: call.Lang.T("change_settings.no_zone", "Zone", value), Hint: "there is no such zone"}
		},
		Preview: func(c tools.Caller, next settings) string {
			return c.Lang.T("change_settings.preview", "Value", cmp.Or(next.Zone, next.City))
		},
		Reads: func(next settings) bool { return next.Zone == "" },
		Run: func(ctx context.Context, call tools.Call, next settings) (tools.Result, error) {
			if next.City != "" {
				return tools.Result{Quiet: true, Then: new(tools.Ask(homeName, homeArgs{next.City}))}, nil
			}
			if next.Zone == "" {
				return tools.Result{Card: call.Lang.T("change_settings.card",
					"City", cmp.Or(call.City, "—"), "Zone", call.Now.Location().String(), "Time", call.Now.Format("15:04"))}, nil
			}
			profile, err := memory.LoadProfile(ctx, s, call.Person)
			profile.Zone, profile.Trip = next.Zone, nil
			zone, _ := time.LoadLocation(next.Zone)
			return tools.Result{
				Card:   call.Lang.T("change_settings.done", "Zone", next.Zone, "Time", call.Now.In(zone).Format("15:04")),
				Writes: []tools.Write{{Key: memory.ProfileKey(call.Person), Value: tools.JSON(profile)}},
			}, err
		},
	})
}

var zoneWord = regexp.MustCompile(`[A-Za-z]+`)

func capital(word string) string { return strings.ToUpper(word[:1]) + strings.ToLower(word[1:]) }
