// Package recall searches what an owner has had with Nod: earlier conversations, files and notes.
package recall

import (
	"embed"
	"strings"

	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/gist"
)

//go:embed examples
var examples embed.FS

// Options are the tools' parts.
type Options struct {
	Store   store.Store
	Memory  *memory.Memory
	DataDir string
	// Fence is the data folder, where DataDir is only a part of it.
	Fence string
	// Notes is a folder that only the installation's owner searches, in private. It may be empty.
	Notes string
}

// History returns the search_history tool.
func History(o Options) []tools.Tool { return []tools.Tool{o.searchHistory()} }

// Documents returns the tools that search, list and remove documents.
func Documents(o Options) []tools.Tool {
	return []tools.Tool{o.searchDocuments(), o.listDocuments(), o.removeDocument()}
}

var examplesOf = gist.Examples(examples)

// subject returns a request without the phrases, listed under some locale keys, that only frame it.
func subject(request string, keys ...string) string {
	var frames []string
	for _, key := range keys {
		frames = append(frames, locales.Words(key)...)
	}
	return strings.Trim(words.OneLine(words.Remove(request, frames)), " ?？.。!！,，:：")
}
