package configs

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/nod/nod/internal/disk"
	"github.com/nod/nod/locales"
)

// Draft is the settings with changes that are not yet written. Set leaves earlier copies of a Draft as they were.
type Draft struct {
	path    string
	environ []string
	changes source
}

// NewDraft takes what Load takes, but the file at path need not exist. It refuses files that cannot be read, and so not edited.
func NewDraft(path string, environ []string) (Draft, error) {
	d := Draft{path, environ, source{}}
	_, _, err := d.gather()
	return d, err
}

func (d Draft) gather() (sources, yamlFile, error) {
	env := readEnviron(d.environ)
	return gather(d.path, env, newMachine(env), true)
}

// Settings returns what Load would, if the changes came before every other source.
func (d Draft) Settings() (Settings, error) {
	all, file, err := d.gather()
	for name := range d.changes {
		for _, from := range all {
			delete(from, name)
		}
	}
	return settle(append(sources{d.changes}, all...), file, newMachine(readEnviron(d.environ)), err)
}

// Set gives a key a value as a person typed it, or unsets it for a blank one. where names the value's origin in an error.
func (d *Draft) Set(key, text, where string) error {
	key = plainKey(strings.TrimSpace(key))
	s, _ := d.Settings() // a bad value elsewhere does not stand in the way
	f, found := fieldNamed(&s, key)
	switch {
	case key == "data_dir":
		return locales.Fail(nil, "settings.not_in_file", "Where", where)
	case !found:
		var known yamlFile
		known.expect(slices.DeleteFunc(fields(&s), func(f field) bool { return f.key == "data_dir" }))
		return locales.Fail(nil, "settings.cannot_set", "Where", where, "Key", key, "Nearest", known.nearest(key))
	case !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\t' }):
		return locales.Fail(nil, "settings.one_line", "Where", where, "Key", key)
	}
	e := entry{text: text, where: where}
	if strings.TrimSpace(text) == "" {
		e.text = ""
	} else if err := f.set(e, newMachine(readEnviron(d.environ))); err != nil {
		return err
	}
	d.changes = maps.Clone(d.changes)
	d.changes[variable(key)] = e
	return nil
}

// Value returns a key's value as it could be typed again.
func (s Settings) Value(key string) string {
	f, found := fieldNamed(&s, key)
	if !found {
		return ""
	}
	return f.text()
}

// Save writes each secret to .env in the data folder, which only this user can read, and the rest to the YAML file.
// A changed key leaves the other file, and all else in both stays. It returns the files that it wrote, and a
// warning for each change that a nearer source hides.
func (d Draft) Save() (written []string, warnings []error, err error) {
	all, file, err := d.gather()
	if err != nil {
		return nil, nil, err
	}
	s, _ := d.Settings()
	dotenv, settings := &textFile{path: filepath.Join(s.DataDir, ".env"), private: true}, &textFile{path: file.path}
	if err := cmp.Or(dotenv.read(), settings.read()); err != nil {
		return nil, nil, err
	}
	for _, f := range fields(&s) {
		name := variable(f.key)
		change, changed := d.changes[name]
		if !changed {
			continue
		}
		secret, value := "", f.node(change)
		if change.text != "" && len(f.secrets()) > 0 {
			secret, value = f.text(), nil
		}
		if all.data()[name].text != secret {
			dotenv.text = setVariable(dotenv.text, name, secret)
		}
		if value == nil || !f.sameAs(file.entries[name]) {
			if settings.text, err = setKey(settings.text, f.key, value); err != nil {
				return nil, nil, locales.Fail(err, "settings.cannot_edit", "Path", settings.path)
			}
		}
		if nearer := all.nearerThan(dotenv.path).first(name); nearer.text != "" && (change.text == "" || !f.sameAs(nearer)) {
			warnings = append(warnings, locales.Fail(nil, "settings.hidden", "Key", f.key, "Where", nearer.where))
		}
	}
	edited := newYAMLFile(settings.path)
	if err := edited.read(settings.text); err != nil {
		return nil, nil, locales.Fail(err, "settings.cannot_edit", "Path", settings.path)
	}
	// Secrets go first, so that one on its way out of the YAML file is never in neither.
	for _, f := range []*textFile{dotenv, settings} {
		if f.text == f.before {
			continue
		}
		if err := f.write(); err != nil {
			return written, warnings, locales.Fail(err, "settings.cannot_write", "Path", f.path, "Cause", err.Error())
		}
		written = append(written, f.path)
	}
	return written, warnings, nil
}

// textFile is a file being edited, with plain line ends.
type textFile struct {
	path, before, text string
	private, crlf      bool
}

func (f *textFile) read() error {
	text, err := readText(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	f.crlf, f.before = strings.Contains(text, "\r\n"), strings.ReplaceAll(text, "\r\n", "\n")
	f.text = f.before
	return err
}

// write replaces the file in one step, and through a link if it is one.
func (f *textFile) write() error {
	path, mode := f.path, fs.FileMode(0o600)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if old, err := os.Stat(path); err == nil && !f.private {
		mode = old.Mode().Perm()
	}
	text := f.text
	if f.crlf {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return disk.Replace(path, mode, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}
