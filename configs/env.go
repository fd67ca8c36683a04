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
	// godotenv would expand the $ in a password, and so drop a part of it.
	const dollar = "\x00"
	env := source{}
	for i, line := range strings.Split(strings.ReplaceAll(text, "$", dollar), "\n") {
		pairs, err := godotenv.Unmarshal(line + "\n")
		if err != nil && strings.Contains(line, "NOD_") {
			return env, locales.Fail(nil, "settings.bad_dotenv", "Where", place(path, i+1))
		}
		for name, value := range pairs {
			env[name] = entry{text: strings.ReplaceAll(value, dollar, "$"), where: place(path, i+1), dir: filepath.Dir(path)}
		}
	}
	return env, nil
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
