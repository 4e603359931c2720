// Package store keeps the player's settings and blueprints, the window's place and the keys of seats:
// in files on the desktop, and in localStorage in a browser.
//
// Nothing that was stored is ever lost. Saving is atomic, keys that this version
// does not know survive it, and a file that cannot be understood is kept aside,
// or left alone if a newer version made it.
package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/pelletier/go-toml/v2"

	"github.com/ackack-rts/ackack/game/internal/platform/wholefile"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	version      = 1
	settingsName = "settings.toml"
	maxSize      = 64 << 10
)

// Store is one player's place for settings.
type Store struct {
	dir  string
	seen Settings // as this program last read or saved them
}

// Open reads the settings in dir, or if that is "" in the user's own folder.
// It always returns a store and settings to go on with; the error is for the player to read.
func Open(dir string) (*Store, Settings, error) {
	s := &Store{dir: dir}
	file, err := s.load()
	s.seen = file.settings
	return s, file.settings, msg.Wrap(cmp.Or(err, file.warning), "store.using_defaults")
}

// settingsFile is what was found.
type settingsFile struct {
	settings Settings
	keys     map[string]any // known or not; nil if there is no file to go by
	warning  error
}

// load reads the file as it is now. It fails if that must not be replaced.
func (s *Store) load() (settingsFile, error) {
	none := settingsFile{settings: Defaults()}
	data, err := s.read(settingsName, maxSize+1)
	if errors.Is(err, fs.ErrNotExist) {
		return none, nil
	}
	if err != nil {
		return none, msg.Wrap(err, "store.unreadable")
	}
	settings, keys, fault := parse(data)
	if fault == nil {
		return settingsFile{settings: settings, keys: keys}, nil
	}
	if v, _ := keys["version"].(int64); v > version {
		return none, msg.Error("store.newer", msg.Int("Format", v), msg.Int("Newest", version))
	}
	kept, err := s.setAside(settingsName)
	if err != nil {
		return none, msg.Wrap(err, "store.broken_in_place", msg.Part("Fault", msg.Of(fault)))
	}
	none.warning = msg.Wrap(fault, "store.broken", msg.Part("Name", kept))
	return none, nil
}

// Save stores what has changed in the settings since they were opened or saved. The rest stays as it is
// stored now, so two windows do not undo each other's changes.
func (s *Store) Save(settings Settings) error {
	unlock := s.lock()
	defer unlock()
	file, err := s.load()
	if err != nil {
		return err
	}
	merged := settings
	if file.keys != nil {
		merged = withChanges(file.settings, s.seen, settings)
	}
	table, err := toTable(merged, file.keys)
	if err == nil {
		err = writeTOML(s, settingsName, table)
	}
	if err != nil {
		return msg.Wrap(err, "store.not_saved")
	}
	s.seen = settings
	return file.warning
}

// asideName returns the n-th name under which a broken file may be kept.
func asideName(name string, n int) string { return fmt.Sprintf("%s.broken-%d", name, n) }

// MapsDir returns the folder of the player's own maps, given the dir that [Open] takes.
// It may not exist yet. Where there can be none, as in a browser, it is "".
func MapsDir(dir string) string {
	dir, err := (&Store{dir: dir}).Dir()
	if err != nil || dir == "" {
		return ""
	}
	return filepath.Join(dir, "maps")
}

// readTOML reports whether the named file could be read into a value.
func readTOML[T any](s *Store, name string, into *T) bool {
	data, err := s.read(name, maxSize)
	return err == nil && toml.Unmarshal(data, into) == nil
}

func writeTOML[T any](s *Store, name string, value T) error {
	data, err := toml.Marshal(value)
	if err != nil {
		return err
	}
	return s.write(name, data)
}

const (
	placementVersion = 1
	placementName    = "window.toml"
)

// Placement is where the window stood, in the system's points. It is no setting: it belongs to
// one computer, and a game that was only moved must not undo another's change of the settings.
type Placement struct {
	// Monitor is a name, and Nth tells apart monitors that share it.
	Monitor string `toml:"monitor"`
	Nth     int    `toml:"nth_of_that_name"`
	// X and Y count from that monitor's corner. All four are those of the window when it is not maximised.
	X         int  `toml:"x"`
	Y         int  `toml:"y"`
	Width     int  `toml:"width"`
	Height    int  `toml:"height"`
	Maximised bool `toml:"maximised"`
}

type placementFile struct {
	Version int `toml:"version"`
	Placement
}

// Placement returns what was kept, or the zero value if nothing of use was.
func (s *Store) Placement() Placement {
	var file placementFile
	if !readTOML(s, placementName, &file) || file.Version != placementVersion || min(file.Width, file.Height) <= 0 {
		return Placement{}
	}
	return file.Placement
}

// KeepPlacement stores it for the next start.
func (s *Store) KeepPlacement(p Placement) error {
	return msg.Wrap(writeTOML(s, placementName, placementFile{placementVersion, p}), "store.placement_not_kept")
}

// KeepReport puts a desync's file into the data folder, in place of one that had fewer reports, and returns its path.
func (s *Store) KeepReport(name string, data []byte) (path string, err error) {
	dir, err := s.Dir()
	if err != nil {
		return "", err
	}
	path = filepath.Join(dir, "reports", name)
	if err = os.MkdirAll(filepath.Dir(path), 0o750); err == nil {
		err = wholefile.Write(path, data, 0o600)
	}
	return path, msg.Wrap(err, "library.report_not_kept")
}
