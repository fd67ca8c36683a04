package configs

import (
	"net/url"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/nod/nod/locales"
)

const databasesKey = "databases"

// Database is one that the owner may query.
type Database struct {
	Name string
	// Address is a postgres:// URL, or the full path of a SQLite file.
	Address string
}

func (d *Database) field() field {
	return field{key: databasesKey + "." + d.Name, value: reflect.ValueOf(&d.Address).Elem(), tag: `as:"database"`}
}

func (y *yamlFile) databaseList(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode && node.Tag != "!!null" {
		return locales.Fail(nil, "settings.databases", "Where", place(y.path, node.Line))
	}
	for pair := range slices.Chunk(node.Content, 2) {
		database := Database{Name: plainKey(pair[0].Value)}
		if err := y.value(database.field().key, place(y.path, pair[0].Line), pair[1]); err != nil {
			return err
		}
	}
	return nil
}

// databases returns the names under databases in any source, each as NOD_DATABASES_NAME.
func (all sources) databases() []Database {
	var list []Database
	for _, s := range all {
		for key := range s {
			name, found := strings.CutPrefix(key, variable(databasesKey)+"_")
			if found && name != "" && all.first(key).text != "" {
				list = append(list, Database{Name: strings.ToLower(name)})
			}
		}
	}
	slices.SortFunc(list, func(a, b Database) int { return strings.Compare(a.Name, b.Name) })
	return slices.Compact(list)
}

func readDatabase(e entry, m machine) (string, bool) {
	text := strings.TrimSpace(e.text)
	if !strings.Contains(text, "://") {
		return m.path(e), true
	}
	address, err := url.Parse(text)
	if err != nil || address.Scheme != "postgres" && address.Scheme != "postgresql" {
		return "", false
	}
	return address.String(), true
}
