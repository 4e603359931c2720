package desktop

import (
	"errors"
	"os"
	"syscall"

	"golang.org/x/sys/windows"
)

const sharingViolation = syscall.Errno(32)

// Lock has nothing to do: Windows knows who has a file open for writing.
func Lock(*os.File) {}

// Locked opens the file while allowing no writers, which fails if there is one.
func Locked(path string) bool {
	name, err := syscall.UTF16PtrFromString(path)
	if err != nil {
		return false
	}
	const share = syscall.FILE_SHARE_READ | syscall.FILE_SHARE_DELETE
	handle, err := syscall.CreateFile(name, syscall.GENERIC_READ, share, nil, syscall.OPEN_EXISTING, 0, 0)
	if err == nil {
		_ = syscall.CloseHandle(handle) // nothing was written
	}
	return errors.Is(err, sharingViolation)
}

// noStderr says that standard error leads nowhere, as after a double click.
var noStderr bool

// JoinTerminal lets a program that was linked to open no console print in the one
// that started it. Call it before anything is printed. What is redirected stays so.
//
// Joining a console makes Windows forget Go's handler of Ctrl-C, so interrupt is
// called in its place. It returns false to have the program ended at once.
func JoinTerminal(interrupt func() bool) {
	const parent = uintptr(^uint32(0))
	kernel := windows.NewLazySystemDLL("kernel32.dll")
	// This fails if there is no such console, or the program has it already.
	if joined, _, _ := kernel.NewProc("AttachConsole").Call(parent); joined != 0 {
		os.Stdout = toConsole(os.Stdout, windows.STD_OUTPUT_HANDLE)
		os.Stderr = toConsole(os.Stderr, windows.STD_ERROR_HANDLE)
		_, _, _ = kernel.NewProc("SetConsoleCtrlHandler").Call(windows.NewCallback(func(event uintptr) uintptr {
			if (event == windows.CTRL_C_EVENT || event == windows.CTRL_BREAK_EVENT) && interrupt() {
				return 1
			}
			return 0
		}), 1) // without it, Ctrl-C still ends the program
	}
	noStderr = !isOpen(os.Stderr)
}

func isOpen(stream *os.File) bool {
	kind, err := windows.GetFileType(windows.Handle(stream.Fd()))
	return err == nil && kind != windows.FILE_TYPE_UNKNOWN
}

// toConsole returns the console in place of a stream that is not redirected. One that leads
// there already is opened anew: Go took it for a file at the start, and would garble accents.
func toConsole(stream *os.File, standard uint32) *os.File {
	if isOpen(stream) && windows.GetConsoleMode(windows.Handle(stream.Fd()), new(uint32)) != nil {
		return stream
	}
	console, err := os.OpenFile("CONOUT$", os.O_RDWR, 0)
	if err != nil {
		return stream
	}
	_ = windows.SetStdHandle(standard, windows.Handle(console.Fd())) // for the runtime's own messages
	return console
}

// Alert shows a message box, if what is printed would not be seen, and waits until it is closed.
func Alert(text string) {
	if message, err := windows.UTF16PtrFromString(text); noStderr && err == nil {
		const style = windows.MB_ICONERROR | windows.MB_SETFOREGROUND
		_, _ = windows.MessageBox(0, message, windows.StringToUTF16Ptr("AckAck"), style) // there is no other way left
	}
}
