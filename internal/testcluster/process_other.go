//go:build !linux

package testcluster

import "syscall"

// endWithParent leaves the server in our process group, where at least an interrupt reaches it.
func endWithParent() *syscall.SysProcAttr { return nil }
