package plan

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/nod/nod/agent/route"
)

// shownPrecedents is how many earlier requests the open planner sees.
const shownPrecedents = 2

func (j *job) precedents(ctx context.Context) (all []Precedent, messages []string) {
	if j.Precedents != nil {
		all = j.Precedents(ctx)
	}
	for _, p := range all {
		messages = append(messages, p.Message)
	}
	return all, messages
}

// precedentLines words the nearest precedents for the newest message.
func (j *job) precedentLines(ctx context.Context) []string {
	all, messages := j.precedents(ctx)
	if len(all) == 0 {
		return nil
	}
	alike := j.router.Alike(ctx, j.router.Rank(ctx, j.Message)[0], messages)
	var lines []string
	for _, near := range alike[:min(len(alike), shownPrecedents)] {
		var calls []string
		for _, call := range all[near.Index].Calls {
			calls = append(calls, call.Tool+" "+string(call.Args))
		}
		lines = append(lines, fmt.Sprintf("Example from the past (take no values from it): %q was served by %s", messages[near.Index], strings.Join(calls, ", then ")))
	}
	return lines
}

// byPrecedent returns the tool that served a request that asked the same, if the router finds that likely too, or "".
func (j *job) byPrecedent(ctx context.Context, ranking route.Ranking) string {
	const likely = 4
	all, messages := j.precedents(ctx)
	if len(all) == 0 {
		return ""
	}
	alike := j.router.Alike(ctx, ranking, messages)
	if len(alike) == 0 || !alike[0].Same {
		return ""
	}
	var used []string
	for _, call := range all[alike[0].Index].Calls {
		used = append(used, call.Tool)
	}
	// One tool cannot stand for a request that took several.
	if len(slices.Compact(used)) != 1 || !slices.ContainsFunc(ranking.Choices[:min(likely, len(ranking.Choices))], func(c route.Choice) bool { return c.Label == used[0] }) {
		return ""
	}
	return used[0]
}
