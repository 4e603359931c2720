//go:build !js

package store

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/ackack-rts/ackack/game/internal/platform/desktop"
	"github.com/ackack-rts/ackack/game/internal/platform/wholefile"
	"github.com/ackack-rts/ackack/sim/msg"
)

func (s *Store) path(name string) (string, error) {
	folder := Folder
	if name == settingsName {
		folder = settingsFolder
	}
	dir, err := folder(s.dir)
	return filepath.Join(dir, name), err
}

func (s *Store) read(name string, limit int64) ([]byte, error) {
	path, err := s.path(name)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, limit))
	return data, errors.Join(err, file.Close())
}

// write replaces a file whole or not at all.
func (s *Store) write(name string, data []byte) error {
	path, err := s.path(name)
	if err != nil {
		return err
	}
	return wholefile.Write(path, data, 0o600)
}

// lock keeps other copies of the game from saving settings until unlock is called. It locks their folder, since the
// file is replaced. Where that cannot be locked, as on Windows, two saves in the same instant may keep only one.
func (s *Store) lock() (unlock func()) {
	dir, err := settingsFolder(s.dir)
	if err != nil {
		return func() {}
	}
	folder, err := os.Open(dir)
	if err != nil {
		return func() {}
	}
	desktop.Lock(folder)
	return func() { _ = folder.Close() } // nothing was written to it
}

// setAside moves a file to a name that is free, and returns that.
func (s *Store) setAside(name string) (msg.Message, error) {
	path, err := s.path(name)
	if err != nil {
		return msg.Message{}, err
	}
	for n := 1; ; n++ {
		if _, err := os.Lstat(asideName(path, n)); err != nil {
			return msg.Literal(asideName(path, n)), os.Rename(path, asideName(path, n))
		}
	}
}

func (s *Store) remove(name string) error {
	path, err := s.path(name)
	if err != nil {
		return err
	}
	return os.Remove(path)
}

// names lists the folder, as far as it can be read.
func (s *Store) names() (names []string) {
	dir, err := s.Dir()
	if err != nil {
		return nil
	}
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		names = append(names, file.Name())
	}
	return names
}
