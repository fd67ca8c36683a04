package testserver

import (
	"bufio"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strings"
	"testing"
	"text/template"
	"time"

	"github.com/stretchr/testify/require"
)

// IMAP is a running Dovecot with one empty mailbox.
type IMAP struct {
	// URL is imap://127.0.0.1:port, and Addr its host and port.
	URL, Addr      string
	User, Password string
	// Sent, Drafts, Trash and Archive name the special-use folders.
	Sent, Drafts, Trash, Archive string
	// Maildir is the inbox. A file with mode 0644 in its "new" folder is an unread
	// message; one in "cur" whose name ends in ":2,S" has been read.
	Maildir string
}

var dovecotConfig = template.Must(template.New("").Parse(`
base_dir = {{.Dir}}/run
state_dir = {{.Dir}}/state
log_path = /dev/stderr
protocols = imap
listen = 127.0.0.1
ssl = no
disable_plaintext_auth = no
auth_mechanisms = plain login
auth_failure_delay = 0
default_login_user = {{.User}}
default_internal_user = {{.User}}
default_internal_group = {{.Group}}
first_valid_uid = 1
mail_location = maildir:{{.Dir}}/home/mail
mail_fsync = never
mail_max_userip_connections = 100
passdb {
  driver = passwd-file
  args = {{.Dir}}/users
}
userdb {
  driver = static
  args = uid={{.User}} gid={{.Group}} home={{.Dir}}/home
}
service anvil {
  chroot =
  unix_listener anvil-auth-penalty {
    mode = 0
  }
}
service imap-login {
  chroot =
  service_count = 0
  inet_listener imap {
    port = {{.Port}}
  }
  inet_listener imaps {
    port = 0
  }
}
namespace inbox {
  inbox = yes
{{- range .Folders}}
  mailbox {{.}} {
    special_use = \{{.}}
    auto = subscribe
  }
{{- end}}
}
`))

// Dovecot starts an IMAP server.
func Dovecot(t testing.TB) IMAP {
	t.Helper()
	path, dir := program(t, "dovecot"), folder(t)
	version, err := exec.Command(path, "--version").Output()
	require.NoError(t, err)
	if !strings.HasPrefix(string(version), "2.3.") { // the other series have settings of another form
		lacking(t, "Dovecot 2.3")
	}
	box := IMAP{
		User: "me@example.org", Password: "imap-secret", Maildir: filepath.Join(dir, "home", "mail"),
		Sent: "Sent", Drafts: "Drafts", Trash: "Trash", Archive: "Archive",
	}
	for _, part := range []string{"", "..", "cur", "new", "tmp"} {
		require.NoError(t, os.MkdirAll(filepath.Join(box.Maildir, part), 0o777))
		require.NoError(t, os.Chmod(filepath.Join(box.Maildir, part), 0o777))
	}
	require.NoError(t, os.WriteFile(filepath.Join(dir, "users"), fmt.Appendf(nil, "%s:{PLAIN}%s\n", box.User, box.Password), 0o644))
	require.NoError(t, os.Chmod(filepath.Join(dir, "users"), 0o644))
	name, group := unprivileged(t)
	box.Addr = serve(t, dir, func(port string) *exec.Cmd {
		var config strings.Builder
		require.NoError(t, dovecotConfig.Execute(&config, map[string]any{
			"Dir": dir, "Port": port, "User": name, "Group": group, "Folders": []string{box.Sent, box.Drafts, box.Trash, box.Archive},
		}))
		file := filepath.Join(dir, "dovecot.conf")
		require.NoError(t, os.WriteFile(file, []byte(config.String()), 0o644))
		return exec.Command(path, "-F", "-c", file)
	}, greets)
	box.URL = "imap://" + box.Addr
	return box
}

// unprivileged names the user and group that serve mail, since Dovecot refuses to as root.
func unprivileged(t testing.TB) (name, group string) {
	t.Helper()
	who, err := user.Current()
	if os.Geteuid() == 0 {
		who, err = user.Lookup("nobody")
	}
	require.NoError(t, err)
	theirs, err := user.LookupGroupId(who.Gid)
	require.NoError(t, err)
	return who.Username, theirs.Name
}

func greets(address string) bool {
	conn, err := net.Dial("tcp", address)
	if err != nil {
		return false
	}
	defer func() { _ = conn.Close() }()
	_ = conn.SetDeadline(time.Now().Add(5 * time.Second))
	line, _ := bufio.NewReader(conn).ReadString('\n')
	return strings.HasPrefix(line, "* OK [CAPABILITY")
}
