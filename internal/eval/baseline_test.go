package eval

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/tools"
)

func rivalModel(t *testing.T) (*fakeollama.Server, configs.Settings) {
	server := fakeollama.New()
	t.Cleanup(server.Close)
	server.Install(fakeollama.ChatModel, fakeollama.Model{Capabilities: []string{"completion", "tools"}, Window: 32768})
	s, err := configs.Defaults()
	require.NoError(t, err)
	s.Model.URL, s.Model.Chat, s.Model.Embed, s.Model.Planner, s.Model.Context = server.URL, fakeollama.ChatModel, "absent", "guided", 32768
	s.Language, s.CacheDir = "en", filepath.Join(os.TempDir(), "nod-test-cache")
	return server, s
}

func TestThePlainLoopKeepsItsPrefixAndIsJudgedByTheEndState(t *testing.T) {
	server, settings := rivalModel(t)
	server.Queue(fakeollama.Answer{Calls: []fakeollama.Call{{Name: "calculate", Args: `{"expression":"6*7"}`}}}, fakeollama.Answer{Content: "It is 42."})
	c := Case{Lang: "en", Turns: []Turn{{Say: "what is 6*7", Says: []string{"42", `\[Again\]`}, MaxCalls: new(0)}}}
	outcome, err := Play(t.Context(), PlainLoop(settings), c)
	require.NoError(t, err)

	requests := server.Requests()
	require.Len(t, requests, 2)
	assert.Subset(t, requests[0].ToolNames(), []string{"calculate", "get_weather", "send_email"})
	assert.Equal(t, requests[0].ToolNames(), requests[1].ToolNames())
	assert.NotContains(t, requests[0].Messages[0].Content, "2027")
	assert.Contains(t, requests[1].Last().Content, "42")

	side := SideOf("plain", "en", []Case{c}, []Outcome{outcome})
	assert.Equal(t, []int{0, 1}, []int{side.Passed, side.EndedRight}, outcome.Faults)
	outcome.Faults = []string{settings.Language.T("eval.fault.not_said", "Want", "42")}
	assert.False(t, endedRight("en", c, outcome))
}

func TestADrawTakesTheGroupsInTurn(t *testing.T) {
	items := []string{"a1", "a2", "a3", "a4", "b1", "b2"}
	name, group := func(s string) string { return s }, func(s string) string { return s[:1] }
	four := Draw(items, 4, name, group)
	assert.Subset(t, four, []string{"b1", "b2"})
	assert.Equal(t, four, Draw(items, 0, name, group)[:4])
}

func TestAToolOfNoListedFamilyIsWrong(t *testing.T) {
	c := RoutingCase{Lang: "en", Accept: []string{"weather", outOfScope}}
	step := func(tool string) plan.Plan {
		return plan.Plan{Steps: []plan.Step{{Request: tools.Request{Tool: tool}}}}
	}
	scores := ScoreRouting([]Routed{
		routed(c, step("get_weather"), false), routed(c, plan.Plan{}, false), routed(c, step("run_code"), false),
		routed(c, plan.Plan{Choices: []plan.Choice{{}}}, true),
	})
	assert.Equal(t, []RoutingScore{{"tuning", "en", 3, 2, 0, 1}, {"tuning", "all", 3, 2, 0, 1}, {"apart", "en", 1, 0, 1, 0}, {"apart", "all", 1, 0, 1, 0}}, scores)
}

func TestForeignCallsAreComparedOnBothSides(t *testing.T) {
	var c CallCase
	require.NoError(t, json.Unmarshal([]byte(`{"messages":[{"role":"user","content":"Get the freight quote for a crate of 12.5 kg"}],
		"functions":[{"name":"freight.quote","description":"Get the freight quote for a crate.",
			"parameters":{"type":"dict","properties":{"kg":{"type":"float"},"port":{"type":"string"}},"required":["kg"]}}],
		"expected":[{"freight.quote":{"kg":[12.5],"port":["","New Haven"]}}]}`), &c))
	server, settings := rivalModel(t)
	settings.Model.Embed = fakeollama.EmbedModel
	caller, err := NewCaller(settings, "")
	require.NoError(t, err)

	server.Queue(fakeollama.Answer{Content: `[{"kg":12.5,"port":"Oslo"}]`})
	own, err := caller.Nod(t.Context(), c)
	require.NoError(t, err)
	assert.True(t, c.Right(own), own)

	server.Queue(fakeollama.Answer{Calls: []fakeollama.Call{{Name: "freight_quote", Args: `{"kg":12.5,"port":"Oslo"}`}}})
	plain, err := caller.Plain(t.Context(), c)
	require.NoError(t, err)
	require.Len(t, plain, 1)
	assert.False(t, c.Right(plain))

	assert.True(t, c.Right([]Call{{"freight_quote", map[string]any{"kg": 12.5, "port": "new-haven"}}}))
	assert.False(t, c.Right(append(own, own...)))
	assert.False(t, c.Right(nil))
	assert.True(t, CallCase{}.Right(nil))
}
