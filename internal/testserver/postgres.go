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
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/ids"
)

// PostgresServer trusts every login. Its superuser is "postgres".
type PostgresServer struct {
	// Address is its host and port.
	Address string
	t       testing.TB
	command func(name string, args ...string) *exec.Cmd
	start   func(port string) *exec.Cmd
}

// Database returns the URL of a new, empty one, for the length of a test. It is a schema, which is quicker to make.
func (p *PostgresServer) Database(t testing.TB) string {
	t.Helper()
	url, name := "postgres://postgres@"+p.Address+"/postgres?sslmode=disable", "s"+ids.Random()
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	_, err = conn.Exec(t.Context(), "create schema "+name)
	require.NoError(t, err)
	return url + "&search_path=" + name
}

// Restart stops the server as a crash would, and starts it again after a pause.
func (p *PostgresServer) Restart(pause time.Duration) {
	said, err := p.command("pg_ctl", "-D", "data", "-m", "immediate", "stop").CombinedOutput()
	require.NoError(p.t, err, string(said))
	time.Sleep(pause)
	_, port, _ := net.SplitHostPort(p.Address)
	require.True(p.t, await(start(p.t, p.start(port)), func() bool { return p.ready(p.Address) }), "Postgres starts again")
}

func (p *PostgresServer) ready(address string) bool {
	host, port, _ := net.SplitHostPort(address)
	return p.command("pg_isready", "-h", host, "-p", port, "-U", "postgres").Run() == nil
}

// Postgres starts a server. It leaves syncing to the system, unless NOD_TEST_FSYNC is set.
func Postgres(t testing.TB) *PostgresServer {
	t.Helper()
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/postgres") // Debian keeps it off the path
	if path, err := exec.LookPath("postgres"); err == nil {
		found = append(found, path)
	}
	if len(found) == 0 {
		lacking(t, "postgres")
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
	p := &PostgresServer{t: t, command: command, start: func(port string) *exec.Cmd {
		return command("postgres", "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", dir, "-N", "300",
			"-c", "fsync="+strconv.FormatBool(os.Getenv("NOD_TEST_FSYNC") != ""))
	}}
	p.Address = serve(t, dir, p.start, p.ready)
	return p
}
