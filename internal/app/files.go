package app

import "github.com/nod/nod/internal/workspace"

// spaces are where tools find the files that requests name.
func (a *App) spaces() workspace.Spaces {
	s := a.settings
	return workspace.Spaces{DataDir: s.DataDir, ReadOnly: s.Files.ReadOnly, Writable: s.Files.Writable}
}
