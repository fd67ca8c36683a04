package configs

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/nod/nod/locales"
)

// entry is a value as it was written.
type entry struct {
	text  string
	items []string // the parts of text, where it was a YAML list
	where string   // a variable, or a file and line
	dir   string   // where a relative path starts
}

// list returns the items of a YAML list whole, and otherwise cuts the text at each of the separators.
func (e entry) list(separators string) (items []string) {
	written := e.items
	if written == nil {
		written = strings.FieldsFunc(e.text, func(r rune) bool { return strings.ContainsRune(separators, r) })
	}
	for _, item := range written {
		if strings.TrimSpace(item) != "" {
			items = append(items, item)
		}
	}
	return items
}

// source holds entries by the name of their variable.
type source map[string]entry

// sources are in order of precedence.
type sources []source

// first returns the entry that wins. A blank one counts as unset, since templates and
// Compose files are full of them.
func (all sources) first(name string) entry {
	for _, s := range all {
		if e := s[name]; strings.TrimSpace(e.text) != "" {
			return e
		}
	}
	return entry{}
}

// data returns, of what gather returned, the data folder's .env.
func (all sources) data() source { return all[2] }

// nearerThan returns, of what gather returned, those that come before the data folder's .env, which is at path.
func (all sources) nearerThan(path string) sources {
	working, _ := os.Stat(".env")
	if data, _ := os.Stat(path); os.SameFile(working, data) {
		return all[:1]
	}
	return all[:2]
}

// Load reads the settings. Each key comes from the first of these that has it: environ
// (as from os.Environ), .env in the working folder, .env in the data folder, the YAML
// file at path, the default. An empty path means nod.yaml in the data folder, if any.
//
// An error is a *locales.Error. The settings beside it hold whatever could be read,
// so that it can be shown in their Language.
func Load(path string, environ []string) (Settings, error) {
	env := readEnviron(environ)
	m := newMachine(env)
	all, file, failure := gather(path, env, m, false)
	return settle(all, file, m, failure)
}

// settle turns the entries into settings. The last of all is the file's, and failure is what reading them met.
func settle(all sources, file yamlFile, m machine, failure error) (Settings, error) {
	variables := all[:len(all)-1]
	all = append(all, m.defaults(all))

	s, err := Defaults()
	s.Accounts, s.Warnings, failure = file.accounts, file.warnings, cmp.Or(failure, err)
	s.Databases = all.databases()
	for _, f := range fields(&s) {
		if e := all.first(variable(f.key)); e.text != "" {
			failure = cmp.Or(failure, f.set(e, m))
		}
	}
	s.CacheDir = cmp.Or(s.CacheDir, filepath.Join(s.DataDir, "cache"))
	s.Routines.Folder = cmp.Or(s.Routines.Folder, filepath.Join(s.DataDir, "routines"))
	s.Warnings = append(s.Warnings, s.ownerAccounts()...)
	s.Own = file.own
	s.Warnings = append(s.Warnings, s.Own.resolve(all)...)
	s.SecretFiles = s.secretFiles(all)
	if failure == nil { // a file that was read in part hides some of the names
		s.Warnings = append(s.Warnings, s.unknownVariables(variables)...)
	}
	return s, cmp.Or(failure, s.check(), s.checkAccounts(), s.checkOwn())
}

// gather reads the files. Each may say where the data folder is, and so where the next is.
func gather(path string, env source, m machine, mayBeNew bool) (all sources, file yamlFile, err error) {
	dataDir := func(known ...source) string {
		return m.path(append(sources(known), source{variable("data_dir"): {text: m.dataDir}}).first(variable("data_dir")))
	}
	working, workingErr := readDotenv(".env")
	named := path != ""
	if named {
		path = m.path(entry{text: path})
	} else {
		path = filepath.Join(dataDir(env, working), "nod.yaml")
	}
	file, fileErr := readYAML(path)
	if (!named || mayBeNew) && errors.Is(fileErr, fs.ErrNotExist) {
		fileErr = nil
	}
	data, dataErr := readDotenv(filepath.Join(dataDir(env, working, file.entries), ".env"))
	return sources{env, working, data, file.entries}, file, cmp.Or(workingErr, fileErr, dataErr)
}

// check holds the rules that no single value can break.
func (s Settings) check() error {
	needs := func(given, missing string) error {
		return locales.Fail(nil, "settings.slack_pair", "Given", given, "Key", missing, "Variable", variable(missing))
	}
	overHTTP := func(given, missing string) error {
		return locales.Fail(nil, "settings.slack_http", "Given", given, "Key", missing, "Variable", variable(missing))
	}
	switch {
	case s.DataDir == "":
		return locales.Fail(nil, "settings.no_home")
	case s.Slack.Listen != "" && s.Slack.BotToken == "":
		return overHTTP("slack.listen", "slack.bot_token")
	case s.Slack.Listen != "" && s.Slack.SigningSecret == "":
		return overHTTP("slack.listen", "slack.signing_secret")
	case s.Slack.SigningSecret != "" && s.Slack.Listen == "" && s.Slack.AppToken == "":
		return overHTTP("slack.signing_secret", "slack.listen")
	case s.Slack.BotToken != "" && s.Slack.AppToken == "" && s.Slack.Listen == "":
		return needs("slack.bot_token", "slack.app_token")
	case s.Slack.AppToken != "" && s.Slack.BotToken == "":
		return needs("slack.app_token", "slack.bot_token")
	}
	return nil
}

// Defaults returns the settings that hold where nothing is set, without those that come from the machine.
func Defaults() (Settings, error) {
	var s Settings
	var failure error
	for _, f := range fields(&s) {
		if preset := f.tag.Get("default"); preset != "" {
			failure = cmp.Or(failure, f.set(entry{text: preset}, machine{}))
		}
	}
	return s, failure
}
