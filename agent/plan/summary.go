package plan

import (
	"context"
	"slices"
	"strings"

	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// Digest is code's own summary of some turns, in about so many tokens: how the person's messages began.
// Where not all fit, the first, which tends to set the subject, stays with the latest.
func Digest(lang locales.Lang, turns []Turn, limit int) string {
	const shortest = 16
	var said []string
	for _, turn := range turns {
		if text := strings.Join(strings.Fields(turn.Message), " "); text != "" && !slices.Contains(said, text) {
			said = append(said, text)
		}
	}
	if len(said) == 0 {
		return ""
	}
	room := limit - model.Tokens(lang.T("summary.digest", "Said", ""))
	if most := max(room/shortest, 1); len(said) > most {
		said = slices.Delete(said, 1, 1+len(said)-most)
	}
	// What a short message leaves of its share goes to the longer ones.
	bySize := slices.SortedFunc(slices.Values(said), func(a, b string) int { return model.Tokens(a) - model.Tokens(b) })
	for n, text := range bySize {
		short := `"` + clipTokens(text, room/(len(said)-n)-1) + `"`
		said[slices.Index(said, text)], room = short, room-model.Tokens(short)
	}
	return lang.T("summary.digest", "Said", strings.Join(said, " "))
}

// Summarize has the model sum up some turns, as background work. It fails if the answer cannot be trusted.
func (p *Planner) Summarize(ctx context.Context, lang locales.Lang, turns []Turn, limit int) (string, error) {
	j := p.job(ctx, Input{Caller: tools.Caller{Lang: lang}})
	share := 2 * p.HistoryBudget(ctx) / max(len(turns), 1)
	if info, _ := p.model.Chatter(ctx); info.Window > 0 {
		share = min(share, info.Window/2/max(len(turns), 1))
	}
	var lines, asked []string
	for _, turn := range turns {
		message := clipTokens(turn.Message, share*2/3)
		asked = append(asked, message)
		lines = append(lines, lang.T("summary.turn", "Message", message, "Reply", clipTokens(turn.Reply, share/3)))
	}
	source := strings.Join(lines, "\n")
	messages := []model.Message{
		{Role: model.System, Content: lang.T("summary.system")},
		{Role: model.User, Content: source + "\n\n" + lang.T("summary.ask", "Words", limit/3)},
	}
	reply, err := j.chat(ctx, model.Request{Messages: messages, MaxTokens: limit, Background: true})
	if err != nil {
		return "", err
	}
	answer := j.check(reply, false)
	text := strings.Join(strings.Fields(answer.text), " ")
	// One that is cut short has lost the latest turns, and one that copies the transcript is no summary.
	whole := !reply.Cut && model.Tokens(text) <= limit && !strings.Contains(text, strings.SplitN(source, "\n", 2)[0])
	if !whole || answer.fault != noFault || inventsFigure(text, []model.Message{{Content: source}}) || !faithful(text, source, strings.Join(asked, " ")) {
		return "", errUnusable
	}
	return text, nil
}

// faithful reports a summary that is made mostly of its source's words, and has several of the person's own.
func faithful(summary, source, asked string) bool {
	const stemLength, enough = 4, 3
	stems := func(text string) (all []string) {
		for _, unit := range units(text) {
			if letters := []rune(unit); len(letters) >= stemLength || len(unit) > len(letters) {
				all = append(all, string(letters[:min(len(letters), stemLength)]))
			}
		}
		return slices.Compact(slices.Sorted(slices.Values(all)))
	}
	own := stems(summary)
	within := func(text string) int {
		theirs := stems(text)
		return len(slices.DeleteFunc(slices.Clone(own), func(stem string) bool { return !slices.Contains(theirs, stem) }))
	}
	return 3*within(source) >= 2*len(own) && within(asked) >= enough
}
