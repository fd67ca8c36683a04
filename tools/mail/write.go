package mail

import (
	"context"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/contacts"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/mailbox"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const (
	writeTimeout = 45 * time.Second
	maxNotes     = 3
)

var (
	languageNames = map[locales.Lang]string{locales.English: "English", locales.Chinese: "Chinese"}
	figures       = lazy.Compile(`\d+`)
	han           = lazy.Compile(`\p{Han}`)
	// samples show a note becoming a reply: the note's "him" is the reply's "you".
	samples = map[locales.Lang][][2]string{
		locales.English: {{"明天把合同寄给她", "I will send you the contract tomorrow."}, {"收到了，谢谢他", "I have received it. Thank you."}, {"周一不行，改到周二吧", "Monday does not work for me. Could we move it to Tuesday?"}},
		locales.Chinese: {{"I'll send her the contract tomorrow", "我明天把合同寄给您。"}, {"got it, thanks", "收到了，谢谢。"}, {"Monday is no good, try Tuesday", "周一不行，改到周二可以吗？"}},
	}
)

// writeReply sets a reply's text, in its reader's language. The person's own words stand wherever they can.
// The model sees subjects but never the mail's text, so that the mail cannot write its own answer.
func (o Options) writeReply(ctx context.Context, call tools.Call, l *letter, said string, mail mailbox.Message) error {
	earlier := earlierLetter(call)
	if l.Body = said; earlier.Original == l.Original && earlier.Words == said {
		l.Body, l.Words = earlier.Body, said
		return nil
	}
	reader, notes, err := o.Contacts.About(ctx, call.Caller, contacts.Contact{Name: mail.From.Name, Address: mail.From.Address})
	if err != nil {
		return err
	}
	lang, known := locales.Detect(words.Clip(mail.Text, 400))
	if !known {
		lang = reader.Lang
	}
	own, hasWords := locales.Detect(said)
	dictated := call.Message == "" || call.Earlier != nil || strings.Contains(call.Message, said)
	if lang == "" || !hasWords || own == lang && (dictated || len(notes) == 0) {
		return nil
	}
	if written, ok := write(ctx, call.Model, lang, said, reader.Subjects, notes); ok {
		l.Body, l.Words = written, said
	} else if own != lang {
		l.Note = call.Lang.T("reply_email.own_words." + string(lang))
	}
	return nil
}

func write(ctx context.Context, m tools.Model, lang locales.Lang, said string, subjects, notes []string) (string, bool) {
	if m == nil {
		return "", false
	}
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	q := tools.Question{
		Instruction: "Put the user's words into " + languageNames[lang] + ", as their reply to an email. Keep every fact and add none. Give only the reply.",
		Text:        withDaysIn(lang, said), MaxTokens: 60 + 2*len(words.Terms(said)),
	}
	for _, sample := range samples[lang] {
		q.Examples = append(q.Examples, [2]string{withDaysIn(lang, sample[0]), sample[1]})
	}
	if len(notes) > 0 {
		q.Instruction += "\nFor the tone, the user's notes on the reader: " + string(tools.JSON(notes[:min(len(notes), maxNotes)]))
	}
	if len(subjects) > 0 {
		q.Instruction += "\nFor the wording only, recent subjects: " + string(tools.JSON(subjects))
	}
	written, err := m.Ask(ctx, q)
	if err != nil {
		slog.Debug("writing a reply", "error", err)
		return "", false
	}
	written = quoted.ReplaceAllString(strings.TrimSpace(written), "$1")
	return written, faithful(written, said, lang)
}

// faithful reports a text in the right language that has the person's days and figures, and no link or address but theirs.
func faithful(written, said string, lang locales.Lang) bool {
	is, _ := locales.Detect(written)
	foreign := func(s words.Span) bool { return !strings.Contains(said, s.Text) }
	lost := func(figure string) bool { return !strings.Contains(written, figure) }
	copied := func(sample [2]string) bool { return sample[1] == written && sample[0] != said }
	halfDone := lang == locales.English && 2*len(han.FindAllString(written, -1)) > len(han.FindAllString(said, -1))
	return is == lang && !halfDone && sameDays(written, said) && checkBody(lang, written) == nil && !slices.ContainsFunc(samples[lang], copied) &&
		!slices.ContainsFunc(slices.Concat(words.Links(written), words.Addresses(written)), foreign) &&
		!slices.ContainsFunc(figures.FindAllString(said, -1), lost)
}
