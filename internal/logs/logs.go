// Package logs writes the process's log, as text or JSON, with the secrets removed.
package logs

import (
	"fmt"
	"io"
	"log/slog"
	"strings"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/filter"
	"github.com/nod/nod/internal/lazy"
)

const mark = "***"

var login = lazy.Compile(`(://[^\s/:@"]*:)[^\s/@"]+@`)

// Redactor returns what removes the settings' secrets from a text, with all that is shaped like one, and any address's password.
func Redactor(s configs.Settings) func(string) string {
	secrets := filter.NewSecrets(s.Secrets())
	return func(text string) string {
		if text = secrets.Replace(text, mark); strings.Contains(text, "://") && strings.Contains(text, "@") {
			text = login.ReplaceAllString(text, "${1}"+mark+"@")
		}
		return text
	}
}

// New returns a logger at the settings' level and in their format. Secrets are removed from each value
// before the handler sees it, since that would escape their quotes and line breaks.
func New(to io.Writer, s configs.Settings) *slog.Logger {
	redact := Redactor(s)
	options := &slog.HandlerOptions{Level: s.LogLevel, ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
		switch value := a.Value.Any().(type) {
		case string:
			a.Value = slog.StringValue(redact(value))
		case []byte:
			a.Value = slog.StringValue(redact(string(value)))
		case slog.Level:
		default:
			if a.Value.Kind() == slog.KindAny {
				a.Value = slog.StringValue(redact(fmt.Sprintf("%+v", value)))
			}
		}
		return a
	}}
	if s.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(to, options))
	}
	return slog.New(slog.NewTextHandler(to, options))
}
