package model

import "context"

type nameKey struct{}

// Named returns a context in which chat calls go to another model. An empty name changes nothing.
func Named(ctx context.Context, name string) context.Context {
	if name == "" {
		return ctx
	}
	return context.WithValue(ctx, nameKey{}, name)
}

// NameIn returns the model that a context names, or "".
func NameIn(ctx context.Context) string {
	name, _ := ctx.Value(nameKey{}).(string)
	return name
}
