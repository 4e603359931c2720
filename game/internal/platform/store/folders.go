//go:build !js

package store

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

const folderName = "ackack"

// Dir returns the data folder. It may not exist yet.
func (s *Store) Dir() (string, error) { return Folder(s.dir) }

// Folder returns dir, or if that is "" the user's own data folder. That holds all but
// the settings: records grow large, and people back up or roam their configuration.
func Folder(dir string) (string, error) {
	if dir != "" {
		return dir, nil
	}
	return within(userDataDir())
}

func settingsFolder(dir string) (string, error) {
	if dir != "" {
		return dir, nil
	}
	return within(os.UserConfigDir())
}

func within(parent string, err error) (string, error) {
	if err != nil {
		return "", fmt.Errorf("%w; name a folder with --data-dir", err)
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
