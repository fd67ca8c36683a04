package tools

import (
	"fmt"
	"maps"
	"slices"

	"github.com/nod/nod/internal/words"
)

// Registry holds the installed tools. Fill it before the bot starts; the zero value is empty.
type Registry struct {
	byName map[string]Tool
	order  []string
	// family holds, for each tool, the name of the first that was added with it.
	family map[string]string
}

// Add installs a family of tools, and refuses a name that is taken.
func (r *Registry) Add(tools ...Tool) error {
	if r.byName == nil {
		r.byName, r.family = map[string]Tool{}, map[string]string{}
	}
	for _, tool := range tools {
		name := tool.Spec().Name
		if _, taken := r.byName[name]; taken {
			return fmt.Errorf("two tools are named %q", name)
		}
		r.byName[name], r.family[name] = tool, tools[0].Spec().Name
		r.order = append(r.order, name)
	}
	return nil
}

// Find returns the tool of this name, or the only one whose name nearly matches.
func (r *Registry) Find(name string) (Tool, bool) {
	if tool, ok := r.byName[name]; ok {
		return tool, true
	}
	name, ok := words.Nearest(name, slices.Collect(maps.Keys(r.byName)))
	return r.byName[name], ok
}

// Relate moves a tool into the family of another.
func (r *Registry) Relate(name, other string) { r.family[name] = r.family[other] }

// Related reports whether two tools are of one family.
func (r *Registry) Related(a, b string) bool { return r.family[a] != "" && r.family[a] == r.family[b] }

// Specs lists the tools that are not hidden, in the order in which they were added.
func (r *Registry) Specs() []Spec {
	var specs []Spec
	for _, name := range r.order {
		if spec := r.byName[name].Spec(); !spec.Hidden {
			specs = append(specs, spec)
		}
	}
	return specs
}

// Recognizing lists the tools, hidden ones too, that know some messages by a name in them.
func (r *Registry) Recognizing() []Spec {
	var specs []Spec
	for _, name := range r.order {
		if spec := r.byName[name].Spec(); spec.Recognizes != nil {
			specs = append(specs, spec)
		}
	}
	return specs
}

// Opening lists the hidden tools that open some kind of file. Such a file needs no caption.
func (r *Registry) Opening() []Spec {
	var specs []Spec
	for _, name := range r.order {
		if spec := r.byName[name].Spec(); spec.Hidden && spec.Opens != nil {
			specs = append(specs, spec)
		}
	}
	return specs
}

// Command returns the tool that a chat command calls.
func (r *Registry) Command(name string) (Spec, bool) {
	for _, tool := range r.byName {
		if spec := tool.Spec(); name != "" && spec.Command == name {
			return spec, true
		}
	}
	return Spec{}, false
}

// Commands lists the chat commands that call tools, in the order in which those were added.
func (r *Registry) Commands() []string {
	var commands []string
	for _, name := range r.order {
		if command := r.byName[name].Spec().Command; command != "" {
			commands = append(commands, command)
		}
	}
	return commands
}
