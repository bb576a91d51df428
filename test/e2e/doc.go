// Package e2e tests the real binary under what a live game meets: crashes,
// failing disks, rival replicas, restores and upgrades. It has only tests.
// docs/promises.md says which promise each one carries.
package e2e
