// Package reminder sets reminders, and shows them when they are due. They need no model to fire.
package reminder

import (
	"embed"

	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/tools"
)

//go:embed examples
var examples embed.FS

func examplesOf(tool string) string {
	text, _ := examples.ReadFile("examples/" + tool + ".txt")
	return string(text)
}

// New returns the reminder tools.
func New(s store.Store) []tools.Tool {
	return []tools.Tool{setTool(), moveTool(s), fireTool()}
}
