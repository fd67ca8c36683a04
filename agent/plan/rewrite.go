package plan

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// swapTime puts a new time in the place of the only one of its sort in a text: "see you at 3" and "4".
func (j *job) swapTime(text, phrase string) (string, bool) {
	fresh, _ := when.Parse(phrase, j.Now)
	bare := strings.Trim(phrase, "0123456789:") == ""
	spans := slices.DeleteFunc(when.Find(text, j.Now), func(s when.Span) bool {
		old, _ := when.Parse(s.Text, j.Now)
		return !bare && old.HasClock != fresh.HasClock
	})
	if len(spans) != 1 {
		return "", false
	}
	span := spans[0]
	if at := digits.FindAllStringIndex(span.Text, -1); bare && len(at) == 1 {
		phrase = span.Text[:at[0][0]] + phrase + span.Text[at[0][1]:]
	} else if old := preposition.FindString(span.Text); !preposition.MatchString(phrase) {
		phrase = old + phrase
	}
	return text[:span.Start] + phrase + text[span.End:], true
}

// rewrite has the model apply a correction to the written arguments, and returns those that changed.
func (j *job) rewrite(ctx context.Context, spec tools.Spec, old values, correction string) (values, error) {
	var fields []field
	current := values{}
	for _, param := range spec.Params {
		if param.Kind == tools.Text {
			fields = append(fields, field{Param: param})
			if old[param.Name] != nil {
				current[param.Name] = old[param.Name]
			}
		}
	}
	shown := string(tools.JSON([]values{current}))
	reply, err := j.chat(ctx, model.Request{
		Messages: []model.Message{
			{Role: model.System, Content: "Rewrite the draft as the user asks. Keep its language and its facts."},
			{Role: model.User, Content: "Draft: " + shown + "\nChange: " + correction},
		},
		Format:    callsSchema(fields, false, false),
		MaxTokens: 200 + 2*model.Tokens(shown),
	})
	if err != nil {
		return nil, err
	}
	changed := values{}
	if calls, _ := readCalls(reply.Content, fields, ""); len(calls) > 0 {
		for name, value := range calls[0] {
			if text, ok := value.(string); ok && text != "" && text != current[name] && keepsLanguage(current[name], text, correction) &&
				j.keepsFacts(current[name], text, correction) {
				changed[name] = text
			}
		}
	}
	return changed, nil
}

// keepsLanguage reports a rewriting that has not slipped into the language of the correction.
func keepsLanguage(old any, text, correction string) bool {
	before, _ := old.(string)
	was, known := locales.Detect(before)
	is, _ := locales.Detect(text)
	return !known || was == is || namesLanguage.MatchString(correction)
}

// keepsFacts reports a rewriting with the same times and figures as before, but for those that the correction brings.
func (j *job) keepsFacts(old any, text, correction string) bool {
	facts := func(text string) []string {
		found := slices.Concat(figure.FindAllString(text, -1), dayWord.FindAllString(strings.ToLower(text), -1))
		for _, span := range when.Find(text, j.Now) {
			if reading, err := when.Parse(span.Text, j.Now); err == nil && reading.HasDate {
				found = append(found, reading.Time.Format(time.DateOnly))
			}
		}
		return found
	}
	before, _ := old.(string)
	was, is, brought := facts(before), facts(text), facts(correction)
	invents := slices.ContainsFunc(is, func(fact string) bool { return !slices.Contains(was, fact) && !slices.Contains(brought, fact) })
	drops := len(brought) == 0 && slices.ContainsFunc(was, func(fact string) bool { return !slices.Contains(is, fact) })
	return before == "" || !invents && !drops
}
