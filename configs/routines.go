package configs

import (
	"embed"
	"io/fs"
)

//go:embed routines
var routineFiles embed.FS

// Routines names the folder of the owner's routines.
type Routines struct {
	Folder string `yaml:"folder" as:"path"` // A folder of [the owner's routines](routines.md). Default: `routines` in the data folder
}

// BuiltInRoutines holds NAME.yaml for each of Nod's own routines, and NAME.txt with its examples.
func BuiltInRoutines() fs.FS {
	files, _ := fs.Sub(routineFiles, "routines") // the name is valid
	return files
}
