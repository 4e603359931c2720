// Package maps holds the built-in maps, generates others from a seed, reads the
// files of the Tiled editor, and checks that a map is fair.
//
// Every map that it returns has passed [grid.Map.Validate], and belongs to the caller.
package maps

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ackack-rts/ackack/sim/grid"
)

// maxFileSize limits a map's file, and also its tilesets and templates together, in bytes.
const maxFileSize = 32 << 20

// Open returns the built-in map of that name ("Twin Fords" or "twin-fords"), or
// the generated one ("rivers-4-256-7"), or else reads the file at that path.
func Open(nameOrPath string) (*grid.Map, error) { return Find(nameOrPath, "") }

// Find is like [Open], and last looks for a map of that name in a folder.
func Find(nameOrPath, dir string) (*grid.Map, error) {
	if name := slug(nameOrPath); slices.Contains(Names(), name) {
		return builtin(name), nil
	}
	if recipe, ok := ParseRecipe(nameOrPath); ok {
		return Generate(recipe)
	}
	for _, name := range []string{filepath.ToSlash(nameOrPath), strings.ReplaceAll(nameOrPath, `\`, "/")} {
		if found, ok := spelled(disk{}, name); ok {
			return OpenFS(disk{}, found)
		}
	}
	if _, err := fs.Stat(disk{}, nameOrPath); errors.Is(err, fs.ErrPermission) {
		return nil, err
	}
	if entry, ok := findIn(dir, nameOrPath); ok {
		return entry.Open()
	}
	return nil, fmt.Errorf("%q is neither a file nor a built-in map (%s)", nameOrPath, strings.Join(Names(), ", "))
}

// OpenFS reads a map among other files, such as those dropped on the window.
// It opens nothing outside them.
func OpenFS(files fs.FS, name string) (*grid.Map, error) {
	var m *grid.Map
	data, err := readFile(files, name)
	if err == nil {
		m, err = read(data, stem(name), folder{files: files, home: path.Dir(name)})
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", filepath.FromSlash(name), err)
	}
	return m, nil
}

// Read reads a map's file from anywhere, and opens no other. Its tilesets must
// be embedded, or be the built-in one.
func Read(data []byte) (*grid.Map, error) { return read(data, "Untitled", folder{}) }

// IsFile reports whether a file's name is that of a Tiled map.
func IsFile(name string) bool {
	return slices.Contains([]string{".tmx", ".tmj", ".json"}, fold(path.Ext(name)))
}

// fold returns a name in the form in which names are compared.
func fold(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// slug is like fold, for the names of maps.
func slug(name string) string { return strings.NewReplacer(" ", "-", "_", "-").Replace(fold(name)) }

func cellName(c grid.Cell) string { return fmt.Sprintf("(%d, %d)", c.X, c.Y) }
