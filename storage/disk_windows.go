package storage

import "golang.org/x/sys/windows"

func diskSpace(folder string) (free, total int64, err error) {
	name, err := windows.UTF16PtrFromString(folder)
	if err != nil {
		return 0, 0, err
	}
	var freeBytes, totalBytes uint64
	err = windows.GetDiskFreeSpaceEx(name, &freeBytes, &totalBytes, nil)
	return int64(freeBytes), int64(totalBytes), err
}
