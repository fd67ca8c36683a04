package plan

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/model/ollama"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

func TestWrongPromptsAreRefusedWithTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		"tlak: Be brief.":    "“tlak”, which is not a prompt. There are: talk, open, copy, write",
		"talk.fr: Bref.":     "“talk.fr”",
		"copy:":              "is empty",
		"talk: [a, b]":       "line 1",
		"talk: a\ntalk: b\n": "line 2",
	} {
		path := filepath.Join(t.TempDir(), "prompts.yaml")
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		_, err := ReadPrompts(path)
		said, _ := locales.English.Explain(err)
		assert.Contains(t, said, want)
	}
}

func TestCopyingAndWritingHaveTheirOwnPrompts(t *testing.T) {
	j := &job{Planner: &Planner{prompts: Prompts{"copy": "Copy.", "write": "Write."}}}
	for kind, want := range map[tools.Kind]string{tools.Name: "Copy.", tools.Text: "Write."} {
		prompt := j.copyPrompt(tools.Spec{}, []field{{Param: tools.Param{Name: "x", Kind: kind}}}, []tools.Example{{}}, "text", false)
		assert.Equal(t, want, prompt[0].Content)
	}
}

func TestTheChatModelTakesOverFromTheSmallOne(t *testing.T) {
	const small, chat, right = "tiny", fakeollama.ChatModel, `[{"x":"Oslo"}]`
	copying := func(kind tools.Kind, hint string) func(*Planner) (string, model.Usage, error) {
		return func(p *Planner) (string, model.Usage, error) {
			j := p.job(t.Context(), Input{})
			request := model.Request{Messages: []model.Message{{Role: model.User, Content: "rain in Oslo"}}}
			reply, err := j.copyChat(t.Context(), request, []field{{Param: tools.Param{Name: "x", Kind: kind}}}, "rain in Oslo", hint)
			return reply.Content, j.usage, err
		}
	}
	asking := func(choices ...string) func(*Planner) (string, model.Usage, error) {
		return func(p *Planner) (string, model.Usage, error) {
			adviser := p.Adviser(tools.Caller{})
			answer, err := adviser.Ask(t.Context(), tools.Question{Instruction: "Where?", Text: "a hike", Choices: choices})
			return answer, adviser.Usage(), err
		}
	}
	for name, c := range map[string]struct {
		do     func(*Planner) (string, model.Usage, error)
		small  fakeollama.Answer
		want   string
		models []string
	}{
		"copied":         {copying(tools.Name, ""), fakeollama.Answer{Content: right}, right, []string{small}},
		"made up":        {copying(tools.Name, ""), fakeollama.Answer{Content: `[{"x":"Rome"}]`}, right, []string{small, chat}},
		"declined":       {copying(tools.Name, ""), fakeollama.Answer{Content: `[]`}, right, []string{small, chat}},
		"failed":         {copying(tools.Name, ""), fakeollama.Answer{Status: 400, Error: "no"}, right, []string{small, chat}},
		"repair":         {copying(tools.Name, "no such place"), fakeollama.Answer{}, right, []string{chat}},
		"writing":        {copying(tools.Text, ""), fakeollama.Answer{}, right, []string{chat}},
		"chosen":         {asking("indoors", "outdoors"), fakeollama.Answer{Content: `"outdoors"`}, "outdoors", []string{small}},
		"not a choice":   {asking("indoors", "outdoors"), fakeollama.Answer{Content: `"blue"`}, "outdoors", []string{small, chat}},
		"a free wording": {asking(), fakeollama.Answer{}, "outdoors", []string{chat}},
	} {
		t.Run(name, func(t *testing.T) {
			server := fakeollama.New()
			defer server.Close()
			server.Install(small, fakeollama.Model{Capabilities: []string{"completion"}, Window: 8192})
			server.Respond(func(r fakeollama.Request) fakeollama.Answer {
				if r.Model == small {
					return c.small
				}
				return fakeollama.Answer{Content: c.want}
			})
			client, err := ollama.New(ollama.Options{URL: server.URL, Chat: chat})
			require.NoError(t, err)
			got, usage, err := c.do(New(Options{Model: client, Small: small}))
			require.NoError(t, err)
			assert.Equal(t, c.want, got)
			var models []string
			for _, request := range server.Requests() {
				models = append(models, request.Model)
			}
			assert.Equal(t, c.models, models)
			assert.Equal(t, len(models), usage.Calls)
		})
	}
}
