package app

import (
	"context"
	"errors"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/store"
)

func (e examiner) store(context.Context) []Finding {
	opened, err := openStore(e.DataDir, &clock.Clock{})
	if errors.Is(err, store.ErrLocked) {
		return []Finding{e.finding(Fine, "store", e.lang.T("doctor.store_in_use", "Path", e.DataDir))}
	}
	if err == nil {
		err = opened.Close()
	}
	return []Finding{e.verdict("store", e.DataDir, err)}
}
