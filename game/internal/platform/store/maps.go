package store

import "path/filepath"

// MapsDir returns the folder of the player's own maps, given the dir that [Open] takes.
// It may not exist yet. Where there can be none, as in a browser, it is "".
func MapsDir(dir string) string {
	dir, err := (&Store{dir: dir}).Dir()
	if err != nil || dir == "" {
		return ""
	}
	return filepath.Join(dir, "maps")
}
