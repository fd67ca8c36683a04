package backup

import (
	"slices"
	"strings"
)

const (
	stagingPrefix = ".restoring-"
	asidePrefix   = "before-restore-"
)

// Layout describes a data folder. Its names are those of entries at the folder's top.
type Layout struct {
	Dir string
	// Store is the store's file. That and its working copies are archived as items, never as files.
	Store string
	// Local names are neither archived nor touched by a restore.
	Local []string
	// Secrets are restored only where the folder has none of its own.
	Secrets []string
	// Peoples hold people's files. Anywhere else, an earlier backup is left out of the next.
	Peoples []string
}

func (l Layout) isLocal(name string) bool {
	name = strings.ToLower(name) // as some file systems see it
	return slices.ContainsFunc(l.Local, func(local string) bool { return strings.EqualFold(local, name) }) || name == "lost+found" ||
		strings.HasPrefix(name, stagingPrefix) || strings.HasPrefix(name, asidePrefix)
}

// archives reports whether what is under a name belongs among an archive's files.
func (l Layout) archives(name string) bool {
	return !l.isLocal(name) && !strings.HasPrefix(strings.ToLower(name), l.Store)
}

func topOf(path string) string {
	top, _, _ := strings.Cut(path, "/")
	return top
}
