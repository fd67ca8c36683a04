package nod_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/fake/fakemcp"
	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
)

// example returns the manual's block of code that starts with some text.
func example(t *testing.T, start string) string {
	manual, err := os.ReadFile("docs/own-tools.md")
	require.NoError(t, err)
	found := regexp.MustCompile("(?s)```\\w+\n(" + start + ".*?)```").FindSubmatch(manual)
	require.NotNil(t, found)
	return string(found[1])
}

func save(t *testing.T, dir, name, text string) string {
	path := filepath.Join(dir, name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func declaring(t *testing.T, yaml string, environ ...string) stagetest.Option {
	dir := t.TempDir()
	settings, err := configs.Load(save(t, dir, "nod.yaml", yaml), append(environ, "NOD_DATA_DIR="+dir))
	require.NoError(t, err)
	return func(r *stagetest.Rig) { r.Options.Settings.Own = settings.Own }
}

func TestTheManualsHTTPTools(t *testing.T) {
	orders := make(chan string, 2)
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch body, _ := io.ReadAll(r.Body); {
		case r.Header.Get("Authorization") != "Bearer s3cret":
			w.WriteHeader(http.StatusUnauthorized)
		case r.Method == http.MethodPost && r.URL.Path == "/orders":
			orders <- string(body)
			fmt.Fprint(w, `{"order_number": 77}`)
		case r.URL.RequestURI() == "/items/C-7":
			fmt.Fprint(w, `{"name": "Hex bolt", "stock": 42}`)
		default:
			w.WriteHeader(http.StatusNotFound)
		}
	}))
	t.Cleanup(api.Close)
	r := stagetest.New(t, declaring(t, strings.ReplaceAll(example(t, "tools:"), "https://inventory.example.com", api.URL), "INVENTORY_TOKEN=s3cret"))

	assert.Equal(t, "Hex bolt: 42 in stock", r.Tell(stage.Direct(stage.Guest, "How many C-7 do we have")).Text())
	assert.Empty(t, r.Model.Requests())

	r.Model.Respond(func(fakeollama.Request) fakeollama.Answer { return stagetest.Says(`[{"sku": "C-7", "quantity": 30}]`) })
	assert.Contains(t, r.Tell(stage.Direct(stage.Guest, "order 30 more of C-7 from the supplier")).Text(), "You may not use")
	assert.Contains(t, r.Say("order more of C-7 from the supplier").Text(), "what should “quantity” be?", "a figure that the model made up is dropped")
	card := r.Say("30").Last()
	assert.Contains(t, card.Text, "Sku: C-7\nQuantity: 30")
	assert.Empty(t, orders)
	assert.Equal(t, "Done: Order stock\nOrder number: 77", r.Tap(card, "Confirm").Last().Text)
	assert.JSONEq(t, `{"item": "C-7", "count": 30}`, <-orders)
}

func TestTheManualsMCPServers(t *testing.T) {
	tracker := fakemcp.New()
	web := tracker.Serve("s3cret")
	t.Cleanup(web.Close)
	yaml := strings.NewReplacer("https://tracker.example.com/mcp", web.URL, "wiki-mcp", filepath.Join(t.TempDir(), "absent")).Replace(example(t, "mcp:"))
	r := stagetest.New(t, declaring(t, yaml, "TRACKER_TOKEN=s3cret", "WIKI_TOKEN=other"))
	r.Model.Queue(stagetest.Says(`[{"title": "Ticket Title", "priority": 2}]`))

	in := stage.Direct(stage.Owner, "open a ticket for this")
	in.Quote = &bot.Quote{Text: "The printer jams. Floor 2."}
	card := r.Tell(in).Last()

	assert.Equal(t, "Create ticket (tracker)\nProject: OPS\nTitle: The printer jams\nText: The printer jams. Floor 2.", card.Text)
	assert.Empty(t, tracker.Tickets())
	assert.Contains(t, r.Tap(card, "Confirm").Text(), "https://tracker.example.com/OPS-1")
	status := r.Say("/status").Text()
	assert.Contains(t, status, "✓ MCP tracker: 2 tools\n! MCP tracker: import_board is left out")
	assert.Contains(t, status, "✗ MCP wiki: It failed")
}

func TestTheManualsProgramBuildsOutsideTheModule(t *testing.T) {
	dir := t.TempDir()
	here, err := os.Getwd()
	require.NoError(t, err)
	save(t, dir, "main.go", example(t, "package main"))
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(name)
		require.NoError(t, err)
		const module = "github.com/nod/nod"
		save(t, dir, name, strings.Replace(string(text), "module "+module, fmt.Sprintf("module example.org/mine\nrequire %s v0.0.0\nreplace %[1]s => %q", module, here), 1))
	}
	build := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-o", "mine", ".")
	build.Dir = dir
	out, err := build.CombinedOutput()
	require.NoError(t, err, string(out))
	save(t, dir, "nod.yaml", example(t, "functions:"))
	model := fakeollama.New()
	t.Cleanup(model.Close)

	mine := exec.CommandContext(t.Context(), filepath.Join(dir, "mine"))
	mine.Dir, mine.Env, mine.Stdin = dir, []string{"NOD_DATA_DIR=" + dir, "NOD_MODEL_URL=" + model.URL}, strings.NewReader(`/tool quote_postage {"kilos": "2"}`+"\n")
	out, err = mine.CombinedOutput()

	require.NoError(t, err, string(out))
	assert.Contains(t, string(out), "Postage for 2 kg: £6")
}

func TestAmongAHundredToolsTheModelSeesAFew(t *testing.T) {
	declared := map[string]any{}
	for _, verb := range strings.Fields("inspect calibrate insure repaint lubricate dismantle weigh polish register auction") {
		for _, thing := range strings.Fields("forklift boiler crane turbine lathe tractor kiln barge conveyor generator") {
			declared[verb+"_"+thing] = map[string]string{"description": verb + " a " + thing, "url": "https://example.org/"}
		}
	}
	yaml, err := json.Marshal(map[string]any{"tools": declared})
	require.NoError(t, err)
	r := stagetest.New(t, stagetest.OpenPlanner, declaring(t, string(yaml)))
	r.Model.Queue(stagetest.Says("Which one?"))

	r.Say("could you lubricate the old crane")

	offered := r.Model.Requests()[0].Tools
	assert.LessOrEqual(t, len(offered), 4)
	assert.Equal(t, "lubricate_crane", offered[0].Function.Name)
	ranked := r.App.Router.Rank(t.Context(), "lubricate the crane", "do the crane", "remind me to weigh the flour at 5pm")
	assert.True(t, ranked[0].Sure())
	assert.False(t, ranked[1].Sure(), "ten tools fit as well")
	assert.Equal(t, "set_reminder", ranked[2].Top())
}
