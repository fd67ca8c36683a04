package web

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/numeral"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const (
	// readingSeconds is the model's time for the page, which leaves it about as long again to write.
	// answerTime bounds both tries on a busy machine.
	readingSeconds = 12
	answerTime     = 45 * time.Second
	answerTokens   = 110
	tries          = 2
	// maxSearched is how much of a page is searched for passages, in characters.
	maxSearched = 1 << 20
)

// request is what a person wants of a page. The zero value is the page itself.
type request struct {
	question string
	// topic holds the question's own words, and is empty for a summary.
	topic string
}

func requestOf(message string) request {
	for _, link := range slices.Backward(words.Links(message)) {
		message = message[:link.Start] + " " + message[link.End:]
	}
	summary := locales.Words("fetch_page.asking.summary")
	topic := words.Flat(words.Remove(message, append(locales.Words("fetch_page.asking.wording"), summary...)))
	r := request{question: words.Clip(words.Flat(message), maxQuery)}
	switch asksSummary := words.HasAny(message, summary); {
	case len(words.Terms(topic)) > 0:
		r.topic = words.Clip(topic, maxQuery)
	case !asksSummary:
		return request{}
	}
	return r
}

// shows reports that the page's plain card gives what was asked for.
func (p page) shows(r request, lang locales.Lang) bool {
	written, known := locales.Detect(words.Clip(p.lead, briefLength))
	short := len([]rune(p.lead)) <= openingLength/2 && strings.Count(p.lead, "\n") < openingLines
	return r.question == "" || short && (!known || written == lang) ||
		p.Price != nil && words.HasAny(r.question, locales.Words("fetch_page.asking.price")) ||
		p.InStock != nil && words.HasAny(r.question, locales.Words("fetch_page.asking.stock"))
}

// answer returns the model's answer, if it gives a sound one, and a card: that answer, or else the page's own words.
func (p page) answer(ctx context.Context, call tools.Call, r request) (answer, card string) {
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	lang, text := call.Lang, words.Clip(p.lead, maxSearched)
	budget := call.Model.Budget(ctx, readingSeconds) - model.Tokens(r.question) - passageTokens
	topic := r.topic
	if written, _ := locales.Detect(words.Clip(text, briefLength)); topic != "" && written != "" && written != lang && model.Tokens(text) > budget {
		topic += " " + translated(ctx, call, r.question, written)
	}
	passages := passagesOf(text)
	order, near := ranked(passages, topic)
	read, whole := excerpt(passages, order, budget)
	title := words.Clip(p.Title, titleLength)
	source := lines(title, words.Clip(p.URL, 300))

	task := lang.T("fetch_page.task.summary")
	if r.topic != "" {
		task = lang.T("fetch_page.task.question", "Question", r.question)
	}
	if answer = ask(ctx, call, lines(title, read), task); answer == "" {
		if near {
			return "", lang.T("fetch_page.only_passage") + "\n\n" + words.Clip(strings.TrimSpace(passages[order[0]]), openingLength) + "\n\n" + source
		}
		return "", lang.T("fetch_page.only_opening") + "\n\n" + p.card(lang)
	}
	switch {
	case whole:
	case near:
		source = lines(lang.T("fetch_page.read_nearest"), source)
	default:
		source = lines(lang.T("fetch_page.read_start", "Percent", max(100*len(read)/len(p.lead), 1)), source)
	}
	return answer, answer + "\n\n" + source
}

// ask returns an answer in the person's language whose figures and links are in the text, or nothing.
// A second try differs only at its end, so the model need not read the text again.
func ask(ctx context.Context, call tools.Call, text, task string) string {
	q := tools.Question{Instruction: call.Lang.T("fetch_page.task.instruction"), Text: `"""` + "\n" + text + "\n" + `"""` + "\n\n" + task, MaxTokens: answerTokens}
	for range tries {
		answer, err := call.Model.Ask(ctx, q)
		if err != nil {
			break
		}
		answer = wholeSentences(answer)
		switch lang, known := locales.Detect(answer); {
		case known && lang != call.Lang:
			q.Text += "\n" + call.Lang.T("fetch_page.task.language")
		case !founded(answer, text):
			q.Text += "\n" + call.Lang.T("fetch_page.task.figures")
		default:
			return answer
		}
	}
	return ""
}

var (
	ended      = lazy.Compile(`(?s)^.*[^\d\s](?:[。！？]|[.!?](?:\s|$))|^.*\S\d(?:[。！？]|[.!?](?:\s|$))`)
	listNumber = lazy.Compile(`(?m)^\s*\d{1,2}(?:[.)] |、)`)
	hanNumber  = lazy.Compile(`[零一二两三四五六七八九十百千万]+`)
)

// wholeSentences drops emphasis, and the end of an answer that was cut off.
func wholeSentences(answer string) string {
	answer = strings.TrimSpace(strings.ReplaceAll(answer, "**", ""))
	if whole := ended.FindString(answer); whole != "" && model.Tokens(answer) > answerTokens*2/3 && !strings.ContainsAny(answer[len(answer)-1:], ".!?") {
		return strings.TrimSpace(whole)
	}
	return answer
}

// founded reports that every figure and link of an answer is in the text. A figure may stand there in words.
func founded(answer, text string) bool {
	given := numeral.Figures(text)
	for _, number := range hanNumber.FindAllString(text, -1) {
		if value, _ := numeral.Read(number); value != nil {
			given = append(given, value.RatString())
		}
	}
	for _, key := range []string{"fetch_page.counting", "fetch_page.months"} {
		for i, word := range strings.Split(locales.English.T(key), "|") {
			if words.HasAny(text, []string{word}) {
				given = append(given, strconv.Itoa(i+1))
			}
		}
	}
	return !slices.ContainsFunc(numeral.Figures(listNumber.ReplaceAllString(answer, "")), func(f string) bool { return !slices.Contains(given, f) }) &&
		!slices.ContainsFunc(words.Links(answer), func(link words.Span) bool { return !strings.Contains(text, link.Text) })
}
