//go:build linux || darwin || freebsd

package disk

import "syscall"

func free(folder string) (uint64, error) {
	var stat syscall.Statfs_t
	err := syscall.Statfs(folder, &stat)
	return uint64(stat.Bavail) * uint64(stat.Bsize), err //nolint:unconvert // the types differ between systems
}
