// Package mcp offers the tools of MCP servers. A server is reached at first use, and its list of tools is kept for the next start.
package mcp

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/cache"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/custom"
)

// Server is one MCP server. It is safe for concurrent use.
type Server struct {
	settings configs.MCPServer
	own      configs.Own
	secrets  *strings.Replacer
	cache    cache.Dir

	life    context.Context
	stop    context.CancelFunc
	running sync.WaitGroup
	mu      sync.Mutex
	current *connection
}

// offer is a tool as its server lists it.
type offer struct {
	Name, Title, Description string
	Schema                   []byte
}

// New returns the servers in the settings, and reaches none of them.
func New(s configs.Settings) []*Server {
	var all []*Server
	for _, settings := range s.Own.MCP {
		// A list may hold the names of private projects, so it is not for the cache that installations share.
		server := &Server{settings: settings, own: s.Own, secrets: custom.Blanker(s.Own.Secrets()), cache: cache.Dir(filepath.Join(s.DataDir, "mcp"))}
		server.life, server.stop = context.WithCancel(context.Background())
		all = append(all, server)
	}
	return all
}

// Name is the server's name in the settings.
func (s *Server) Name() string { return s.settings.Name }

// Close ends the connection, and the server's program.
func (s *Server) Close() {
	s.mu.Lock()
	s.stop()
	s.mu.Unlock()
	s.running.Wait()
}

func (s *Server) cacheKey() []string {
	return append([]string{s.settings.Name, s.settings.URL, s.settings.Command}, s.settings.Args...)
}

func (s *Server) offerOf(tool *sdk.Tool) offer {
	return offer{tool.Name, s.secrets.Replace(tool.Title), s.secrets.Replace(tool.Description), []byte(s.secrets.Replace(string(tools.JSON(tool.InputSchema))))}
}

// Tools returns the usable tools that the server last listed. If it never has, it gets until ctx ends,
// and a later answer is kept for the next start.
func (s *Server) Tools(ctx context.Context) ([]tools.Tool, error) {
	var offered []offer
	if !s.cache.Load(&offered, "tools", s.cacheKey()...) {
		c, err := s.connect(ctx)
		if err != nil {
			return nil, err
		}
		offered = c.offered
	}
	usable, _ := s.build(offered)
	return usable, nil
}

// Check reaches the server, and returns its usable tools and why each other one is left out.
func (s *Server) Check(ctx context.Context) (usable []tools.Tool, flaws []Flaw, err error) {
	c, err := s.connect(ctx)
	if err != nil {
		return nil, nil, err
	}
	if _, err := c.session.ListTools(ctx, nil); err != nil {
		return nil, nil, locales.Fail(nil, "own.mcp.failed", "Cause", words.Clip(s.secrets.Replace(err.Error()), maxCause), "Where", s.settings.Where)
	}
	usable, flaws = s.build(c.offered)
	return usable, flaws, nil
}

// Flaw says why a tool is left out.
type Flaw struct {
	Tool  string
	Cause error
}

var notInName = lazy.Compile(`[^A-Za-z0-9]+`)

func (s *Server) build(offered []offer) (usable []tools.Tool, flaws []Flaw) {
	named := slices.Clone(s.settings.Only)
	for _, use := range s.settings.Tools {
		named = append(named, use.Name)
	}
	for _, name := range named {
		if !slices.ContainsFunc(offered, func(o offer) bool { return o.Name == name }) {
			flaws = append(flaws, Flaw{name, locales.Fail(nil, "own.unusable.absent")})
		}
	}
	for _, o := range offered {
		if len(s.settings.Only) > 0 && !slices.Contains(s.settings.Only, o.Name) {
			continue
		}
		if tool, err := s.tool(o); err != nil {
			flaws = append(flaws, Flaw{o.Name, err})
		} else {
			usable = append(usable, tool)
		}
	}
	return usable, flaws
}

func (s *Server) tool(o offer) (tools.Tool, error) {
	args, err := custom.ArgsOf(o.Schema)
	if err != nil {
		return nil, err
	}
	f := custom.Foreign{Args: args, Target: s.Name(), Secrets: s.secrets}
	if i := slices.IndexFunc(s.settings.Tools, func(use configs.Use) bool { return use.Name == o.Name }); i >= 0 {
		f.Use = s.settings.Tools[i]
	}
	f.Name, f.Description = notInName.ReplaceAllString(s.Name()+"_"+o.Name, "_"), cmp.Or(f.Description, o.Description)
	if f.Label = cmp.Or(f.Label, o.Title, custom.Heading(o.Name)); f.Allow == nil {
		f.Allow = s.settings.Allow
	}
	f.Do = func(ctx context.Context, c tools.Caller, values custom.Values) (any, error) {
		return s.call(ctx, c, &sdk.CallToolParams{Name: o.Name, Arguments: custom.Nest(args, values)}, f.Read)
	}
	return f.Tool()
}

func (s *Server) call(ctx context.Context, caller tools.Caller, params *sdk.CallToolParams, read bool) (any, error) {
	silent := caller.Lang.T("own.mcp.silent", "Target", s.Name())
	for again := true; ; again = false {
		c, err := s.connect(ctx)
		if err != nil {
			return nil, custom.Broken(caller.Lang, silent, read, false, err)
		}
		result, err := c.session.CallTool(ctx, params)
		refusal, _ := errors.AsType[*jsonrpc.Error](err)
		switch {
		case err == nil && result.IsError:
			return nil, custom.Refused(caller.Lang, s.Name(), textOf(caller.Lang, result))
		case err == nil && result.StructuredContent != nil:
			return result.StructuredContent, nil
		case err == nil:
			return textOf(caller.Lang, result), nil
		case refusal != nil && (refusal.Code == jsonrpc.CodeInvalidParams || refusal.Code == jsonrpc.CodeMethodNotFound):
			return nil, custom.Refused(caller.Lang, s.Name(), refusal.Message)
		}
		if !errors.Is(err, context.Canceled) {
			c.end()
		}
		// A server that has forgotten the session has not run the call.
		if !again || !errors.Is(err, sdk.ErrSessionMissing) {
			return nil, custom.Broken(caller.Lang, silent, read, true, err)
		}
	}
}

func textOf(lang locales.Lang, result *sdk.CallToolResult) string {
	var parts []string
	for _, content := range result.Content {
		text := lang.T("own.not_text")
		switch c := content.(type) {
		case *sdk.TextContent:
			text = c.Text
		case *sdk.ResourceLink:
			text = c.URI
		case *sdk.EmbeddedResource:
			if c.Resource != nil {
				text = cmp.Or(c.Resource.Text, c.Resource.URI)
			}
		}
		parts = append(parts, text)
	}
	if len(parts) > 1 {
		return custom.Describe(lang, parts)
	}
	return strings.Join(parts, "")
}
