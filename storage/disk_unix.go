//go:build linux || darwin || freebsd

package storage

import "golang.org/x/sys/unix"

func diskSpace(folder string) (free, total int64, err error) {
	var disk unix.Statfs_t
	err = unix.Statfs(folder, &disk)
	block := int64(disk.Bsize) //nolint:unconvert // Its type differs between systems.
	return int64(disk.Bavail) * block, int64(disk.Blocks) * block, err
}
