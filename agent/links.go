package agent

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// unsupplied returns the links that a planner gave a step with outside text in view, and that neither the person nor
// a result supplied. Such a link can carry away whatever else the prompt holds, so even a read of it asks first.
func (j *journal) unsupplied(st *step) []string {
	if st.round == nil || st.serves != nil || j.Request != nil || !st.round.Open && len(j.Steps) > 0 || !j.outside() {
		return nil
	}
	links := j.linksOf(st)
	if len(links) == 0 {
		return nil
	}
	p, err := pastOf(j.tx, j.Run)
	j.check(err)
	runs := slices.Concat(p.runs, []*state{j.state})
	return slices.DeleteFunc(links, func(link string) bool {
		return st.writtenIn(link) || slices.ContainsFunc(runs, func(s *state) bool { return s.supplies(j.Person, link) })
	})
}

// writtenIn reports a link that a step's routine spells out.
func (st *step) writtenIn(link string) bool {
	return st.routine != nil && slices.ContainsFunc(stringsIn(tools.JSON(st.routine.result.Flow.Steps)), func(text string) bool { return text == link })
}

func (j *journal) linksOf(st *step) []string {
	tool, known := j.agent.opts.Tools.Find(st.Tool)
	var args map[string]any
	if !known || json.Unmarshal(st.Args, &args) != nil {
		return nil
	}
	var links []string
	for name, value := range args {
		// A name that is not the tool's own may yet be mended into its link's.
		param, exact := tool.Spec().Param(name)
		if exact && param.Kind != tools.Link || !slices.ContainsFunc(tool.Spec().Params, func(p tools.Param) bool { return p.Kind == tools.Link }) {
			continue
		}
		items, isList := value.([]any)
		if !isList {
			items = []any{value}
		}
		for _, item := range items {
			if link, _ := item.(string); link != "" && (exact || len(words.Links(link)) > 0) {
				links = append(links, link)
			}
		}
	}
	slices.Sort(links)
	return links
}

// supplies reports a link that the person wrote or quoted in this run, or that a result gave without having been given it.
func (s *state) supplies(person, link string) bool {
	want := bareLink(link)
	holds := func(text string) bool {
		return slices.ContainsFunc(words.Links(text), func(found words.Span) bool { return bareLink(found.Text) == want })
	}
	if s.Parent != nil { // a model may have written its task
		return holds(s.Parent.Goal) || s.resultSupplies(holds)
	}
	return s.Person == person && (holds(s.Text) || s.About == "" && holds(s.Quote)) || s.resultSupplies(holds)
}

func (s *state) resultSupplies(holds func(string) bool) bool {
	return s.any(func(st *step) bool {
		return st.result != nil && !st.result.Markdown && holds(st.result.Card+"\n"+st.result.Brief+"\n"+strings.Join(stringsIn(st.result.Data), "\n")) && (st.hasCard() || !holds(strings.Join(stringsIn(st.Args), "\n")))
	})
}

// stringsIn returns every string in a JSON text.
func stringsIn(raw json.RawMessage) []string {
	var all []string
	decoder := json.NewDecoder(strings.NewReader(string(raw)))
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		if text, ok := token.(string); ok {
			all = append(all, text)
		}
	}
	return all
}

var linkTrimmings = regexp.MustCompile(`(?i)^<?(?:https?://)?|/?>?$`)

func bareLink(link string) string { return linkTrimmings.ReplaceAllString(strings.TrimSpace(link), "") }
