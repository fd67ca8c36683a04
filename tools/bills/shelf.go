package bills

import (
	"cmp"
	"context"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nod/nod/internal/bill"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/sheet"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
)

// maxFiles bounds the bills that are read at once, and those that are remembered.
const maxFiles = 36

// source is where a bill is. Its rows are never stored: a document that is removed is gone from here too.
type source struct {
	Name string `json:"name"`
	// Attached is an attachment's path below the data folder. Without it, Name is in the workspace.
	Attached string       `json:"attached,omitempty"`
	Told     bill.Reading `json:"told,omitzero"`
}

func (s source) same(other source) bool { return s.Name == other.Name && s.Attached == other.Attached }

// shelf is what follow-ups need to know about an owner's bills.
type shelf struct {
	// Last are the bills last given, in Run. Earlier has the newest first.
	Last    []source `json:"last,omitempty"`
	Earlier []source `json:"earlier,omitempty"`
	Run     string   `json:"run,omitempty"`
	// Period is the one last summed up.
	Period bill.Period `json:"period,omitzero"`
	// Named holds the model's category for a merchant, by a digest of the name.
	Named map[string]string `json:"named,omitempty"`
}

func shelfKey(owner string) string { return "bills/" + ids.Of(owner) }

// desk holds the bills of one call.
type desk struct {
	tools.Caller
	asked  args
	shelf  shelf
	ledger *bill.Ledger
	// given is the span of the bills last given; fresh reports that this call gave them.
	given    bill.Period
	fresh    bool
	files    []string
	rules    []rule
	problems []string
	attached map[string]bool
}

// open reads the bills that a call names, or else those last given.
func (o Options) open(ctx context.Context, call tools.Call, a args) (*desk, error) {
	d := &desk{Caller: call.Caller, asked: a, attached: map[string]bool{}}
	err := o.Store.View(ctx, func(tx store.Tx) (err error) {
		d.shelf, _, err = store.Get[shelf](tx, shelfKey(call.Owner))
		documents, failure := memory.Documents(tx, call.Owner)
		for _, document := range documents {
			d.attached[document.Path] = true
		}
		return errors.Join(err, failure)
	})
	if err == nil {
		d.rules, err = o.rules(ctx, call.Owner)
	}
	if err != nil {
		return nil, err
	}
	if len(a.File) > maxFiles {
		return nil, &tools.Error{Code: tools.Failed, Text: call.Lang.T("bills.error.too_many", "Limit", maxFiles), Hint: "too many files"}
	}
	named, old := o.sources(d, a)
	if d.shelf.Run == call.Run && call.Run != "" {
		named = unique(d.shelf.Last, named)
	}
	// Attachments of an earlier message come with every follow-up, and need not be bills.
	known := slices.Concat(d.shelf.Last, d.shelf.Earlier)
	seen := old && (len(named) == 0 || slices.ContainsFunc(named, func(s source) bool { return slices.ContainsFunc(known, s.same) })) &&
		len(named) >= len(d.Files) && !slices.ContainsFunc(named, func(s source) bool { return strings.Contains(call.Message, s.Name) })
	if !seen || a.Dates+a.Out != "" {
		bills, read, failure := o.load(ctx, d, named)
		if d.fresh = len(bills) > 0; d.fresh {
			d.shelf.Earlier = unique(read, d.shelf.Last, d.shelf.Earlier)[len(read):]
			d.shelf.Earlier = d.shelf.Earlier[:min(len(d.shelf.Earlier), maxFiles)]
			if !slices.EqualFunc(read, d.shelf.Last, source.same) {
				d.shelf.Period = bill.Period{}
			}
			d.shelf.Last, d.shelf.Run = read, call.Run
			return d.with(bills), nil
		}
		if !old || len(d.shelf.Last) == 0 && failure != nil {
			return nil, failure
		}
		d.problems = nil
	}
	if bills, _, _ := o.load(ctx, d, d.shelf.Last); len(bills) > 0 {
		return d.with(bills), nil
	}
	return nil, &tools.Error{Code: tools.Failed, Text: call.Lang.T("bills.none"), Hint: "no bill has been given; the user must send an export"}
}

func (d *desk) with(bills []*bill.Bill) *desk {
	d.ledger = bill.Merge(bills)
	d.given = d.ledger.Span()
	return d
}

// sources returns where a call's files are, and whether all came with an earlier message.
func (o Options) sources(d *desk, a args) (named []source, old bool) {
	names := a.File
	if len(names) == 0 {
		for _, file := range d.Files {
			names = append(names, file.Name)
		}
	}
	old = d.FilesAreOld || len(d.Files) == 0
	for _, name := range names {
		found := []source{}
		for _, file := range d.Files {
			if below, err := filepath.Rel(o.Spaces.DataDir, file.Path); file.Name == name && err == nil {
				found = append(found, source{Name: name, Attached: filepath.ToSlash(below)})
				d.attached[filepath.ToSlash(below)] = d.attached[filepath.ToSlash(below)] || !d.FilesAreOld
			}
		}
		if len(found) == 0 {
			found, old = append(found, source{Name: name}), false
		}
		named = unique(named, found)
	}
	for i, s := range named {
		if j := slices.IndexFunc(d.shelf.Last, s.same); j >= 0 {
			s = d.shelf.Last[j]
		}
		if named[i].Told = s.Told; a.Doubted == "" || a.Doubted == path.Base(s.Name) {
			named[i].Told = bill.Reading{Dates: cmp.Or(a.Dates, s.Told.Dates), Out: cmp.Or(a.Out, s.Told.Out)}
		}
	}
	return named, old
}

func unique(lists ...[]source) []source {
	var all []source
	for _, s := range slices.Concat(lists...) {
		if !slices.ContainsFunc(all, s.same) {
			all = append(all, s)
		}
	}
	return all
}

// load reads what it can. It notes each failure on the desk, and returns the first.
func (o Options) load(ctx context.Context, d *desk, sources []source) (bills []*bill.Bill, read []source, first error) {
	for _, s := range sources {
		var data []byte
		var err error
		switch {
		case s.Attached == "":
			_, data, err = o.Spaces.Read(ctx, d.Caller, s.Name)
		case d.attached[s.Attached]:
			data, err = sheet.Load(filepath.Join(o.Spaces.DataDir, filepath.FromSlash(s.Attached)))
		default:
			continue
		}
		var found []*bill.Bill
		if err == nil {
			found, err = bill.Load(ctx, path.Base(s.Name), data, s.Told)
		}
		if err == nil {
			bills, read, d.files = append(bills, found...), append(read, s), append(d.files, s.Name)
			continue
		}
		failure, ok := errors.AsType[*tools.Error](err)
		if !ok {
			text, _ := d.Lang.Explain(err)
			failure = &tools.Error{Code: tools.Failed, Text: cmp.Or(text, d.Lang.T("bills.error.unread", "Name", s.Name)), Hint: "the file cannot be read as a bill", Err: err}
		}
		if d.problems = append(d.problems, failure.Text); first == nil {
			first = failure
		}
	}
	return bills, read, first
}

// addEarlier reads the bills last given again, together with those given before them.
func (o Options) addEarlier(ctx context.Context, d *desk) {
	if len(d.shelf.Earlier) == 0 {
		return
	}
	problems := d.problems
	d.files = nil
	bills, _, _ := o.load(ctx, d, unique(d.shelf.Last, d.shelf.Earlier))
	d.ledger, d.problems = bill.Merge(bills), problems
}
