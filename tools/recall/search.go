package recall

import (
	"context"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/document"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
)

const (
	shownPassages = 2
	shownFailures = 3
)

type searchArgs struct {
	Question string `json:"question" kind:"message" help:"what to look up, and the file's name if one is meant"`
}

func (o Options) searchDocuments() tools.Tool {
	return tools.New(tools.Definition[searchArgs, searchArgs]{
		Spec: tools.Spec{
			Name: "search_documents", Description: "Answer from the user's notes and the files that they have sent.",
			Effect: tools.Read, Timeout: 2 * time.Minute, Opens: document.Known, Recognizes: handedToKeep,
			Claims: func(message string, likeliest tools.Spec) bool {
				return (likeliest.Name == "" || likeliest.Effect == tools.Read) && !strings.Contains(likeliest.Name, "_email") && citing.MatchString(message)
			},
		},
		Examples: examplesOf("search_documents"),
		Prepare:  tools.AsGiven[searchArgs],
		Run:      o.findPassages,
	})
}

var keeping = lazy.Compile(`(?i)^(?:please |pls |just )?(?:keep|save|store|hold on ?to|hang on ?to) (?:this|these|it)(?: (?:file|doc|document|pdf|one))?(?: for (?:later|me|now))*\W*$|` +
	`^(?:帮我|把|这[个份]|文件|文档|你|先)*(?:保存|[存收留])(?:着|好|一?下|起来)?[吧哈。]*$`)

// citing names a paper of the person's own as where the answer is.
var citing = lazy.Compile(`(?i)\b(?:according to|per) (?:my|our|the) (?:\w+ )?(?:lease|contract|agreement|policy|handbook|manual|notes|document|pdf)\b|` +
	`(?:根据|按照?|我那份|我的).{0,4}(?:合同|协议|保单|手册|说明书).*(?:多[久少长]|几|什么|啥|怎么|吗|能不能)`)

// handedToKeep knows "keep this" under a document, which without one would be about something else.
func handedToKeep(_ context.Context, c tools.Caller, message string) json.RawMessage {
	if c.FilesAreOld || !slices.ContainsFunc(c.Files, func(f tools.File) bool { return document.Known(f.Name) }) || !keeping.MatchString(message) {
		return nil
	}
	return tools.JSON(searchArgs{Question: message})
}

func (o Options) findPassages(ctx context.Context, call tools.Call, a searchArgs) (tools.Result, error) {
	sources, warning, err := o.sources(ctx, call.Caller)
	if err != nil {
		return tools.Result{}, err
	}
	shelf, err := o.Memory.Shelve(ctx, call.Owner, sources)
	if err != nil {
		return tools.Result{}, err
	}
	meant, question := filesMeant(call.Caller, sources, a.Question)
	wanted := func(p memory.Passage) bool { return len(meant) == 0 || slices.Contains(meant, p.Source) }
	query := subject(question, "search_documents.frames", "search_documents.asking")
	found := []memory.Passage{}
	if query != "" {
		found = append(found, o.Memory.SearchShelf(ctx, shelf, query, wanted, shownPassages)...)
	}
	var lead string
	switch first := slices.IndexFunc(shelf.Passages, wanted); {
	case len(found) > 0:
		lead = shortAnswer(ctx, call, a.Question, found[0])
	case len(meant) > 0 && first >= 0:
		lead, found = call.Lang.T("search_documents.begins"), shelf.Passages[first:first+1]
	case len(meant) > 0: // the reason follows
	case len(sources) > 0:
		lead = call.Lang.T("search_documents.nothing")
	case warning == "":
		lead = o.noDocuments(call.Caller)
	}
	blocks := []string{lead}
	for _, p := range found {
		blocks = append(blocks, quote(call.Lang, p))
	}
	blocks = append(blocks, warning, gaps(call.Lang, shelf, func(name string) bool {
		return slices.Contains(meant, name) || len(meant) == 0 && len(found) == 0 && document.Known(name)
	}))
	card := strings.Join(slices.DeleteFunc(blocks, func(block string) bool { return block == "" }), "\n\n")
	return tools.Result{Card: card, Data: tools.JSON(map[string]any{"passages": found}), Outside: true, Cites: len(found) > 0}, nil
}

func (o Options) noDocuments(c tools.Caller) string {
	if c.Admin && c.Private && o.Notes == "" {
		return c.Lang.T("search_documents.no_documents_owner")
	}
	return c.Lang.T("search_documents.no_documents")
}

// filesMeant returns the files that a question names, comes with or points at, and the question without their names.
func filesMeant(c tools.Caller, sources []memory.Source, question string) (meant []string, rest string) {
	var named []string
	lower := strings.ToLower(question)
	for _, source := range sources {
		if name := path.Base(source.Name); strings.Contains(lower, strings.ToLower(name)) && strings.Contains(name, ".") && words.HasAny(question, []string{name}) {
			meant, named = append(meant, source.Name), append(named, name)
		}
	}
	if len(meant) == 0 && (!c.FilesAreOld || words.HasAny(question, locales.Words("search_documents.this_file"))) {
		for _, file := range c.Files {
			if slices.ContainsFunc(sources, func(s memory.Source) bool { return s.Name == file.Name }) {
				meant = append(meant, file.Name)
			}
		}
	}
	return meant, words.Remove(question, named)
}

func quote(lang locales.Lang, p memory.Passage) string {
	source := p.Source
	if p.Page > 0 {
		source += " · " + lang.T("search_documents.page", "Page", p.Page)
	}
	if p.Heading != "" && p.Heading != p.Text {
		source += " · " + words.Clip(p.Heading, 80)
	}
	text := p.Text
	if p.Columns != "" {
		text = p.Columns + "\n…\n" + text
	}
	return lang.T("search_documents.quote", "Text", text, "Source", source)
}

// gaps tells of the files that were not searched.
func gaps(lang locales.Lang, shelf memory.Shelf, matters func(name string) bool) string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(shelf.Unreadable)) {
		if matters(name) && len(lines) < shownFailures {
			lines = append(lines, lang.T("search_documents.unreadable", "Name", name, "Cause", shelf.Unreadable[name][lang]))
		}
	}
	if shelf.Waiting > 0 {
		lines = append(lines, lang.T("search_documents.waiting", "Count", shelf.Waiting))
	}
	if shelf.Beyond > 0 {
		lines = append(lines, lang.T("search_documents.beyond", "Count", shelf.Beyond, "Limit", memory.MaxPassages))
	}
	return strings.Join(lines, "\n")
}
