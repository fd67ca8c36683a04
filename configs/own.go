package configs

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/locales"
)

// Own holds the tools that the owner adds; docs/own-tools.md gives the meanings.
type Own struct {
	HTTP      []HTTPTool  `yaml:"tools"`
	MCP       []MCPServer `yaml:"mcp"`
	Functions []Use       `yaml:"functions"`
	// Variables holds the value of each ${NAME} that is set.
	Variables map[string]string
	// Passed holds the value of each name in a pass_env that is set.
	Passed map[string]string
}

// Use says how an added tool is offered, and to whom.
type Use struct {
	Name string
	// Where is the file and line of the declaration.
	Where       string
	Label       string            `yaml:"label"`
	Description string            `yaml:"description"`
	Read        bool              `yaml:"read"`
	Allow       []string          `yaml:"allow" as:"ids"`
	Examples    []string          `yaml:"examples"`
	Defaults    map[string]string `yaml:"defaults"`
	Card        string            `yaml:"card"`
	Timeout     time.Duration     `yaml:"timeout"`
}

// HTTPTool is one request, with {argument} and ${VARIABLE} in its parts.
type HTTPTool struct {
	Use       `yaml:",inline"`
	Method    string            `yaml:"method" oneof:"get post put patch delete"`
	URL       string            `yaml:"url"`
	Query     map[string]string `yaml:"query"`
	Headers   map[string]string `yaml:"headers"`
	Body      any               `yaml:"body"`
	Arguments []Argument        `yaml:"arguments"`
}

// Argument is one argument of an HTTPTool.
type Argument struct {
	Name        string
	Where       string
	Type        string   `yaml:"type" oneof:"string text integer number boolean date datetime"`
	Description string   `yaml:"description"`
	Optional    bool     `yaml:"optional"`
	List        bool     `yaml:"list"`
	Choices     []string `yaml:"choices"`
}

// MCPServer is a program or an address that serves tools.
type MCPServer struct {
	Name    string
	Where   string
	Command string            `yaml:"command"`
	Args    []string          `yaml:"args"`
	Env     map[string]string `yaml:"env"`
	PassEnv []string          `yaml:"pass_env" as:"list"`
	URL     string            `yaml:"url"`
	Headers map[string]string `yaml:"headers"`
	Allow   []string          `yaml:"allow" as:"ids"`
	Only    []string          `yaml:"only" as:"list"`
	Tools   []Use             `yaml:"tools"`
	// Dir is the folder of the settings file, where the program starts.
	Dir string
}

// Requests sets up the general HTTP request tool. Without Hosts there is none.
type Requests struct {
	Hosts []string `yaml:"hosts"`                // The hosts of [a general HTTP request tool](own-tools.md#any-request-to-listed-hosts)
	Allow []string `yaml:"allow" as:"ids"`       // Who may use it beside the owner
	Read  bool     `yaml:"read" default:"false"` // Whether a GET runs without asking
}

// Everyone stands in an allow list for all whom Nod serves.
const Everyone = "everyone"

// Slot matches ${VARIABLE} and {argument}. Its groups are the dollar sign, if any, and the name.
var Slot = regexp.MustCompile(`(\$?)\{\s*([\pL\pN_][\pL\pN_.-]*)\s*\}`)

// Expand puts the variables' values in a text.
func (o Own) Expand(text string) string {
	return Slot.ReplaceAllStringFunc(text, func(slot string) string {
		if m := Slot.FindStringSubmatch(slot); m[1] != "" {
			return o.Variables[m[2]]
		}
		return slot
	})
}

// Unset returns an error for the first variable in some texts that has no value.
func (o Own) Unset(where string, texts []string) error {
	for _, name := range slots(texts, "$") {
		if o.Variables[name] == "" {
			return locales.Fail(nil, "own.settings.unset", "Where", where, "Name", name)
		}
	}
	return nil
}

func slots(texts []string, sign string) (names []string) {
	for _, m := range Slot.FindAllStringSubmatch(strings.Join(texts, "\x00"), -1) {
		if m[1] == sign {
			names = append(names, m[2])
		}
	}
	return names
}

// Texts returns every part that may hold a Slot.
func (t HTTPTool) Texts() []string {
	return slices.Concat([]string{t.URL}, slices.Sorted(maps.Values(t.Query)), slices.Sorted(maps.Values(t.Headers)), leaves(t.Body))
}

// Texts returns every part that may hold a variable.
func (s MCPServer) Texts() []string {
	return slices.Concat([]string{s.URL, s.Command}, s.Args, slices.Sorted(maps.Values(s.Env)), slices.Sorted(maps.Values(s.Headers)))
}

func leaves(tree any) (texts []string) {
	switch v := tree.(type) {
	case string:
		return []string{v}
	case map[string]any:
		return leaves(slices.Collect(maps.Values(v)))
	case []any:
		for _, item := range v {
			texts = append(texts, leaves(item)...)
		}
	}
	return texts
}

// resolve looks up the variables. One that is unset costs only its own tool, so it is a warning.
func (o *Own) resolve(all sources) (warnings []error) {
	if len(o.HTTP)+len(o.MCP) == 0 {
		return nil
	}
	o.Variables, o.Passed = map[string]string{}, map[string]string{}
	look := func(into map[string]string, names []string) {
		for _, name := range names {
			if text := strings.TrimSpace(all.first(name).text); text != "" {
				into[name] = text
			}
		}
	}
	for _, t := range o.HTTP {
		look(o.Variables, slots(t.Texts(), "$"))
		warnings = append(warnings, o.Unset(t.Where, t.Texts()))
	}
	for _, s := range o.MCP {
		look(o.Variables, slots(s.Texts(), "$"))
		look(o.Passed, s.PassEnv)
		warnings = append(warnings, o.Unset(s.Where, s.Texts()))
	}
	return slices.DeleteFunc(warnings, func(err error) bool { return err == nil })
}

var credentialName = regexp.MustCompile(`(?i)authorization|key|token|secret|passw|cookie`)

// Secrets lists the variables' values, and credentials that are written out, longest first.
func (o Own) Secrets() []string {
	const shortest = 4 // blanking out less would spoil ordinary text
	secrets := slices.Collect(maps.Values(o.Variables))
	named := []map[string]string{o.Passed}
	for _, t := range o.HTTP {
		named = append(named, t.Headers, t.Query)
	}
	for _, s := range o.MCP {
		named = append(named, s.Headers, s.Env)
	}
	for _, values := range named {
		for name, value := range values {
			if credentialName.MatchString(name) && !Slot.MatchString(value) {
				secrets = append(secrets, value[strings.LastIndex(value, " ")+1:])
			}
		}
	}
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	return slices.DeleteFunc(secrets, func(secret string) bool { return len(secret) < shortest })
}
