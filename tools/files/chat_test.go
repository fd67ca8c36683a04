package files_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/stage/stagetest"
)

func TestChangesAreUndoneByButtonAndByCommand(t *testing.T) {
	r := stagetest.New(t, stagetest.ModelDown)
	save := func(text string) stagetest.Reply {
		return r.Tap(r.Say(`/tool write_file {"path":"a.txt","content":"`+text+`"}`).Last(), "Save")
	}
	read := func() string { return r.Say(`/tool read_file {"path":"a.txt"}`).Text() }
	first := save("one").Last()
	save("two")
	third := save(strings.Repeat("longer than a message ", 5000)).Last()
	assert.Contains(t, third.Text, "110 kB")

	r.Restart(0)
	assert.Contains(t, r.Tap(third, "Undo").Text(), "a.txt is back")
	assert.Equal(t, "a.txt\n\ntwo", read())
	assert.Contains(t, r.Tap(first, "Undo").Text(), "has changed since")
	assert.Contains(t, r.Say("/undo").Text(), "a.txt is back")
	assert.Equal(t, "a.txt\n\none", read())
}

func TestAFilesNameIsNotTakenForASite(t *testing.T) {
	r := stagetest.New(t, stagetest.ModelDown)
	r.Tap(r.Say(`/tool write_file {"path":"allotment.txt","content":"beans"}`).Last(), "Save")
	assert.Equal(t, "allotment.txt\n\nbeans", r.Say("open allotment.txt and show it").Text())
}

func TestTheAnswerTakesThePlaceOfTheProgress(t *testing.T) {
	r := stagetest.New(t, stagetest.ModelDown)
	r.Tap(r.Say(`/tool write_file {"path":"a.txt","content":"`+strings.Repeat("A line of text. ", 9000)+`"}`).Last(), "Save")
	reply := r.Say(`/tool read_file {"path":"a.txt","summary":true}`)
	require.Contains(t, reply.Last().Text, "6 of its")
	assert.Equal(t, "Reading a.txt: part 1 of 6…", reply.Posts[0].Text)
	assert.Equal(t, reply.Posts[0].ID, reply.Last().ID)
	assert.NotContains(t, reply.Report.Reply, "Reading a.txt")
}
