package custom

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/tools"
)

// Function is a Go function that waits for the owner's settings.
type Function func(configs.Settings) (tools.Tool, error)

// Func makes a Function whose arguments are the fields of the struct A.
func Func[A, R any](name, description string, run func(context.Context, A) (R, error)) Function {
	return func(s configs.Settings) (tools.Tool, error) {
		schema, err := jsonschema.For[A](nil)
		if err != nil {
			return nil, fmt.Errorf("tool %s: %w", name, err)
		}
		f := Foreign{Use: configs.Use{Name: name}, Secrets: Blanker(s.Secrets())}
		if f.Args, err = ArgsOf(tools.JSON(schema)); err != nil {
			return nil, fmt.Errorf("tool %s: %w", name, err)
		}
		if i := slices.IndexFunc(s.Own.Functions, func(use configs.Use) bool { return use.Name == name }); i >= 0 {
			f.Use = s.Own.Functions[i]
		}
		f.Description = cmp.Or(f.Description, description)
		f.Do = func(ctx context.Context, c tools.Caller, values Values) (any, error) {
			var args A
			if err := json.Unmarshal(tools.JSON(Nest(f.Args, values)), &args); err != nil {
				return nil, &tools.Error{Code: tools.Failed, Hint: "a value is out of range", Err: err}
			}
			result, err := run(ctx, args)
			if err != nil {
				return nil, Refused(c.Lang, cmp.Or(f.Label, Heading(name)), err.Error())
			}
			return result, nil
		}
		return f.Tool()
	}
}
