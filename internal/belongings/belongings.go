// Package belongings hands everything that is stored for one person over to another.
package belongings

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/mirror"
	"github.com/nod/nod/internal/permit"
	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/workspace"
	"github.com/nod/nod/memory"
)

// A settler makes one record of two under the same key. If it returns nil, each stays where it is.
type settler func(kept, moved []byte) ([]byte, error)

// families are the keys "FAMILY/PERSON" and "FAMILY/PERSON/…".
var families = map[string]settler{
	"fact": apart, "forgotten": apart, "exchange": apart, "document": apart, "contact": apart, "calendar": apart, "routine": apart,
	"schedule": apart, "failing": apart, "watch": apart, "owned": apart, "deed": apart, "asker": either,
	"list": either, "grant": either, "listview": either, "mailview": either, "correspondents": either,
	"reading": either, "vector": either, "vectorhistory": either, "vectordocuments": either,
	"lessons": bothLists, "precedents": bothLists, "profile": bothFields, "bills": bothFields,
	"rule": stricter,
}

func apart(_, _ []byte) ([]byte, error)     { return nil, nil }
func either(kept, _ []byte) ([]byte, error) { return kept, nil }

func bothLists(kept, moved []byte) ([]byte, error) {
	var first, second []json.RawMessage
	if err := errors.Join(json.Unmarshal(kept, &first), json.Unmarshal(moved, &second)); err != nil {
		return nil, err
	}
	return json.Marshal(append(first, second...))
}

func bothFields(kept, moved []byte) ([]byte, error) {
	fields := map[string]json.RawMessage{}
	if err := errors.Join(json.Unmarshal(moved, &fields), json.Unmarshal(kept, &fields)); err != nil {
		return nil, err
	}
	return json.Marshal(fields)
}

func stricter(kept, moved []byte) ([]byte, error) {
	var first, second permit.Rule
	err := errors.Join(json.Unmarshal(kept, &first), json.Unmarshal(moved, &second))
	if second.Mode.Stricter(first.Mode) {
		return moved, err
	}
	return kept, err
}

func stem(family, person string) string {
	if family == "bills" {
		person = ids.Of(person)
	}
	return family + "/" + person
}

// renamer rewrites a record's mentions of a person. A quote inside a JSON string is escaped, so no text can pass for one.
func renamer(from, to string) *strings.Replacer {
	pairs := []string{`"files/` + ids.Of(from) + "/", `"files/` + ids.Of(to) + "/"}
	for _, field := range []string{"person", "owner", "by"} {
		pairs = append(pairs, `"`+field+`":"`+from+`"`, `"`+field+`":"`+to+`"`)
	}
	for family := range families { // the keys that Undo would write
		for _, end := range []string{"/", `"`} {
			pairs = append(pairs, `"key":"`+stem(family, from)+end, `"key":"`+stem(family, to)+end)
		}
	}
	return strings.NewReplacer(pairs...)
}

// Move gives one person's records and files to another. The files move last, and moving them again does no harm.
func Move(tx store.Tx, files workspace.Spaces, from, to string) error {
	if err := errors.Join(confineForgetting(tx, from), confineForgetting(tx, to)); err != nil {
		return err
	}
	rename, name, digest := renamer(from, to), []byte(from), []byte(ids.Of(from))
	found := map[string]string{}
	err := tx.Scan("", func(key string, value []byte) bool {
		if strings.HasPrefix(key, mirror.Prefix) { // files are handed over as files
			return false
		}
		if _, _, theirs := movedKey(key, from, to); theirs || bytes.Contains(value, name) || bytes.Contains(value, digest) {
			found[key] = string(value)
		}
		return true
	})
	for _, key := range slices.Sorted(maps.Keys(found)) {
		value := []byte(rename.Replace(found[key]))
		if family, target, theirs := movedKey(key, from, to); theirs {
			err = errors.Join(err, moveRecord(tx, family, key, target, to, value))
		} else {
			err = errors.Join(err, tx.Put(key, value))
		}
	}
	if err != nil {
		return err
	}
	files.Mirror = files.Mirror.Within(tx)
	return files.HandOver(from, to)
}

func movedKey(key, from, to string) (family, target string, theirs bool) {
	family, _, _ = strings.Cut(key, "/")
	if families[family] == nil {
		return "", "", false
	}
	rest, ok := strings.CutPrefix(key, stem(family, from))
	return family, stem(family, to) + rest, ok && (rest == "" || rest[0] == '/')
}

func moveRecord(tx store.Tx, family, key, target, to string, value []byte) error {
	switch family {
	case "document": // it is named after its path
		var document memory.Document
		if err := json.Unmarshal(value, &document); err != nil {
			return err
		}
		target = document.Key(to)
	case "schedule":
		var entry schedule.Entry
		if err := errors.Join(json.Unmarshal(value, &entry), tx.Enqueue(schedule.Job(entry.Destination), target, time.Time{})); err != nil {
			return err
		}
	}
	kept, err := tx.Get(target)
	if kept != nil && err == nil {
		value, err = families[family](bytes.Clone(kept), value)
	}
	if value == nil || err != nil {
		return err
	}
	return errors.Join(tx.Put(target, value), tx.Delete(key))
}

// confineForgetting turns "everything until then" into a list of what that was, so that it does not take the other person's past too.
func confineForgetting(tx store.Tx, owner string) error {
	gone, err := memory.Forgotten(tx, owner)
	if gone.Before.IsZero() || err != nil {
		return err
	}
	runs, err := store.List[struct {
		ID, Owner string
		At        time.Time
	}](tx, "run/")
	var forgotten []string
	for _, run := range runs {
		if run.Owner == owner && !run.At.After(gone.Before) {
			forgotten = append(forgotten, run.ID)
		}
	}
	documents, listErr := store.List[memory.Document](tx, "document/"+owner+"/")
	for _, document := range documents {
		if !document.At.After(gone.Before) {
			document.Removed = true
			err = errors.Join(err, memory.KeepDocument(tx, owner, document))
		}
	}
	var keys []string
	scanErr := tx.Scan("forgotten/"+owner+"/", func(key string, value []byte) bool {
		if trace := (struct{ All bool }{}); json.Unmarshal(value, &trace) == nil && trace.All {
			keys = append(keys, key)
		}
		return true
	})
	for _, key := range keys {
		err = errors.Join(err, store.Put(tx, key, map[string]any{"at": gone.Before, "runs": forgotten}))
	}
	return errors.Join(err, listErr, scanErr)
}
