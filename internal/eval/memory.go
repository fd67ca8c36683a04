package eval

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/store/bolt"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
)

//go:embed memory_zh.yaml
var chineseMemories []byte

// Share is a count among cases, with those that went wrong.
type Share struct {
	Count  int      `json:"count"`
	Of     int      `json:"of"`
	Faults []string `json:"faults,omitempty"`
}

func (s Share) String() string {
	return fmt.Sprintf("%d/%d (%.0f%%)", s.Count, s.Of, 100*float64(s.Count)/float64(max(s.Of, 1)))
}

func (s *Share) add(counts, wanted bool, what ...any) {
	if s.Of++; counts {
		s.Count++
	}
	if counts != wanted {
		s.Faults = append(s.Faults, fmt.Sprintf("%q", what))
	}
}

// MemoryScore is how memory does on a group of people.
type MemoryScore struct {
	Group     string `json:"group"`
	Stored    Share  `json:"stored"`
	Recalled  Share  `json:"recalled"`
	Stale     Share  `json:"stale"`
	SmallTalk Share  `json:"small_talk"`
}

type preference struct {
	Persona, Operation, Item string
	OldItem                  string `json:"old_item" yaml:"old_item"`
	Earlier, Said            []string
	Question                 string
}

type chat struct {
	Persona, Kind string
	Turns         []struct{ Role, Text string }
}

type memoryQuestion struct {
	Persona, Task, Question string
	Remember                json.RawMessage
}

// memoryTrial feeds messages to a memory as the bot does with those that it overhears.
type memoryTrial struct {
	store  store.Store
	memory *memory.Memory
	err    error
}

// ScoreMemory measures memory on the Memora files in dir, and on Nod's Chinese cases.
// The personas alternate, in the order of their names, between a development group and a held-out one.
func ScoreMemory(ctx context.Context, s configs.Settings, dir string) (_ []MemoryScore, err error) {
	chats, chatErr := readLines[chat](dir, "sessions.jsonl")
	preferences, preferenceErr := readLines[preference](dir, "preferences.jsonl")
	questions, questionErr := readLines[memoryQuestion](dir, "questions.jsonl")
	client, modelErr := modelOf(s)
	if err := errors.Join(chatErr, preferenceErr, questionErr, modelErr); err != nil {
		return nil, err
	}
	if _, err := client.Embedder(ctx); err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "nod-eval")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	db, err := bolt.Open(filepath.Join(scratch, "nod.db"), clock.At(time.Now()))
	if err != nil {
		return nil, err
	}
	t := &memoryTrial{store: db, memory: memory.New(db, client)}
	var personas []string
	for _, c := range chats {
		personas = append(personas, c.Persona)
	}
	slices.Sort(personas)
	personas = slices.Compact(personas)
	scores := []MemoryScore{{Group: "development"}, {Group: "held-out"}, {Group: "zh"}}
	scoreOf := func(persona string) *MemoryScore { return &scores[max(slices.Index(personas, persona), 0)%2] }
	for _, p := range preferences {
		t.preference(ctx, scoreOf(p.Persona), p)
	}
	for _, c := range chats {
		t.chat(ctx, scoreOf(c.Persona), c)
	}
	for _, q := range questions {
		if items := itemsOf(q.Remember); q.Task == "recommending" && len(items) > 0 {
			t.ask(ctx, scoreOf(q.Persona), q.Persona, q.Question, items...)
		}
	}
	t.chinese(ctx, &scores[2])
	return scores, errors.Join(t.err, db.Close())
}

func readLines[T any](dir, name string) ([]T, error) {
	data, err := os.ReadFile(filepath.Join(dir, name))
	var all []T
	for decoder := json.NewDecoder(strings.NewReader(string(data))); err == nil && decoder.More(); {
		var one T
		err = decoder.Decode(&one)
		all = append(all, one)
	}
	return all, err
}

// itemsOf returns the values of all the "item" keys in a question's evidence.
func itemsOf(evidence json.RawMessage) (items []string) {
	decoder := json.NewDecoder(strings.NewReader(string(evidence)))
	var last json.Token
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		if item, ok := token.(string); ok && last == "item" {
			items = append(items, item)
		}
		last = token
	}
	return items
}

// names reports whether a text has at least half of an item's words.
func names(text, item string) bool {
	terms := slices.DeleteFunc(words.Terms(item), func(t string) bool { return slices.Contains([]string{"the", "and", "of", "a"}, t) })
	have := words.Terms(text)
	found := 0
	for _, term := range terms {
		// A decade may be said as "80s", and a genre in the plural.
		if slices.ContainsFunc(have, func(h string) bool { return h == term || h == term+"s" || h+"s" == term || "19"+h == term }) {
			found++
		}
	}
	return found > 0 && 2*found >= len(terms)
}

func (t *memoryTrial) say(ctx context.Context, owner string, messages ...string) (added []string) {
	for _, message := range messages {
		call := tools.Call{Caller: tools.Caller{Owner: owner, Private: true, Now: time.Now()}, Key: ids.Random()}
		heard, _ := memory.Hear(message, call.Now)
		if len(heard) == 0 {
			continue
		}
		change, err := t.memory.Learn(ctx, call, heard)
		t.err = errors.Join(t.err, err, t.store.Update(ctx, func(tx store.Tx) (err error) {
			for _, w := range change.Writes {
				if w.Value == nil {
					err = errors.Join(err, tx.Delete(w.Key))
				} else {
					err = errors.Join(err, tx.Put(w.Key, w.Value))
				}
			}
			return err
		}))
		added = append(added, textsOf(change.Added)...)
	}
	return added
}

func textsOf(facts []memory.Fact) (texts []string) {
	for _, fact := range facts {
		texts = append(texts, fact.Text)
	}
	return texts
}

func (t *memoryTrial) preference(ctx context.Context, score *MemoryScore, p preference) {
	owner, old := ids.Random(), p.OldItem
	if old == "" {
		old = p.Item
	}
	before := slices.DeleteFunc(t.say(ctx, owner, p.Earlier...), func(text string) bool { return !names(text, old) })
	after := t.say(ctx, owner, p.Said...)
	if p.Operation != "delete" && p.Item != "" {
		score.Stored.add(slices.ContainsFunc(after, func(text string) bool { return names(text, p.Item) }), true, p.Item, p.Said)
	}
	if len(before) > 0 && p.Operation != "add" {
		found, err := t.memory.Recall(ctx, owner, old)
		t.err = errors.Join(t.err, err)
		score.Stale.add(slices.ContainsFunc(found, func(f memory.Fact) bool { return slices.Contains(before, f.Text) }), false, before, p.Said)
	}
}

func (t *memoryTrial) chat(ctx context.Context, score *MemoryScore, c chat) {
	var added []string
	for _, turn := range c.Turns {
		if turn.Role == "user" {
			added = append(added, t.say(ctx, c.Persona, turn.Text)...)
		}
	}
	if c.Kind == "no_memory" {
		score.SmallTalk.add(len(added) > 0, false, added)
	}
}

func (t *memoryTrial) ask(ctx context.Context, score *MemoryScore, owner, question string, items ...string) {
	facts, err := t.memory.Facts(ctx, owner)
	texts := make([]memory.Text, len(facts))
	for i, fact := range facts {
		texts[i] = memory.Text{ID: fact.ID, Text: fact.Text}
	}
	t.err = errors.Join(t.err, err, t.memory.Index(ctx, memory.Set{Owner: owner}, texts))
	found, err := t.memory.Recall(ctx, owner, question)
	t.err = errors.Join(t.err, err)
	score.Recalled.add(slices.ContainsFunc(found, func(f memory.Fact) bool {
		return slices.ContainsFunc(items, func(item string) bool { return names(f.Text, item) })
	}), true, question, items, textsOf(found))
}

func (t *memoryTrial) chinese(ctx context.Context, score *MemoryScore) {
	var cases struct {
		Preferences []preference
		SmallTalk   []string `yaml:"small_talk"`
	}
	t.err = errors.Join(t.err, yaml.Unmarshal(chineseMemories, &cases))
	for _, p := range cases.Preferences {
		if t.preference(ctx, score, p); p.Question != "" {
			t.say(ctx, score.Group, p.Said...)
		}
	}
	for _, p := range cases.Preferences {
		if p.Question != "" {
			t.ask(ctx, score, score.Group, p.Question, p.Item)
		}
	}
	for _, message := range cases.SmallTalk {
		score.SmallTalk.add(len(t.say(ctx, ids.Random(), message)) > 0, false, message)
	}
}
