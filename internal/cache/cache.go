// Package cache keeps values that can be rebuilt and hold nothing personal, one file each.
package cache

import (
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/nod/nod/internal/disk"
)

// Dir is a cache folder, which several processes may share. The empty one keeps nothing.
type Dir string

// Load decodes the value of a kind that was saved under a key, and reports whether that worked.
func (d Dir) Load(value any, kind string, key ...string) bool {
	if d == "" {
		return false
	}
	file, err := os.Open(d.path(kind, key))
	if err != nil {
		return false
	}
	defer file.Close()
	return gob.NewDecoder(file).Decode(value) == nil
}

// Save stores a value whole or not at all. A failure costs only time, so it is just logged.
func (d Dir) Save(value any, kind string, key ...string) {
	if d == "" {
		return
	}
	if err := d.write(value, d.path(kind, key)); err != nil {
		slog.Warn("cannot write to the cache", "error", err)
	}
}

func (d Dir) write(value any, path string) error {
	return disk.Replace(path, 0o644, func(w io.Writer) error { return gob.NewEncoder(w).Encode(value) })
}

func (d Dir) path(kind string, key []string) string {
	sum := sha256.Sum256([]byte(strings.Join(key, "\x00")))
	return filepath.Join(string(d), fmt.Sprintf("%s-%x.gob", kind, sum[:10]))
}
