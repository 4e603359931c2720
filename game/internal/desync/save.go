//go:build !js

package desync

import (
	"errors"
	"os"
	"path/filepath"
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
	draft, err := os.CreateTemp(dir, ".desync-*")
	if err != nil {
		return "", err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(f.Data)
	if err = errors.Join(err, draft.Close()); err != nil {
		return "", err
	}
	path := filepath.Join(dir, f.Name)
	return path, os.Rename(draft.Name(), path)
}
