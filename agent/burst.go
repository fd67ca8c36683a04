package agent

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/internal/store"
)

const (
	// burstPause is how long after a message the next one can still belong to it.
	burstPause = 3 * time.Second
	maxBurst   = 8
)

// takesMore reports a run whose request a message that came at some time may yet join.
func (s *state) takesMore(by string, at time.Time) bool {
	typed := s.Paced && s.Request == nil && !s.Unaddressed && s.Corrects == "" && s.Text != ""
	return typed && s.Person == by && len(s.rounds) == 0 && s.halt == nil && len(s.joined) < maxBurst && at.Sub(s.heard()) < burstPause
}

// heard returns when the last part of the request came.
func (s *state) heard() time.Time {
	if len(s.joined) == 0 {
		return s.At
	}
	return s.joined[len(s.joined)-1]
}

// awaitRest holds a fragment of a request until the person has paused, and joins what they send meanwhile.
// It reports whether the request has grown. A whole request waits for nothing.
func (a *Agent) awaitRest(ctx context.Context, s *state, in plan.Input) (grown bool, err error) {
	const look = 50 * time.Millisecond
	if !s.takesMore(s.Person, s.heard()) {
		return false, nil
	}
	pause := burstPause
	if len(s.joined) == 0 {
		pause = min(a.opts.Planner.Incomplete(ctx, in), burstPause)
	}
	for pause > 0 && ctx.Err() == nil {
		over := a.opts.Clock.Now().Sub(s.heard()) >= pause
		next, err := store.Read(ctx, a.opts.Store, func(tx store.Tx) (*state, error) {
			now, err := load(tx, s.ID)
			if grown = err == nil && len(now.joined) > len(s.joined); grown || err != nil { // by a file or a forward
				return nil, err
			}
			return follower(tx, s)
		})
		if next != nil && err == nil {
			return true, a.record(ctx, s.ID, func(j *journal) { j.other(next.ID, j.absorb) })
		}
		if over || grown || err != nil {
			return grown, err
		}
		time.Sleep(look)
	}
	return false, nil
}

// follower returns the next message in line, if it goes on with a run's request.
func follower(tx store.Tx, s *state) (*state, error) {
	places, err := store.List[place](tx, placePrefix(s.Conversation))
	places = slices.DeleteFunc(places, func(p place) bool { return !p.Queued })
	i := slices.IndexFunc(places, func(p place) bool { return p.Run == s.ID })
	if i < 0 || i+1 == len(places) || err != nil {
		return nil, err
	}
	next, err := load(tx, places[i+1].Run)
	if err != nil || !next.takesMore(s.Person, next.At) || !s.takesMore(next.Person, next.At) {
		return nil, err
	}
	return next, nil
}

// absorb makes another run's message part of this one's request, and ends that run.
func (j *journal) absorb(next *journal) {
	if len(next.rounds) > 0 || next.halt != nil || next.ended {
		return
	}
	j.add(event{Kind: extended, More: &more{At: next.At, Text: next.Text, Files: next.Files, Quote: next.Quote, About: next.About}})
	next.add(event{Kind: merged, Text: j.ID})
	next.leave()
}

// more is a further message of one request.
type more struct {
	At    time.Time `json:"at"`
	Text  string    `json:"text,omitempty"`
	Files []File    `json:"files,omitempty"`
	Quote string    `json:"quote,omitempty"`
	About string    `json:"about,omitempty"`
}

func (s *state) applyMore(m more) {
	s.Text, s.Files, s.joined = strings.TrimSpace(s.Text+" "+m.Text), append(s.Files, m.Files...), append(s.joined, m.At)
	if m.Quote != "" && m.Quote != s.Quote {
		if s.Quote = paragraphs(s.Quote, m.Quote); s.Quote != m.Quote {
			m.About = ""
		}
		s.About = m.About
	}
}

// Join adds a message with no words of its own, a file or a forward, to the request that the person has just begun.
// It reports false, and stores nothing, if there is none.
func (a *Agent) Join(ctx context.Context, run Run) (joined bool, err error) {
	err = a.opts.Store.Update(ctx, func(tx store.Tx) error {
		last, err := latest(tx, run.Conversation)
		if last != nil && err == nil {
			last, err = through(tx, last)
		}
		if joined = err == nil && last != nil && last.takesMore(run.Person, a.opts.Clock.Now()); !joined {
			return err
		}
		j, err := a.receive(tx, run)
		if j == nil || err != nil {
			return err
		}
		j.other(last.ID, func(first *journal) { first.absorb(j) })
		return j.err
	})
	return joined, err
}

// latest returns a conversation's last run, or nil.
func latest(tx store.Tx, conversation string) (*state, error) {
	turn, err := lastTurn(tx, conversation)
	runs, runsErr := before(tx, Run{Conversation: conversation, Turn: turn + 1}, 1)
	if err != nil || len(runs) == 0 {
		return nil, errors.Join(err, runsErr)
	}
	return runs[0], nil
}
