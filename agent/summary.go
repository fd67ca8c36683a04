package agent

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/memory"
)

const (
	summaryJob = "summary"
	// summaryPause is how long the model's summary waits: writing it evicts the conversation's cached prompt.
	summaryPause = 2 * time.Minute
	// smallHistory fits any budget, in tokens, so the model's server need not be asked for one.
	smallHistory = 200
	maxNotes     = 6
	maxNote      = 300
	// maxSource bounds what a note keeps of a message and of its reply, in characters.
	maxSource = 400
)

func summaryKey(conversation string) string { return "summary/" + conversation }

// summary stands for a conversation's older turns. The oldest notes make way for new ones.
type summary struct {
	// It covers the turns after Since, up to Through. MadeAt is the turn that it was made for.
	Since   int    `json:"since,omitempty"`
	Through int    `json:"through"`
	MadeAt  int    `json:"made_at,omitempty"`
	Owner   string `json:"owner,omitempty"`
	Notes   []note `json:"notes,omitempty"`
}

// note sums up some turns. It is written from them alone, never from another note, so
// its Sources tell whether it holds outside text or a forgotten fact, however it is worded.
type note struct {
	Text    string       `json:"text"`
	Lang    locales.Lang `json:"lang"`
	Limit   int          `json:"limit"`
	Sources []source     `json:"sources"`
	// Final reports that the model has had its try.
	Final bool `json:"final,omitempty"`
}

type source struct {
	Run     string    `json:"run"`
	At      time.Time `json:"at"`
	Person  string    `json:"person"`
	Message string    `json:"message"`
	Reply   string    `json:"reply"`
	Outside bool      `json:"outside,omitempty"`
}

func (n note) turns() []plan.Turn {
	turns := make([]plan.Turn, len(n.Sources))
	for i, s := range n.Sources {
		turns[i] = plan.Turn{Message: s.Message, Reply: s.Reply}
	}
	return turns
}

func (s summary) texts() []string {
	var texts []string
	for _, n := range s.Notes {
		texts = append(texts, n.Text)
	}
	return texts
}

func (s summary) tokens() int { return model.Tokens(strings.Join(s.texts(), "\n")) }

// without puts a digest of the other turns in the place of each note that stems from a forgotten one.
func (s summary) without(gone memory.Gone) summary {
	var notes []note
	for _, n := range s.Notes {
		kept := slices.DeleteFunc(slices.Clone(n.Sources), func(from source) bool {
			return gone.Hides(from.Run, from.At, from.Message+"\n"+from.Reply)
		})
		if len(kept) < len(n.Sources) {
			n.Sources = kept
			n.Text = plan.Digest(n.Lang, n.turns(), n.Limit)
		}
		if n.Text != "" {
			notes = append(notes, n)
		}
	}
	s.Notes = notes
	return s
}

// overflow returns the turns to sum up, if any. It takes most of them, because each summary costs the cached prompt.
func (p past) overflow(turn int, budget func() int) []*state {
	size := p.tokens()
	for _, e := range p.turns {
		size += e.turn().Tokens()
	}
	if len(p.turns) < 2 || turn-p.Through <= foldRuns && (size <= smallHistory || size <= budget()) {
		return nil
	}
	recent := len(p.turns) - 1
	for room := budget()/4 - p.turns[recent].turn().Tokens(); recent > 0; recent-- {
		earlier := p.turns[recent-1]
		if room -= earlier.turn().Tokens(); room < 0 || turn-earlier.Turn > historyRuns/2 {
			break
		}
	}
	return p.turns[:recent]
}

// fold turns a run's older history into code's digest, at once. The model writes a better one later.
func (a *Agent) fold(ctx context.Context, s *state, p past) (folded bool, err error) {
	if len(s.rounds) > 0 {
		return false, nil
	}
	budget := func() int { return a.opts.Planner.HistoryBudget(ctx) }
	old := p.overflow(s.Turn, budget)
	if len(old) == 0 {
		return false, nil
	}
	room := budget() * 2 / 5
	next := note{Lang: s.Lang, Limit: min(room/2, maxNote)}
	for _, e := range old {
		next.Sources = append(next.Sources, source{
			Run: e.ID, At: e.At, Person: e.Person, Outside: e.bringsOutside(),
			Message: words.Clip(e.Text, maxSource), Reply: words.Clip(e.reply(), maxSource),
		})
	}
	next.Text = plan.Digest(next.Lang, next.turns(), next.Limit)
	return true, a.opts.Store.Update(context.WithoutCancel(ctx), func(tx store.Tx) error {
		sum, _, err := store.Get[summary](tx, summaryKey(s.Conversation))
		if err != nil || sum.Through != p.Through {
			return err
		}
		sum.Owner, sum.Through, sum.MadeAt, sum.Notes = s.Owner, old[len(old)-1].Turn, s.Turn, append(sum.Notes, next)
		for len(sum.Notes) > maxNotes || len(sum.Notes) > 2 && sum.tokens() > room {
			sum.Notes = sum.Notes[1:]
		}
		return errors.Join(store.Put(tx, summaryKey(s.Conversation), sum), a.summarizeLater(tx, s.Conversation))
	})
}

func (a *Agent) summarizeLater(tx store.Tx, conversation string) error {
	return tx.Enqueue(ids.Job(summaryJob, conversation), conversation, a.opts.Clock.Now().Add(summaryPause))
}

func currentSummary(tx store.Tx, conversation string) (summary, error) {
	sum, _, err := store.Get[summary](tx, summaryKey(conversation))
	gone, goneErr := memory.Forgotten(tx, sum.Owner)
	return sum.without(gone), errors.Join(err, goneErr)
}

// summarize gives the model one try at each of a conversation's digests.
func (a *Agent) summarize(ctx context.Context, conversation string) error {
	sum, err := store.Read(ctx, a.opts.Store, func(tx store.Tx) (summary, error) { return currentSummary(tx, conversation) })
	if err != nil {
		return err
	}
	for _, n := range sum.Notes {
		if n.Final {
			continue
		}
		work, cancel := context.WithTimeout(a.opts.Planner.As(ctx, a.opts.Planner.VariantOf(conversation)), a.opts.Timeout)
		text, err := a.opts.Planner.Summarize(work, n.Lang, n.turns(), n.Limit)
		if cancel(); err != nil {
			slog.Debug("keeping the digest", "error", err)
			text = n.Text
		}
		err = a.opts.Store.Update(ctx, func(tx store.Tx) error {
			now, _, err := store.Get[summary](tx, summaryKey(conversation))
			i := slices.IndexFunc(now.Notes, func(other note) bool {
				return slices.ContainsFunc(other.Sources, func(from source) bool { return from.Run == n.Sources[0].Run })
			})
			if i < 0 || err != nil {
				return err
			}
			now.Notes[i].Text, now.Notes[i].Final = text, true
			return store.Put(tx, summaryKey(conversation), now)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
