// Package permit stores what a person has allowed in advance, and how each tool is set for them. The gate enforces both.
package permit

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/locales"
)

// Year is how long "always" lasts.
const Year = 365 * 24 * time.Hour

// Grant lets one tool act for one person without a card.
type Grant struct {
	ID     string `json:"id"`
	Person string `json:"person"`
	// Owner is whose accounts it is for: the person's, or a channel's.
	Owner string `json:"owner"`
	Tool  string `json:"tool"`
	// Recipients are those whom its card showed.
	Recipients []string `json:"recipients,omitempty"`
	// Open extends it to recipients of the person's own choosing, and confines it to requests that they attend.
	Open bool `json:"open,omitempty"`
	// Task confines it to the runs of one schedule.
	Task    string    `json:"task,omitempty"`
	Expires time.Time `json:"expires"`
}

// Use is an action that a grant might cover.
type Use struct {
	Person, Owner, Tool string
	Recipients          []string
	// Outside reports that somebody else's text may have had a say in the action.
	Outside bool
	// Unattended reports a scheduled run, and Task names its schedule.
	Unattended bool
	Task       string
	Now        time.Time
}

// Covers reports whether the grant stands in for a tap.
func (g Grant) Covers(u Use) bool {
	switch {
	case g.Person != u.Person, g.Owner != u.Owner, g.Tool != u.Tool, !u.Now.Before(g.Expires):
		return false
	case g.Task != "" && g.Task != u.Task, g.Open && u.Unattended:
		return false
	}
	named := len(u.Recipients) > 0 && !slices.ContainsFunc(Tidy(u.Recipients), func(to string) bool { return !slices.Contains(g.Recipients, to) })
	return named || g.Open && !u.Outside
}

// Tidy returns recipients as a grant holds them: in lower case and in order, each once.
func Tidy(recipients []string) []string {
	var all []string
	for _, to := range recipients {
		all = append(all, strings.ToLower(to))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// ForAnHour returns the open grant for an action's tool.
func ForAnHour(u Use) Grant { return grantOf(u, true, time.Hour) }

// Always returns the grant for an action's tool and recipients.
func Always(u Use) Grant { return grantOf(u, false, Year) }

// A grant is named after what it covers, so that giving it again only renews it.
func grantOf(u Use, open bool, lasts time.Duration) Grant {
	g := Grant{Person: u.Person, Owner: u.Owner, Tool: u.Tool, Recipients: Tidy(u.Recipients), Open: open, Expires: u.Now.Add(lasts)}
	g.ID = ids.Of(append([]string{g.Owner, g.Tool, strconv.FormatBool(open)}, g.Recipients...)...)
	return g
}

// StepID is the id of the grant for one step of a schedule.
func StepID(task string, step int) string { return task + "-" + strconv.Itoa(step) }

// GrantKey is where a grant is stored. With an empty id it is the prefix of a person's grants.
func GrantKey(person, id string) string { return "grant/" + person + "/" + id }

// Grants returns a person's grants that have not expired, the first to expire first.
func Grants(tx store.Tx, person string, now time.Time) ([]Grant, error) {
	all, err := store.List[Grant](tx, GrantKey(person, ""))
	all = slices.DeleteFunc(all, func(g Grant) bool { return !now.Before(g.Expires) })
	slices.SortStableFunc(all, func(a, b Grant) int { return a.Expires.Compare(b.Expires) })
	return all, err
}

// Give stores a grant, and deletes those of its person that have expired.
func Give(tx store.Tx, g Grant, now time.Time) error {
	all, err := store.List[Grant](tx, GrantKey(g.Person, ""))
	for _, old := range all {
		if err == nil && !now.Before(old.Expires) {
			err = tx.Delete(GrantKey(old.Person, old.ID))
		}
	}
	if err != nil {
		return err
	}
	return store.Put(tx, GrantKey(g.Person, g.ID), g)
}

// Describe words a grant in one line, with its expiry in the zone of now.
func (g Grant) Describe(lang locales.Lang, now time.Time) string {
	tool, to, until := Label(lang, g.Tool), strings.Join(g.Recipients, ", "), when.DescribeDay(g.Expires, now, lang)
	if g.Expires.Sub(now) < 48*time.Hour {
		until = when.Describe(g.Expires, now, lang)
	}
	switch {
	case g.Open && to == "":
		return lang.T("grant.line.tool", "Tool", tool, "Until", until)
	case g.Open:
		return lang.T("grant.line.anyone", "Tool", tool, "Until", until)
	case g.Task != "":
		return lang.T("grant.line.task", "Tool", tool, "To", to, "Until", until)
	}
	return lang.T("grant.line.named", "Tool", tool, "To", to, "Until", until)
}

// Label returns what a person calls a tool.
func Label(lang locales.Lang, tool string) string {
	if label, ok := lang.Lookup(tool + ".label"); ok {
		return label
	}
	return tool
}
