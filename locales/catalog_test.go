package locales

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
)

var (
	action = regexp.MustCompile(`{{.*?}}`)
	field  = regexp.MustCompile(`\.([A-Z]\w*)`)
)

// catalog returns a language's keys, each with the sorted names of its placeholders.
func catalog(t *testing.T, lang Lang) map[string][]string {
	names, err := fs.Glob(files, string(lang)+"/*")
	require.NoError(t, err)
	all := map[string][]string{}
	for _, name := range names {
		data, err := files.ReadFile(name)
		require.NoError(t, err)
		file, err := i18n.ParseMessageFileBytes(data, string(lang)+".yaml", map[string]i18n.UnmarshalFunc{"yaml": yaml.Unmarshal})
		require.NoError(t, err, name)
		for _, message := range file.Messages {
			_, twice := all[message.ID]
			assert.False(t, twice, "%s: %s is defined twice", name, message.ID)
			var fields []string
			for _, m := range field.FindAllStringSubmatch(strings.Join(action.FindAllString(message.One+message.Other, -1), ""), -1) {
				fields = append(fields, m[1])
			}
			slices.Sort(fields)
			all[message.ID] = slices.Compact(fields)
		}
	}
	require.NotEmpty(t, all)
	return all
}

func TestBothLanguagesHaveTheSameKeysAndPlaceholders(t *testing.T) {
	english, chinese := catalog(t, English), catalog(t, Chinese)
	for key, want := range english {
		got, ok := chinese[key]
		if assert.True(t, ok, "%s is only in English", key) {
			// Chinese has no endings for ordinals.
			assert.ElementsMatch(t, slices.DeleteFunc(want, func(name string) bool { return name == "Suffix" }), got, key)
		}
	}
	for key := range chinese {
		_, ok := english[key]
		assert.True(t, ok, "%s is only in Chinese", key)
	}
}

func TestEveryTextCanBeShown(t *testing.T) {
	for _, lang := range All() {
		for key, fields := range catalog(t, lang) {
			for _, count := range []int{1, 2} {
				var pairs []any
				for _, name := range fields {
					pairs = append(pairs, name, count)
				}
				text, ok := lang.Lookup(key, pairs...)
				assert.True(t, ok, "%s: %s", lang, key)
				assert.NotRegexp(t, `<no value>|{{`, text, "%s: %s", lang, key)
			}
		}
	}
}

// inspectSource visits the module's code, without its tests and stand-ins.
func inspectSource(t *testing.T, visit func(where string, node ast.Node)) {
	set := token.NewFileSet()
	require.NoError(t, filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == "..":
			return err
		case entry.IsDir() && (strings.ContainsAny(entry.Name()[:1], "._") || entry.Name() == "fake" || entry.Name() == "testdata"):
			return filepath.SkipDir
		case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(set, path, nil, parser.SkipObjectResolution)
		if err == nil {
			for node := range ast.Preorder(file) {
				visit(set.Position(node.Pos()).String(), node)
			}
		}
		return err
	}))
}

func literal(node ast.Node) (string, bool) {
	basic, ok := node.(*ast.BasicLit)
	if !ok || basic.Kind != token.STRING {
		return "", false
	}
	text, err := strconv.Unquote(basic.Value)
	return text, err == nil
}

// keyAndPairs returns the arguments of a call that looks a text up, from the key on.
func keyAndPairs(call *ast.CallExpr) []ast.Expr {
	function, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return nil
	}
	receiver, _ := function.X.(*ast.Ident)
	switch ours := receiver != nil && receiver.Name == "locales"; {
	case function.Sel.Name == "T", ours && function.Sel.Name == "Words":
		return call.Args
	case ours && function.Sel.Name == "Fail":
		return call.Args[1:]
	}
	return nil
}

func TestEveryLookupInTheSourceHasItsKeyAndPlaceholders(t *testing.T) {
	known, checked := catalog(t, English), 0
	keys := slices.Collect(maps.Keys(known))
	inspectSource(t, func(where string, node ast.Node) {
		call, ok := node.(*ast.CallExpr)
		if !ok || len(keyAndPairs(call)) == 0 {
			return
		}
		args := keyAndPairs(call)
		if sum, ok := args[0].(*ast.BinaryExpr); ok {
			prefix, _ := literal(sum.X)
			assert.True(t, slices.ContainsFunc(keys, func(key string) bool { return strings.HasPrefix(key, prefix) }), "%s: no key starts with %s", where, prefix)
		}
		key, ok := literal(args[0])
		if !ok {
			return
		}
		checked++
		fields, ok := known[key]
		if !assert.True(t, ok, "%s: there is no key %s", where, key) || call.Ellipsis.IsValid() {
			return
		}
		given := []string{}
		for pair := range slices.Chunk(args[1:], 2) {
			name, _ := literal(pair[0])
			given = append(given, name)
		}
		assert.Subset(t, given, fields, "%s: %s", where, key)
	})
	assert.Greater(t, checked, 100)
}

// Keys also travel through constants and functions. Such a literal starts as a key does, and is no setting or file.
func TestEveryLiteralThatLooksLikeAKeyIsOne(t *testing.T) {
	known, groups := catalog(t, English), map[string]bool{}
	for key := range known {
		for i, r := range key {
			if r == '.' {
				groups[key[:i]] = true
			}
		}
	}
	settings, err := os.ReadFile("../docs/settings.md")
	require.NoError(t, err)
	isSetting := func(text string) bool { return strings.Contains(string(settings), "`"+text+"`") }
	shape := regexp.MustCompile(`^([a-z_]+)(?:\.[a-z_]*[a-z])+$`)
	inspectSource(t, func(where string, node ast.Node) {
		text, _ := literal(node)
		if m := shape.FindStringSubmatch(text); m != nil && groups[m[1]] {
			_, isKey := known[text]
			assert.True(t, isKey || groups[text] || isSetting(text) || slices.Contains([]string{".txt", ".yaml", ".json", ".md", ".items"}, filepath.Ext(text)), "%s: there is no key %s", where, text)
		}
	})
}
