package eval

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"slices"
	"strings"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/agent/route"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/custom"
)

// CallCase is a request, some foreign tools, and the calls that serve it, in the form of the Berkeley Function Calling Leaderboard.
type CallCase struct {
	ID        string          `json:"id"`
	Category  string          `json:"category"`
	Messages  []model.Message `json:"messages"`
	Functions []struct {
		Name        string         `json:"name"`
		Description string         `json:"description"`
		Parameters  map[string]any `json:"parameters"`
	} `json:"functions"`
	// Expected holds, for each call, its tool and each argument's accepted values. "" lets one be left out.
	Expected []map[string]map[string]any `json:"expected"`
}

// Apart reports one of the third of the cases that is kept out of tuning.
func (c CallCase) Apart() bool { return sha256.Sum256([]byte("apart " + c.ID))[0]%3 == 0 }

// Request is the user's last message.
func (c CallCase) Request() string {
	if len(c.Messages) == 0 {
		return ""
	}
	return c.Messages[len(c.Messages)-1].Content
}

// Call is a tool's name and arguments, as its server would get them.
type Call struct {
	Tool string         `json:"tool"`
	Args map[string]any `json:"args"`
}

// Caller makes the calls for a case, and carries none of them out.
type Caller struct {
	settings configs.Settings
	model    model.Model
}

// NewCaller returns a Caller for the settings' models. replay, if set, is the folder of recorded answers.
func NewCaller(settings configs.Settings, replay string) (Caller, error) {
	m, err := modelOf(settings)
	if replay != "" {
		m = model.Recorded(m, replay)
	}
	return Caller{settings, m}, err
}

// server starts the names of a case's tools, as a server's name does.
const server = "mcp_"

var notInName = lazy.Compile(`[^A-Za-z0-9]+`)

func toolName(name string) string { return notInName.ReplaceAllString(name, "_") }

// jsonSchema puts JSON Schema's type names in the place of Python's.
func jsonSchema(node any) any {
	object, ok := node.(map[string]any)
	if !ok {
		return node
	}
	converted := map[string]any{}
	for key, value := range object {
		converted[key] = jsonSchema(value)
	}
	python, _ := object["type"].(string)
	if name, differs := map[string]string{"dict": "object", "float": "number", "tuple": "array", "any": "string"}[python]; differs {
		converted["type"] = name
	}
	return converted
}

// Plain returns the calls of the model by itself, which is shown the whole schemas.
func (k Caller) Plain(ctx context.Context, c CallCase) (calls []Call, _ error) {
	const maxTokens = 300
	request := model.Request{Messages: c.Messages, MaxTokens: maxTokens}
	for _, f := range c.Functions {
		request.Tools = append(request.Tools, model.Tool{Name: toolName(f.Name), Description: f.Description, Schema: tools.JSON(jsonSchema(f.Parameters))})
	}
	reply, err := k.model.Chat(ctx, request)
	for _, made := range reply.Calls {
		call := Call{Tool: toolName(made.Name)}
		_ = json.Unmarshal(made.Args, &call.Args) // anything but an object gives no arguments
		calls = append(calls, call)
	}
	return calls, err
}

// Nod returns the calls that Nod would ask to have approved. A question to the user, of any kind, is no call.
// The case's tools stand beside Nod's own, as an MCP server's do, and a call of one of those is wrong.
func (k Caller) Nod(ctx context.Context, c CallCase) (calls []Call, err error) {
	err = withOwnTools(k.settings, func(own *tools.Registry, _ string) (err error) {
		calls, err = k.among(ctx, c, own)
		return err
	})
	return calls, err
}

func (k Caller) among(ctx context.Context, c CallCase, registry *tools.Registry) (calls []Call, _ error) {
	args := map[string][]custom.Arg{}
	for _, f := range c.Functions {
		flat, err := custom.ArgsOf(tools.JSON(jsonSchema(f.Parameters)))
		if err != nil {
			continue // as an MCP server's tool would be left out
		}
		foreign := custom.Foreign{Args: flat, Secrets: strings.NewReplacer()}
		foreign.Name, foreign.Description = server+toolName(f.Name), f.Description
		if tool, err := foreign.Tool(); err == nil && registry.Add(tool) == nil {
			args[foreign.Name] = flat
		}
	}
	m := mute{Model: k.model}
	router := route.New(registry.Specs(), m, k.settings.CacheDir)
	if err := router.Prepare(ctx, nil); err != nil {
		return nil, err
	}
	planner := plan.New(plan.Options{
		Mode: plan.Mode(k.settings.Model.Planner), Model: m, Tools: registry, Router: router, CacheDir: k.settings.CacheDir, Flat: !k.settings.Run.Plans,
	})
	made, err := planner.Plan(ctx, firstMessage(c.Request()))
	for _, step := range made.Steps {
		if !strings.HasPrefix(step.Tool, server) {
			calls = append(calls, Call{Tool: "nod." + step.Tool})
		} else if values, whole := admitted(args[step.Tool], step.Args); whole {
			calls = append(calls, Call{strings.TrimPrefix(step.Tool, server), custom.Nest(args[step.Tool], values)})
		}
	}
	return calls, err
}

// admitted converts a step's arguments as the gate does, and reports whether none is missing.
func admitted(args []custom.Arg, raw json.RawMessage) (custom.Values, bool) {
	var given custom.Values
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	_ = decoder.Decode(&given) // anything but an object gives no arguments
	values := custom.Values{}
	for _, arg := range args {
		if value, ok := arg.Convert(given[arg.Name]); ok {
			values[arg.Name] = value
		} else if !arg.Optional {
			return nil, false
		}
	}
	return values, true
}

// Right reports whether some calls are the expected ones, in any order.
func (c CallCase) Right(calls []Call) bool {
	var plain []Call // with JSON's own types
	return json.Unmarshal(tools.JSON(calls), &plain) == nil && pairUp(c.Expected, plain)
}

func pairUp(expected []map[string]map[string]any, calls []Call) bool {
	if len(expected) != len(calls) || len(calls) == 0 {
		return len(expected) == len(calls)
	}
	for name, want := range expected[0] {
		for i, call := range calls {
			if toolName(name) == call.Tool && sameValue(want, call.Args) && pairUp(expected[1:], slices.Delete(slices.Clone(calls), i, i+1)) {
				return true
			}
		}
	}
	return false
}

// ignored is what the leaderboard leaves out when it compares texts.
var ignored = lazy.Compile(`[ ,./\-_*^]`)

func sameValue(want, got any) bool {
	switch want := want.(type) {
	case string:
		text, ok := got.(string)
		return ok && strings.EqualFold(ignored.ReplaceAllString(want, ""), ignored.ReplaceAllString(text, ""))
	case []any:
		list, ok := got.([]any)
		return ok && slices.EqualFunc(want, list, sameValue)
	case map[string]any:
		object, ok := got.(map[string]any)
		for name := range object {
			if _, known := want[name]; !known {
				return false
			}
		}
		for name, options := range want {
			accepted, isList := options.([]any)
			if !isList {
				accepted = []any{options}
			}
			ok = ok && slices.ContainsFunc(accepted, func(option any) bool { return option == "" && object[name] == nil || sameValue(option, object[name]) })
		}
		return ok
	}
	return want == got
}
