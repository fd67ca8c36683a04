package store

import (
	"errors"
	"runtime"
	"slices"
	"strings"
	"syscall"
)

// IsFull reports a write that found no room: a full disk, a quota, or a limit on a file's size.
func IsFull(err error) bool {
	codes := []syscall.Errno{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG}
	if runtime.GOOS == "windows" {
		const handleDiskFull, diskFull = 39, 112
		codes = []syscall.Errno{handleDiskFull, diskFull}
	}
	// bbolt passes some of them on as text alone.
	return err != nil && (errors.Is(err, ErrFull) || slices.ContainsFunc(codes, func(code syscall.Errno) bool {
		return errors.Is(err, code) || strings.HasSuffix(err.Error(), ": "+code.Error())
	}))
}
