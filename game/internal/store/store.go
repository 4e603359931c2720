// Package store keeps the player's settings, the window's place and the keys of seats:
// in files on the desktop, and in localStorage in a browser.
//
// Nothing that was stored is ever lost. Saving is atomic, keys that this version
// does not know survive it, and a file that cannot be understood is kept aside,
// or left alone if a newer version made it.
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"strings"

	"github.com/pelletier/go-toml/v2"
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
	dir    string
	stored map[string]any // every key that was read, known or not
	locked error          // why the file must not be replaced
}

// Open reads the settings in dir, or if that is "" in the user's own folder.
// It always returns a store and settings to go on with; the error is for the player to read.
func Open(dir string) (*Store, Settings, error) {
	s := &Store{dir: dir, stored: map[string]any{"version": version}}
	data, err := s.read(settingsName, maxSize+1)
	if errors.Is(err, fs.ErrNotExist) {
		return s, Defaults(), nil
	}
	if err != nil {
		s.locked = fmt.Errorf("the settings cannot be read, so changes to them will not be kept: %w", err)
		return s, Defaults(), s.locked
	}
	settings, stored, fault := parse(data)
	if fault == nil {
		maps.Copy(s.stored, stored)
		return s, settings, nil
	}
	if v, _ := stored["version"].(int64); v > version {
		s.locked = fmt.Errorf("the settings were made by a newer version of the game (format %d; this one reads %d), so the defaults are in use, and changes to them will not be kept", v, version)
		return s, Defaults(), s.locked
	}
	kept, err := s.setAside(settingsName)
	if err != nil {
		s.locked = fmt.Errorf("the settings are broken (%w) and cannot be moved aside, so changes to them will not be kept: %w", fault, err)
		return s, Defaults(), s.locked
	}
	return s, Defaults(), fmt.Errorf("the settings are broken (%w). They were kept as %s, and the defaults are in use", fault, kept)
}

// Save stores the settings.
func (s *Store) Save(settings Settings) error {
	if s.locked != nil {
		return s.locked
	}
	data, err := s.merge(settings)
	if err == nil {
		err = s.write(settingsName, data)
	}
	if err != nil {
		return fmt.Errorf("the settings could not be saved: %w", err)
	}
	return nil
}

// merge returns a file of the settings and of the stored keys that are none of theirs.
func (s *Store) merge(settings Settings) ([]byte, error) {
	data, err := toml.Marshal(settings)
	if err != nil {
		return nil, err
	}
	var all map[string]any
	if err := toml.Unmarshal(data, &all); err != nil {
		return nil, err
	}
	keepUnknown(all, s.stored)
	return toml.Marshal(all)
}

// keepUnknown copies the keys that a table lacks from an older one, also in the tables within.
func keepUnknown(table, older map[string]any) {
	for key, old := range older {
		switch value := table[strings.ToLower(key)].(type) {
		case nil:
			table[key] = old
		case map[string]any:
			inner, _ := old.(map[string]any)
			keepUnknown(value, inner)
		case []any:
			rows, _ := old.([]any)
			for i := range min(len(value), len(rows)) {
				if row, ok := value[i].(map[string]any); ok {
					inner, _ := rows[i].(map[string]any)
					keepUnknown(row, inner)
				}
			}
		}
	}
}

// asideName returns the n-th name under which a broken file may be kept.
func asideName(name string, n int) string { return fmt.Sprintf("%s.broken-%d", name, n) }
