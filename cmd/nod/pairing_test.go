//go:build unix

package main_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheFirstStartPrintsWhatMakesItsSenderTheOwner(t *testing.T) {
	for name, c := range map[string]struct{ printed, before string }{
		"telegram": {`(?m)^  https://t\.me/\w+\?start=(\w+)$`, "/start "},
		"slack":    {`direct message.*\n\n  (\w+)\n`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			on, data := surfaces[name](h), t.TempDir()
			delete(h.env, "NOD_"+strings.ToUpper(name)+"_ALLOW")
			h.env["NOD_DATA_DIR"], h.env["NOD_LOG_LEVEL"] = data, "debug"
			chat := h.open(on)
			first, printed := chat.process, regexp.MustCompile(c.printed)
			eventually(t, "the code", func() bool { return printed.MatchString(first.stderr.String()) })
			code := printed.FindStringSubmatch(first.stderr.String())[1]

			assert.Contains(t, chat.ask(c.before+code).text, "I'm Nod")
			chat.restart(syscall.SIGTERM)

			require.NoError(t, on.say("/people"))
			eventually(t, "the list", func() bool {
				posts := on.posts()
				return strings.Contains(posts[len(posts)-1].text, "· you")
			})
			assert.NotContains(t, chat.process.signal(syscall.SIGTERM).stderr, "no owner yet")
			assert.Equal(t, 1, strings.Count(first.stderr.String(), code), "no log has it")
			stored, err := os.ReadFile(filepath.Join(data, "nod.db"))
			require.NoError(t, err)
			assert.False(t, strings.Contains(string(stored), code))
		})
	}
}
