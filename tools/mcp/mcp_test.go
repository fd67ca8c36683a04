package mcp_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/fake/fakemcp"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/mcp"
)

// TestMain lets the test binary stand in for a server's program.
func TestMain(m *testing.M) {
	switch os.Args[len(os.Args)-1] {
	case "serve":
		_ = fakemcp.New().ServeStdio(context.Background())
	case "hang":
		_, _ = io.Copy(io.Discard, os.Stdin)
	case "fail":
		fmt.Fprintln(os.Stderr, "bad token "+os.Getenv("TOKEN"))
	default:
		m.Run()
	}
}

var owner = tools.Call{Caller: tools.Caller{Admin: true}}

func open(t *testing.T, dir string, settings configs.MCPServer) *mcp.Server {
	settings.Name = "tracker"
	own := configs.Own{MCP: []configs.MCPServer{settings}, Variables: map[string]string{"KEY": "s3cret"}, Passed: map[string]string{"LANG": "C"}}
	server := mcp.New(configs.Settings{DataDir: dir, Own: own})[0]
	t.Cleanup(server.Close)
	return server
}

func program(t *testing.T, mode string) configs.MCPServer {
	self, err := os.Executable()
	require.NoError(t, err)
	return configs.MCPServer{Command: self, Args: []string{mode}, Env: map[string]string{"TOKEN": "${KEY}"}, PassEnv: []string{"LANG"}}
}

func use(t *testing.T, server *mcp.Server, name, args string) (tools.Result, error) {
	offered, err := server.Tools(t.Context())
	require.NoError(t, err)
	var registry tools.Registry
	require.NoError(t, registry.Add(offered...))
	tool, ok := registry.Find(name)
	require.True(t, ok)
	action, err := tool.Prepare(t.Context(), owner, json.RawMessage(args))
	require.NoError(t, err)
	assert.Equal(t, tools.Outward, action.Effect)
	return tool.Run(t.Context(), owner, action)
}

func TestUnionsAreSimplifiedAndOneUnusableToolCostsNoOther(t *testing.T) {
	tracker := fakemcp.New()
	web := tracker.Serve("s3cret")
	t.Cleanup(web.Close)
	server := open(t, t.TempDir(), configs.MCPServer{URL: web.URL, Headers: map[string]string{"Authorization": "Bearer ${KEY}"}})

	usable, flaws, err := server.Check(t.Context())
	require.NoError(t, err)
	require.Len(t, usable, 2)
	require.Len(t, flaws, 1)
	assert.Equal(t, "import_board", flaws[0].Tool)
	assert.Contains(t, string(usable[0].Spec().Schema()), `"priority":{"description":"1 is the most urgent","type":"integer"}`)

	result, err := use(t, server, "tracker_create_ticket", `{"project": "ops", "title": "Disk full", "priority": "5"}`)
	require.NoError(t, err)
	assert.Equal(t, []fakemcp.Ticket{{Project: "OPS", Title: "Disk full", Priority: new(5)}}, tracker.Tickets())
	assert.Equal(t, "Done: Create ticket\nKey: OPS-1\nURL: https://tracker.example.com/OPS-1", result.Card)
	assert.True(t, result.Outside)
}

func TestAKnownServerIsNotReachedUntilItIsUsed(t *testing.T) {
	web, dir := fakemcp.New().Serve(""), t.TempDir()
	first := open(t, dir, configs.MCPServer{URL: web.URL})
	_, err := first.Tools(t.Context())
	require.NoError(t, err)
	first.Close()
	web.Close()

	_, err = use(t, open(t, dir, configs.MCPServer{URL: web.URL}), "tracker_find_tickets", `{"project": "OPS"}`)

	var failure *tools.Error
	require.ErrorAs(t, err, &failure)
	assert.Equal(t, tools.Temporary, failure.Code, "nothing was sent")
	assert.Contains(t, failure.Text, "tracker does not answer")
}

func TestAProgramGetsOnlyTheVariablesThatItWasGiven(t *testing.T) {
	t.Setenv("NOD_TELEGRAM_TOKEN", "private")
	result, err := use(t, open(t, t.TempDir(), program(t, "serve")), "tracker_environment", `{}`)
	require.NoError(t, err)
	assert.JSONEq(t, `{"variables": ["LANG=C", "TOKEN=***"]}`, string(result.Data))
}

func TestAProgramThatFailsOrHangsIsGivenUp(t *testing.T) {
	_, _, err := open(t, t.TempDir(), program(t, "fail")).Check(t.Context())
	assert.ErrorContains(t, err, "bad token ***")

	ended, end := context.WithCancel(t.Context())
	end()
	_, err = open(t, t.TempDir(), program(t, "hang")).Tools(ended)
	assert.ErrorContains(t, err, "No answer yet")
}
