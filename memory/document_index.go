package memory

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/document"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/locales"
)

const (
	// MaxPassages bounds an owner's index.
	MaxPassages = 30000
	// readingTime is how long one search goes on to further files. The next one takes up the rest.
	readingTime = 20 * time.Second
)

// Source is a file to search: its name for the person, and where it is.
type Source struct{ Name, Path string }

// Passage is a stretch of a document.
type Passage struct {
	Source  string `json:"source,omitempty"`
	Page    int    `json:"page,omitempty"`
	Heading string `json:"heading,omitempty"`
	// Columns is the head of the table that the passage is a later part of.
	Columns string `json:"columns,omitempty"`
	Text    string `json:"text"`
}

// Shelf is an owner's documents as they now stand.
type Shelf struct {
	owner    string
	Passages []Passage
	// Unreadable says, by the source's name and in each language, why a file gave no text.
	Unreadable map[string]map[locales.Lang]string
	// Waiting counts the files that there was no time to read, and Beyond those past MaxPassages.
	Waiting, Beyond int
}

// reading is what a file gave when it had a size and a time.
type reading struct {
	Stamp    string                  `json:"stamp"`
	Passages []Passage               `json:"passages,omitempty"`
	Failure  map[locales.Lang]string `json:"failure,omitempty"`
}

func readingPrefix(owner string) string { return "reading/" + owner + "/" }

// Shelve brings an owner's index into line with all their sources: new and changed files are read, and missing ones dropped.
func (m *Memory) Shelve(ctx context.Context, owner string, sources []Source) (Shelf, error) {
	shelf := Shelf{owner: owner, Unreadable: map[string]map[locales.Lang]string{}}
	held, fresh := map[string]bool{}, map[string]reading{}
	began := time.Now()
	for _, source := range sources {
		id, stamp := ids.Of(source.Path), ""
		if info, err := os.Stat(source.Path); err == nil {
			stamp = fmt.Sprint(info.Size(), info.ModTime().UnixNano(), info.Mode())
		}
		if len(shelf.Passages) >= MaxPassages {
			shelf.Beyond++
			continue
		}
		r, err := store.Read(ctx, m.store, func(tx store.Tx) (reading, error) {
			r, _, err := store.Get[reading](tx, readingPrefix(owner)+id)
			return r, err
		})
		if err != nil {
			return shelf, err
		}
		if r.Stamp != stamp || stamp == "" {
			if time.Since(began) > readingTime {
				shelf.Waiting++
				continue
			}
			if r = readSource(ctx, source.Path, stamp); ctx.Err() != nil {
				return shelf, ctx.Err()
			}
			fresh[id] = r
		}
		held[id] = true
		shelf.add(source.Name, r)
	}
	return shelf, m.store.Update(ctx, func(tx store.Tx) error {
		err := store.DeleteIf(tx, readingPrefix(owner), func(id string, _ []byte) bool { return !held[id] })
		if len(shelf.Passages) == 0 { // a search of nothing sweeps no vectors
			err = errors.Join(err, store.DeleteAll(tx, Set{Owner: owner, Kind: documentKind}.prefix()))
		}
		for id, r := range fresh {
			err = errors.Join(err, store.Put(tx, readingPrefix(owner)+id, r))
		}
		return err
	})
}

func (s *Shelf) add(name string, r reading) {
	if r.Failure != nil {
		s.Unreadable[name] = r.Failure
	}
	if len(s.Passages)+len(r.Passages) > MaxPassages {
		s.Beyond++
		return
	}
	for _, passage := range r.Passages {
		passage.Source = name
		s.Passages = append(s.Passages, passage)
	}
}

func readSource(ctx context.Context, path, stamp string) reading {
	r := reading{Stamp: stamp}
	parts, err := document.Read(ctx, path)
	for _, part := range parts {
		columns := columnsOf(path, part.Text)
		if part.Text == "" {
			part.Text = part.Heading
		}
		for _, text := range cut(part.Text) {
			passage := Passage{Page: part.Page, Heading: part.Heading, Text: text}
			if !strings.Contains(text, columns) {
				passage.Columns = columns
			}
			r.Passages = append(r.Passages, passage)
		}
	}
	if len(r.Passages) > MaxPassages {
		r.Passages, err = nil, locales.Fail(nil, "search_documents.too_long", "Limit", MaxPassages)
	}
	if err != nil {
		r.Failure = map[locales.Lang]string{}
		for _, lang := range []locales.Lang{locales.English, locales.Chinese} {
			r.Failure[lang], _ = lang.Explain(err)
		}
	}
	return r
}

// columnsOf returns a spreadsheet's header: of its first lines, the first with the most cells.
func columnsOf(path, text string) (header string) {
	const within, longest = 30, 300
	if !slices.Contains([]string{".csv", ".tsv", ".xlsx", ".xlsm"}, strings.ToLower(filepath.Ext(path))) {
		return ""
	}
	lines, most := strings.SplitN(text, "\n", within+1), 0
	for _, line := range lines[:min(len(lines), within)] {
		cells := 0
		for _, separator := range []string{" | ", "\t", ";", ","} {
			cells = max(cells, len(strings.FieldsFunc(strings.ReplaceAll(line, separator, "\x00"), func(r rune) bool { return r == 0 })))
		}
		if 2*cells > 3*most && len(line) <= longest {
			header, most = strings.TrimSpace(line), cells
		}
	}
	return header
}

// SearchShelf returns the wanted passages that bear on a query, best first.
func (m *Memory) SearchShelf(ctx context.Context, shelf Shelf, query string, wanted func(Passage) bool, limit int) []Passage {
	var texts []Text
	byID := map[string]Passage{}
	for _, p := range shelf.Passages {
		title := strings.TrimSuffix(filepath.Base(p.Source), filepath.Ext(p.Source))
		text := strings.TrimSpace(title+" "+p.Heading) + "\n" + p.Text
		id := ids.Of(p.Source, text)
		if _, twice := byID[id]; !twice {
			texts, byID[id] = append(texts, Text{ID: id, Text: text}), p
		}
	}
	var hits []Hit
	for _, hit := range m.Search(ctx, Set{Owner: shelf.owner, Kind: documentKind}, texts, query, len(texts)) {
		if len(hits) < limit && wanted(byID[hit.ID]) {
			hits = append(hits, hit)
		}
	}
	var found []Passage
	for _, hit := range leading(hits) {
		found = append(found, byID[hit.ID])
	}
	return found
}
