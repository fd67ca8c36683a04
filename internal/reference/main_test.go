package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheReferencesAreCurrent(t *testing.T) {
	all, err := pages()
	require.NoError(t, err)
	for path, want := range all {
		got, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, want, string(got), "run: go generate ./internal/reference")
	}
}

func TestEveryLinkInTheManualLeadsSomewhere(t *testing.T) {
	top, _ := filepath.Glob(filepath.Join(root, "*.md"))
	docs, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	link, code := regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`), regexp.MustCompile("(?s)```.*?```|`[^`]*`")
	marks := regexp.MustCompile(`[^\w\n #-]`)
	for _, path := range append(top, docs...) {
		page, err := os.ReadFile(path)
		require.NoError(t, err)
		for _, m := range link.FindAllStringSubmatch(code.ReplaceAllString(string(page), ""), -1) {
			target := path
			if m[1] != "" {
				target = filepath.Join(filepath.Dir(path), m[1])
			}
			if _, err := os.Stat(target); assert.NoError(t, err, path) && m[2] != "" {
				text, _ := os.ReadFile(target)
				headings := strings.ReplaceAll(marks.ReplaceAllString(strings.ToLower(string(text)), ""), " ", "-")
				assert.True(t, strings.Contains(headings, "#-"+m[2]+"\n"), "%s: %s", path, m[0])
			}
		}
	}
}
