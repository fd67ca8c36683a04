package recall

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
)

const (
	historyTool    = "search_history"
	shownExchanges = 3
	// shownMessage and shownReply are in characters.
	shownMessage = 300
	shownReply   = 200
)

type historyArgs struct {
	About string `json:"about" kind:"message" help:"the subject to look for"`
}

type historyQuery struct {
	About string    `json:"about"`
	From  time.Time `json:"from,omitzero"`
	Until time.Time `json:"until,omitzero"`
}

func (o Options) searchHistory() tools.Tool {
	return tools.New(tools.Definition[historyArgs, historyQuery]{
		Spec:     tools.Spec{Name: historyTool, Description: "Find what the user or you said in earlier conversations.", Effect: tools.Read},
		Examples: examplesOf(historyTool),
		Prepare: func(_ context.Context, call tools.Call, a historyArgs) (historyQuery, error) {
			q := period(a.About, call.Now)
			q.About = subject(q.About, "search_history.frames", "search_documents.asking")
			return q, nil
		},
		Run: o.findExchanges,
	})
}

// period takes the words for a past day, week or month out of a request.
func period(request string, now time.Time) historyQuery {
	today := clock.Midnight(now)
	monday, first := today.AddDate(0, 0, -(int(today.Weekday())+6)%7), today.AddDate(0, 0, 1-today.Day())
	for _, p := range []struct {
		key         string
		from, until time.Time
	}{
		{"day_before", today.AddDate(0, 0, -2), today.AddDate(0, 0, -1)}, {"yesterday", today.AddDate(0, 0, -1), today}, {"today", today, now},
		{"last_week", monday.AddDate(0, 0, -7), monday}, {"this_week", monday, now},
		{"last_month", first.AddDate(0, -1, 0), first}, {"this_month", first, now},
	} {
		if phrases := locales.Words("search_history.period." + p.key); words.HasAny(request, phrases) {
			return historyQuery{About: words.Remove(request, phrases), From: p.from, Until: p.until}
		}
	}
	return historyQuery{About: request}
}

func (o Options) findExchanges(ctx context.Context, call tools.Call, q historyQuery) (tools.Result, error) {
	anytime := func(e memory.Exchange) bool { return !slices.Contains(e.Tools, historyTool) }
	found, err := o.Memory.SearchHistory(ctx, call.Owner, q.About, func(e memory.Exchange) bool {
		return anytime(e) && (q.Until.IsZero() || !e.At.Before(q.From) && e.At.Before(q.Until))
	}, shownExchanges)
	var blocks []string
	if len(found) == 0 && err == nil && !q.Until.IsZero() {
		if q.About == "" {
			return tools.Result{Card: call.Lang.T("search_history.nothing_then"), Data: tools.JSON(map[string]any{"found": []any{}})}, nil
		}
		blocks = append(blocks, call.Lang.T("search_history.not_then"))
		found, err = o.Memory.SearchHistory(ctx, call.Owner, q.About, anytime, shownExchanges)
	}
	if len(found) == 0 {
		return tools.Result{Card: call.Lang.T("search_history.nothing"), Data: tools.JSON(map[string]any{"found": []any{}})}, err
	}
	slices.SortStableFunc(found, func(a, b memory.Exchange) int { return b.At.Compare(a.At) })
	var result tools.Result
	var data []map[string]any
	for _, e := range found {
		blocks = append(blocks, wordExchange(call.Caller, e))
		data = append(data, map[string]any{"at": e.At.In(call.Now.Location()), "name": e.Name, "message": e.Message, "reply": e.Reply})
		result.Outside = result.Outside || e.Outside || e.Person != call.Person
	}
	result.Card, result.Data = strings.Join(blocks, "\n\n"), tools.JSON(map[string]any{"found": data})
	return result, nil
}

func wordExchange(c tools.Caller, e memory.Exchange) string {
	lines := []string{when.Describe(e.At, c.Now, c.Lang)}
	if message := words.Clip(words.OneLine(e.Message), shownMessage); message != "" && e.Person == c.Person {
		lines = append(lines, c.Lang.T("search_history.you", "Text", message))
	} else if message != "" {
		lines = append(lines, c.Lang.T("search_history.somebody", "Name", e.Name, "Text", message))
	}
	return strings.Join(append(lines, c.Lang.T("search_history.nod", "Text", words.Clip(words.OneLine(e.Reply), shownReply))), "\n")
}
