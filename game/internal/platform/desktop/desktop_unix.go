//go:build unix

package desktop

import (
	"errors"
	"os"
	"syscall"
)

// Lock marks a file as being written, until it is closed or its program dies.
// On a file system without locks, it merely never shows as [Locked].
func Lock(file *os.File) {
	for errors.Is(syscall.Flock(int(file.Fd()), syscall.LOCK_EX), syscall.EINTR) {
	}
}

// Locked reports whether a running program has called [Lock] on the file.
func Locked(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return errors.Is(syscall.Flock(int(file.Fd()), syscall.LOCK_SH|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}

// JoinTerminal has work only on Windows.
func JoinTerminal(func() bool) {}

// Alert has work only on Windows. Other systems give every program a standard error.
func Alert(string) {}
