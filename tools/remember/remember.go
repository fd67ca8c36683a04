// Package remember keeps what a person says about themselves, shows it, and forgets it.
package remember

import (
	"context"
	"embed"
	"encoding/json"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/gist"
)

const (
	rememberName = "remember"
	asideName    = "remember_aside"
	// maxFact is a fact's limit, in characters: facts go into prompts.
	maxFact = 500
)

//go:embed examples
var examples embed.FS

var examplesOf = gist.Examples(examples)

type args struct {
	Text string `json:"text" kind:"piece" help:"the lasting fact or preference, in the user's words"`
}

var (
	// request marks a message that asks for something to be remembered.
	request = lazy.Compile(`(?i)\b(?:remember|memori[sz]e|note|keep (?:that|this)|(?:hang|hold) on to|in mind|forget|reference|know|fyi|save|store|from now on|in future|going forward)\b|[记存]|备注|别忘|以后|今后|告诉你|跟你说`)
	mending = lazy.Compile(`(?i)\b(?:no|nope|not|sorry|sry|wh?oops|oops|wait|wrong|typo|my bad|correction|actually|instead|I meant?|should be|make (?:it|that)|change|swap|replace)\b|不对|不是|错[了啦]|应该|[改换][成为]`)
)

// New returns the memory tools.
func New(m *memory.Memory) []tools.Tool {
	asked := tools.Spec{
		Name: rememberName, Description: "Remember a lasting fact or preference of the user.", Effect: tools.Local, Command: "remember",
		Overhears: overhear, Picks: pickFact,
		Claims: func(message string, _ tools.Spec) bool {
			if dictated(message) != "" {
				return true
			}
			heard, only := memory.Hear(message, time.Now())
			// Where the person lives, or stays for a while, sets their time zone, which other tools do.
			return only && !slices.ContainsFunc(heard, func(s memory.Statement) bool { return s.Moves || !s.Until.IsZero() })
		},
		Extract: func(message string) json.RawMessage {
			if text := dictated(message); text != "" {
				return tools.JSON(args{text})
			}
			if _, only := memory.Hear(message, time.Now()); only {
				return tools.JSON(args{message})
			}
			return nil
		},
	}
	aside := tools.Spec{Name: asideName, Description: "Remember a fact that the user mentioned in passing.", Effect: tools.Local, Hidden: true, PartOf: rememberName}
	return []tools.Tool{keeper(m, asked), keeper(m, aside), showTool(m), exportTool(m), forgetTool(m), forgetOneTool(m)}
}

var (
	// 记一下 also begins a to-do, so it counts only before a rule.
	bidding = lazy.Compile(`^(?:请|帮我)?(?:记住[\s:：,，]*(.{3,})|记一?下[\s:：,，]*(.*(?:不|都|必须|一律|禁止).+))$`)
	errand  = lazy.Compile(`提醒|叫我|待办|清单|日[程历]|[今明后][天晚早]|[点吗?？了住搬]|\d:\d|另外|顺便`)
)

var noting = gist.Wording{
	Ask: lazy.Compile(`(?i)\b(?:(?:remember|memori[sz]e|(?:keep|bear) in mind|make a (?:mental )?note)(?: that| this)?|for (?:future )?reference|fyi|so (?:you|u) know|(?:keep|bear) (?:that|this|it) in mind|(?:save|note|store|keep|hang on to|hold on to) (?:that|this)(?: somewhere| safe| down)?)\b|` +
		`(?:跟|和|给)你说(?:一?下|一声|个事儿?)[哈啊哦]?|告诉你(?:一?下|一声|个事儿?)?[哈啊哦]?|(?:你|帮我|给我)*要?[记存](?:住|着点?|好|一?下)了?[哈啊哦]?`),
	Lead: lazy.Compile(`^把`),
	Tail: lazy.Compile(`(?i)\s+(?:so|and|please|can you)$`),
}

// pickFact reads a fact that stands beside the words that ask for it to be kept.
func pickFact(text string) (map[string]string, bool) {
	fact, asked := noting.Find(text)
	if !asked || chatty.MatchString(text) || errand.MatchString(fact) || errandInEnglish.MatchString(fact) || strings.ContainsAny(text, "?？") {
		return nil, false
	}
	return map[string]string{"text": fact}, true
}

var errandInEnglish = lazy.Compile(`(?i)^(?:to|when|what|where|who|how)\b`)

// dictated returns the fact in a Chinese order to remember. The router would go by the fact's own subject.
func dictated(message string) string {
	if found := bidding.FindStringSubmatch(message); found != nil && !errand.MatchString(found[1]+found[2]) {
		return found[1] + found[2]
	}
	return ""
}

// overhear joins what was planned and what else a message states into one call, and so one receipt.
func overhear(c tools.Caller, message string, planned []tools.Request) []tools.Request {
	var lines []string
	for _, r := range planned {
		var a args
		if json.Unmarshal(r.Args, &a) != nil || a.Text == "" {
			return planned
		}
		heard, _ := memory.Hear(a.Text, c.Now)
		if request.MatchString(message) && !chatty.MatchString(message) || len(heard) == 0 && memory.MayLast(a.Text) && memory.MayLast(fromSpeaker(message)) {
			lines = append(lines, a.Text)
		}
	}
	if c.Private || len(planned) > 0 {
		heard, _ := memory.Hear(message, c.Now)
		for _, s := range heard {
			if (!s.Moves || s.Place != "" || len(planned) > 0) && !slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, s.Source) }) {
				lines = append(lines, s.Source)
			}
		}
	}
	switch {
	case len(lines) == 0:
		return nil
	case len(planned) == 0:
		return []tools.Request{tools.Ask(asideName, args{strings.Join(lines, "\n")})}
	}
	return []tools.Request{tools.Ask(rememberName, args{strings.Join(lines, "\n")})}
}

var (
	// chatty uses the words of a request and is none.
	chatty = lazy.Compile(`(?i)^you know,|\bI (?:\w+['’]t |never )?(?:know|remember|forget)\b|\bgood to know\b`)
	leadIn = lazy.Compile(`(?i)^(?:\W*(?:btw|by the way|oh|also|and)\b|对了|顺便说一句)*[\s,，]*`)
)

func fromSpeaker(message string) string { return leadIn.ReplaceAllString(message, "") }

func keeper(m *memory.Memory, spec tools.Spec) tools.Tool {
	return tools.New(tools.Definition[args, args]{
		Spec:     spec,
		Examples: examplesOf(spec.Name),
		Prepare: func(_ context.Context, call tools.Call, a args) (args, error) {
			if slices.ContainsFunc(statements(call, a.Text), func(s memory.Statement) bool { return utf8.RuneCountInString(s.Text) > maxFact }) {
				return a, &tools.Error{Code: tools.Failed, Text: call.Lang.T("remember.too_long", "Limit", maxFact), Hint: "the text is too long"}
			}
			return a, nil
		},
		Preview: func(c tools.Caller, a args) string { return c.Lang.T("remember.preview", "Text", a.Text) },
		Run: func(ctx context.Context, call tools.Call, a args) (tools.Result, error) {
			return keep(ctx, m, call, statements(call, a.Text), spec.Hidden)
		},
	})
}

// statements reads a text line by line. A line that is more than plain facts is kept as it is.
func statements(call tools.Call, text string) []memory.Statement {
	var all []memory.Statement
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		heard, only := memory.Hear(line, call.Now)
		if !only && line != "" {
			heard = []memory.Statement{{Text: line}}
		}
		all = append(all, heard...)
	}
	var earlier args
	if len(all) == 1 && json.Unmarshal(call.Earlier, &earlier) == nil && mending.MatchString(call.Message) {
		all[0].Replaces = earlier.Text
	}
	return all
}

func keep(ctx context.Context, m *memory.Memory, call tools.Call, said []memory.Statement, aside bool) (tools.Result, error) {
	var result tools.Result
	if i := slices.IndexFunc(said, func(s memory.Statement) bool { return s.Place != "" }); i >= 0 && call.Private {
		result.Then = new(tools.Ask("set_home", map[string]string{"place": said[i].Place}))
		said = slices.Delete(said, i, i+1)
	}
	change, err := m.Learn(ctx, call, said)
	if err == nil && !aside && len(said) == 1 && len(change.Writes)+len(change.Known) == 0 {
		change, err = m.Learn(ctx, call, []memory.Statement{{Text: said[0].Text}}) // "I used to …" withdrew nothing
	}
	if err != nil {
		return result, err
	}
	known := slices.DeleteFunc(change.Known, func(f memory.Fact) bool { return slices.Contains(f.Runs, call.Run) })
	switch {
	case len(change.Writes) > 0:
		result.Card, result.Writes = change.Receipt(call.Caller), change.Writes
		if len(change.Added) > 0 {
			result.Data = tools.JSON(change.Added[0])
		}
	case len(known) > 0 && !aside:
		result.Card, result.Data = call.Lang.T("remember.known", "Text", memory.Join(call.Lang, known)), tools.JSON(known[0])
	default:
		result.Quiet = true
	}
	return result, nil
}
