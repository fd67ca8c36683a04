package app_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/tools"
)

func TestPromptsFromAFileReachTheModel(t *testing.T) {
	path := filepath.Join(t.TempDir(), "prompts.yaml")
	require.NoError(t, os.WriteFile(path, []byte("talk: Be terse.\ntalk.zh: 简短些。\nopen: Use tools.\n"), 0o600))
	prompts := stagetest.With(func(o *app.Options) { o.Settings.Model.Prompts = path })
	system := func(r *stagetest.Rig, say, answer string) string {
		asked := len(r.Model.Requests())
		r.Model.Queue(stagetest.Says(answer))
		r.Say(say)
		require.Len(t, r.Model.Requests(), asked+1)
		return r.Model.Requests()[asked].Messages[0].Content
	}
	guided := stagetest.New(t, prompts)
	assert.Equal(t, "Be terse.", system(guided, "tell me a joke", "A man walks into a bar."))
	assert.Equal(t, "简短些。", system(guided, "给我讲个笑话", "从前有座山。"))
	assert.Equal(t, "Use tools.", system(stagetest.New(t, prompts, stagetest.OpenPlanner), "tell me a joke", "A man walks into a bar."))
}

func TestTheSmallModelChoosesAndTheChatModelTalks(t *testing.T) {
	sorter := tools.New(tools.Definition[struct{}, struct{}]{
		Spec:    tools.Spec{Name: "sort_outing", Description: "Sort an outing.", Effect: tools.Read},
		Prepare: tools.AsGiven[struct{}],
		Run: func(ctx context.Context, call tools.Call, _ struct{}) (tools.Result, error) {
			answer, err := call.Model.Ask(ctx, tools.Question{Instruction: "Where?", Text: "a hike", Choices: []string{"indoors", "outdoors"}})
			return tools.Result{Card: answer}, err
		},
	})
	r := stagetest.New(t, stagetest.Tools(sorter), stagetest.With(func(o *app.Options) { o.Settings.Model.Small = "tiny" }))
	r.Model.Install("tiny", fakeollama.Model{Capabilities: []string{"completion"}, Window: 8192})
	r.Model.Queue(stagetest.Says(`"outdoors"`), stagetest.Says("A man walks into a bar."))
	assert.Contains(t, r.Say("/tool sort_outing {}").Text(), "outdoors")
	r.Say("tell me a joke")
	var models []string
	for _, request := range r.Model.Requests() {
		models = append(models, request.Model)
	}
	assert.Equal(t, []string{"tiny", fakeollama.ChatModel}, models)
}
