package memory

import (
	"errors"

	"github.com/nod/nod/internal/store"
)

// DropExchange deletes the exchange of a Run that began At a time, and its vectors.
func DropExchange(tx store.Tx, owner string, e Exchange) error {
	vectors := Set{Owner: owner, Kind: historyKind}.prefix() + e.Run + "-"
	return errors.Join(tx.Delete(e.key(owner)), store.DeleteAll(tx, vectors))
}
