//go:build !js

package store

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"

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

// describe returns what a player calls a file.
func (s *Store) describe(name string) msg.Message {
	path, _ := s.path(name) // without a folder there is no file to tell of
	return msg.Literal(path)
}

// setAside moves a file to a name that is free, and returns that.
func (s *Store) setAside(name string) (msg.Message, error) {
	path, err := s.path(name)
	if err != nil {
		return msg.Message{}, err
	}
	for n := 1; ; n++ {
		if _, err := os.Lstat(asideName(path, n)); err != nil {
			return s.describe(asideName(name, n)), os.Rename(path, asideName(path, n))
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

// names lists a folder within the data folder, or with "" that itself, as far as it can be read.
func (s *Store) names(folder string) (names []string) {
	dir, err := s.Dir()
	if err != nil {
		return nil
	}
	files, _ := os.ReadDir(filepath.Join(dir, folder))
	for _, file := range files {
		names = append(names, file.Name())
	}
	return names
}

const folderName = "ackack"

// Dir returns the data folder. It may not exist yet.
func (s *Store) Dir() (string, error) { return Folder(s.dir) }

// Folder returns dir, or if that is "" the user's own data folder. That holds all but
// the settings: records grow large, and people back up or roam their configuration.
func Folder(dir string) (string, error) { return folderOr(dir, userDataDir) }

func settingsFolder(dir string) (string, error) { return folderOr(dir, os.UserConfigDir) }

// folderOr returns dir, or if that is "" the game's folder within one of the system's.
func folderOr(dir string, system func() (string, error)) (string, error) {
	if dir != "" {
		return dir, nil
	}
	parent, err := system()
	if err != nil {
		return "", msg.Wrap(err, "store.no_folder")
	}
	return filepath.Join(parent, folderName), nil
}

func userDataDir() (string, error) {
	switch runtime.GOOS {
	case "windows":
		return os.UserCacheDir() // that is %LocalAppData%, which nothing cleans
	case "darwin":
		return os.UserConfigDir()
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}
