package disk

import "golang.org/x/sys/windows"

func free(folder string) (available uint64, err error) {
	name, err := windows.UTF16PtrFromString(folder)
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(name, &available, nil, nil)
	}
	return available, err
}
