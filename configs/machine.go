package configs

import (
	"cmp"
	"os/user"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/nod/nod/locales"
)

// machine holds the user's folders. They are empty for an account with no home.
type machine struct{ home, dataDir, cacheDir string }

func newMachine(env source) machine {
	home := cmp.Or(env["HOME"].text, env["USERPROFILE"].text)
	if home == "" { // as under a service manager
		if account, err := user.Current(); err == nil {
			home = account.HomeDir
		}
	}
	data, cache := ".local/share", ".cache"
	switch runtime.GOOS {
	case "darwin":
		data, cache = "Library/Application Support", "Library/Caches"
	case "windows":
		data, cache = "AppData/Roaming", "AppData/Local"
	}
	folder := func(override, usual string) string {
		switch {
		case filepath.IsAbs(override):
			return filepath.Join(override, "nod")
		case home == "":
			return ""
		}
		return filepath.Join(home, usual, "nod")
	}
	return machine{home, folder(env["XDG_DATA_HOME"].text, data), folder(env["XDG_CACHE_HOME"].text, cache)}
}

// defaults are those that depend on the machine, or on other programs' variables.
func (m machine) defaults(given sources) source {
	tag := cmp.Or(given.first("LC_ALL").text, given.first("LC_MESSAGES").text, given.first("LANG").text)
	language, _ := locales.Parse(tag)
	return source{
		variable("data_dir"):  {text: m.dataDir},
		variable("cache_dir"): {text: m.cacheDir},
		variable("timezone"):  {text: machineZone(given.first("TZ").text, "/etc")},
		variable("language"):  {text: string(language)},
		variable("model.url"): given.first("OLLAMA_HOST"),
	}
}

// path makes an entry absolute, with ~ or $HOME for the home folder.
func (m machine) path(e entry) string {
	path := strings.TrimSpace(e.text)
	switch first, rest, _ := strings.Cut(filepath.ToSlash(path), "/"); {
	case first == "~", first == "$HOME", first == "${HOME}":
		path = filepath.Join(m.home, rest)
	case !filepath.IsAbs(path):
		path = filepath.Join(e.dir, path)
	}
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

// paths reads a list of paths, which may hold spaces.
func (m machine) paths(e entry) []string {
	var all []string
	for _, text := range e.list(",") {
		all = append(all, m.path(entry{text: text, dir: e.dir}))
	}
	return all
}
