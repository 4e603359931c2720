//go:build unix

package widget

import "syscall"

func windowless() *syscall.SysProcAttr { return nil }
