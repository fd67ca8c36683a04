// Package disk tells how much room a file system has.
package disk

// Free returns the bytes that this user may still write where a folder is.
func Free(folder string) (uint64, error) { return free(folder) }
