package app_test

import (
	"context"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/fake/fakeimap"
	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/fake/fakesearch"
	"github.com/nod/nod/internal/fake/fakesite"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
)

// openCase is a request that the scripted model answers with one call.
type openCase struct {
	tool, args, say string
	before          func(*stagetest.Rig)
	// files go with the request, as a name and a text.
	files [2]string
	// tap is the button of the card that must come first.
	tap string
	// state tells how things stand; without it, that is the tools' results. It must hold want at the end, and not before a tap.
	state func(*stagetest.Rig) string
	want  string
}

func saying(texts ...string) func(*stagetest.Rig) {
	return func(r *stagetest.Rig) {
		for _, text := range texts {
			r.Say(text)
		}
	}
}

func answerTo(command string) func(*stagetest.Rig) string {
	return func(r *stagetest.Rig) string { return r.Say(command).Text() }
}

func scheduled(r *stagetest.Rig) (text string) {
	for _, e := range r.Scheduled() {
		text += string(e.Kind) + e.Next.In(stagetest.Start().Location()).Format(" Mon 15:04 ") + e.Text
	}
	return text
}

func mailed(r *stagetest.Rig) (text string) {
	for _, mail := range r.SMTP.Messages() {
		text += strings.Join(mail.To, ",") + ": " + mail.Body
	}
	return text
}

func withFile(text, name, content string) bot.Incoming {
	in := stage.Direct(stage.Owner, text)
	if name != "" {
		open := func(context.Context) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content)), nil }
		in.Files = []bot.File{{Name: name, Size: int64(len(content)), Open: open}}
	}
	return in
}

func openCases() []openCase {
	const notes = "make meeting notes with action items of this, and email them to ana@example.org:\nWe agreed to drop the Basic tier.\nAna will update the pricing page by Wednesday."
	return []openCase{
		{tool: "get_weather", args: `{"place":"Oslo","when":"tomorrow"}`, say: "what's the weather in Oslo tomorrow", want: "85",
			before: func(r *stagetest.Rig) { r.Weather.SetRain("Oslo", 85) }},
		{tool: "set_watch", args: `{"check":"weather in Oslo on Wednesday","condition":"it rains","message":"take an umbrella","when":"Wednesday"}`,
			say: "if it rains in Oslo on Wednesday, remind me to take an umbrella", state: scheduled, want: "watch Wed 07:00"},
		{tool: "set_reminder", args: `{"when":"at 6pm","text":"call the bank"}`, say: "remind me at 6pm to call the bank", state: scheduled, want: "reminder Mon 18:00 call the bank"},
		{tool: "add_to_list", args: `{"items":["mend the gate"]}`, say: "add mend the gate to my to-do list", state: answerTo("/todo"), want: "mend the gate"},
		{tool: "list_emails", args: `{}`, say: "any unread mail in my inbox?", want: "Spare keys",
			before: func(r *stagetest.Rig) {
				r.Deliver(fakeimap.Mail{From: "kim@example.org", Subject: "Spare keys", Body: "Where are they?"})
			}},
		{tool: "send_email", args: `{"to":["bo@example.org"],"subject":"Late","body":"I will be late."}`, say: "email bo@example.org that I will be late",
			tap: "Send", state: mailed, want: "bo@example.org: I will be late."},
		{tool: "save_contact", args: `{"name":"Kim","address":"kim@example.org"}`, say: "Kim's email address is kim@example.org",
			state: answerTo(`/tool find_contact {"name":"Kim"}`), want: "kim@example.org"},
		{tool: "create_event", args: `{"title":"Dentist","when":"tomorrow at 3pm"}`, say: "put the dentist in my calendar tomorrow at 3pm",
			tap: "Add", state: answerTo(`/tool check_calendar {"when":"tomorrow"}`), want: "15:00–16:00 Dentist"},
		{tool: "meeting_notes", args: `{"request":` + strconv.Quote(notes) + `}`, say: notes, tap: "Send", state: mailed, want: "pricing page"},
		{tool: "remember", args: `{"text":"I am allergic to penicillin"}`, say: "remember that I am allergic to penicillin", state: answerTo("/memory"), want: "penicillin"},
		{tool: "summarize_bill", args: `{"file":"bank.csv"}`, say: "how much did I spend, by this bank statement?", want: "82.5",
			files: [2]string{"bank.csv", "Date,Description,Amount\n2027-02-01,Tesco,-62.50\n2027-02-27,Uber,-20.00\n"}},
		{tool: "analyze_table", args: `{"file":"shops.csv","question":"total loaves by shop"}`, say: "total loaves by shop in this spreadsheet", want: "270",
			files: [2]string{"shops.csv", "Shop,Loaves\nHarbour,120\nStation,90\nHarbour,150\n"}},
		{tool: "check_record", args: `{}`, say: "what did you just do?", before: saying("/remind at 6pm feed the cat"), want: "feed the cat"},
		{tool: "save_routine", args: `{"name":"ski check"}`, say: "save that as a routine called ski check",
			before: saying(`/tool get_weather {"place":"Oslo"}`), state: answerTo("/routines"), want: "ski check"},
		{tool: "search_history", args: `{"about":"boiler"}`, say: "what did I say earlier about the boiler?",
			before: saying("/todo have Hartley service the boiler", "/new"), want: "Hartley"},
		{tool: "search_documents", args: `{"question":"notice"}`, say: "what does my lease say about notice?", want: "two months",
			files: [2]string{"lease.md", "# Notice\nThe tenant gives two months of notice.\n"}},
		{tool: "write_file", args: `{"path":"garden.txt","content":"prune the roses"}`, say: "save to the file garden.txt: prune the roses",
			tap: "Save", state: answerTo(`/tool read_file {"path":"garden.txt"}`), want: "prune the roses"},
		{tool: "calculate", args: `{"expression":"17*23"}`, say: "what is 17 times 23", want: "391"},
		{tool: "fetch_page", args: `{"url":"https://example.com/news"}`, say: "read the page https://example.com/news", want: "ferry is back",
			before: func(r *stagetest.Rig) {
				r.Web.Set("example.com", fakesite.Page(200, "text/html", "<title>News</title><p>The ferry is back in service.</p>"))
			}},
		{tool: "check_sites", args: `{"urls":["https://example.com"]}`, say: "is the site example.com up or down?", want: "503",
			before: func(r *stagetest.Rig) { r.Web.Set("example.com", fakesite.Page(503, "text/html", "")) }},
		{tool: "search_web", args: `{"query":"ferry prices"}`, say: "search the web for ferry prices", want: "sea.example/fares",
			before: func(r *stagetest.Rig) {
				r.Search.Set(fakesearch.Index{For: "ferry", Results: []fakesearch.Result{{Title: "Ferry prices", Snippet: "From 9 euros.", URL: "https://sea.example/fares"}}})
			}},
		{tool: "set_home", args: `{"place":"Lisbon"}`, say: "I live in Lisbon", state: answerTo("/settings"), want: "Europe/Lisbon"},
	}
}

func TestEveryFamilyHasAnOpenCase(t *testing.T) {
	for _, names := range app.OwnFamilies(t) {
		covered := slices.ContainsFunc(openCases(), func(c openCase) bool { return slices.Contains(names, c.tool) })
		assert.True(t, covered || len(names) == 0, "openCases has none for the family of %v", names)
	}
}

func TestEveryFamilyWorksWithTheOpenPlanner(t *testing.T) {
	for _, c := range openCases() {
		t.Run(c.tool, func(t *testing.T) {
			r := stagetest.New(t, stagetest.OpenPlanner)
			r.Model.Respond(func(fakeollama.Request) fakeollama.Answer { return stagetest.Says("Here you are.") })
			if c.before != nil {
				c.before(r)
				r.Wait(time.Minute)
			}
			r.Model.Queue(stagetest.Calls(c.tool, c.args))
			asked := len(r.Model.Requests())
			reply := r.Tell(withFile(c.say, c.files[0], c.files[1]))
			require.Greater(t, len(r.Model.Requests()), asked, "the model was not asked: %s", reply.Text())
			assert.Contains(t, r.Model.Requests()[asked].ToolNames(), c.tool)
			if card := reply.Last(); c.tap != "" {
				require.Equal(t, agent.Waiting, reply.Report.Status, reply.Text())
				require.NotContains(t, c.state(r), c.want, "done before the tap")
				reply = r.Tap(card, c.tap)
			}
			require.Equal(t, agent.Done, reply.Report.Status, reply.Text())
			require.NotEmpty(t, reply.Report.Steps)
			var state string
			for _, step := range reply.Report.Steps {
				assert.NotEqual(t, agent.Failed, step.Status, step.Tool)
				state += string(step.Data)
			}
			if c.state != nil {
				state = c.state(r)
			}
			assert.Contains(t, state, c.want)
		})
	}
}
