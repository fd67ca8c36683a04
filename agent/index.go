package agent

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/tools"
)

// Every run but a sub-agent's has an entry under its stamp, and its stamp again under each value that a filter can ask for.
const ledgerPrefix = "ledger/"

func askerPrefix(person string) string { return "asker/" + person + "/" }
func facetPrefix(name, value string) string {
	return "facet/" + name + "/" + ids.Of(value)[:10] + "/"
}

// stamp orders runs by when they began.
func (r Run) stamp() string { return fmt.Sprintf("%s%06d/%s", digitsOf(r.At), r.Turn%1e6, r.ID) }

// digitsOf is how the stamps of an instant begin.
func digitsOf(t time.Time) string {
	nanos := t.UnixNano()
	if t.Year() < 1970 {
		nanos = 0
	} else if t.Year() > 2261 {
		nanos = math.MaxInt64
	}
	return fmt.Sprintf("%019d", max(nanos, 0))
}

func runOfStamp(stamp string) string {
	_, id, _ := strings.Cut(stamp, "/")
	return id
}

// entry is what filters ask of a run. It holds no content.
type entry struct {
	Person  string        `json:"person"`
	Status  record.Status `json:"status"`
	Variant string        `json:"variant,omitempty"`
	Tools   []string      `json:"tools,omitempty"`
	Outward bool          `json:"outward,omitempty"`
	Thumbs  int           `json:"thumbs,omitempty"`
	// Moved marks a run that another has taken over. It is listed only so that it is pruned.
	Moved bool `json:"moved,omitempty"`
	// Counted is what the run has added to the totals.
	Counted *record.Day `json:"counted,omitempty"`
}

// toolFacet is the same however a tool's name is typed.
func toolFacet(name string) string {
	return facetPrefix("tool", strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(strings.TrimSpace(name))))
}

// facets returns the prefixes that list a run, or that a filter asks for. Those that tend to be shortest come first.
func (e entry) facets() (prefixes []string) {
	add := func(is bool, prefix string) {
		if is && !e.Moved {
			prefixes = append(prefixes, prefix)
		}
	}
	add(e.Thumbs != 0, facetPrefix("thumbs", strconv.Itoa(cmp.Compare(e.Thumbs, 0))))
	add(e.Status != "" && e.Status != record.Done, facetPrefix("status", string(e.Status)))
	for _, tool := range e.Tools {
		add(true, toolFacet(tool))
	}
	add(e.Outward, facetPrefix("effect", "outward"))
	add(e.Person != "", askerPrefix(e.Person))
	add(e.Variant != "", facetPrefix("variant", e.Variant))
	add(e.Status == record.Done, facetPrefix("status", string(e.Status)))
	return prefixes
}

// indexAfter keeps the ledger in step with an event. A sub-agent's steps count as its parent's.
func (j *journal) indexAfter(e event) {
	switch {
	case slices.Contains([]kind{said, progressed, listed, consulted, editing, extended, bound}, e.Kind):
	case j.Parent == nil:
		j.index()
	case slices.Contains([]kind{planned, prepared, finished, failed, rated}, e.Kind):
		j.other(j.Parent.Run, (*journal).index)
	}
}

// index lists a run as it now stands, and corrects the totals by the difference. It may be repeated.
func (j *journal) index() {
	if j.Parent != nil {
		return
	}
	was, _, err := store.Get[entry](j.tx, ledgerPrefix+j.stamp())
	j.check(err)
	family := j.withTries()
	now := entry{Person: j.Person, Status: j.state.standing(), Variant: j.Variant, Moved: j.Moved != "", Counted: was.Counted}
	for _, s := range family {
		now.Thumbs += s.score()
		for _, st := range s.steps {
			if st.Tool != "" && !slices.Contains(now.Tools, st.Tool) {
				now.Tools = append(now.Tools, st.Tool)
			}
			now.Outward = now.Outward || j.agent.effectOf(st) == tools.Outward
		}
	}
	if !j.Erased { // erasing takes words away, not figures
		now.Counted = j.counted(family, was.Counted)
	}
	if reflect.DeepEqual(was, now) {
		return
	}
	j.recount(was.Counted, now.Counted)
	j.relist(was.facets(), now.facets())
	j.check(store.Put(j.tx, ledgerPrefix+j.stamp(), now))
}

// unindex takes a run out of the ledger, and returns what it has added to the totals.
func (j *journal) unindex() *record.Day {
	was, _, err := store.Get[entry](j.tx, ledgerPrefix+j.stamp())
	j.check(errors.Join(err, j.tx.Delete(ledgerPrefix+j.stamp())))
	j.relist(was.facets(), nil)
	return was.Counted
}

func (j *journal) relist(was, now []string) {
	for _, prefix := range was {
		if !slices.Contains(now, prefix) {
			j.check(j.tx.Delete(prefix + j.stamp()))
		}
	}
	for _, prefix := range now {
		if !slices.Contains(was, prefix) {
			j.check(store.Put(j.tx, prefix+j.stamp(), true))
		}
	}
}

// withTries returns a run and, after it, every try of its sub-agents that is stored.
func (j *journal) withTries() []*state {
	family := []*state{j.state}
	for _, id := range j.tries {
		child, err := load(j.tx, id)
		if err == nil {
			family = append(family, child)
		} else if !errors.Is(err, errNoRun) {
			j.check(err)
		}
	}
	return family
}
