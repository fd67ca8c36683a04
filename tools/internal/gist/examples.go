package gist

import "io/fs"

// Examples returns what reads a tool's example requests from a package's examples folder. A tool with no file has none.
func Examples(files fs.FS) func(tool string) string {
	return func(tool string) string {
		text, _ := fs.ReadFile(files, "examples/"+tool+".txt")
		return string(text)
	}
}
