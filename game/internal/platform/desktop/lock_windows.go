package desktop

import (
	"errors"
	"os"
	"syscall"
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
