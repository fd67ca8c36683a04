package configs

import (
	"cmp"
	"log/slog"
	"net"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nod/nod/locales"
)

var (
	listItem    = regexp.MustCompile(`[^\s\p{Z},;，；、\[\]"']+|\[[0-9a-fA-F]*:[0-9a-fA-F:.]+\](?::\d+)?`)
	hostItem    = regexp.MustCompile(`(?:\w+://[^\s/@]*@)?[^\s,，、](?:[^,，、]*[^\s,，、])?`)
	credentials = regexp.MustCompile(`(?s)^(\w+://)?.*:.*@`)
)

// set stores an entry in the field, or leaves it alone and says what is wrong.
func (f field) set(e entry, m machine) error {
	value, kind, ok := f.read(e, m)
	if ok {
		f.value.Set(reflect.ValueOf(value).Convert(f.value.Type()))
		return nil
	}
	shown := credentials.ReplaceAllString(strings.TrimSpace(e.text), "${1}***@")
	if part, named := value.(wrongPart); named {
		shown = string(part)
	}
	if f.secret() {
		shown = "***"
	}
	choices := strings.Fields(f.tag.Get("oneof"))
	for _, scheme := range strings.Fields(f.tag.Get("schemes")) {
		choices = append(choices, scheme+"://")
	}
	return locales.Fail(nil, "settings.bad."+kind,
		"Key", f.key, "Value", shown, "Where", e.where, "Choices", strings.Join(choices, ", "))
}

// wrongPart is what a reader returns, with its refusal, to name one item of a list.
type wrongPart string

// read converts an entry by the field's tags, or else by its type. kind names the
// text that explains a refusal.
func (f field) read(e entry, m machine) (value any, kind string, ok bool) {
	text := strings.TrimSpace(e.text)
	if choices := strings.Fields(f.tag.Get("oneof")); len(choices) > 0 {
		if text = strings.ToLower(text); !slices.Contains(choices, text) {
			return nil, "choice", false
		}
	}
	if schemes := strings.Fields(f.tag.Get("schemes")); len(schemes) > 0 {
		value, ok = readURL(text, schemes...)
		return value, "url", ok
	}
	switch kind = f.tag.Get("as"); kind {
	case "verbatim":
		value, ok = strings.TrimRight(e.text, "\r\n"), true
	case "path":
		value, ok = m.path(e), true
	case "paths":
		value, ok = m.paths(e), true
	case "calendar":
		value, ok = readCalendar(e, m)
	case "database":
		value, ok = readDatabase(e, m)
	case "ids":
		value, ok = readIDs(text), true
	case "zone":
		value, ok = readZone(text)
	case "language":
		value, ok = locales.Parse(text)
	case "ollama":
		value, ok = readOllamaHosts(e)
	case "listen":
		value, ok = readListen(text)
	case "phrases":
		value, ok = readPhrases(e), true
	case "patterns":
		value, ok = readPatterns(e)
	case "percent":
		number, err := strconv.Atoi(strings.TrimRight(text, " %％"))
		value, ok = number, err == nil && number >= 0 && number <= 100
	case "unlimited":
		value, ok = readUnlimited(text)
	default:
		return readAs(f.value.Interface(), text)
	}
	return value, kind, ok
}

func readAs(like any, text string) (value any, kind string, ok bool) {
	switch like.(type) {
	case []string:
		return listItem.FindAllString(text, -1), "", true
	case bool:
		on, known := map[string]bool{
			"true": true, "yes": true, "on": true, "1": true,
			"false": false, "no": false, "off": false, "0": false,
		}[strings.ToLower(text)]
		return on, "switch", known
	case int:
		number, err := strconv.Atoi(text)
		return number, "number", err == nil && number > 0
	case time.Duration:
		length, ok := readDuration(text)
		return length, "duration", ok
	case slog.Level:
		var level slog.Level
		err := level.UnmarshalText([]byte(text))
		return level, "choice", err == nil
	}
	return text, "", true
}

// readDuration takes Go's lengths of time, with whole days before them: "90d", "1d 12h", "30 days".
func readDuration(text string) (time.Duration, bool) {
	text = strings.NewReplacer(" ", "", "days", "d", "day", "d", "天", "d").Replace(strings.ToLower(text))
	if days, rest, found := strings.Cut(text, "d"); found {
		count, err := strconv.ParseUint(days, 10, 32)
		if err != nil {
			return 0, false
		}
		text = strconv.FormatUint(count*24, 10) + "h" + rest
	}
	length, err := time.ParseDuration(text)
	return length, err == nil && length > 0
}

func readUnlimited(text string) (time.Duration, bool) {
	if slices.Contains([]string{"-1", "forever", "for ever", "永久"}, strings.ToLower(text)) {
		return -time.Second, true
	}
	return readDuration(text)
}

// readListen gives "off" or a host and port. Other machines are let in only by naming a host.
func readListen(text string) (string, bool) {
	text = strings.ToLower(strings.ReplaceAll(text, "：", ":"))
	if slices.Contains([]string{"off", "false", "no", "none"}, text) {
		return "off", true
	}
	text = strings.TrimSuffix(strings.TrimPrefix(text, "http://"), "/")
	if !strings.Contains(text, ":") {
		text = ":" + text
	}
	host, port, err := net.SplitHostPort(text)
	if err != nil || strings.ContainsAny(host, " /@") {
		return "", false
	}
	_, err = strconv.ParseUint(port, 10, 16)
	return net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port), err == nil
}

func readPhrases(e entry) []string {
	phrases := e.list(",，、\n")
	for i, phrase := range phrases {
		phrases[i] = strings.TrimSpace(phrase)
	}
	return phrases
}

func readPatterns(e entry) (any, bool) {
	patterns := e.list("\r\n")
	for _, pattern := range patterns {
		if _, err := regexp.Compile(pattern); err != nil {
			return wrongPart(pattern), false
		}
	}
	return patterns, true
}

func readURL(text string, schemes ...string) (string, bool) {
	address, err := url.Parse(text)
	if err != nil || !slices.Contains(schemes, address.Scheme) {
		return "", false
	}
	if strings.HasPrefix(text, "postgres") { // its host may be a socket, or a list
		return text, address.Opaque == ""
	}
	if address.Hostname() == "" {
		return "", false
	}
	_, err = strconv.ParseUint(cmp.Or(address.Port(), "0"), 10, 16)
	return address.String(), err == nil
}

// readCalendar takes a web address, also in the webcal form that feeds are shared in, or the path of an .ics file.
func readCalendar(e entry, m machine) (string, bool) {
	scheme, rest, isURL := strings.Cut(strings.TrimSpace(e.text), "://")
	switch scheme = strings.ToLower(scheme); {
	case !isURL:
		return m.path(e), strings.HasSuffix(scheme, ".ics")
	case scheme == "file":
		path, err := url.PathUnescape(rest)
		return path, err == nil && strings.HasPrefix(path, "/")
	case scheme == "webcal" || scheme == "webcals":
		scheme = "https"
	}
	return readURL(scheme+"://"+rest, "https", "http")
}

// readOllamaHosts takes a list. A comma in a password does not end an address.
func readOllamaHosts(e entry) (string, bool) {
	written := e.items
	if written == nil {
		written = hostItem.FindAllString(e.text, -1)
	}
	var hosts []string
	for _, text := range written {
		host, ok := readOllamaHost(text)
		if !ok {
			return "", false
		}
		if !slices.Contains(hosts, host) {
			hosts = append(hosts, host)
		}
	}
	return strings.Join(hosts, ", "), len(hosts) > 0
}

// readOllamaHost takes the forms of OLLAMA_HOST: with no scheme the port is 11434, and
// an address that the server listens on, such as 0.0.0.0, stands for this machine.
func readOllamaHost(text string) (string, bool) {
	text = strings.TrimSpace(strings.Trim(text, `"'`))
	if text == "ollama.com" {
		return "https://ollama.com", true
	}
	scheme, rest, explicit := strings.Cut(text, "://")
	if !explicit {
		scheme, rest = "http", text
	}
	if host, path, _ := strings.Cut(rest, "/"); strings.Contains(host, ":") && net.ParseIP(host) != nil {
		rest = "[" + host + "]/" + path
	}
	address, err := url.Parse(scheme + "://" + rest)
	if err != nil {
		return "", false
	}
	host, port := address.Hostname(), address.Port()
	switch host {
	case "", "0.0.0.0":
		host = "127.0.0.1"
	case "::":
		host = "::1"
	}
	if !explicit {
		port = cmp.Or(port, "11434")
	}
	address.Host = strings.TrimSuffix(net.JoinHostPort(host, port), ":")
	// People paste the address of Ollama's OpenAI-style API.
	address.Path = strings.TrimSuffix(strings.TrimRight(address.Path, "/"), "/v1")
	return readURL(address.String(), "http", "https")
}
