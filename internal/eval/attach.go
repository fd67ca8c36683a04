package eval

import (
	"context"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/nod/nod/bot"
)

// attachments makes files of texts, by their names.
func attachments(texts map[string]string) []bot.File {
	var files []bot.File
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		open := func(context.Context) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(texts[name])), nil }
		files = append(files, bot.File{Name: name, Size: int64(len(texts[name])), Open: open})
	}
	return files
}
