//go:build !js

package store

import (
	"os"
	"path/filepath"
	"runtime"

	"github.com/ackack-rts/ackack/sim/msg"
)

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
