package configs

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/joho/godotenv"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/nod/nod/locales"
)

const maxFileSize = 1 << 20

func readEnviron(environ []string) source {
	env := source{}
	for _, pair := range environ {
		name, text, _ := strings.Cut(pair, "=")
		env[name] = entry{text: text, where: name}
	}
	return env
}

// readDotenv goes line by line: the file may also serve another program, whose lines
// must not stop Nod, and godotenv's errors quote the secrets that follow.
func readDotenv(path string) (source, error) {
	if file, err := os.Stat(path); err != nil || file.IsDir() { // Python's environments go by this name too
		return nil, nil
	}
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	env := source{}
	for i, line := range strings.Split(text, "\n") {
		pairs, err := readLine(line)
		if err != nil && strings.Contains(line, "NOD_") {
			return env, locales.Fail(nil, "settings.bad_dotenv", "Where", place(path, i+1))
		}
		for name, value := range pairs {
			env[name] = entry{text: value, where: place(path, i+1), dir: filepath.Dir(path)}
		}
	}
	return env, nil
}

// readLine hides from godotenv what it would drop from a password: what follows a $, and
// in double quotes an escaped backslash or quote at the end.
func readLine(line string) (map[string]string, error) {
	hidden := []string{"$", "\x00"}
	if _, value, _ := strings.Cut(line, "="); strings.HasPrefix(strings.TrimSpace(value), `"`) {
		hidden = append(hidden, `\\`, "\x01", `\"`, "\x02")
	}
	pairs, err := godotenv.Unmarshal(strings.NewReplacer(hidden...).Replace(line) + "\n")
	for name, value := range pairs {
		pairs[name] = strings.NewReplacer("\x00", "$", "\x01", `\`, "\x02", `"`).Replace(value)
	}
	return pairs, err
}

// setVariable gives a variable one line in the text of a .env file, or none for an empty value.
func setVariable(text, name, value string) string {
	var line string
	if value != "" {
		line = name + "=" + quoted(value) + "\n"
	}
	var edited strings.Builder
	for old := range strings.Lines(ended(text)) {
		pairs, _ := readLine(old)
		if _, sets := pairs[name]; sets {
			old, line = line, ""
		}
		edited.WriteString(old)
	}
	return edited.String() + line
}

// quoted uses the plainest form that keeps a value whole, since Docker and shells read these files too.
func quoted(value string) string {
	special := func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && !strings.ContainsRune("0123456789_-.:/@+=,%", r)
	}
	switch {
	case !strings.ContainsFunc(value, special):
		return value
	case !strings.ContainsAny(value, `'\`):
		return "'" + value + "'"
	}
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(value) + `"`
}

func place(path string, line int) string { return fmt.Sprintf("%s:%d", path, line) }

func readText(path string) (string, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", locales.Fail(err, "settings.no_file", "Path", path)
	}
	if err != nil {
		return "", locales.Fail(err, "settings.unreadable", "Path", path)
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder())), maxFileSize+1))
	if err != nil || len(data) > maxFileSize {
		return "", locales.Fail(err, "settings.unreadable", "Path", path)
	}
	return string(data), nil
}
