package widget

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// windowless keeps a tool from opening the console that the game itself lacks.
func windowless() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
}
