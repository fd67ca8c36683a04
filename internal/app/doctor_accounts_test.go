package app

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/testserver"
)

func TestDoctorTriesEveryServerOfEveryAccount(t *testing.T) {
	r, box, dav := newRig(t), testserver.Dovecot(t), testserver.Radicale(t)
	r.smtp.RequireLogin(box.User, box.Password)
	r.Mail = configs.Mail{Address: box.User, Password: box.Password, IMAP: box.URL, SMTP: r.smtp.URL}
	r.Calendar = configs.Calendar{URL: dav.URL, User: dav.User, Password: dav.Password}
	wrong := configs.Account{Name: "support", Channel: []string{"slack:C1"}, Mail: r.Mail, Calendar: r.Calendar}
	wrong.Mail.Password, wrong.Calendar.Password = "wrong-secret", "wrong-secret"
	r.Accounts = []configs.Account{wrong, {Name: "ops", Person: []string{"slack:U2"}, Mail: configs.Mail{Address: "ops@outlook.com"}}}

	var report strings.Builder
	for _, finding := range Examine(t.Context(), r.Settings) {
		report.WriteString(strings.ReplaceAll(finding.String(), "\n", " ") + "\n")
	}
	for _, want := range []string{
		`✓ Reading mail: me@`, `✓ Sending mail: me@`, `✓ Calendar: 127.0.0.1:\d+\n`,
		`✗ Reading mail \(support\): .*accounts.support.mail.password`,
		`✗ Sending mail \(support\): .*accounts.support.mail.password`,
		`✗ Calendar \(support\): .*accounts.support.calendar.password`,
		`✗ Mail \(ops\): .*OAuth.*nod login ops`, `✓ Calendar \(ops\): built in`,
	} {
		assert.Regexp(t, want, report.String())
	}
	assert.NotContains(t, report.String(), "secret")
}
