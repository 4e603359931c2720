// Package store keeps the player's settings, the window's place and the keys of seats:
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
)

const (
	version      = 1
	settingsName = "settings.toml"
	maxSize      = 64 << 10
)

// The range of the interface's scale, in percent.
const (
	MinScale = 75
	MaxScale = 200
)

// The range of the camera's speeds, in percent.
const (
	MinSpeed = 25
	MaxSpeed = 300
)

// Settings are the player's choices. Volumes, speeds and the scale are percentages.
type Settings struct {
	Name       string `toml:"name"`
	Volume     int    `toml:"volume"`
	Effects    int    `toml:"effects"`
	Music      int    `toml:"music"`
	FullScreen bool   `toml:"full_screen"`
	Scale      int    `toml:"interface_scale"`
	EdgeScroll bool   `toml:"edge_scroll"`
	Hints      bool   `toml:"hints"`
	Newcomer   bool   `toml:"newcomer"`     // is offered the tutorial, and led through the first steps
	Address    string `toml:"last_address"` // of the host joined last
	// Server is the room server that the player named last, and HostThrough says to host there.
	Server      string `toml:"server"`
	HostThrough bool   `toml:"host_through_server"`

	Graphics    Graphics `toml:"graphics"`
	Shake       bool     `toml:"screen_shake"`
	Vsync       bool     `toml:"vsync"`
	ScrollSpeed int      `toml:"scroll_speed"`
	ZoomSpeed   int      `toml:"zoom_speed"`
	ScrollPans  bool     `toml:"trackpad"` // scrolling pans, and zooms only with Control or as a pinch

	// Keys names the key of each action that was given another. To change it, replace it: copies share it.
	Keys     map[string]string `toml:"keys,omitempty"`
	Skirmish Skirmish          `toml:"skirmish"`
}

// Defaults returns the settings of a first start.
func Defaults() Settings {
	return Settings{Name: "Player", Volume: 90, Effects: 100, Music: 70, Scale: 100, Graphics: High, Shake: true, Vsync: true, ScrollSpeed: 100, ZoomSpeed: 100, EdgeScroll: true, Hints: true, Newcomer: true}
}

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
	if err = cmp.Or(err, file.warning); err != nil {
		err = fmt.Errorf("%w. The defaults are in use", err)
	}
	return s, file.settings, err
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
		return none, fmt.Errorf("the settings cannot be read, so changes to them will not be kept: %w", err)
	}
	settings, keys, fault := parse(data)
	if fault == nil {
		return settingsFile{settings: settings, keys: keys}, nil
	}
	if v, _ := keys["version"].(int64); v > version {
		return none, fmt.Errorf("the settings were made by a newer version of the game (format %d; this one reads %d), "+
			"so changes to them will not be kept", v, version)
	}
	kept, err := s.setAside(settingsName)
	if err != nil {
		return none, fmt.Errorf("the settings are broken (%w) and cannot be moved aside, so changes to them will not be kept: %w", fault, err)
	}
	none.warning = fmt.Errorf("the settings are broken (%w). They were kept as %s", fault, kept)
	return none, nil
}

// Save stores what has changed in the settings since they were opened or saved. The rest stays as it is
// stored now, so two windows do not undo each other's changes.
func (s *Store) Save(settings Settings) error {
	defer s.lock()()
	file, err := s.load()
	if err != nil {
		return err
	}
	merged := settings
	if file.keys != nil {
		merged = withChanges(file.settings, s.seen, settings)
	}
	data, err := encode(merged, file.keys)
	if err == nil {
		err = s.write(settingsName, data)
	}
	if err != nil {
		return fmt.Errorf("the settings could not be saved: %w", err)
	}
	s.seen = settings
	return file.warning
}

// asideName returns the n-th name under which a broken file may be kept.
func asideName(name string, n int) string { return fmt.Sprintf("%s.broken-%d", name, n) }
