package bot_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
)

func attachment(name string, content io.Reader) bot.File {
	return bot.File{Name: name, Open: func(context.Context) (io.ReadCloser, error) { return io.NopCloser(content), nil }}
}

func withFiles(text string, files ...bot.File) bot.Incoming {
	in := stage.Direct(stage.Owner, text)
	in.Files = files
	return in
}

// onDisk returns the content of every stored attachment by its name.
func onDisk(t *testing.T, r *stagetest.Rig) map[string]string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(r.Options.Settings.DataDir, "files", "*", "*", "*"))
	require.NoError(t, err)
	files := map[string]string{}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		files[filepath.Base(path)] = string(content)
	}
	return files
}

func TestAttachmentsAreStoredOnceAndNamedToTheModel(t *testing.T) {
	r := start(t)
	in := withFiles("compare these", attachment("jan.csv", strings.NewReader("1")), attachment("二月.csv", strings.NewReader("2")))

	r.Tell(in)
	r.Tell(in)

	assert.Equal(t, map[string]string{"jan.csv": "1", "二月.csv": "2"}, onDisk(t, r))
	assert.Contains(t, lastPrompt(r), "二月.csv")
	assert.Len(t, r.Chat.Log(), 1)
}

func TestAnyNameBecomesAFileOfItsOwnInTheMessagesFolder(t *testing.T) {
	r := start(t)
	names := []string{"../../a.csv", "3-a.csv", `C:\docs\A.csv`, "..", "", "what?\n.txt", strings.Repeat("长", 200) + ".txt"}
	var files []bot.File
	for _, name := range names {
		files = append(files, attachment(name, strings.NewReader(name)))
	}

	reply := r.Tell(withFiles("", files...))

	var contents []string
	for name, content := range onDisk(t, r) {
		contents = append(contents, content)
		assert.Contains(t, reply.Text(), name)
	}
	assert.ElementsMatch(t, names, contents)
	assert.Empty(t, r.Model.Requests())
}

func TestAFileThatCannotBeHadStopsItsMessage(t *testing.T) {
	r := start(t)
	broken := attachment("half.csv", io.MultiReader(strings.NewReader("1,2"), iotest.ErrReader(errors.New("a secret token"))))
	large := attachment("large.csv", strings.NewReader(""))
	large.Size = 101 << 20

	for want, file := range map[string]bot.File{
		"I couldn't get half.csv, so I did nothing with this message.":                       broken,
		"I couldn't get large.csv, so I did nothing with this message. The limit is 100 MB.": large,
	} {
		reply := r.Tell(withFiles("/remind 5pm read this", file))

		assert.Equal(t, want, reply.Text())
		assert.Equal(t, agent.Failed, reply.Report.Status)
	}
	assert.Empty(t, onDisk(t, r))
	assert.Empty(t, r.Scheduled())
}
