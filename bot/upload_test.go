package bot_test

import (
	"context"
	"errors"
	"os"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// exporting is a bot whose command /export makes two files, and can be undone.
func exporting(t *testing.T) *stagetest.Rig {
	t.Parallel()
	return stagetest.New(t, stagetest.ModelDown, stagetest.Tools(tools.New(tools.Definition[struct{}, struct{}]{
		Spec:    tools.Spec{Name: "export", Command: "export", Effect: tools.Local, Hidden: true},
		Prepare: tools.AsGiven[struct{}],
		Preview: func(tools.Caller, struct{}) string { return "Export" },
		Run: func(context.Context, tools.Call, struct{}) (tools.Result, error) {
			return tools.Result{
				Card: "Exported.", Writes: []tools.Write{{Key: "exported", Value: tools.JSON(true)}},
				Files: []tools.Made{{Name: "a.csv", Content: []byte("1,2")}, {Name: "图.png", Content: []byte("png")}},
			}, nil
		},
	})))
}

func uploaded(r *stagetest.Rig) (names []string) {
	for _, post := range r.Chat.Log() {
		for _, file := range post.Files {
			names = append(names, file.Name)
		}
	}
	return names
}

func TestFilesFollowTheirMessageAndAnEditDoesNotRepeatThem(t *testing.T) {
	r := exporting(t)

	post := r.Say("/export").Last()

	require.Len(t, post.Files, 2)
	content, err := os.ReadFile(post.Files[0].Path)
	require.NoError(t, err)
	assert.Equal(t, "1,2", string(content))
	assert.Equal(t, post.ID, r.Tap(post, "Undo").Last().Edit)
	assert.Equal(t, []string{"a.csv", "图.png"}, uploaded(r))
}

func TestAnUploadOutlastsARestartWithoutRepeatingWhatWentBefore(t *testing.T) {
	r := exporting(t)
	var paused atomic.Bool
	r.Chat.RefuseFiles(func(file bot.Upload) error {
		if file.Name == "图.png" && !paused.Swap(true) {
			return &bot.RetryAfter{Wait: time.Hour}
		}
		return nil
	})
	r.Post(stage.Direct(stage.Owner, "/export"))
	r.Until("the pause begins", paused.Load)

	assert.Empty(t, r.Restart(0).Posts)
	assert.Equal(t, []string{"a.csv", "图.png"}, uploaded(r))
}

func TestAFileThatCannotBeSentIsToldInWords(t *testing.T) {
	for name, c := range map[string]struct {
		failure error
		tries   int32
		want    string
	}{
		"refused": {errors.Join(bot.ErrUndeliverable, locales.Fail(nil, "upload.empty")), 1, "I couldn't send you a.csv. The file is empty."},
		"failing": {errors.New("bad gateway"), 10, "I couldn't send you a.csv."},
	} {
		t.Run(name, func(t *testing.T) {
			r := exporting(t)
			var tries atomic.Int32
			r.Chat.RefuseFiles(func(file bot.Upload) error {
				if file.Name != "a.csv" {
					return nil
				}
				tries.Add(1)
				return c.failure
			})

			r.Post(stage.Direct(stage.Owner, "/export"))
			r.Until("the second file is sent", func() bool {
				r.Clock.Advance(10 * time.Minute)
				return len(uploaded(r)) > 0
			})

			shown := r.Chat.Shown()
			require.Len(t, shown, 2)
			assert.Equal(t, "Exported.", shown[0].Text)
			assert.Equal(t, c.want, shown[1].Text)
			assert.Equal(t, c.tries, tries.Load())
		})
	}
}
