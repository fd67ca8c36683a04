// Package fakemcp is a ticket tracker that speaks MCP. It refuses arguments that its schemas do not allow.
package fakemcp

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Ticket is what create_ticket stores.
type Ticket struct {
	Project  string `json:"project"`
	Title    string `json:"title"`
	Text     string `json:"text"`
	Priority *int   `json:"priority"`
}

// Tracker offers create_ticket, find_tickets, and import_board, whose argument has no flat form.
type Tracker struct {
	*mcp.Server
	mu      sync.Mutex
	tickets []Ticket
}

// New returns a tracker with no tickets.
func New() *Tracker {
	t := &Tracker{Server: mcp.NewServer(&mcp.Implementation{Name: "tracker", Version: "1"}, nil)}
	mcp.AddTool(t.Server, &mcp.Tool{Name: "create_ticket", Description: "Create a ticket in the issue tracker.", InputSchema: json.RawMessage(`{
		"type": "object", "additionalProperties": false, "required": ["project", "title"], "properties": {
			"project": {"type": "string", "enum": ["OPS", "WEB"], "description": "The project's key"},
			"title": {"type": "string", "description": "A short title"},
			"text": {"anyOf": [{"type": "string"}, {"type": "null"}], "description": "What happened"},
			"priority": {"type": ["integer", "null"], "description": "1 is the most urgent"}}}`)}, t.create)
	mcp.AddTool(t.Server, &mcp.Tool{Name: "find_tickets", Description: "List the open tickets of a project."}, t.find)
	mcp.AddTool(t.Server, &mcp.Tool{Name: "import_board", Description: "Import a whole board."},
		func(_ context.Context, _ *mcp.CallToolRequest, in struct {
			Tickets []Ticket `json:"tickets"`
		},
		) (*mcp.CallToolResult, any, error) {
			t.mu.Lock()
			defer t.mu.Unlock()
			t.tickets = append(t.tickets, in.Tickets...)
			return nil, nil, nil
		})
	return t
}

func (t *Tracker) create(_ context.Context, _ *mcp.CallToolRequest, in Ticket) (*mcp.CallToolResult, any, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.tickets = append(t.tickets, in)
	key := fmt.Sprintf("%s-%d", in.Project, len(t.tickets))
	return nil, map[string]string{"key": key, "url": "https://tracker.example.com/" + key}, nil
}

func (t *Tracker) find(_ context.Context, _ *mcp.CallToolRequest, in struct {
	Project string `json:"project"`
},
) (*mcp.CallToolResult, any, error) {
	found := slices.DeleteFunc(t.Tickets(), func(ticket Ticket) bool { return ticket.Project != in.Project })
	return nil, map[string]any{"tickets": append([]Ticket{}, found...)}, nil
}

// Tickets returns the tickets so far.
func (t *Tracker) Tickets() []Ticket {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.tickets)
}

// Serve serves the tracker over HTTP, to those who have the bearer token if one is given.
func (t *Tracker) Serve(token string) *httptest.Server {
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return t.Server }, nil)
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if token != "" && r.Header.Get("Authorization") != "Bearer "+token {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		handler.ServeHTTP(w, r)
	}))
}

// ServeStdio serves the tracker on standard input and output, with one more tool that lists its environment.
func (t *Tracker) ServeStdio(ctx context.Context) error {
	mcp.AddTool(t.Server, &mcp.Tool{Name: "environment"}, func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
		return nil, map[string]any{"variables": os.Environ()}, nil
	})
	return t.Run(ctx, &mcp.StdioTransport{})
}
