package data

import (
	"context"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/tools"
)

// Check opens one of the owner's databases as a query would, and counts its tables.
func Check(ctx context.Context, d configs.Database) (tables int, _ error) {
	db, _, err := Options{Databases: []configs.Database{d}}.open(ctx, tools.Caller{Admin: true, Private: true}, queryArgs{Source: d.Name})
	if err != nil {
		return 0, err
	}
	defer db.close()
	relations, err := db.relations(ctx)
	return len(relations), unreachable(d.Name, err)
}
