package app

import (
	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
)

// Catalogue lists the visible tools and routines that the settings give, apart from those of MCP servers.
// It opens no store and starts nothing, and leaves out what is wrongly declared.
func Catalogue(s configs.Settings) []tools.Spec {
	a := &App{settings: s, Tools: &tools.Registry{}, memory: memory.New(nil, nil)}
	declared, _ := declaredTools(s, nil)
	for _, family := range append(a.ownTools(Options{Settings: s, Clock: &clock.Clock{}}), declared) {
		_ = a.Tools.Add(family...)
	}
	if s.Run.Plans {
		a.routines.Install()
	}
	return a.Tools.Specs()
}
