// Package e2e tests the real binary under what a live game meets: crashes,
// failing disks, rival replicas, restores and upgrades. It has only tests.
// CONTRIBUTING.md says which promises they carry.
package e2e
