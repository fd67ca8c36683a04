package lists

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// item is one record. Its ID follows from its list and its words, so no list can hold it twice.
type item struct {
	ID    string    `json:"id"`
	List  name      `json:"list"`
	Text  string    `json:"text"`
	Order int       `json:"order"`
	At    time.Time `json:"at"`
	// Outside reports words that the person did not write.
	Outside bool `json:"outside,omitempty"`
}

// view is the list that was shown last. It gives numbers their meaning, however the list has changed since.
type view struct {
	List name      `json:"list"`
	IDs  []string  `json:"ids"`
	At   time.Time `json:"at"`
}

func itemKey(owner, id string) string { return "list/" + owner + "/" + id }
func viewKey(owner string) string     { return "listview/" + owner }

// shelf is all of one owner's lists.
type shelf struct {
	items []item // oldest first
	shown view
}

func (k keeper) load(ctx context.Context, owner string) (shelf, error) {
	return store.Read(ctx, k.store, func(tx store.Tx) (shelf, error) {
		items, err := store.List[item](tx, itemKey(owner, ""))
		slices.SortStableFunc(items, func(a, b item) int { return cmp.Compare(a.Order, b.Order) })
		shown, _, viewErr := store.Get[view](tx, viewKey(owner))
		return shelf{items, shown}, errors.Join(err, viewErr)
	})
}

// noteShown stores a view. It is no change of the person's, so it is neither approved nor undone.
func (k keeper) noteShown(ctx context.Context, c tools.Caller, list name, items []item) error {
	shown := view{List: list, IDs: mapped(items, func(i item) string { return i.ID }), At: c.Now}
	return k.store.Update(ctx, func(tx store.Tx) error { return store.Put(tx, viewKey(c.Owner), shown) })
}

// on returns a list's items, or for the zero name everything.
func (s shelf) on(list name) []item {
	return filtered(s.items, func(i item) bool { return list.Key == "" || i.List.Key == list.Key })
}

func (s shelf) find(id string) (item, bool) {
	at := slices.IndexFunc(s.items, func(i item) bool { return i.ID == id })
	if at < 0 {
		return item{}, false
	}
	return s.items[at], true
}

// without returns the shelf as it is once some items are gone.
func (s shelf) without(gone []item) shelf {
	ids := map[string]bool{}
	for _, i := range gone {
		ids[i.ID] = true
	}
	s.items = filtered(s.items, func(i item) bool { return !ids[i.ID] })
	return s
}

// named reads a list's name, and spells it as the list does if there is one.
func (s shelf) named(text string) name {
	list := nameOf(text)
	if items := s.on(list); list.Key != "" && len(items) > 0 {
		return items[0].List
	}
	return list
}

// meant is named for a name that a model may have picked from the message: it takes
// a part of a list's name for that list, and words that no list is called by for none.
func (s shelf) meant(text, message string) name {
	list := s.named(words.Clip(text, 2*maxNameLength))
	if list.Title == "" || len(s.on(list)) > 0 || !words.HasAny(message, []string{list.Title}) {
		return list
	}
	for _, ending := range []string{" list", "清单", "的清单", "列表", "单子"} {
		if words.HasAny(message, []string{list.Title + ending}) {
			return list
		}
	}
	for _, other := range listsOf(s.items) {
		if strings.Contains(other.Key, list.Key) && words.HasAny(message, []string{other.Title}) {
			return other
		}
	}
	if strings.HasSuffix(list.Title, "单") || introduced.MatchString(message) {
		return list
	}
	return name{}
}

// listsOf returns the lists that some items are on.
func listsOf(items []item) []name {
	var lists []name
	for _, i := range items {
		if !slices.ContainsFunc(lists, func(n name) bool { return n.Key == i.List.Key }) {
			lists = append(lists, i.List)
		}
	}
	return lists
}

func deletions(owner string, items []item) []tools.Write {
	return mapped(items, func(i item) tools.Write { return tools.Write{Key: itemKey(owner, i.ID)} })
}

func filtered[T any](all []T, keep func(T) bool) []T {
	var kept []T
	for _, one := range all {
		if keep(one) {
			kept = append(kept, one)
		}
	}
	return kept
}

func mapped[T, U any](all []T, change func(T) U) []U {
	changed := make([]U, len(all))
	for i, one := range all {
		changed[i] = change(one)
	}
	return changed
}
