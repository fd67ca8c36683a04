package agent

import (
	"slices"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
)

// discreet is a Voice that can answer one person of a channel alone.
type discreet interface {
	// Aside returns a channel's run as a private one of the same person.
	Aside(store.Tx, Run) (Run, error)
}

// aboutOneself reports a message in which the speaker asks for what is theirs, and not the group's.
func aboutOneself(text string) bool {
	if words.HasAny(text, locales.Words("aside.words.mine")) {
		return true
	}
	rest := words.Remove(text, locales.Words("aside.words.in_passing"))
	return !words.HasAny(text, locales.Words("aside.words.ours")) && words.HasAny(rest, locales.Words("aside.words.me"))
}

// personal reports a plan, made in a channel, that is about the asker's own data.
func (j *journal) personal(next plan.Plan) bool {
	if j.Private || j.Parent != nil || !j.Due.IsZero() || j.Edits != "" || len(j.steps) > 0 {
		return false
	}
	return slices.ContainsFunc(next.Steps, func(st plan.Step) bool {
		spec := j.agent.specOf(&step{Step: st})
		return spec.Personal && st.Replaces == "" && (spec.Direct || aboutOneself(j.Text))
	})
}

// takeAside ends a channel's run whose plan is personal, and starts it afresh in private. The channel
// keeps only that somebody asked something, so that a second delivery is still dropped.
func (j *journal) takeAside(next plan.Plan) bool {
	voice, can := j.agent.voice.(discreet)
	if !can || !j.personal(next) {
		return false
	}
	own, err := voice.Aside(j.tx, j.Run)
	j.check(err)
	own.ID, own.About, own.Asked = ids.Of("aside", j.ID), "", j.Address
	own.Recording, own.Thread, own.Unaddressed, own.Message, own.Corrects = nil, "", false, "", ""
	j.check(j.agent.Start(j.tx, own))
	if j.progress != "" {
		j.say(utterance{text: j.Lang.T("aside.moved")})
	}
	j.Text, j.Typed, j.Quote, j.Request, j.Moved = "", "", "", nil, own.ID
	j.check(store.Put(j.tx, runKey(j.ID), j.Run))
	j.leave()
	j.unlist()
	j.check(store.DeleteAll(j.tx, promptPrefix+j.stamp()+"/"))
	return true
}
