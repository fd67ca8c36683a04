// Package testserver runs real mail, calendar and database servers on loopback for the length of a test.
//
// A test is skipped where its server is not installed, unless NOD_TEST_SERVERS is "required".
package testserver

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// program finds a server on PATH or in the sbin folders, which an ordinary user's PATH lacks.
func program(t testing.TB, name string) string {
	t.Helper()
	for _, candidate := range []string{name, "/usr/sbin/" + name, "/usr/local/sbin/" + name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	lacking(t, name)
	return ""
}

func lacking(t testing.TB, name string) {
	t.Helper()
	if os.Getenv("NOD_TEST_SERVERS") == "required" {
		t.Fatalf("%s is not installed, and NOD_TEST_SERVERS requires it", name)
	}
	t.Skipf("%s is not installed: see scripts/test in docs/install.md", name)
}

// folder is like t.TempDir, but short enough for a socket's name and open to a server that gives up root.
func folder(t testing.TB) string {
	t.Helper()
	dir, err := os.MkdirTemp("/tmp", "nod-")
	require.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	require.NoError(t, os.Chmod(dir, 0o755))
	return dir
}

// serve runs a server until the test ends, and returns its address once ready says so.
// It tries again if the server stops at once, since another test may have taken the port.
func serve(t testing.TB, dir string, command func(port string) *exec.Cmd, ready func(address string) bool) string {
	t.Helper()
	log, err := os.OpenFile(filepath.Join(dir, "log"), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	require.NoError(t, err)
	defer func() { _ = log.Close() }()
	for range 3 {
		port := freePort(t)
		cmd := command(port)
		cmd.Stdout, cmd.Stderr = log, log
		if address := "127.0.0.1:" + port; await(start(t, cmd), func() bool { return ready(address) }) {
			return address
		}
	}
	said, _ := os.ReadFile(log.Name())
	t.Fatalf("the server did not start:\n%s", said)
	return ""
}

func freePort(t testing.TB) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer func() { _ = listener.Close() }()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// start runs a command in a process group of its own, which ends with the test.
func start(t testing.TB, cmd *exec.Cmd) <-chan struct{} {
	t.Helper()
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.Setpgid = true
	require.NoError(t, cmd.Start())
	ended := make(chan struct{})
	go func() {
		_ = cmd.Wait()
		close(ended)
	}()
	t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		<-ended
	})
	return ended
}

func await(ended <-chan struct{}, ready func() bool) bool {
	for deadline := time.After(30 * time.Second); !ready(); {
		select {
		case <-ended:
			return false
		case <-deadline:
			return false
		case <-time.After(20 * time.Millisecond):
		}
	}
	return true
}
