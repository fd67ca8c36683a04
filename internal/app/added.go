package app

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/custom"
	"github.com/nod/nod/tools/mcp"
)

// firstListing is how long the start waits for MCP servers that have never listed their tools.
const firstListing = 2 * time.Second

// addTools installs the owner's tools. A wrong declaration stops the start; a server that fails does not.
func (a *App) addTools(functions []custom.Function) error {
	declared, err := declaredTools(a.settings, functions)
	if err != nil {
		return err
	}
	for _, tool := range declared {
		if a.Tools.Add(tool) != nil {
			where, name := "functions", tool.Spec().Name
			if i := slices.IndexFunc(a.settings.Own.HTTP, func(t configs.HTTPTool) bool { return t.Name == name }); i >= 0 {
				where = a.settings.Own.HTTP[i].Where
			}
			return locales.Fail(nil, "own.settings.taken", "Where", where, "Key", name)
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), firstListing)
	defer cancel()
	a.servers = mcp.New(a.settings)
	offered := make([][]tools.Tool, len(a.servers))
	var listing sync.WaitGroup
	for i, server := range a.servers {
		listing.Go(func() {
			var err error
			if offered[i], err = server.Tools(ctx); err != nil {
				slog.Warn("an MCP server's tools are left out", "server", server.Name(), "error", err)
			}
		})
	}
	listing.Wait()
	for _, tool := range slices.Concat(offered...) {
		if err := a.Tools.Add(tool); err != nil {
			slog.Warn("an MCP tool is left out", "error", err)
		}
	}
	return nil
}

func declaredTools(s configs.Settings, functions []custom.Function) (all []tools.Tool, _ error) {
	functions = slices.Clone(functions)
	for _, declared := range s.Own.HTTP {
		functions = append(functions, func(s configs.Settings) (tools.Tool, error) { return custom.HTTP(declared, s.Own) })
	}
	if len(s.Requests.Hosts) > 0 {
		functions = append(functions, func(s configs.Settings) (tools.Tool, error) { return custom.Request(s.Requests, s.Own.Secrets()) })
	}
	for _, build := range functions {
		tool, err := build(s)
		if err != nil {
			return nil, err
		}
		all = append(all, tool)
	}
	return all, nil
}

// added returns a check for the declared tools, which calls none of them, and one for each MCP server.
func (e examiner) added() (checks []check) {
	if declared, err := declaredTools(e.Settings, nil); err != nil || len(declared) > 0 {
		checks = append(checks, func(context.Context) []Finding {
			return []Finding{e.verdict("own", e.lang.T("own.doctor.tools", "Count", len(declared)), err)}
		})
	}
	for _, server := range mcp.New(e.Settings) {
		checks = append(checks, func(ctx context.Context) []Finding {
			defer server.Close()
			return e.server(ctx, server, nil)
		})
	}
	return checks
}

// server tries an MCP server. installed, if set, holds the tools of the running bot.
func (e examiner) server(ctx context.Context, server *mcp.Server, installed *tools.Registry) []Finding {
	usable, flaws, err := server.Check(ctx)
	all := []Finding{e.verdict("own", e.lang.T("own.doctor.tools", "Count", len(usable)), err)}
	if installed != nil && slices.ContainsFunc(usable, func(tool tools.Tool) bool {
		found, ok := installed.Find(tool.Spec().Name)
		return !ok || found.Spec().Name != tool.Spec().Name
	}) {
		all = append(all, Finding{Level: Doubt, Text: e.lang.T("own.doctor.restart")})
	}
	for _, flaw := range flaws {
		cause, _ := e.lang.Explain(flaw.Cause)
		all = append(all, Finding{Level: Doubt, Text: e.lang.T("own.doctor.left_out", "Name", flaw.Tool, "Cause", cause)})
	}
	for i := range all {
		all[i].Part = e.lang.T("doctor.heading", "Part", "MCP "+server.Name())
	}
	return all
}

// serverStatus tries the running bot's MCP servers side by side. Only the owner is told of single tools.
func (a *App) serverStatus(ctx context.Context, e examiner, detailed bool) []Finding {
	results := make([][]Finding, len(a.servers))
	var running sync.WaitGroup
	for i, server := range a.servers {
		running.Go(func() {
			if results[i] = e.server(ctx, server, a.Tools); !detailed {
				results[i] = results[i][:1]
			}
		})
	}
	running.Wait()
	return slices.Concat(results...)
}

func (a *App) closeServers() {
	var closing sync.WaitGroup
	for _, server := range a.servers {
		closing.Go(server.Close)
	}
	closing.Wait()
}
