package memory

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// maxPast bounds a fact's history.
const maxPast = 10

// Change is what statements make of an owner's facts. Nothing is stored until the gate commits its Writes.
type Change struct {
	Added, Removed []Fact
	// Known are the facts that were only repeated.
	Known  []Fact
	Writes []tools.Write
}

// Learn works out how statements change the facts of a call's owner.
func (m *Memory) Learn(ctx context.Context, call tools.Call, statements []Statement) (Change, error) {
	return learn(ctx, m.store, call, statements, func(text string) []Fact {
		found, _ := m.Find(ctx, call.Owner, text, recalled) // without it, both facts stay
		return found
	})
}

// Learn is Memory.Learn for a caller that has only the store. It matches facts by their words alone.
func Learn(ctx context.Context, s store.Store, call tools.Call, statements []Statement) (Change, error) {
	return learn(ctx, s, call, statements, func(string) []Fact { return nil })
}

func learn(ctx context.Context, s store.Store, call tools.Call, statements []Statement, find func(string) []Fact) (Change, error) {
	known, err := store.Read(ctx, s, func(tx store.Tx) ([]Fact, error) { return current(tx, call.Owner, call.Now) })
	var change Change
	for i, statement := range statements {
		fact := Fact{ID: ids.Of(call.Key, strconv.Itoa(i)), Text: statement.Text, At: call.Now, Until: statement.Until, Runs: []string{call.Run}, Home: statement.Home}
		if !call.Private {
			fact.By = call.Name
		}
		same, outdated := compare(fact, statement, known)
		if statement.disowned != "" {
			outdated = append(outdated, disowned(statement.disowned, fact.By, known, find)...)
		}
		for _, old := range outdated {
			fact.Was = append(slices.Concat(fact.Was, old.Was), Past{Text: old.Text, At: old.At})
			is := func(f Fact) bool { return f.ID == old.ID }
			if known = slices.DeleteFunc(known, is); slices.ContainsFunc(change.Added, is) {
				change.Added = slices.DeleteFunc(change.Added, is)
			} else if !slices.ContainsFunc(change.Removed, is) {
				change.Removed = append(change.Removed, old)
			}
		}
		fact.Was = fact.Was[max(len(fact.Was)-maxPast, 0):]
		switch c, _ := claimOf(fact.Text); {
		case same != nil:
			change.Known = append(change.Known, *same)
		case !c.past || statement.Source == "": // "I used to" only withdraws, unless it was dictated
			change.Added, known = append(change.Added, fact), append(known, fact)
		}
	}
	for _, old := range change.Removed {
		change.Writes = append(change.Writes, removal(call, old, false)...)
		if heir := slices.IndexFunc(change.Added, func(f Fact) bool { return len(f.Was) == 0 }); heir >= 0 && !inherited(old, change.Added) {
			change.Added[heir].Was = append(slices.Clone(old.Was), Past{Text: old.Text, At: old.At})
		}
	}
	for _, fact := range change.Added {
		change.Writes = append(change.Writes, tools.Write{Key: FactKey(call.Owner, fact.ID), Value: tools.JSON(fact)})
	}
	return change, err
}

func inherited(old Fact, added []Fact) bool {
	return slices.ContainsFunc(added, func(f Fact) bool { return slices.ContainsFunc(f.Was, func(p Past) bool { return p.Text == old.Text }) })
}

// compare returns the known fact that a new one repeats, and those that it replaces.
func compare(fact Fact, statement Statement, known []Fact) (same *Fact, outdated []Fact) {
	own, isClaim := claimOf(fact.Text)
	terms, personal := words.Terms(fact.Text), isClaim && !own.asked || speaker.MatchString(fact.Text)
	for _, old := range known {
		how := unrelated
		switch {
		case old.By != fact.By && personal: // in a channel, "I" is whoever spoke
		case slices.Equal(terms, words.Terms(old.Text)) && old.Until.Equal(fact.Until) && (old.Home || !fact.Home):
			how = repeats
		case old.Home && fact.Home, old.Text == statement.Replaces:
			how = replaces
		case isClaim && fact.Until.IsZero() && old.Until.IsZero() && !old.Home:
			if theirs, ok := claimOf(old.Text); ok {
				how = own.relate(theirs, changed.MatchString(fact.Text))
			}
		}
		if how == replaces || how == repeats && fact.Home && !old.Home {
			outdated = append(outdated, old)
		} else if how == repeats {
			same = &old
		}
	}
	return same, outdated
}

// disowned returns the speaker's fact that a text restates, perhaps in the other language.
func disowned(text, by string, known []Fact, find func(string) []Fact) []Fact {
	own, _ := claimOf(text)
	alike := func(f Fact) (claim, bool) {
		c, ok := claimOf(f.Text)
		return c, ok && f.By == by && !f.Home && c.who == "" && c.kind == own.kind && c.against == own.against
	}
	for _, fact := range known {
		if c, ok := alike(fact); ok && slices.Equal(c.about(), own.about()) {
			return []Fact{fact}
		}
	}
	if own.kind == allergy { // too much is at stake for a guess
		return nil
	}
	for _, fact := range find(text) {
		if _, ok := alike(fact); ok && strings.ContainsFunc(fact.Text, isHan) != strings.ContainsFunc(text, isHan) {
			return []Fact{fact}
		}
	}
	return nil
}

// removal deletes a fact and leaves its trace. The turn that replaces a fact states the new one, and is not named.
func removal(call tools.Call, fact Fact, forgotten bool) []tools.Write {
	t := trace{At: call.Now, Runs: fact.Runs, Marks: marks(keywords(fact.Text))}
	if forgotten {
		t.Runs = append(slices.Clone(t.Runs), call.Run)
	}
	t.Runs = slices.DeleteFunc(slices.Clone(t.Runs), func(run string) bool { return run == "" })
	return []tools.Write{{Key: FactKey(call.Owner, fact.ID)}, {Key: traceKey(call.Owner, fact.ID), Value: tools.JSON(t)}}
}

// Forget returns the writes that remove a fact with its history, and deletes its vector.
func (m *Memory) Forget(ctx context.Context, call tools.Call, fact Fact) ([]tools.Write, error) {
	writes := removal(call, fact, true)
	if fact.Home {
		profile, err := LoadProfile(ctx, m.store, call.Owner)
		if err != nil {
			return nil, err
		}
		profile.City = ""
		writes = append(writes, tools.Write{Key: ProfileKey(call.Owner), Value: tools.JSON(profile)})
	}
	return writes, m.Drop(ctx, Set{Owner: call.Owner}, fact.ID)
}

// ForgetAll returns the writes that remove all of an owner's facts, and deletes their vectors.
// The time zone stays, because reminders follow it.
func (m *Memory) ForgetAll(ctx context.Context, call tools.Call) ([]tools.Write, error) {
	var writes []tools.Write
	err := m.store.View(ctx, func(tx store.Tx) error {
		for _, prefix := range []string{FactKey(call.Owner, ""), traceKey(call.Owner, "")} {
			if err := tx.Scan(prefix, func(key string, _ []byte) bool { writes = append(writes, tools.Write{Key: key}); return true }); err != nil {
				return err
			}
		}
		profile, ok, err := store.Get[Profile](tx, ProfileKey(call.Owner))
		if profile.City = ""; ok {
			writes = append(writes, tools.Write{Key: ProfileKey(call.Owner), Value: tools.JSON(profile)})
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	writes = append(writes, tools.Write{Key: traceKey(call.Owner, call.Key), Value: tools.JSON(trace{At: call.Now, All: true})})
	return writes, m.Drop(ctx, Set{Owner: call.Owner})
}
