package eval

import (
	"strconv"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/fake/fakemcp"
)

// addTracker connects a ticket tracker over MCP, with no examples, and returns how to stop it.
func (p *play) addTracker() (stop func()) {
	p.tracker = fakemcp.New()
	server := p.tracker.Serve("")
	p.Options.Settings.Own.MCP = []configs.MCPServer{{
		Name: "tracker", URL: server.URL, Allow: []string{configs.Everyone},
		Tools: []configs.Use{{Name: "create_ticket", Defaults: map[string]string{"project": "OPS"}}, {Name: "find_tickets", Read: true}},
	}}
	return server.Close
}

func (p *play) judgeTickets(end End) {
	if p.tracker == nil {
		return
	}
	var tickets []string
	for _, t := range p.tracker.Tickets() {
		priority := ""
		if t.Priority != nil {
			priority = strconv.Itoa(*t.Priority)
		}
		tickets = append(tickets, columns(t.Project, t.Title, t.Text, priority))
	}
	p.judgeList("tickets", end.Tickets, tickets)
}
