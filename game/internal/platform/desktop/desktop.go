//go:build !js

// Package desktop asks of the operating system what the standard library does
// not: locks on files, its file manager, and a way to the player for a program
// that has no terminal.
package desktop

import (
	"cmp"
	"errors"
	"os/exec"
	"path/filepath"
	"runtime"
)

// ShowFolder opens a folder in the file manager. It may not return until that is closed.
func ShowFolder(dir string) error {
	dir, err := filepath.Abs(dir) // which cannot be taken for a flag
	if err != nil {
		return err
	}
	opener := cmp.Or(map[string]string{"windows": "explorer", "darwin": "open"}[runtime.GOOS], "xdg-open")
	err = exec.Command(opener, dir).Run()
	if runtime.GOOS == "windows" && errors.As(err, new(*exec.ExitError)) {
		return nil // Explorer's exit status is 1 even when it succeeds
	}
	return err
}
