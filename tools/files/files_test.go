package files

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/workspace"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

type desk struct {
	*testing.T
	tools.Registry
	call tools.Call
}

// newDesk has files of alternating names and texts.
func newDesk(t *testing.T, files ...string) *desk {
	d := &desk{T: t, call: tools.Call{Caller: tools.Caller{Owner: "a", Private: true, Lang: locales.English}}}
	require.NoError(t, d.Add(New(workspace.Spaces{DataDir: t.TempDir()})...))
	for i := 0; i < len(files); i += 2 {
		d.run("write_file", "", writeArgs{Path: files[i], Content: files[i+1]})
	}
	return d
}

func (d *desk) prepare(name, message string, args any) (tools.Action, error) {
	tool, _ := d.Find(name)
	d.call.Message, d.call.Key = message, ids.Random()
	if args == nil {
		args = pathArgs{message}
	}
	return tool.Prepare(d.Context(), d.call, tools.JSON(args))
}

func (d *desk) run(name, message string, args any) tools.Result {
	action, err := d.prepare(name, message, args)
	require.NoError(d, err)
	tool, _ := d.Find(name)
	result, err := tool.Run(d.Context(), d.call, action)
	require.NoError(d, err)
	return result
}

func (d *desk) read(message string, args any) (data readData, card string) {
	result := d.run("read_file", message, args)
	require.NoError(d, json.Unmarshal(result.Data, &data))
	assert.True(d, result.Outside)
	return data, result.Card
}

func TestTextComesBackAsItWasWritten(t *testing.T) {
	const text = "# 标题  \r\n\r\n\r\n  indented\r\n"
	d := newDesk(t, "a.md", text)
	data, _ := d.read("", pathArgs{"a.md"})
	assert.Equal(t, text, data.Text)
	d.run("write_file", "add more to A.md", writeArgs{Path: "A.md", Content: "more"})
	data, _ = d.read("", pathArgs{"a.md"})
	assert.Equal(t, text+"more\r\n", data.Text)
}

func TestACardShowsTheChange(t *testing.T) {
	d := newDesk(t, "a.txt", "one\ntwo\nthree\n", "long.txt", strings.Repeat("old\n", 500))
	action, err := d.prepare("write_file", "", writeArgs{Path: "a.txt", Content: "one\n2\nthree"})
	require.NoError(t, err)
	assert.Equal(t, "Replace a.txt (14 B → 11 B)\n- two\n+ 2", action.Preview)
	action, _ = d.prepare("write_file", "", writeArgs{Path: "long.txt", Content: "new"})
	assert.Regexp(t, `(?s)- old.*\+ new.*… and 494 more lines$`, action.Preview)

	_, err = d.prepare("write_file", "", writeArgs{Path: "a.txt", Content: strings.Repeat("x", maxContentMB<<20+1)})
	assert.ErrorContains(t, err, "up to 2 MB")
	_, err = d.prepare("write_file", "", writeArgs{Path: "a.docx", Content: "x"})
	assert.ErrorContains(t, err, "only plain text")
}

func TestARequestNamesItsFile(t *testing.T) {
	d := newDesk(t, "my notes.txt", "x", "notes.txt", "x", "work/成绩单.md", "x", "lease.txt", "x")
	for message, want := range map[string]string{
		"delete My Notes.txt.": "my notes.txt", "bin notes.txt": "notes.txt", "把成绩单.md删了": "work/成绩单.md", "drop the lease file": "lease.txt",
	} {
		action, err := d.prepare("delete_file", message, nil)
		require.NoError(t, err, message)
		assert.Equal(t, want+" · 1 B", action.Preview)
	}
	for message, want := range map[string]string{
		"delete ../notes.txt": "is outside", "delete oldnotes.txt": "no file called", "delete notes.txt.bak": "no file called", "delete a file": "not clear",
	} {
		_, err := d.prepare("delete_file", message, nil)
		assert.ErrorContains(t, err, want, message)
	}
}

func TestWhereAFileIsMovedTo(t *testing.T) {
	d := newDesk(t, "work/to do.txt", "x", "taken.txt", "x")
	d.call.Files, d.call.FilesAreOld = []tools.File{{Name: "to do.txt"}}, true
	for message, want := range map[string]string{
		"rename to do.txt to new plan.md please": "work/new plan.md", "rename to do.txt as jobs": "work/jobs.txt",
		"move to do.txt into the old stuff folder, thanks": "old stuff/to do.txt", "rename this to b.txt": "work/b.txt",
		"把to do.txt改名为成绩.txt吧": "work/成绩.txt", "to do.txt放到下周文件夹里": "下周/to do.txt",
	} {
		action, err := d.prepare("move_file", message, nil)
		require.NoError(t, err, message)
		assert.Equal(t, "work/to do.txt → "+want, action.Preview, message)
	}
	_, err := d.prepare("move_file", "rename to do.txt", nil)
	assert.ErrorContains(t, err, "to is required")
	_, err = d.prepare("move_file", "", moveArgs{Path: "to do.txt", To: "taken.txt"})
	assert.ErrorContains(t, err, "already")
}

func TestDictatedTextNeedsNoModel(t *testing.T) {
	for message, want := range map[string][2]string{
		"save to a.txt: one\ntwo: 2": {"a.txt", "one\ntwo: 2"}, `write "hi there" into x/a.md`: {"x/a.md", "hi there"},
		"add go to Rome to trips.txt": {"trips.txt", "go to Rome"}, `make "my list.txt" containing tea`: {"my list.txt", "tea"},
		"把明天交房租写到成绩.txt": {"成绩.txt", "明天交房租"}, "新建一个菜单.txt，内容是：鱼": {"菜单.txt", "鱼"}, "往日志.txt加一行 下雨": {"日志.txt", "下雨"},
	} {
		assert.JSONEq(t, string(tools.JSON(writeArgs{Path: want[0], Content: want[1]})), string(dictated(message)), message)
	}
	for _, message := range []string{"write a poem to a.txt", "add that to a.txt", "summarize a.txt: what is new", "把刚才的回答存到a.txt"} {
		assert.Nil(t, dictated(message), message)
	}
}

func TestASearchFindsNamesAndThenText(t *testing.T) {
	d := newDesk(t, "Rome.txt", "x", "trip.txt", "first\nfly to ROME in May", "other.txt", "x")
	assert.Regexp(t, `^2 files match “rome”:\n• Rome.txt.*\n• trip.txt.*\n  “fly to ROME in May”$`, d.run("list_files", "", listArgs{"rome"}).Card)
}

type scripted struct {
	answer string
	asked  []string
}

func (s *scripted) Budget(context.Context, int) int { return 300 }

func (s *scripted) Ask(_ context.Context, q tools.Question) (string, error) {
	s.asked = append(s.asked, q.Text)
	return s.answer, nil
}

func TestALongTextIsSummarizedWithinTheBudget(t *testing.T) {
	var text strings.Builder
	for i := range 400 {
		fmt.Fprintf(&text, "Line %d is about the weather. ", i)
		if i == 130 {
			text.WriteString("The penguins were fed. ")
		}
	}
	d, m := newDesk(t, "long.txt", text.String()), &scripted{answer: "It is about the weather. And it"}
	var progress []string
	d.call.Model, d.call.OnProgress = m, func(text string) { progress = append(progress, text) }
	data, card := d.read("summarize long.txt", nil)
	require.Len(t, m.asked, summaryParts)
	assert.Contains(t, m.asked[0], "Line 0 ")
	assert.Contains(t, m.asked[summaryParts-1], "Line 399 ")
	assert.Equal(t, "Reading long.txt: part 6 of 6…", progress[5])
	assert.Equal(t, len(strings.Join(m.asked, ""))*100/text.Len(), data.Summary.Percent)
	assert.Contains(t, card, fmt.Sprintf("• It is about the weather.\n\nThis covers %d%% of the text: 6 of its", data.Summary.Percent))

	for _, m.answer = range []string{"There were 7777 penguins in all.", "企鹅已经喂过了。"} {
		_, card = d.read("sum up the part about penguins in long.txt", nil)
		assert.Regexp(t, "(?s)• “The penguins were fed.”.*the 1 of its .* nearest", card)
	}
}

func TestPartsLoseNothingAndFitTheBudget(t *testing.T) {
	for _, text := range []string{strings.Repeat("字", 5000), strings.Repeat("a", 9000), strings.Repeat("好。Yes. \n", 900)} {
		parts := split(text, minPartTokens)
		assert.Equal(t, text, strings.Join(parts, ""))
		for _, part := range parts {
			assert.NotEmpty(t, part)
			assert.LessOrEqual(t, model.Tokens(part), minPartTokens)
		}
	}
}
