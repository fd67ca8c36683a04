package eval

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/agent/route"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// The data's groups that no tool stands for.
const (
	chitchat   = "chitchat"
	outOfScope = "out_of_scope"
)

// families gives the tools of each of the data's groups. A routine counts for what it does, and a tool that is not here is always wrong.
var families = map[string]string{
	"weather":  "get_weather",
	"reminder": "set_reminder list_reminders change_reminder cancel_reminder pause_reminders resume_reminders set_trip",
	"lists":    "add_to_list show_list tick_off remove_from_list",
	"calendar": "check_calendar create_event find_slot move_event cancel_event schedule_meeting",
	"email":    "list_emails read_email tidy_emails send_email reply_email forward_email save_draft save_contact find_contact inbox_digest",
	"search":   "search_web fetch_page research_brief calculate tell_time",
	chitchat:   "show_help",
}

// RoutingCase is a request, and the groups that may serve it.
type RoutingCase struct {
	Lang   string   `json:"lang"`
	Text   string   `json:"text"`
	Accept []string `json:"accept"`
}

// Routed is where a request went. One that is neither Right nor Asked about is wrong.
type Routed struct {
	RoutingCase
	// Apart marks the odd lines, counted from 0.
	Apart        bool
	Got          []string
	Right, Asked bool
}

// RoutingScore counts the requests of one half and language.
type RoutingScore struct {
	Half  string `json:"half"`
	Lang  string `json:"lang"`
	Cases int    `json:"cases"`
	Right int    `json:"right"`
	Asked int    `json:"asked"`
	Wrong int    `json:"wrong"`
}

// LoadLines reads a data set's cases.jsonl.
func LoadLines[T any](dir string) (cases []T, _ error) {
	path := filepath.Join(dir, "cases.jsonl")
	file, err := os.Open(path)
	if err == nil {
		defer func() { _ = file.Close() }()
	}
	for decoder := json.NewDecoder(file); err == nil; {
		var c T
		if err = decoder.Decode(&c); err == nil {
			cases = append(cases, c)
		}
	}
	switch {
	case !errors.Is(err, io.EOF):
		return nil, locales.Fail(err, "data_eval.unreadable", "Path", path, "Cause", err.Error())
	case len(cases) == 0:
		return nil, locales.Fail(nil, "data_eval.empty", "Path", path)
	}
	return cases, nil
}

// mute answers in the chat model's place where nothing that it writes is scored: always for prose, and for arguments too if blank is set.
type mute struct {
	model.Model
	blank bool
}

func (m mute) Chat(ctx context.Context, r model.Request) (model.Reply, error) {
	switch lang, _ := locales.Detect(r.Messages[0].Content); {
	case !m.blank && len(r.Format)+len(r.Tools) > 0:
		return m.Model.Chat(ctx, r)
	case r.Format != nil:
		return model.Reply{Content: "[{}]"}, nil
	case lang == locales.Chinese:
		return model.Reply{Content: "好的呀"}, nil
	}
	return model.Reply{Content: "Fine."}, nil
}

// firstMessage is the owner's, in private, with nothing before it.
func firstMessage(text string) plan.Input {
	lang, _ := locales.Detect(text)
	now, _ := Case{}.start()
	return plan.Input{Caller: tools.Caller{Person: "owner", Owner: "owner", Private: true, Admin: true, Lang: lang, Now: now, Message: text}}
}

// withOwnTools lends Nod's own tools, set up among stand-in services, and a folder that goes with them.
func withOwnTools(settings configs.Settings, use func(own *tools.Registry, dir string) error) (err error) {
	dir, err := os.MkdirTemp("", "nod-eval-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	s, err := stage.New(settings, dir, time.Now().UTC())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	installed, err := app.Open(s.Options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, installed.Close()) }()
	return use(installed.Tools, dir)
}

// Route plans each request with the guided planner and every tool of Nod's own. Only the embedding model is asked,
// and its vectors are kept in replay, if that is set.
func Route(ctx context.Context, settings configs.Settings, replay string, cases []RoutingCase) (all []Routed, err error) {
	err = withOwnTools(settings, func(own *tools.Registry, dir string) (err error) {
		all, err = routeAmong(ctx, settings, own, cmp.Or(replay, filepath.Join(dir, "vectors")), cases)
		return err
	})
	return all, err
}

func routeAmong(ctx context.Context, settings configs.Settings, own *tools.Registry, replay string, cases []RoutingCase) (all []Routed, _ error) {
	m, err := modelOf(settings)
	if err != nil {
		return nil, err
	}
	m = mute{model.Recorded(m, replay), true}
	router := route.New(own.Specs(), m, settings.CacheDir)
	if err := router.Prepare(ctx, nil); err != nil {
		return nil, err
	}
	planner := plan.New(plan.Options{Mode: plan.Guided, Model: m, Tools: own, Router: router, Flat: !settings.Run.Plans})
	const batch = 32 // texts embed several times faster together
	for some := range slices.Chunk(cases, batch) {
		var texts []string
		for _, c := range some {
			texts = append(texts, c.Text)
		}
		router.Rank(ctx, texts...)
		for _, c := range some {
			made, err := planner.Plan(ctx, firstMessage(c.Text))
			if err = errors.Join(err, ctx.Err()); err != nil {
				return nil, err
			}
			all = append(all, routed(c, made, len(all)%2 == 1))
		}
	}
	return all, nil
}

func routed(c RoutingCase, made plan.Plan, apart bool) Routed {
	r := Routed{RoutingCase: c, Apart: apart, Asked: len(made.Choices) > 0}
	if r.Asked {
		return r
	}
	for _, step := range made.Steps {
		r.Got = append(r.Got, step.Tool)
	}
	if made.Reply != "" {
		r.Got = append(r.Got, chitchat)
	}
	if r.Got == nil {
		r.Got = []string{outOfScope}
	}
	r.Right = slices.ContainsFunc(c.Accept, func(group string) bool {
		return slices.ContainsFunc(r.Got, func(got string) bool { return got == group || slices.Contains(strings.Fields(families[group]), got) })
	})
	return r
}

// ScoreRouting counts each half, "tuning" and "apart", by language and then as "all".
func ScoreRouting(all []Routed) (scores []RoutingScore) {
	var langs []string
	for _, r := range all {
		langs = append(langs, r.Lang)
	}
	slices.Sort(langs)
	langs = append(slices.Compact(langs), "all")
	for _, half := range []string{"tuning", "apart"} {
		for _, lang := range langs {
			s := RoutingScore{Half: half, Lang: lang}
			for _, r := range all {
				switch {
				case r.Apart != (half == "apart") || r.Lang != lang && lang != "all":
				case r.Right:
					s.Right++
				case r.Asked:
					s.Asked++
				default:
					s.Wrong++
				}
			}
			if s.Cases = s.Right + s.Asked + s.Wrong; s.Cases > 0 {
				scores = append(scores, s)
			}
		}
	}
	return scores
}
