package assistant

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
)

const settingsName = "change_settings"

var settingName = lazy.Compile(`(?i)^(?:(?:time ?zone|zone|tz|city|home)\b|时区|城市)[\s:：=]*`)

type settingsArgs struct {
	Value string `json:"value,omitempty" kind:"piece" help:"a city, a time zone, or: tool NAME MODE"`
}

// settings is a new zone, city or rule, or else a wish to see them.
type settings struct {
	Zone string      `json:"zone,omitempty"`
	City string      `json:"city,omitempty"`
	Rule *ruleChange `json:"rule,omitempty"`
	// Tools asks for the names of the tools.
	Tools bool `json:"tools,omitempty"`
}

// settingsTool shows a person's settings, or changes one.
func settingsTool(o Options) tools.Tool {
	return tools.New(tools.Definition[settingsArgs, settings]{
		Spec: tools.Spec{Name: settingsName, Description: "Show or change the user's settings.", Effect: tools.Local, Command: "settings", Hidden: true, Direct: true, Personal: true},
		Prepare: func(ctx context.Context, call tools.Call, args settingsArgs) (settings, error) {
			if rest, ok := cutWords(args.Value, locales.Words("rule.words.tool")); ok && rest == "" {
				return settings{Tools: true}, nil
			} else if ok {
				rule, err := o.readRule(ctx, call.Caller, rest)
				return settings{Rule: rule}, err
			}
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
			if next.Rule != nil {
				return next.Rule.preview(c)
			}
			return c.Lang.T("change_settings.preview", "Value", cmp.Or(next.Zone, next.City))
		},
		Reads:   func(next settings) bool { return next.Zone == "" && next.Rule == nil },
		Permits: func(next settings) bool { return next.Rule != nil && next.Rule.Loosens },
		Run: func(ctx context.Context, call tools.Call, next settings) (tools.Result, error) {
			switch {
			case next.Rule != nil:
				return next.Rule.apply(call.Caller), nil
			case next.Tools:
				return tools.Result{Card: toolLines(call.Lang, o.Tools.Specs())}, nil
			case next.City != "":
				return tools.Result{Quiet: true, Then: new(tools.Ask(homeName, homeArgs{next.City}))}, nil
			case next.Zone == "":
				return o.overview(ctx, call.Caller)
			}
			profile, err := memory.LoadProfile(ctx, o.Store, call.Person)
			profile.Zone, profile.Trip = next.Zone, nil
			zone, _ := time.LoadLocation(next.Zone)
			return tools.Result{
				Card:   call.Lang.T("change_settings.done", "Zone", next.Zone, "Time", call.Now.In(zone).Format("15:04")),
				Writes: []tools.Write{{Key: memory.ProfileKey(call.Person), Value: tools.JSON(profile)}},
			}, err
		},
	})
}

func whereCard(c tools.Caller) string {
	return c.Lang.T("change_settings.card", "City", cmp.Or(c.City, "—"), "Zone", c.Now.Location().String(), "Time", c.Now.Format("15:04"))
}

var zoneWord = lazy.Compile(`[A-Za-z]+`)

func capital(word string) string { return strings.ToUpper(word[:1]) + strings.ToLower(word[1:]) }
