package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/app"
)

func TestAReportNamesItsFilesByTheirFullPaths(t *testing.T) {
	printed := func(asJSON bool, files ...agent.File) string {
		out, err := os.Create(filepath.Join(t.TempDir(), "out"))
		require.NoError(t, err)
		defer out.Close()
		defer func(stdout *os.File) { os.Stdout = stdout }(os.Stdout)
		os.Stdout = out
		m := oneMessage{json: asJSON, app: &app.App{Bot: bot.New(bot.Options{DataDir: "data"})}}
		require.NoError(t, m.print(agent.Report{Status: agent.Done, Reply: "Here.", Messages: []agent.Message{{Files: files}}}))
		text, err := os.ReadFile(out.Name())
		require.NoError(t, err)
		return string(text)
	}
	file := agent.File{Name: "a.csv", Path: "files/x/a.csv"}
	full, err := filepath.Abs("data/files/x/a.csv")
	require.NoError(t, err)

	assert.Equal(t, "Here.\n"+full+"\n", printed(false, file))
	var got struct{ Files []string }
	require.NoError(t, json.Unmarshal([]byte(printed(true, file)), &got))
	assert.Equal(t, []string{full}, got.Files)
	assert.NotContains(t, printed(true), "files")
}
