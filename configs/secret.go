package configs

import (
	"maps"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Secrets lists what must stay out of logs: secret settings, passwords inside URLs,
// and the addresses of calendar feeds, which let anybody read them.
func (s Settings) Secrets() []string {
	secrets := s.Own.Secrets()
	for _, f := range fields(&s) {
		secrets = append(secrets, f.secrets()...)
	}
	return secrets
}

func (f field) secrets() (secrets []string) {
	text, _ := f.value.Interface().(string)
	if f.secret() {
		secrets = append(secrets, text)
	}
	for part := range strings.SplitSeq(text, ", ") {
		address, err := url.Parse(part)
		if err != nil {
			continue
		}
		password, _ := address.User.Password()
		secrets = append(secrets, password, address.Query().Get("password"))
		if f.tag.Get("as") == "calendar" && address.Host != "" && (address.RawQuery != "" || path.Ext(address.Path) == ".ics") {
			secrets = append(secrets, text)
		}
	}
	return slices.DeleteFunc(secrets, func(secret string) bool { return secret == "" })
}

func (s Settings) secretFiles(all sources) (files []string) {
	names := slices.Collect(maps.Keys(s.Own.Variables))
	for _, f := range fields(&s) {
		if len(f.secrets()) > 0 {
			names = append(names, variable(f.key))
		}
	}
	for _, name := range names {
		for _, from := range all {
			if e := from[name]; e.text != "" && e.dir != "" {
				if file, err := filepath.Abs(e.where[:strings.LastIndex(e.where, ":")]); err == nil {
					files = append(files, file)
				}
			}
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}
