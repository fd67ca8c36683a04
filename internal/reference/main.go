// Command reference writes the tables of docs/settings.md and docs/tools.md from the code.
package main

//go:generate go run .

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/tools"
)

const root = "../.."

var generated = regexp.MustCompile(`(?s)(<!-- generated:[^\n]*\n).*(<!-- end -->)`)

func main() {
	all, err := pages()
	for path, text := range all {
		if err == nil {
			err = os.WriteFile(path, []byte(text), 0o644)
		}
	}
	if err != nil {
		log.Fatal(err)
	}
}

// pages returns each page as it should be, by its path.
func pages() (map[string]string, error) {
	all := map[string]string{}
	for name, table := range map[string]func() (string, error){"settings.md": settingsTable, "tools.md": toolsTable} {
		path := filepath.Join(root, "docs", name)
		page, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		rows, err := table()
		if err != nil {
			return nil, err
		}
		all[path] = generated.ReplaceAllString(string(page), "${1}\n"+strings.ReplaceAll(rows, "$", "$$")+"\n${2}")
	}
	return all, nil
}

func row(cells ...string) string {
	for i, cell := range cells {
		cells[i] = strings.ReplaceAll(cell, "|", `\|`)
	}
	return "| " + strings.Join(cells, " | ") + " |\n"
}

func code(names ...string) string {
	if len(names) == 0 || names[0] == "" {
		return ""
	}
	return "`" + strings.Join(names, "`, `") + "`"
}

func settingsTable() (string, error) {
	meanings, err := fieldComments(filepath.Join(root, "configs"))
	table := "| Key | Default | Meaning |\n|---|---|---|\n"
	var walk func(prefix string, section reflect.Type)
	walk = func(prefix string, section reflect.Type) {
		for field := range section.Fields() {
			name, meaning := field.Tag.Get("yaml"), meanings[section.Name()+"."+field.Name]
			if choices := strings.Fields(field.Tag.Get("oneof")); len(choices) > 0 {
				meaning += ". One of " + code(choices...)
			}
			switch keys := strings.Fields(field.Tag.Get("keys")); {
			case len(keys) > 0:
				table += row(code(keys...), "", meaning)
			case name == "-":
			case field.Type.Kind() == reflect.Struct:
				walk(prefix+name+".", field.Type)
			case meaning == "":
				err = fmt.Errorf("%s.%s has no comment after it", section.Name(), field.Name)
			default:
				table += row(code(prefix+name), code(field.Tag.Get("default")), meaning)
			}
		}
	}
	walk("", reflect.TypeFor[configs.Settings]())
	return table, err
}

// fieldComments returns the comment after each field of a package's structs, by "Type.Field".
func fieldComments(folder string) (map[string]string, error) {
	paths, err := filepath.Glob(filepath.Join(folder, "*.go"))
	comments := map[string]string{}
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		owner := ""
		for node := range ast.Preorder(file) {
			if declared, ok := node.(*ast.TypeSpec); ok {
				owner = declared.Name.Name
			} else if field, ok := node.(*ast.Field); ok && field.Comment != nil && len(field.Names) > 0 {
				comments[owner+"."+field.Names[0].Name] = strings.TrimSpace(field.Comment.Text())
			}
		}
	}
	return comments, err
}

func toolsTable() (string, error) {
	settings, err := configs.Defaults()
	effects := map[tools.Effect]string{tools.Read: "read", tools.Local: "local", tools.Outward: "outward"}
	table := "| Tool | Effect | Does | Arguments |\n|---|---|---|---|\n"
	for _, spec := range app.Catalogue(settings) {
		var params []string
		for _, p := range spec.Params {
			text := code(p.Name)
			if p.Optional {
				text = "[" + text + "]"
			}
			if help := strings.TrimSpace(p.Help + " " + code(p.Choices...)); help != "" {
				text += ": " + help
			}
			params = append(params, text)
		}
		table += row(code(spec.Name), effects[spec.Effect], spec.Description, strings.Join(params, "<br>"))
	}
	return table, err
}
