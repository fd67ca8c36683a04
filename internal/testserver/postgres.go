package testserver

import (
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

// Postgres starts a server that trusts every login, and returns its host and port. Its superuser is "postgres".
func Postgres(t testing.TB) string {
	t.Helper()
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/postgres") // Debian keeps it off the path
	if path, err := exec.LookPath("postgres"); err == nil {
		found = append(found, path)
	}
	if len(found) == 0 {
		t.Skip("postgres is not installed: see scripts/test in docs/install.md")
	}
	path, err := filepath.EvalSymlinks(found[len(found)-1])
	require.NoError(t, err)
	dir := folder(t)
	var who *syscall.Credential
	if os.Getuid() == 0 { // the server refuses root
		nobody, err := user.Lookup("nobody")
		require.NoError(t, err)
		uid, _ := strconv.Atoi(nobody.Uid)
		gid, _ := strconv.Atoi(nobody.Gid)
		require.NoError(t, os.Chown(dir, uid, gid))
		who = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
	}
	command := func(name string, args ...string) *exec.Cmd {
		cmd := exec.Command(filepath.Join(filepath.Dir(path), name), args...)
		cmd.Dir, cmd.SysProcAttr = dir, &syscall.SysProcAttr{Credential: who}
		return cmd
	}
	said, err := command("initdb", "-D", "data", "-U", "postgres", "-A", "trust", "--no-sync", "--no-locale").CombinedOutput()
	require.NoError(t, err, string(said))
	return serve(t, dir, func(port string) *exec.Cmd {
		return command("postgres", "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", dir, "-F")
	}, func(address string) bool {
		host, port, _ := net.SplitHostPort(address)
		return command("pg_isready", "-h", host, "-p", port, "-U", "postgres").Run() == nil
	})
}
