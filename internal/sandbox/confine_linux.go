package sandbox

import (
	"errors"
	"fmt"
	"os"
	"syscall"
)

// self names the running program, even after an upgrade has replaced its file.
func self() (string, error) { return "/proc/self/exe", nil }

// confine has the kernel refuse new files and sockets, and memory that is taken too fast for the child to notice.
func confine() error {
	pages, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return err
	}
	var other, data uint64
	if _, err := fmt.Sscan(string(pages), &other, &other, &other, &other, &other, &data); err != nil {
		return err
	}
	room := data*uint64(os.Getpagesize()) + (MaxMemoryMB+256)<<20
	return errors.Join(lower(syscall.RLIMIT_DATA, room), lower(syscall.RLIMIT_NOFILE, 0), lower(syscall.RLIMIT_CORE, 0))
}

func lower(resource int, to uint64) error {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(resource, &limit); err != nil {
		return err
	}
	return syscall.Setrlimit(resource, &syscall.Rlimit{Cur: min(to, limit.Cur), Max: min(to, limit.Max)})
}
