package tools

import "fmt"

// Declare builds a tool whose arguments are known only at run time: they are def.Spec.Params.
// Prepare gets them validated, as strings, float64s, bools and lists of those.
func Declare[R any](def Definition[map[string]any, R]) (Tool, error) {
	var err error
	if def.Spec.Examples, err = ParseExamples(def.Examples, def.Spec.Params); err != nil {
		return nil, err
	}
	if def.Spec.Effect != Read && def.Preview == nil {
		return nil, fmt.Errorf("tool %s: a tool that changes something needs a Preview", def.Spec.Name)
	}
	return defined[map[string]any, R]{def}, nil
}

// Convert returns a value as Prepare would get it, and reports whether it suits the argument.
func (p Param) Convert(value any) (any, bool) {
	if isBlank(value) {
		return nil, false
	}
	return p.coerce(value)
}
