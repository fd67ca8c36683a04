package files

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/nod/nod/internal/document"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/sheet"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/internal/workspace"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// shownText is how many characters of a file a card holds.
const shownText = 1200

type readArgs struct {
	Path    string `json:"path" kind:"message" help:"the file's name"`
	About   string `json:"about,omitempty" kind:"message" help:"a topic to summarize the file on, if the user names one"`
	Summary string `json:"summary,omitempty" kind:"id"`
}

type reading struct {
	Path    string `json:"path"`
	About   string `json:"about,omitempty"`
	Summary bool   `json:"summary,omitempty"`
}

func (r reading) request() tools.Request {
	a := readArgs{Path: r.Path, About: r.About}
	if r.Summary {
		a.Summary = "true"
	}
	return tools.Ask("read_file", a)
}

func (f family) readTool() tools.Tool {
	return tools.New(tools.Definition[readArgs, reading]{
		Spec: tools.Spec{
			Name: "read_file", Description: "Show or summarize one of the user's files: text, PDF, Word or Excel.",
			Effect: tools.Read, Timeout: summaryTime + 2*time.Minute, Claims: namesFileNotPage, OpensFor: asksForSummary,
		},
		Examples: examplesOf("read_file"),
		Prepare:  f.prepareRead,
		Run:      f.read,
	})
}

// namesFileNotPage reports a request to read "notes.txt", which has the form of a site's name. Only .org is more often a site.
func namesFileNotPage(message string, likeliest tools.Spec) bool {
	m, ok := workspace.LooksNamed(message)
	asked := (likeliest.Name == "" || likeliest.Name == "read_file") && whatIsIn.MatchString(m.Before+"\x00"+m.After)
	return ok && (likeliest.Name == "fetch_page" || asked) && document.Known(m.Name) && !strings.Contains(message, "/") &&
		!strings.HasSuffix(strings.ToLower(m.Name), ".org")
}

// asksForSummary reports a caption that wants a document's gist. A table's is another tool's.
func asksForSummary(name, caption string) bool {
	gist := slices.DeleteFunc(locales.Words("read_file.summary_words"), func(word string) bool { return word == "about" })
	return document.Known(name) && !sheet.Known(name) && words.HasAny(caption, gist)
}

func (f family) prepareRead(ctx context.Context, call tools.Call, a readArgs) (reading, error) {
	wanted := func(name, request string) reading {
		r := reading{Path: name, About: cmp.Or(a.About, topic(request))}
		r.Summary = a.Summary != "" && a.Summary != "false" || r.About != "" || words.HasAny(request, locales.Words("read_file.summary_words"))
		return r
	}
	file, mention, err := f.meant(ctx, call.Caller, a.Path, func(name string) tools.Request { return wanted(name, call.Message).request() })
	return wanted(file.Name, strings.Replace(call.Message, mention.Name, "", 1)), err
}

// topic returns what follows words such as "the part about" in a request.
func topic(request string) string {
	at, ok := first(request, "read_file.topic_words")
	if !ok {
		return ""
	}
	rest, _, _ := strings.Cut(request[at.End:], "的")
	return strings.Trim(rest, marks)
}

const marks = " \t\n,.!?:;，。！？：；、\"'“”‘’「」《》"

// first returns the earliest of a locale key's phrases in a text, and of two that start together the longer.
func first(text, key string) (found words.Span, ok bool) {
	for _, phrase := range locales.Words(key) {
		if at, has := words.Locate(text, phrase); has && (!ok || at.Start < found.Start || at.Start == found.Start && at.End > found.End) {
			found, ok = at, true
		}
	}
	return found, ok
}

type readData struct {
	Path    string   `json:"path"`
	Text    string   `json:"text"`
	Summary *summary `json:"summary,omitempty"`
}

func (f family) read(ctx context.Context, call tools.Call, r reading) (tools.Result, error) {
	file, raw, err := f.spaces.Read(ctx, call.Caller, r.Path)
	if err != nil {
		return tools.Result{}, err
	}
	data := readData{Path: file.Name}
	if len(raw) == 0 {
		return tools.Result{Card: call.Lang.T("read_file.empty", "Name", file.Name), Data: tools.JSON(data)}, nil
	}
	parsed, err := document.Parse(ctx, file.Name, raw)
	if cause, worded := call.Lang.Explain(err); err != nil && worded {
		return tools.Result{}, failure(file.Name + "\n" + cause)
	} else if err != nil {
		return tools.Result{}, err
	}
	text := parsed.Text()
	if data.Text = text; isPlain(file.Name) && isText(raw) {
		data.Text, text = string(raw), strings.Trim(string(raw), "\ufeff\r\n")
	}
	result := tools.Result{Card: file.Name + "\n\n" + words.Clip(text, shownText), Outside: true}
	send := tools.Button{Label: call.Lang.T("read_file.send"), Request: tools.Ask("send_file", pathArgs{file.Name}), Stay: true}
	switch length := utf8.RuneCountInString(text); {
	case r.Summary && len(text) > ownSummary:
		data.Summary = summarize(ctx, call, file.Name, text, r.About)
		result.Card, result.Cites = data.Summary.card(call.Lang, file.Name), true
	case length > shownText:
		result.Card += "\n\n" + call.Lang.T("read_file.shown", "Percent", percent(shownText, length))
		again := reading{Path: file.Name, Summary: true}.request()
		result.Buttons = []tools.Button{{Label: call.Lang.T("read_file.summarize"), Request: again, Stay: true}, send}
	}
	result.Data = tools.JSON(data)
	return result, ctx.Err()
}

func percent(part, whole int) int { return max(1, part*100/whole) }

// whatIsIn asks for all that a file holds. A NUL stands for its name.
var whatIsIn = lazy.Compile(`(?i)^what\b.* in \x00\W*$|\x00\s*里.{0,5}(?:啥|什么)`)
