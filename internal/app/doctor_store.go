package app

import (
	"context"
	"errors"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/store"
)

// store reads every record, since opening alone may miss damage. A store that outlasts the doctor's time passes on what was read.
func (e examiner) store(ctx context.Context) []Finding {
	text := e.DataDir
	inUse := e.lang.T("doctor.store_in_use", "Path", e.DataDir)
	opened, err := openStore(e.Settings, &clock.Clock{})
	if errors.Is(err, store.ErrLocked) {
		return []Finding{e.finding(Fine, "store", inUse)}
	}
	if err == nil && opened.shared != nil {
		defer opened.Close()
		nodes, err := opened.shared.Nodes(ctx)
		all := []Finding{e.verdict("store", e.lang.T("scale.nodes", "Nodes", nodes), opened.word(err))}
		if isUnmoved(ctx, e.Settings, opened) {
			all = append(all, e.finding(Doubt, "store", e.lang.T("scale.unmoved", "Path", storePath(e.Settings))))
		}
		return all
	}
	if err == nil {
		if opened.lender != nil {
			text = inUse
		}
		if err = store.Dump(ctx, opened.Store, func(store.Item) error { return nil }); ctx.Err() != nil {
			err = nil
		} else if worded := storeFailure(e.Settings, err); worded != nil {
			err = worded
		}
		err = errors.Join(err, opened.Close())
	}
	return []Finding{e.verdict("store", text, err)}
}
