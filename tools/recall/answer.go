package recall

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
)

const (
	// readingSeconds is how long the model may need for the passage, and answerTime bounds the whole call.
	readingSeconds = 7
	answerTime     = 12 * time.Second
	// ownAnswer is the length, in tokens, up to which a passage is taken in at a glance.
	ownAnswer    = 60
	answerTokens = 60
)

// shortAnswer returns the model's one sentence from a passage, or nothing if that is slow, needless or unfounded.
func shortAnswer(ctx context.Context, call tools.Call, question string, p memory.Passage) string {
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	passage := strings.TrimSpace(p.Columns + "\n" + p.Text)
	q := tools.Question{Instruction: call.Lang.T("search_documents.instruction"), Text: passage + "\n\n" + question, MaxTokens: answerTokens}
	if model.Tokens(passage) <= ownAnswer || model.Tokens(q.Text) > call.Model.Budget(ctx, readingSeconds) {
		return ""
	}
	answer, err := call.Model.Ask(ctx, q)
	answer = words.OneLine(answer)
	lang, known := locales.Detect(answer)
	whole := strings.ContainsAny(answer[max(len(answer)-len("。"), 0):], ".。!！")
	if err != nil || known && lang != call.Lang || !whole || 2*len(answer) > len(passage) || !founded(answer, passage, question) {
		return ""
	}
	return answer
}

// founded reports an answer that tells something from the passage, has only its figures, and keeps close to its
// wording. Pairs of words are compared, since the same words in another order can say something else.
func founded(answer, passage, question string) bool {
	own, given, asked := words.Terms(answer), words.Terms(passage), words.Terms(question)
	known := " " + strings.Join(given, " ") + " | " + strings.Join(asked, " ") + " "
	foreign, tells := 0, false
	for i, term := range own {
		if strings.ContainsFunc(term, unicode.IsDigit) && !slices.Contains(given, term) {
			return false
		}
		tells = tells || slices.Contains(given, term) && !slices.Contains(asked, term)
		if i > 0 && !strings.Contains(known, " "+own[i-1]+" "+term+" ") {
			foreign++
		}
	}
	return tells && 4*foreign <= len(own)
}
