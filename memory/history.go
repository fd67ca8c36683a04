package memory

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/words"
)

const (
	historyKind = "history"
	// maxExchanges is how many of an owner's latest exchanges are searched.
	maxExchanges = 20000
	// maxReply bounds what is kept of an answer, in characters.
	maxReply = 4000
)

// Exchange is a message and what Nod answered. A scheduled run has no Message.
type Exchange struct {
	Run     string    `json:"run"`
	At      time.Time `json:"at"`
	Person  string    `json:"person"`
	Name    string    `json:"name,omitempty"`
	Message string    `json:"message,omitempty"`
	Reply   string    `json:"reply"`
	Tools   []string  `json:"tools,omitempty"`
	// Outside reports that the reply may hold text from a page, a mail or a file.
	Outside bool `json:"outside,omitempty"`
}

func exchangePrefix(owner string) string { return "exchange/" + owner + "/" }

func (e Exchange) key(owner string) string {
	return fmt.Sprintf("%s%019d/%s", exchangePrefix(owner), e.At.UnixMicro(), e.Run)
}

func (e Exchange) hiddenBy(gone Gone) bool { return gone.Hides(e.Run, e.At, e.Message+"\n"+e.Reply) }

// KeepExchange files an exchange for its owner's searches.
func KeepExchange(tx store.Tx, owner string, e Exchange) error {
	e.Reply = words.Clip(e.Reply, maxReply)
	return store.Put(tx, e.key(owner), e)
}

// SearchHistory returns those of an owner's exchanges that bear on a query, best first, or with no query the latest.
// Message and Reply are cut to the passage that fits. Of several alike, only the latest is returned.
func (m *Memory) SearchHistory(ctx context.Context, owner, query string, wanted func(Exchange) bool, limit int) ([]Exchange, error) {
	var all []Exchange
	var gone Gone
	err := m.store.View(ctx, func(tx store.Tx) (err error) {
		var goneErr error
		gone, goneErr = Forgotten(tx, owner)
		all, err = store.List[Exchange](tx, exchangePrefix(owner))
		return errors.Join(err, goneErr)
	})
	if err != nil {
		return nil, fmt.Errorf("read the history: %w", err)
	}
	all = slices.DeleteFunc(all[max(len(all)-maxExchanges, 0):], func(e Exchange) bool { return e.hiddenBy(gone) })
	slices.Reverse(all)
	if len(keywords(query)) > 0 {
		all = m.rankExchanges(ctx, owner, all, query)
	}
	var found []Exchange
	for _, e := range all {
		i := slices.IndexFunc(found, func(f Exchange) bool {
			return f.Run == e.Run || f.Message == e.Message && (e.Message != "" || f.Reply == e.Reply)
		})
		switch {
		case !wanted(e):
		case i < 0 && len(found) < limit:
			found = append(found, e)
		case i >= 0 && e.At.After(found[i].At):
			found[i] = e
		}
	}
	return found, nil
}

func (m *Memory) rankExchanges(ctx context.Context, owner string, all []Exchange, query string) []Exchange {
	var texts []Text
	byID := map[string]Exchange{}
	for _, e := range all {
		add := func(part string, n int, text string, piece Exchange) {
			id := e.Run + "-" + part + strconv.Itoa(n)
			texts, byID[id] = append(texts, Text{ID: id, Text: text}), piece
		}
		for n, text := range cut(e.Message) {
			piece := e
			piece.Message = text
			add("m", n, text, piece)
		}
		for n, text := range cut(e.Reply) {
			piece := e
			piece.Reply = text
			add("r", n, text, piece)
		}
	}
	var ranked []Exchange
	for _, hit := range leading(m.Search(ctx, Set{Owner: owner, Kind: historyKind}, texts, query, len(texts))) {
		ranked = append(ranked, byID[hit.ID])
	}
	return ranked
}

// Erase deletes the exchanges of some runs and those that an owner had forgotten, their removed documents, and
// every vector of these and of facts that are no more. It returns the documents' files, which the caller deletes.
func Erase(tx store.Tx, owner string, runs map[string]bool) (files []string, err error) {
	gone, goneErr := Forgotten(tx, owner)
	exchanges, listErr := store.List[Exchange](tx, exchangePrefix(owner))
	facts, factsErr := store.List[Fact](tx, FactKey(owner, ""))
	if err = errors.Join(goneErr, listErr, factsErr); err != nil {
		return nil, err
	}
	kept := map[string]bool{}
	for _, fact := range facts {
		kept[fact.ID] = true
	}
	for _, e := range exchanges {
		if runs[e.Run] || e.hiddenBy(gone) {
			err = errors.Join(err, tx.Delete(e.key(owner)))
		} else {
			kept[e.Run] = true
		}
	}
	for kind, end := range map[string]string{"": "/", historyKind: "-"} {
		err = errors.Join(err, store.DeleteIf(tx, Set{Owner: owner, Kind: kind}.prefix(), func(rest string, _ []byte) bool {
			id, _, _ := strings.Cut(rest, end)
			return !kept[id]
		}))
	}
	files, documentsErr := eraseDocuments(tx, owner, gone)
	return files, errors.Join(err, documentsErr)
}
