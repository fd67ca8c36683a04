package app

import (
	"slices"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// rolesOf returns the sub-agents' roles, with Nod's own choice of tools where the settings make none.
func rolesOf(s configs.Roles, registry *tools.Registry) ([]plan.Role, error) {
	var roles []plan.Role
	for _, r := range []struct {
		name  string
		set   configs.Role
		tools []string
	}{
		{"collector", s.Collector, []string{"search_web", "fetch_page", "search_arxiv", "search_documents", "read_file"}},
		{"analyst", s.Analyst, []string{"analyze_table", "query_database", "summarize_bill", "calculate"}},
		{"programmer", s.Programmer, []string{"run_code"}},
		{"writer", s.Writer, nil},
	} {
		if len(r.set.Tools) > 0 {
			r.tools = r.set.Tools
		}
		for _, name := range r.tools {
			if !slices.ContainsFunc(registry.Specs(), func(spec tools.Spec) bool { return spec.Name == name }) {
				return nil, locales.Fail(nil, "role.no_such_tool", "Role", r.name, "Tool", name)
			}
		}
		roles = append(roles, plan.Role{Name: r.name, Tools: r.tools, Model: r.set.Model, Instruction: r.set.Instruction})
	}
	return roles, nil
}
