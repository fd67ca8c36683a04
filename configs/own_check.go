package configs

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/nod/nod/locales"
)

var (
	// origin matches the start of an address, in which no argument may stand.
	origin      = regexp.MustCompile(`^(?i:https?://(?:[^\s/?#{}$]|\$\{\w+\})+|\$\{\w+\})(?:[/?]\S*)?$`)
	exampleMark = regexp.MustCompile(`\[[^\]]+\]\((\w+)\)| \| (\w+)=`)
	hostAndPort = regexp.MustCompile(`^(?:[\w.-]+|\[[0-9a-fA-F:.]+\])(?::\d{1,5})?$`)
)

func refusal(cause, where, key, value string) error {
	return locales.Fail(nil, "own.settings."+cause, "Where", where, "Key", key, "Value", value)
}

func (s Settings) checkOwn() error {
	failure := checkAllow("requests.allow", "requests", s.Requests.Allow)
	for _, host := range s.Requests.Hosts {
		if !hostAndPort.MatchString(host) {
			failure = cmp.Or(failure, refusal("bad_host", "requests.hosts", "", credentials.ReplaceAllString(host, "${1}***@")))
		}
	}
	for _, t := range s.Own.HTTP {
		failure = cmp.Or(failure, t.check("tools."+t.Name))
	}
	for _, server := range s.Own.MCP {
		failure = cmp.Or(failure, server.check("mcp."+server.Name))
	}
	for _, use := range s.Own.Functions {
		failure = cmp.Or(failure, checkAllow(use.Where, "functions."+use.Name, use.Allow))
	}
	return failure
}

func checkAllow(where, key string, ids []string) error {
	for _, id := range ids {
		if !strings.EqualFold(id, Everyone) && !personID.MatchString(id) && !channelID.MatchString(id) {
			return refusal("bad_id", where, key, id)
		}
	}
	return nil
}

func checkHeaders(where, key string, headers map[string]string) error {
	for name, value := range headers {
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return refusal("bad_header", where, key, name)
		}
	}
	return nil
}

func (t HTTPTool) check(key string) error {
	switch {
	case t.Description == "":
		return refusal("needs", t.Where, key, "description")
	case t.URL == "":
		return refusal("needs", t.Where, key, "url")
	case !origin.MatchString(Slot.ReplaceAllString(t.URL, "${1}{x}")):
		return refusal("bad_url", t.Where, key, "")
	case t.Body != nil && t.Method == "get":
		return refusal("get_body", t.Where, key, "")
	}
	used := slots(t.Texts(), "")
	named := slices.Clone(used)
	for name := range t.Defaults {
		named = append(named, name)
	}
	for _, m := range exampleMark.FindAllStringSubmatch(strings.Join(t.Examples, "\n"), -1) {
		named = append(named, m[1]+m[2])
	}
	for _, name := range named {
		if !slices.ContainsFunc(t.Arguments, func(a Argument) bool { return a.Name == name }) {
			return refusal("no_argument", t.Where, key, name)
		}
	}
	path, _, _ := strings.Cut(t.URL, "?")
	for _, a := range t.Arguments {
		if !slices.Contains(used, a.Name) {
			return refusal("unused", a.Where, key, a.Name)
		}
		if a.Optional && t.Defaults[a.Name] == "" && slices.Contains(slots([]string{path}, ""), a.Name) {
			return refusal("optional_path", a.Where, key, a.Name)
		}
	}
	return cmp.Or(checkHeaders(t.Where, key, t.Headers), checkAllow(t.Where, key, t.Allow))
}

func (s MCPServer) check(key string) error {
	switch {
	case (s.Command == "") == (s.URL == ""), s.URL == "" && len(s.Headers) > 0, s.Command == "" && len(s.Args)+len(s.Env)+len(s.PassEnv) > 0:
		return refusal("transport", s.Where, key, "")
	case s.URL != "" && !origin.MatchString(s.URL):
		return refusal("bad_url", s.Where, key, "")
	}
	failure := cmp.Or(checkHeaders(s.Where, key, s.Headers), checkAllow(s.Where, key, s.Allow))
	for _, use := range s.Tools {
		failure = cmp.Or(failure, checkAllow(use.Where, key+".tools."+use.Name, use.Allow))
	}
	return failure
}
