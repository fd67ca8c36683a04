package remote

import (
	"errors"
	"io/fs"
	"net"
	"os"
	"path/filepath"
)

// maxPath is the longest socket address that every system takes.
const maxPath = 103

// listen makes a socket, and a folder for it, that only the owner can open.
// The caller holds the store, so a socket that is there already is a dead process's.
func listen(path string) (listener *net.UnixListener, err error) {
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	if err := os.Chmod(folder, 0o700); err != nil {
		return nil, err
	}
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	err = shortly(path, func(address string) (err error) {
		listener, err = net.ListenUnix("unix", &net.UnixAddr{Net: "unix", Name: address})
		return err
	})
	if err != nil {
		return nil, err
	}
	listener.SetUnlinkOnClose(false)
	if err := os.Chmod(path, 0o600); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return listener, nil
}

func dial(path string) (conn net.Conn, err error) {
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return nil, err
	}
	err = shortly(path, func(address string) (err error) {
		conn, err = net.Dial("unix", address)
		return err
	})
	return conn, err
}

// shortly gives use an address for a path. One that is too long is reached through a passing link to its folder.
func shortly(path string, use func(address string) error) error {
	if len(path) <= maxPath {
		return use(path)
	}
	folder, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return err
	}
	private, err := os.MkdirTemp("", "nod")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(private) }()
	if err := os.Symlink(folder, filepath.Join(private, "d")); err != nil {
		return err
	}
	return use(filepath.Join(private, "d", filepath.Base(path)))
}
