// Package custom builds the tools that the owner adds: HTTP requests, Go functions, and what MCP servers offer.
package custom

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/account"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const (
	maxLabel       = 60
	maxDescription = 300
	maxCard        = 1500
	maxBrief       = 4000
)

// Values are a call's arguments by name.
type Values = map[string]any

// Foreign is an action of another system, and the owner's settings for it.
type Foreign struct {
	configs.Use
	Args []Arg
	// Target is the host or server that the card names.
	Target  string
	Secrets *strings.Replacer
	// Vet, if set, refuses arguments before a card is shown.
	Vet func(tools.Caller, Values) error
	// Reads, if set, reports a call that changes nothing.
	Reads func(Values) bool
	// Do returns text, or anything that can be encoded as JSON.
	Do func(context.Context, tools.Caller, Values) (any, error)
}

// Blanker returns a replacer that hides secrets, also as they are spelt in addresses and in JSON.
func Blanker(secrets []string) *strings.Replacer {
	var pairs []string
	for _, secret := range secrets {
		quoted := string(tools.JSON(secret))
		for _, form := range []string{secret, url.QueryEscape(secret), url.PathEscape(secret), quoted[1 : len(quoted)-1]} {
			pairs = append(pairs, form, "***")
		}
	}
	return strings.NewReplacer(pairs...)
}

// Tool returns the action as a tool, or says what is wrong with its settings.
func (f Foreign) Tool() (tools.Tool, error) {
	f.Label = words.Clip(cmp.Or(f.Label, Heading(f.Name)), maxLabel)
	spec := tools.Spec{
		Name: f.Name, Label: f.Label, Added: true, Timeout: f.Timeout,
		Description: words.Clip(strings.Join(strings.Fields(cmp.Or(f.Description, f.Label)), " "), maxDescription),
	}
	if f.Read {
		spec.Effect = tools.Read
	}
	for _, arg := range f.Args {
		param := arg.Param
		param.Optional = param.Optional || f.Defaults[arg.Name] != ""
		// Code finds a request's one time. Of two, the model must say which is which.
		if arg.Layout != "" && !slices.ContainsFunc(f.Args, func(other Arg) bool { return other.Layout != "" && other.Name != arg.Name }) {
			param.Kind = tools.Time
		}
		spec.Params = append(spec.Params, param)
	}
	defaults, err := f.defaults()
	if err != nil {
		return nil, err
	}
	tool, err := tools.Declare(tools.Definition[Values, Values]{
		Spec: spec, Examples: strings.Join(f.Examples, "\n"), Preview: f.preview, Reads: f.Reads, Run: f.run,
		Prepare: func(_ context.Context, call tools.Call, given Values) (Values, error) {
			return f.resolve(call.Caller, given, defaults)
		},
	})
	if err != nil {
		return nil, locales.Fail(err, "own.settings.bad_example", "Where", f.Where, "Key", f.Name, "Known", f.names())
	}
	return guarded{tool, f}, nil
}

func (f Foreign) names() string {
	var names []string
	for _, arg := range f.Args {
		names = append(names, arg.Name)
	}
	return strings.Join(names, ", ")
}

// defaults returns the owner's defaults, converted as a model's values are.
func (f Foreign) defaults() (Values, error) {
	converted := Values{}
	for name, text := range f.Defaults {
		i := slices.IndexFunc(f.Args, func(a Arg) bool { return a.Name == name })
		if i < 0 {
			return nil, locales.Fail(nil, "own.settings.no_argument", "Where", f.Where, "Key", f.Name, "Value", name)
		}
		value, ok := f.Args[i].Convert(text)
		if converted[name] = value; !ok {
			return nil, locales.Fail(nil, "own.settings.bad_default", "Where", f.Where, "Key", f.Name, "Value", name)
		}
	}
	return converted, nil
}

func (f Foreign) resolve(c tools.Caller, given, defaults Values) (Values, error) {
	for _, arg := range f.Args {
		if given[arg.Name] == nil && defaults[arg.Name] != nil {
			given[arg.Name] = defaults[arg.Name]
		}
		if err := arg.resolveTime(c, given); err != nil {
			return nil, err
		}
	}
	if f.Vet != nil {
		return given, f.Vet(c, given)
	}
	return given, nil
}

func (f Foreign) preview(c tools.Caller, args Values) string {
	lines := []string{f.Label}
	if f.Target != "" {
		lines[0] = c.Lang.T("own.action", "Label", f.Label, "Target", f.Target)
	}
	for _, arg := range f.Args {
		if value, given := args[arg.Name]; given {
			lines = append(lines, c.Lang.T("own.field", "Name", Heading(arg.Name), "Value", strings.ReplaceAll(inline(c.Lang, value), "\n", "\n  ")))
		}
	}
	return strings.Join(lines, "\n")
}

func (f Foreign) run(ctx context.Context, call tools.Call, args Values) (tools.Result, error) {
	if err := f.admit(call.Caller); err != nil { // the settings may have changed while a card waited
		return tools.Result{}, err
	}
	answer, err := f.Do(ctx, call.Caller, args)
	if err != nil {
		return tools.Result{}, f.blanked(err)
	}
	data := blank(tree(answer), f.Secrets)
	text, ok := fillCard(call.Lang, f.Card, data, args)
	if !ok {
		text = describe(call.Lang, data)
	}
	switch {
	case !f.Read && (f.Reads == nil || !f.Reads(args)) && !ok:
		text = strings.TrimSpace(call.Lang.T("own.done", "Label", f.Label) + "\n" + text)
	case text == "":
		text = call.Lang.T("own.nothing", "Label", f.Label)
	}
	return tools.Result{Card: words.Clip(text, maxCard), Brief: words.Clip(text, maxBrief), Data: tools.JSON(data), Outside: true}, nil
}

// blanked returns a failure without secrets, and so without the error that it wraps.
func (f Foreign) blanked(err error) error {
	failure := tools.Error{Code: tools.Unknown, Hint: "the tool failed", Err: err}
	if known, ok := errors.AsType[*tools.Error](err); ok {
		failure = *known
	}
	if failure.Text = words.Clip(f.Secrets.Replace(failure.Text), maxCard); failure.Err != nil {
		failure.Err = errors.New(f.Secrets.Replace(failure.Err.Error()))
	}
	return &failure
}

// Refused is the failure of a call that another system turned down. Its reason is outside text, so the model is not shown it.
func Refused(lang locales.Lang, target string, reason any) error {
	text := strings.TrimSpace(lang.T("own.refused", "Target", target) + "\n" + describe(lang, tree(reason)))
	return &tools.Error{Code: tools.Failed, Text: text, Hint: "the service refused the call"}
}

func (f Foreign) admit(c tools.Caller) error {
	if c.Admin || slices.ContainsFunc(f.Allow, func(id string) bool {
		return strings.EqualFold(id, configs.Everyone) || id == c.Person || !c.Private && account.ChannelOwner(id) == c.Owner
	}) {
		return nil
	}
	return &tools.Error{Code: tools.Failed, Text: c.Lang.T("own.not_allowed", "Label", f.Label), Hint: "this person may not use the tool"}
}

// guarded turns people away before it asks them for details, and words its own questions.
type guarded struct {
	tools.Tool
	foreign Foreign
}

func (g guarded) Prepare(ctx context.Context, call tools.Call, args json.RawMessage) (tools.Action, error) {
	if err := g.foreign.admit(call.Caller); err != nil {
		return tools.Action{}, err
	}
	action, err := g.Tool.Prepare(ctx, call, args)
	if failure, ok := errors.AsType[*tools.Error](err); ok && failure.Code == tools.Missing && failure.Text == "" {
		param, _ := g.Spec().Param(failure.Param)
		failure.Text = strings.TrimSpace(call.Lang.T("own.ask", "Label", g.foreign.Label, "Name", words.Spaced(param.Name)) + "\n" +
			cmp.Or(strings.Join(param.Choices, " / "), param.Help))
	}
	return action, err
}
