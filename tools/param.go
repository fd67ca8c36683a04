package tools

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Kind tells a planner where an argument's value comes from.
type Kind string

// The kinds.
const (
	// Time is a time phrase in the person's words, or ISO. Code finds it.
	Time Kind = "time"
	// Address is one or more mail addresses or names of people, separated by commas. Code finds them.
	Address Kind = "address"
	// Link is a web address. Code finds it.
	Link Kind = "link"
	// Name is a few words of the message, such as a place.
	Name Kind = "name"
	// Piece is any stretch of the message, as typed.
	Piece Kind = "piece"
	// Text is written by the model, unless the message dictates it.
	Text Kind = "text"
	// Message is the whole request, for a tool that picks its own words out of it. A model gives the words that matter.
	Message Kind = "message"
	// Attachment is the name of one of Caller.Files. Code finds it.
	Attachment Kind = "file"
	// Lookup and Task are requests within the request: a read, and anything. The planner
	// turns their words into calls, which Requests reads.
	Lookup Kind = "lookup"
	Task   Kind = "task"
	// Choice is one of Param.Choices.
	Choice Kind = "choice"
	// ID is supplied by a button or an earlier result. Models are not shown it.
	ID      Kind = "id"
	Number  Kind = "number"
	Integer Kind = "integer"
	Boolean Kind = "boolean"
)

// Param is one argument of a tool.
type Param struct {
	Name     string
	Kind     Kind
	Help     string
	Optional bool
	// List reports that the argument is a list of its kind.
	List    bool
	Choices []string
}

func paramsOf(args reflect.Type) ([]Param, error) {
	var params []Param
	for field := range args.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		param := Param{Name: name, Kind: Kind(field.Tag.Get("kind")), Help: field.Tag.Get("help"), Optional: options != ""}
		if choices := field.Tag.Get("choices"); choices != "" {
			param.Choices = strings.Split(choices, ",")
		}
		typ := field.Type
		if typ.Kind() == reflect.Slice {
			param.List, typ = true, typ.Elem()
		}
		switch typ.Kind() {
		case reflect.Bool:
			param.Kind = Boolean
		case reflect.Int, reflect.Int64:
			param.Kind = Integer
		case reflect.Float64:
			param.Kind = Number
		default:
			known := []Kind{Time, Address, Link, Name, Piece, Text, Message, Attachment, Lookup, Task, Choice, ID}
			if typ.Kind() != reflect.String || !slices.Contains(known, param.Kind) {
				return nil, fmt.Errorf("field %s must be a number, a bool, or a string with a kind tag", field.Name)
			}
		}
		if name == "" {
			return nil, fmt.Errorf("field %s has no json name", field.Name)
		}
		params = append(params, param)
	}
	return params, nil
}

// Param finds an argument by its exact name.
func (s Spec) Param(name string) (Param, bool) {
	i := slices.IndexFunc(s.Params, func(p Param) bool { return p.Name == name })
	if i < 0 {
		return Param{}, false
	}
	return s.Params[i], true
}

// Schema returns the arguments as a flat JSON Schema, which is all that Ollama keeps.
func (s Spec) Schema() json.RawMessage {
	var properties []string
	required := []string{}
	for _, p := range s.Params {
		if p.Kind == ID {
			continue
		}
		schema := map[string]any{"type": p.jsonType()}
		if len(p.Choices) > 0 {
			schema["enum"] = p.Choices
		}
		if p.List {
			schema = map[string]any{"type": "array", "items": schema}
		}
		schema["description"] = p.Help
		properties = append(properties, fmt.Sprintf("%s:%s", JSON(p.Name), JSON(schema)))
		if !p.Optional {
			required = append(required, p.Name)
		}
	}
	return fmt.Appendf(nil, `{"type":"object","properties":{%s},"required":%s}`, strings.Join(properties, ","), JSON(required))
}

func (p Param) jsonType() string {
	if p.Kind == Number || p.Kind == Integer || p.Kind == Boolean {
		return string(p.Kind)
	}
	return "string"
}

// Requests reads the calls in a Lookup or a Task. It reports false if the value is still in words.
func Requests(value string) ([]Request, bool) {
	var requests []Request
	err := json.Unmarshal([]byte(value), &requests)
	return requests, err == nil && len(requests) > 0 && !slices.ContainsFunc(requests, func(r Request) bool { return r.Tool == "" })
}
