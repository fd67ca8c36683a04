//go:build !linux

package sandbox

import "os"

func self() (string, error) { return os.Executable() }

// confine asks nothing of the kernel here. The language reaches no file or socket, and the child watches its memory.
func confine() error { return nil }
