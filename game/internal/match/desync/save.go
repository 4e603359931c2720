//go:build !js

package desync

import (
	"os"
	"path/filepath"

	"github.com/ackack-rts/ackack/game/internal/platform/wholefile"
)

// Downloads says that saving goes through the browser, so it should wait for the player's word.
const Downloads = false

// store writes every file into dir.
func store(dir string, each []File, all File) (Saved, error) {
	var saved Saved
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return saved, err
	}
	for _, f := range each {
		path, err := write(dir, f)
		if err != nil {
			return saved, err
		}
		saved.Each = append(saved.Each, path)
	}
	var err error
	saved.All, err = write(dir, all)
	return saved, err
}

// write replaces a file whole or not at all: it may be there from when fewer reports had come.
func write(dir string, f File) (string, error) {
	path := filepath.Join(dir, f.Name)
	if err := wholefile.Write(path, f.Data, 0o600); err != nil {
		return "", err
	}
	return path, nil
}
