package logs

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nod/nod/configs"
)

func TestNoSecretReachesTheLogInEitherFormat(t *testing.T) {
	const secret = `hunter"2\x`
	for format, start := range map[string]string{"text": "time=", "json": `{"time":`} {
		var out strings.Builder
		log := New(&out, configs.Settings{LogFormat: format, Mail: configs.Mail{Password: secret}})
		log.With("early", secret).Warn("said "+secret, "error", errors.New("at imap://me:hunter3@host"), "list", []string{secret}, "count", 7)
		assert.True(t, strings.HasPrefix(out.String(), start))
		assert.NotContains(t, out.String(), "hunter")
		assert.Equal(t, 4, strings.Count(out.String(), "***"))
		assert.Regexp(t, `count(=|":)7`, out.String())
	}
}
