package assistant

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/nod/nod/internal/permit"
	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const (
	permissionsName = "show_permissions"
	revokeName      = "revoke_grant"
	// shownGrants and offeredTools keep a card's buttons on one screen.
	shownGrants  = 12
	offeredTools = 4
)

type permissionsArgs struct {
	Request string `json:"request,omitempty" kind:"message" help:"the user's words"`
}

// permissionsTool answers plain words about settings. It changes nothing: it offers the buttons that do.
func (o Options) permissionsTool() tools.Tool {
	return tools.New(tools.Definition[permissionsArgs, permissionsArgs]{
		Spec: tools.Spec{
			Name: permissionsName, Description: "Show the user's settings and what may be done without asking, with buttons to change that.", Effect: tools.Read, Personal: true,
			Claims: o.setsTool,
		},
		Examples: examplesOf(permissionsName),
		Prepare:  tools.AsGiven[permissionsArgs],
		Run: func(ctx context.Context, call tools.Call, args permissionsArgs) (tools.Result, error) {
			if buttons := o.offers(call.Caller, args.Request); len(buttons) > 0 {
				return tools.Result{Card: call.Lang.T("show_permissions.offer"), Buttons: buttons}, nil
			}
			return o.overview(ctx, call.Caller)
		},
	})
}

// setsTool reports a message that is only a tool's name, called a tool, and a mode. The router would go by the name.
func (o Options) setsTool(message string, _ tools.Spec) bool {
	return words.HasAny(message, locales.Words("rule.words.tool")) && len(o.offers(tools.Caller{Lang: locales.English}, message)) > 0
}

// offers returns a button for each tool whose mode a request may mean to set.
func (o Options) offers(c tools.Caller, request string) []tools.Button {
	for _, said := range modesIn(request) {
		specs := o.toolsNamed(said.before + " " + said.after)
		var buttons []tools.Button
		for _, spec := range specs[:min(len(specs), offeredTools)] {
			buttons = append(buttons, tools.Button{
				Label:   c.Lang.T("rule.mode."+said.mode) + ": " + words.Clip(labelOf(c.Lang, spec), 30),
				Request: tools.Ask(settingsName, settingsArgs{Value: "tool " + spec.Name + " " + said.mode}),
			})
		}
		if len(buttons) > 0 {
			return buttons
		}
	}
	return nil
}

// grantsOf returns the grants that can still be used. A channel sees only those that were given in it.
func grantsOf(tx store.Tx, c tools.Caller) ([]permit.Grant, error) {
	grants, err := permit.Grants(tx, c.Person, c.Now)
	return slices.DeleteFunc(grants, func(g permit.Grant) bool {
		entry, err := tx.Get(schedule.Key(g.Owner, g.Task))
		return !c.Private && g.Owner != c.Owner || g.Task != "" && entry == nil && err == nil
	}), err
}

// rulesOf returns the rules that hold for the caller and, for the owner in private, those that they have set for others.
func (o Options) rulesOf(tx store.Tx, c tools.Caller) ([]string, error) {
	rules, err := permit.Rules(tx)
	if err != nil {
		return nil, err
	}
	people, err := o.People(tx)
	var lines []string
	for _, rule := range rules {
		if rule.Person == c.Person || rule.Imposed && c.Admin && c.Private {
			lines = append(lines, "• "+ruleChange{Rule: rule, Name: people[rule.Person]}.line(c))
		}
	}
	return lines, err
}

func (o Options) overview(ctx context.Context, c tools.Caller) (tools.Result, error) {
	var grants []permit.Grant
	var rules []string
	err := o.Store.View(ctx, func(tx store.Tx) (err error) {
		if grants, err = grantsOf(tx, c); err == nil {
			rules, err = o.rulesOf(tx, c)
		}
		return err
	})
	result := tools.Result{Data: tools.JSON(map[string]any{"grants": append([]permit.Grant{}, grants...)})}
	lines := []string{c.Lang.T("show_permissions.grants")}
	if len(grants) == 0 {
		lines[0] = c.Lang.T("show_permissions.none")
	}
	for i, g := range grants[:min(len(grants), shownGrants)] {
		lines = append(lines, fmt.Sprintf("%d. %s", i+1, g.Describe(c.Lang, c.Now)))
		result.Buttons = append(result.Buttons, tools.Button{
			Label: c.Lang.T("revoke_grant.button", "Number", i+1), Request: tools.Ask(revokeName, revokeArgs{g.ID}), Stay: true,
		})
	}
	if len(grants) > shownGrants {
		lines = append(lines, c.Lang.T("show_permissions.more", "Count", len(grants)-shownGrants))
	}
	if len(grants) > 1 {
		result.Buttons = append(result.Buttons, tools.Button{Label: c.Lang.T("revoke_grant.all"), Request: tools.Ask(revokeName, revokeArgs{})})
	}
	if lines = append(lines, ""); len(rules) > 0 {
		lines = append(append(lines, c.Lang.T("show_permissions.rules")), rules...)
	}
	result.Card = strings.Join(append(lines, c.Lang.T("show_permissions.how"), "", whereCard(c)), "\n")
	return result, err
}

type revokeArgs struct {
	// ID is empty for all grants.
	ID string `json:"id,omitempty" kind:"id"`
}

type revocation struct {
	IDs   []string `json:"ids"`
	Lines string   `json:"lines"`
}

func revokeTool(s store.Store) tools.Tool {
	return tools.New(tools.Definition[revokeArgs, revocation]{
		Spec: tools.Spec{Name: revokeName, Description: "Revoke a permission.", Effect: tools.Local, Hidden: true, Direct: true},
		Prepare: func(ctx context.Context, call tools.Call, args revokeArgs) (r revocation, err error) {
			grants, err := store.Read(ctx, s, func(tx store.Tx) ([]permit.Grant, error) { return grantsOf(tx, call.Caller) })
			var lines []string
			for _, g := range grants {
				if args.ID == "" || args.ID == g.ID {
					r.IDs, lines = append(r.IDs, g.ID), append(lines, "• "+g.Describe(call.Lang, call.Now))
				}
			}
			if r.Lines = strings.Join(lines, "\n"); len(lines) == 0 && err == nil {
				err = refusal(call.Lang.T("revoke_grant.gone"))
			}
			return r, err
		},
		Preview: func(c tools.Caller, r revocation) string { return c.Lang.T("revoke_grant.preview", "Lines", r.Lines) },
		Run: func(_ context.Context, call tools.Call, r revocation) (tools.Result, error) {
			result := tools.Result{Card: call.Lang.T("revoke_grant.done", "Lines", r.Lines)}
			for _, id := range r.IDs {
				result.Writes = append(result.Writes, tools.Write{Key: permit.GrantKey(call.Person, id)})
			}
			return result, nil
		},
	})
}
