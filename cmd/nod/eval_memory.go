package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"text/tabwriter"

	"github.com/nod/nod/internal/eval"
)

func (e *evaluation) scoreMemory(ctx context.Context) error {
	scores, err := eval.ScoreMemory(ctx, e.settings, e.memory)
	if err != nil {
		return err
	}
	if e.json {
		return json.NewEncoder(os.Stdout).Encode(map[string]any{"model": e.settings.Model.Embed, "scores": scores})
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, e.settings.Model.Embed+"\t"+e.lang.T("memory_eval.columns"))
	for _, s := range scores {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", s.Group, s.Stored, s.Recalled, s.Stale, s.SmallTalk)
	}
	return table.Flush()
}
